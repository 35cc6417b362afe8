/**
 * What CI repeats on Node 20, after running everything on Node 24. Node 20 adds an older node:crypto, and it has only the
 * integer kernel, so the tests that name no kernel run on that.
 */
import { CURVE_ARITHMETIC, nodeRun } from '../vitest.config.js';

export default nodeRun({
  // Threads start more quickly than processes.
  pool: 'threads',
  exclude: [
    // These name both kernels.
    'test/kernel/{bounds,ring}.test.js',
    'test/methods/{kernels,recoders}.test.js',
    'test/modular/{modulo,vectors}.test.js',
    'test/{sign/dsa-vectors,rsa/vectors}.test.js',
    // Node 20 runs these on the checked wasm.
    `test/curves/!(${CURVE_ARITHMETIC}).test.js`,
    // These are about plain JavaScript.
    'test/{api,bench,released,teach}/**',
    'test/keys/{distrusted,encoding-pitfalls,fuzz,pasted,pitfalls,saved,sets}.test.js',
    'test/robustness/{arguments,interruptions}.test.js',
  ],
});
