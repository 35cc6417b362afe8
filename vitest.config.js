import { readdirSync, readFileSync } from 'node:fs';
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
const pluginsFor = (folder) => [{ ...embeddedWasm(resolve(folder)), enforce: 'pre' }, editedCopies];

export const baseConfig = {
  plugins: pluginsFor('wasm/built'),
  resolve: { alias: { '#hash': resolve('src/hash/node.ts'), '#passphrase': resolve('src/keys/passphrase/node.ts') } },
  test: {
    // The tests run asn1js as the package ships it, with its edits.
    server: { deps: { inline: ['asn1js'] } },
    // By default one core is left idle, which on two doubles the time.
    maxWorkers: '100%',
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
};

/**
 * Loading the library and compiling its wasm takes longer than many a file's tests, so the files of these folders share
 * their workers, unless they use `vi` to replace something. In the other folders it matters which tables are in the store.
 */
const SHARING = ['keys', 'methods', 'modular', 'released', 'rsa', 'teach']
  .flatMap((folder) => readdirSync(`test/${folder}`).map((name) => `test/${folder}/${name}`))
  .filter((file) => file.endsWith('.test.js') && !/\bvi\./.test(readFileSync(file, 'utf8')));

/** Each engine makes its own machine code of each wasm module. These files of test/curves try a curve's, through each export in use. */
export const CURVE_ARITHMETIC =
  'batches|ed25519|field|field-fma|group|kernels|public-multiples|vectors|secp256k1-vectors|sum-vectors';

/** A run of the files named *.test.js. */
export function nodeRun({ wasm = 'wasm/built', pool = 'forks', exclude = [] } = {}) {
  const project = (test) => ({ ...baseConfig, plugins: pluginsFor(wasm), test: { ...baseConfig.test, pool, ...test } });
  return defineConfig({
    test: {
      sequence: { sequencer: InterruptionsFirst },
      projects: [
        project({ name: 'alone', include: ['test/**/*.test.js'], exclude: [...exclude, ...SHARING] }),
        project({ name: 'sharing', include: SHARING, exclude, isolate: false }),
      ],
    },
  });
}

export default nodeRun();
