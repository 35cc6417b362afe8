/**
 * Runs test files as they are, in Vitest's browser mode. To pick one run and one file:
 *
 *   npm run test:browsers -- --project firefox-fma ecdsa
 *
 * What the tests take from Node has a stand-in. Most of those call Vitest's own process, through bridge/.
 *
 * - node:crypto is answered by Node. To use another function, add it to stand-ins/crypto.js and bridge/server.js.
 * - The vectors are read by Node, and skip or fail as in `npm test`.
 * - `Buffer` is the `buffer` package, which has no 'base64url'.
 * - node:assert/strict is Vitest's `assert`, whose `equal` is loose.
 * - `vi.spyOn` works only on the modules that setup.js names.
 *
 * setup.js asserts that each run is on its kernel, so the fma runs fail on a processor that cannot fuse.
 */
import { resolve } from 'node:path';
import { defineConfig } from 'vitest/config';
import { baseConfig, CURVE_ARITHMETIC } from '../../vitest.config.js';
import { bridge } from './bridge/server.js';
import { provider } from './provider.js';

const standIn = (name) => resolve('test/browsers/stand-ins', name);
const { testTimeout, hookTimeout } = baseConfig.test;

const ARITHMETIC = `test/curves/@(${CURVE_ARITHMETIC}).test.js`;
/** The provider is compared with each browser's own WebCrypto, which does not depend on the kernel. */
const PROVIDER = 'test/webcrypto/!(node).test.js';

/** Node runs all of test/curves on V8, so Firefox is the one to run the rest: on another engine, with the portable hashes. */
const RUNS = [
  ['chromium', 'fma', [ARITHMETIC, PROVIDER]],
  ['chromium', 'integer', [ARITHMETIC]],
  ['firefox', 'fma', ['test/curves/*.test.js', PROVIDER]],
  ['firefox', 'integer', [ARITHMETIC]],
];

export default defineConfig({
  plugins: [...baseConfig.plugins, bridge],
  resolve: {
    alias: [
      { find: '#hash', replacement: resolve('src/hash/portable.ts') },
      { find: '#passphrase', replacement: resolve('src/keys/passphrase/portable.ts') },
      { find: 'node:assert/strict', replacement: standIn('assert.js') },
      { find: 'node:crypto', replacement: standIn('crypto.js') },
      { find: /^.*\/fresh-library\.js$/, replacement: standIn('fresh-library.js') },
      { find: /^.*\/vector-files\.js$/, replacement: standIn('vector-files.js') },
    ],
  },
  test: {
    setupFiles: ['test/browsers/setup.js'],
    testTimeout,
    hookTimeout,
    browser: {
      enabled: true,
      provider,
      headless: true,
      screenshotFailures: false,
      api: { host: '127.0.0.1' },
      instances: RUNS.map(([browser, kernel, include]) => ({
        browser,
        name: `${browser}-${kernel}`,
        provide: { kernel },
        include,
      })),
    },
  },
});
