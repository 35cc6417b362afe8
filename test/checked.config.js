/** Runs the tests that reach the C on the checked wasm, which traps on undefined behaviour and on a broken bound. */
import { defineConfig } from 'vitest/config';
import nodeConfig, { pluginsFor } from '../vitest.config.js';

export default defineConfig({
  ...nodeConfig,
  plugins: pluginsFor('build/checked'),
  test: {
    ...nodeConfig.test,
    // Threads start more quickly than processes.
    pool: 'threads',
    exclude: [
      // These load dist/, which holds the shipped wasm.
      'test/robustness/{arguments,interruptions}.test.js',
      // The lessons compute in bigint, and the provider makes the calls that the curves' tests do.
      'test/{teach,webcrypto}/**',
      // These are about JavaScript: options, errors, and the text and containers that a key comes in.
      'test/{api,basics,bench}/**',
      'test/keys/{distrusted,encoding-pitfalls,export,other-tools,passphrases,pasted,pitfalls,sets,ways-out}.test.js',
    ],
  },
});
