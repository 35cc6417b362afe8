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

/** The tests run the source, with the wasm modules of this folder. */
export const pluginsFor = (folder) => [{ ...embeddedWasm(resolve(folder)), enforce: 'pre' }, editedCopies];

export default defineConfig({
  plugins: pluginsFor('wasm/built'),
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
