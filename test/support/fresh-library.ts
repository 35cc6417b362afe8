/** Loads copies of the CommonJS build, each with state of its own, and with a defect from defects.ts if one is given. */
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { createRequire, isBuiltin } from 'node:module';
import { join } from 'node:path';
import { compileFunction } from 'node:vm';
import { parseSync } from 'rolldown/utils';
import { filesUnder, ROOT, wasmNames } from '../../scripts/support/project.js';
import { bindingsFor, type Defect } from './defects.js';

export type Load = (specifier: string) => Record<string, unknown>;
/** Changes a built file as it is loaded. It must work on any code, as an edit of each block of the syntax tree does. */
export type Edit = (text: string, path: string) => string;

const UNCHANGED: Edit = (text) => text;
/** Taken as this file loads, since the constant-time check later replaces it with one that instruments each module. */
const { Module } = WebAssembly;

/** Whether a built file is a copy of another package. */
export const isVendored = (path: string): boolean => /[\\/]dist[\\/]cjs[\\/]vendor[\\/]/.test(path);

/** Each top-level declaration of this name in the library's own built files. */
function declarationsOf(name: string): { path: string; source: string }[] {
  const paths = filesUnder('dist/cjs', '.cjs').map((file) => join(ROOT, file));
  return paths.flatMap((path) => {
    const text = readFileSync(path, 'utf8');
    if (isVendored(path) || !text.includes(name)) return [];
    return parseSync(path, text).program.body.flatMap((statement) => {
      // The bundler writes a class as a variable.
      const declared = statement.type === 'VariableDeclaration' ? statement.declarations : [statement];
      const isIt = declared.some((node) => 'id' in node && node.id?.type === 'Identifier' && node.id.name === name);
      return isIt ? { path, source: text.slice(statement.start, statement.end) } : [];
    });
  });
}

/** Gives the edit of the built files that a defect needs. It throws if the library lacks what the defect wraps. */
export function editFor({ layer, name }: Pick<Defect, 'layer' | 'name'>): Edit {
  if (layer === 'wasm') {
    const modules = wasmNames().map((module) => new Module(readFileSync(join(ROOT, `wasm/built/${module}.wasm`))));
    const isExported = modules.flatMap(Module.exports).some((exported) => exported.name === name);
    assert.ok(isExported, `a defect wraps ${name}, which no module in wasm/built exports`);
    return UNCHANGED;
  }
  const found = declarationsOf(name);
  assert.equal(found.length, 1, `a defect wraps ${name}, which dist/cjs must declare once, not ${found.length} times`);
  const [{ path: holder, source }] = found;
  return (text, path) =>
    path === holder ? text.replace(source, () => `${source} ${name} = plantDefect(${name});`) : text;
}

function once<K, T>(cache: Map<K, T>, key: K, make: () => T): T {
  if (!cache.has(key)) cache.set(key, make());
  return cache.get(key) as T;
}

/** Compiles each file once, with the defect's edit and then the instrumentation. */
function compilerFor(defect: Defect | undefined, instrument: Edit): (path: string) => (...values: unknown[]) => void {
  const plant = defect ? editFor(defect) : UNCHANGED;
  const parameters = ['module', 'exports', 'require', ...Object.keys(bindingsFor(defect))];
  const bodies = new Map();
  return (path) =>
    once(bodies, path, () =>
      compileFunction(instrument(plant(readFileSync(path, 'utf8'), path), path), parameters, { filename: path }),
    );
}

const paths = new Map<string, string>();
const compilers = new Map<Defect | undefined, Map<Edit, ReturnType<typeof compilerFor>>>();

/**
 * A `require` for a copy of the CommonJS build in which nothing has happened yet: no instance, cache or resident
 * table. Each file is compiled once, so a copy costs about a millisecond.
 */
export function freshLibrary(defect?: Defect, instrument: Edit = UNCHANGED): Load {
  const withDefect = once(compilers, defect, () => new Map());
  const compile = once(withDefect, instrument, () => compilerFor(defect, instrument));
  const bindings = Object.values(bindingsFor(defect));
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
        compile(path)(module, module.exports, requireFrom(path), ...bindings);
      }
      return module.exports;
    };
  return requireFrom(import.meta.url);
}
