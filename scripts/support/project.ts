import { readdirSync, readFileSync } from 'node:fs';
import { basename, join, relative, sep } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));

export const manifest = () => JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));

export interface EntryPoint {
  /** The name of its file in src/entries and in each format of dist/: 'sign', or 'index'. */
  readonly name: string;
  /** As a user imports it: 'splitpow/sign'. */
  readonly specifier: string;
  /** From the project's root: 'src/entries/sign.ts'. */
  readonly source: string;
}

/** The entry points that package.json exports. */
export function entryPoints(): EntryPoint[] {
  return Object.keys(manifest().exports)
    .filter((path) => path !== './package.json')
    .map((path) => {
      const name = path === '.' ? 'index' : path.slice('./'.length);
      return { name, specifier: `splitpow${path.slice('.'.length)}`, source: `src/entries/${name}.ts` };
    });
}

/** The committed wasm modules: 'modular', 'p256', 'p256-fma'. */
export const moduleNames = (): string[] => filesUnder('wasm/built', '.wasm').map((path) => basename(path, '.wasm'));

/** Each NAME of a `#wasm/NAME`. The two kernels' modules share one, so that Node has one file to load. */
export const wasmNames = (): string[] => moduleNames().filter((name) => !name.endsWith('-fma'));

/** The entry points for one curve. Each has the name of its curve's wasm module. */
export const oneCurveEntryPoints = (): EntryPoint[] => entryPoints().filter(({ name }) => wasmNames().includes(name));

/** A path from the project's root, with forward slashes on every system. */
export const fromRoot = (path: string): string => relative(ROOT, path).replaceAll(sep, '/');

/** The files under a folder whose names end in `suffix`, sorted, as paths from the project's root. */
export function filesUnder(folder: string, suffix = ''): string[] {
  return readdirSync(join(ROOT, folder), { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && entry.name.endsWith(suffix))
    .map((entry) => fromRoot(join(entry.parentPath, entry.name)))
    .sort();
}
