/**
 * Which modules share a file of dist/. Node takes about as long to load a file as to read some 15 kB more of one, so a cold
 * start is quickest with a few files that each hold a little too much. A user's bundler drops what it does not need.
 */
import type { CodeSplittingGroup, RenderedChunk } from 'rolldown';
import { fromRoot, oneCurveEntryPoints, wasmNames } from '../support/project.js';

const curveFiles = oneCurveEntryPoints().map(({ name }) => `src/curves/${name}.ts`);

/**
 * A chunk also takes all that its modules import, unless an earlier chunk has. What no chunk takes goes with the entry
 * points that reach it. That leaves each curve apart from the others, since its file imports its wasm.
 */
const CHUNKS: Readonly<Record<string, RegExp>> = {
  core: /^src\/((support|api\/input|methods|kernel|curves)\/(?!evaluate)|api\/(operands|tables|points|curves)\.ts$)/,
  modular: /^src\/modular\//,
  signing:
    /^src\/(api\/(sign|(import|export|generate)-key|recover|strangers)|keys\/import-plain|entries\/common|schemes\/(ecdsa\/(key|scheme)|bip340))\.ts$/,
  'formats-and-rsa': /^src\/(keys\/import|schemes\/rsa\/(encodings|primitives|paddings))\.ts$/,
};

export const SOURCE_CHUNKS: CodeSplittingGroup[] = Object.entries(CHUNKS).map(([name, pattern]) => ({
  name: `chunks/${name}`,
  test: (id) => pattern.test(fromRoot(id)) && !curveFiles.includes(fromRoot(id)),
}));

const OWN_WASM: Readonly<Record<string, readonly string[]>> = {
  index: ['modular'],
  rsa: ['modular'],
  sign: wasmNames(),
  'tiny-secp256k1': ['secp256k1'],
  ...Object.fromEntries(oneCurveEntryPoints().map(({ name }) => [name, [name]])),
};

/**
 * A user's bundler lays files out in the order of their imports, which would scatter the wasm and the hashes through our
 * code. The parts of that code repeat each other, and gzip sees that only if they are neighbours. So an entry point first
 * names the wasm and the hashes that it loads anyway. A bare import would be dropped as having no effect.
 */
export function importsFirst({ name, isEntry }: RenderedChunk): string {
  if (!isEntry || !Object.hasOwn(OWN_WASM, name)) return '';
  const imports = OWN_WASM[name].map((module) => `import { fma as _${module} } from "#dist/wasm/${module}";\n`);
  return imports.join('') + (name === 'index' ? '' : 'import { sha256Digester as _hash } from "#dist/hash";');
}
