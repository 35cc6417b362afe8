/** Bundles the code of one format, with one copy of each module, which all entry points share. */
import { join } from 'node:path';
import { type Plugin, rolldown } from 'rolldown';
import { embeddedWasm } from '../../wasm/embed.js';
import { entryPoints, ROOT, wasmNames } from '../support/project.js';
import { importsFirst, SOURCE_CHUNKS } from './chunks.js';
import { type Format, failOnWarning, generate } from './formats.js';
import type { Output } from './output.js';
import { editedCopies, isDependency, licences, minifiedCopies, VENDOR_ALIASES, VENDOR_CHUNKS } from './vendor.js';

/**
 * `#hash`, `#passphrase` and `#wasm/NAME` depend on the runtime, so they stay imports, which package.json resolves. In
 * dist/ they begin with `#dist/`, since tools that obey the `paths` of tsconfig.json would take the source's names back to
 * the source.
 */
const chosenByRuntime: Plugin = {
  name: 'chosen-by-runtime',
  resolveId: (id, importer) => (importer && id.startsWith('#') ? { id: `#dist/${id.slice(1)}`, external: true } : null),
};

/** What those imports lead to: each file's name in dist/, and its source. */
const BY_RUNTIME: Readonly<Record<string, string>> = {
  'hash/node': 'src/hash/node.ts',
  'hash/portable': 'src/hash/portable.ts',
  'passphrase/node': 'src/keys/passphrase/node.ts',
  'passphrase/portable': 'src/keys/passphrase/portable.ts',
  ...Object.fromEntries(wasmNames().map((name) => [`wasm/${name}`, `#wasm/${name}`])),
};

/** In the build for Node, they are ordinary imports. */
const chosenForNode: Plugin = {
  name: 'chosen-for-node',
  resolveId: (id) => (id === '#hash' || id === '#passphrase' ? join(ROOT, BY_RUNTIME[`${id.slice(1)}/node`]) : null),
};

/** Types are stripped, not checked. */
export async function buildCode(format: Format): Promise<Output> {
  const isForNode = format.name === 'node';
  const bundle = await rolldown({
    cwd: ROOT,
    input: {
      ...Object.fromEntries(entryPoints().map(({ name, source }) => [name, source])),
      ...(isForNode ? {} : BY_RUNTIME),
    },
    platform: 'neutral',
    resolve: { mainFields: ['module', 'main'], alias: VENDOR_ALIASES },
    external: (id) => id.startsWith('node:') || (format.name !== 'cjs' && isDependency(id)),
    plugins: [
      isForNode ? chosenForNode : chosenByRuntime,
      embeddedWasm(join(ROOT, 'wasm/built')),
      editedCopies,
      minifiedCopies,
    ],
    transform: { target: 'es2022' },
    preserveEntrySignatures: 'strict',
    checks: { pluginTimings: false },
    onLog: failOnWarning,
  });
  return generate(bundle, format, 'code', {
    format: format.name === 'cjs' ? 'cjs' : 'esm',
    strict: true,
    codeSplitting: { groups: [...VENDOR_CHUNKS, ...SOURCE_CHUNKS] },
    postBanner: (chunk) => licences(chunk) + (format.name === 'esm' ? importsFirst(chunk) : ''),
    // Editors take JSDoc from the declarations. A user's bundler needs the annotations.
    comments: { jsdoc: false, legal: false, annotation: true },
  }).finally(() => bundle.close());
}
