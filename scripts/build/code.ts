/**
 * Bundles the code of one format. Modules that the same entry points reach share a chunk, so there is one copy of each
 * module, and an entry point loads no module that it does not import.
 */
import { join } from 'node:path';
import { type Plugin, rolldown } from 'rolldown';
import { embeddedWasm } from '../../wasm/embed.js';
import { entryPoints, ROOT, wasmNames } from '../support/project.js';
import { type Format, failOnWarning, generate } from './formats.js';
import type { Output } from './output.js';
import { isDependency, licences, VENDOR_CHUNKS } from './vendor.js';

/**
 * `#hash` and `#wasm/NAME` depend on the runtime, so they stay imports, which package.json resolves. In dist/ they begin
 * with `#dist/`, since tools that obey the `paths` of tsconfig.json would take the source's names back to the source.
 */
const chosenByRuntime: Plugin = {
  name: 'chosen-by-runtime',
  resolveId: (id, importer) => (importer && id.startsWith('#') ? { id: `#dist/${id.slice(1)}`, external: true } : null),
};

/** Types are stripped, not checked. */
export async function buildCode(format: Format): Promise<Output> {
  const bundle = await rolldown({
    cwd: ROOT,
    input: Object.fromEntries([
      ...entryPoints().map(({ name, source }) => [name, source]),
      ...['node', 'portable'].map((name) => [`hash/${name}`, `src/hash/${name}.ts`]),
      ...wasmNames().map((name) => [`wasm/${name}`, `#wasm/${name}`]),
    ]),
    platform: 'neutral',
    external: (id) => id.startsWith('node:') || (format.name === 'esm' && isDependency(id)),
    plugins: [chosenByRuntime, embeddedWasm(join(ROOT, 'wasm/built'))],
    transform: { target: 'es2022' },
    preserveEntrySignatures: 'strict',
    checks: { pluginTimings: false },
    onLog: failOnWarning,
  });
  return generate(bundle, format, 'code', {
    format: format.name,
    strict: true,
    codeSplitting: { groups: VENDOR_CHUNKS },
    postBanner: licences,
    // Editors take JSDoc from the declarations. A user's bundler needs the annotations.
    comments: { jsdoc: false, legal: false, annotation: true },
  }).finally(() => bundle.close());
}
