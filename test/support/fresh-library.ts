import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { createRequire, isBuiltin } from 'node:module';
import { join } from 'node:path';
import { compileFunction } from 'node:vm';
import { filesUnder, ROOT } from '../../scripts/support/project.js';

export type Load = (specifier: string) => Record<string, unknown>;
/** Changes a built file as it is loaded. */
export type Edit = (text: string, path: string) => string;

const UNCHANGED: Edit = (text) => text;

/** Whether a built file is a copy of another package. */
export const isVendored = (path: string): boolean => /[\\/]dist[\\/]cjs[\\/]vendor[\\/]/.test(path);

/**
 * Plants a defect, as `text.replace(original, defect)` would. It fails unless the library's own code in the CommonJS
 * build holds the original exactly once. There a name from another chunk has a prefix, so leave such names out.
 */
export function planting(original: string | RegExp, defect: string): Edit {
  let holder: string | undefined;
  return (text, path) => {
    holder ??= onlyFileWith(original);
    return path === holder ? text.replace(original, defect) : text;
  };
}

function onlyFileWith(original: string | RegExp): string {
  const countIn = (text: string): number =>
    typeof original === 'string' ? text.split(original).length - 1 : [...text.matchAll(RegExp(original, 'g'))].length;
  const holders = filesUnder('dist/cjs', '.cjs')
    .map((file) => join(ROOT, file))
    .filter((path) => !isVendored(path))
    .flatMap((path) => Array<string>(countIn(readFileSync(path, 'utf8'))).fill(path));
  assert.equal(holders.length, 1, `dist/cjs must hold "${original}" once, not ${holders.length} times`);
  return holders[0];
}

function once<K, T>(cache: Map<K, T>, key: K, make: () => T): T {
  if (!cache.has(key)) cache.set(key, make());
  return cache.get(key) as T;
}

const paths = new Map<string, string>();
const bodiesByEdit = new Map<Edit, Map<string, ReturnType<typeof compileFunction>>>();

/**
 * A `require` for a copy of the CommonJS build in which nothing has happened yet: no instance, cache or resident
 * table. Each file is compiled once, so a copy costs about a millisecond.
 */
export function freshLibrary(edit: Edit = UNCHANGED): Load {
  const bodies = once(bodiesByEdit, edit, () => new Map());
  const modules = new Map<string, { exports: Record<string, unknown> }>();
  const requireFrom =
    (parent: string): Load =>
    (specifier) => {
      if (isBuiltin(specifier)) return createRequire(parent)(specifier);
      const path = once(paths, `${parent} ${specifier}`, () => createRequire(parent).resolve(specifier));
      let module = modules.get(path);
      if (!module) {
        module = { exports: {} };
        modules.set(path, module);
        const compile = () =>
          compileFunction(edit(readFileSync(path, 'utf8'), path), ['module', 'exports', 'require'], { filename: path });
        once(bodies, path, compile)(module, module.exports, requireFrom(path));
      }
      return module.exports;
    };
  return requireFrom(import.meta.url);
}
