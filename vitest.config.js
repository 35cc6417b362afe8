import { resolve } from 'node:path';
import { defineConfig } from 'vitest/config';
import { embeddedWasm } from './wasm/embed.ts';

export default defineConfig({
  // SPLITPOW_WASM points the tests at other builds of the kernels, such as the checked ones.
  plugins: [{ ...embeddedWasm(resolve(process.env.SPLITPOW_WASM ?? 'wasm/built')), enforce: 'pre' }],
  resolve: { alias: { '#hash': resolve('src/hash/node.ts'), '#passphrase': resolve('src/keys/passphrase/node.ts') } },
  // By default one core is left idle, which on two doubles the time.
  test: { include: ['test/**/*.test.js'], maxWorkers: '100%', testTimeout: 120_000, hookTimeout: 120_000 },
});
