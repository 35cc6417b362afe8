import { resolve } from 'node:path';
import { defineConfig } from 'vitest/config';
import { BaseSequencer } from 'vitest/node';
import { editedCopies } from './scripts/build/vendor.ts';
import { embeddedWasm } from './wasm/embed.ts';

/** The interruptions take a quarter of the tests' time. If they started late, the other workers would wait for them. */
class InterruptionsFirst extends BaseSequencer {
  async sort(files) {
    const isLong = ({ moduleId }) => moduleId.endsWith('/interruptions.test.js');
    return (await super.sort(files)).sort((a, b) => isLong(b) - isLong(a));
  }
}

export default defineConfig({
  // SPLITPOW_WASM points the tests at other builds of the kernels, such as the checked ones.
  plugins: [{ ...embeddedWasm(resolve(process.env.SPLITPOW_WASM ?? 'wasm/built')), enforce: 'pre' }, editedCopies],
  resolve: { alias: { '#hash': resolve('src/hash/node.ts'), '#passphrase': resolve('src/keys/passphrase/node.ts') } },
  test: {
    include: ['test/**/*.test.js'],
    // The tests run asn1js as the package ships it, with its edits.
    server: { deps: { inline: ['asn1js'] } },
    // By default one core is left idle, which on two doubles the time.
    maxWorkers: '100%',
    sequence: { sequencer: InterruptionsFirst },
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
