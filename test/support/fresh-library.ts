import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { createRequire, isBuiltin } from 'node:module';
import { compileFunction } from 'node:vm';

export type Load = (specifier: string) => Record<string, unknown>;
/** Changes a built file as it is loaded. */
export type Edit = (text: string, path: string) => string;

const UNCHANGED: Edit = (text) => text;

/** Plants a defect in one built file. It fails if the text to replace is not there exactly once. */
export function planting(file: string, original: string, defect: string): Edit {
  return (text, path) => {
    if (!path.replaceAll('\\', '/').endsWith(`/dist/cjs/${file}`)) return text;
    const parts = text.split(original);
    assert.equal(parts.length, 2, `${file} must hold "${original}" once`);
    return parts.join(defect);
  };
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
          compileFunction(edit(readFileSync(path, 'utf8'), path), ['module', 'require'], { filename: path });
        once(bodies, path, compile)(module, requireFrom(path));
      }
      return module.exports;
    };
  return requireFrom(import.meta.url);
}
