/** In each browser, runs the files of test/curves on each kernel, and those of test/webcrypto on the default one. */
import { resolve } from 'node:path';
import { defineConfig } from 'vitest/config';
import { BROWSERS } from '../../scripts/support/browsers.ts';
import nodeConfig from '../../vitest.config.js';
import { bridge } from './bridge/server.js';
import { provider } from './provider.js';

const standIn = (name) => resolve('test/browsers/stand-ins', name);
const { testTimeout, hookTimeout } = nodeConfig.test;

export default defineConfig({
  plugins: [...nodeConfig.plugins, bridge],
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
    include: ['test/{curves,webcrypto}/**/*.test.js'],
    exclude: ['test/webcrypto/node.test.js'],
    setupFiles: ['test/browsers/setup.js'],
    testTimeout,
    hookTimeout,
    browser: {
      enabled: true,
      provider,
      headless: true,
      screenshotFailures: false,
      api: { host: '127.0.0.1' },
      instances: BROWSERS.flatMap((browser) =>
        ['fma', 'integer'].map((kernel) => ({
          browser,
          name: `${browser}-${kernel}`,
          provide: { kernel },
          ...(kernel === 'integer' && { exclude: ['test/webcrypto/**', 'test/curves/{strangers,forgers}.test.js'] }),
        })),
      ),
    },
  },
});
