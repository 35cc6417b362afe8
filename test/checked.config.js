/** Runs the tests that reach the C on the checked wasm, which traps on undefined behaviour and on a broken bound. */
import { nodeRun } from '../vitest.config.js';

export default nodeRun({
  wasm: 'build/checked',
  // Threads start more quickly than processes.
  pool: 'threads',
  exclude: [
    // These load dist/, which holds the shipped wasm.
    'test/robustness/{arguments,interruptions}.test.js',
    // The lessons compute in bigint, and the provider makes the calls that the curves' tests do.
    'test/{teach,webcrypto}/**',
    // These are about JavaScript: options, errors, and the text and containers that a key comes in.
    'test/{api,basics,bench,released}/**',
    'test/keys/{distrusted,encoding-pitfalls,export,other-tools,passphrases,pasted,pitfalls,saved,sets,ways-out}.test.js',
    // These are ordinary numbers of the usual sizes. The other tests of DSA, RSA and rings give the C those, and extremes too.
    'test/{sign/dsa-vectors,rsa/vectors}.test.js',
  ],
});
