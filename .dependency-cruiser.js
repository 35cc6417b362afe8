/**
 * Holds the imports to the layout in docs/architecture.md. They run one way: down the layers, in no circle, and from
 * outside the library only through its entry points. An import of a type counts like any other.
 */
import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename } from 'node:path';

/** A folder of src/ imports only from itself and from the rows below it. */
const LAYERS = [
  ['entries'],
  ['webcrypto'],
  ['api'],
  ['teach', 'schemes'],
  ['keys'],
  ['modular', 'curves'],
  ['kernel'],
  ['methods', 'hash'],
  ['support'],
];

const folders = (names) => `^src/(${names.join('|')})/`;
const READERS = '^src/api/input/';
/** These lie below api/, but read what a user passes, and so may share its readers. */
const USERS_OF_READERS = '^src/(keys/|teach/input\\.ts$)';

/** `#hash` and `#passphrase` stand for node.ts or portable.ts in these folders. The tool follows only the first. */
const BY_RUNTIME = ['hash', 'keys/passphrase'];

const importersOf = (specifier) =>
  readdirSync('src', { recursive: true })
    .map((file) => `src/${file.replaceAll('\\', '/')}`)
    .filter((path) => path.endsWith('.ts') && readFileSync(path, 'utf8').includes(`from '${specifier}'`));

const entryNames = Object.keys(JSON.parse(readFileSync('package.json', 'utf8')).exports)
  .filter((path) => path !== './package.json')
  .map((path) => (path === '.' ? 'index' : path.slice('./'.length)));
const ROOTS = `^src/(entries/(${entryNames.join('|')})|(${BY_RUNTIME.join('|')})/portable)\\.ts$`;

/** Each curve has a wasm module of its name. Ed25519 is the one curve that is not in Weierstrass form. */
const weierstrassCurves = readdirSync('wasm/built')
  .filter((file) => !/^(modular|ed25519)\b|-fma\b/.test(file))
  .map((file) => `src/curves/${file.replace('.wasm', '.ts')}`);
for (const file of weierstrassCurves) assert.ok(existsSync(file), `a rule names ${file}, which is gone`);

const layerRules = LAYERS.flatMap((row, index) =>
  row.map((folder) => ({
    name: `${folder}-imports-only-downwards`,
    from: { path: folders([folder]) },
    // The rules on the readers of input come below.
    to: { path: '^src/', pathNot: [folders([folder, ...LAYERS.slice(index + 1).flat()]), READERS] },
  })),
);

const RULES = [
  ...layerRules,
  {
    name: 'every-folder-is-in-a-layer',
    from: {},
    to: { path: '^src/', pathNot: folders(LAYERS.flat()) },
  },
  {
    name: 'input-is-read-at-the-door',
    from: { path: '^src/', pathNot: [folders(['entries', 'webcrypto', 'api']), USERS_OF_READERS] },
    to: { path: READERS },
  },
  {
    name: 'readers-import-only-support',
    from: { path: READERS },
    to: { path: '^src/', pathNot: [READERS, folders(['support'])] },
  },
  {
    name: 'no-circle',
    from: {},
    to: { circular: true },
  },
  ...BY_RUNTIME.map((folder) => ({
    // A circle through portable.ts is a path from there to a file that imports the name which stands for it.
    name: `no-circle-through-${folder}/portable`,
    from: { path: `^src/${folder}/portable\\.ts$` },
    to: { path: importersOf(`#${basename(folder)}`), reachable: true },
  })),
  {
    name: 'every-file-serves-an-entry-point',
    from: { path: ROOTS },
    to: { path: '^src/', pathNot: ROOTS, reachable: false },
  },
  {
    name: 'only-entry-points-import-a-weierstrass-curve',
    from: { path: '^src/', pathNot: [folders(['entries']), '^src/api/tiny-secp256k1'] },
    to: { path: weierstrassCurves },
  },
  {
    name: 'only-node-hashes-and-passphrases-import-from-node',
    from: { path: '^src/', pathNot: '^src/(hash/node|keys/passphrase/(?!portable|api))' },
    to: { dependencyTypes: ['core'] },
  },
  {
    name: 'outsiders-use-only-the-public-api',
    from: { path: '^(demo|bench|examples)/' },
    to: { path: '^(src/|dist/|wasm/placeholder|#)' },
  },
  {
    // The other rules cannot see an import that does not resolve.
    name: 'every-path-resolves',
    from: {},
    to: { path: '^[.#]', couldNotResolve: true },
  },
];

export default {
  forbidden: RULES.map((rule) => ({ ...rule, severity: 'error' })),
  options: {
    doNotFollow: { path: '^(node_modules|dist)/' },
    tsPreCompilationDeps: true,
    tsConfig: { fileName: 'tsconfig.json' },
    // Without this, the name 'splitpow' would lead into dist/, and look like an import of a built file by its path.
    enhancedResolveOptions: { exportsFields: [] },
  },
};
