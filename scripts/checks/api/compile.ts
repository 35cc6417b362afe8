/** Type-checks text that is in no file, as if it stood at the project's root, where 'splitpow' leads to dist/. */
import { posix } from 'node:path';
import ts from 'typescript';
import { ROOT } from '../../support/project.js';

const OPTIONS: ts.CompilerOptions = {
  module: ts.ModuleKind.NodeNext,
  lib: ['lib.es2023.d.ts', 'lib.esnext.disposable.d.ts', 'lib.dom.d.ts'],
  types: [],
  strict: true,
  exactOptionalPropertyTypes: true,
};

const disk = ts.createCompilerHost(OPTIONS);
/** Parsing the standard library takes longer than a comparison does, so programs share the files on disk. */
const parsed = new Map<string, ts.SourceFile | undefined>();

export const pathOf = (name: string): string => posix.join(ROOT.replaceAll('\\', '/'), name);

/** `files` gives each file's text by its name. */
export function compile(files: Readonly<Record<string, string>>): ts.Program {
  const texts = new Map(Object.entries(files).map(([name, text]) => [pathOf(name), text]));
  const getSourceFile: ts.CompilerHost['getSourceFile'] = (path, language) => {
    const text = texts.get(path);
    if (text !== undefined) return ts.createSourceFile(path, text, language);
    if (!parsed.has(path)) parsed.set(path, disk.getSourceFile(path, language));
    return parsed.get(path);
  };
  return ts.createProgram([...texts.keys()], OPTIONS, { ...disk, getSourceFile });
}

export const membersOf = (type: ts.Type): readonly ts.Type[] => (type.isUnion() ? type.types : [type]);

/** Whether a type is one of the package's objects, arrays or functions, rather than a primitive or the platform's. */
export function hasParts(type: ts.Type): boolean {
  if (!(type.flags & (ts.TypeFlags.Object | ts.TypeFlags.Intersection))) return false;
  const symbol = type.getSymbol();
  if (!symbol || !(symbol.flags & ts.SymbolFlags.Interface) || /^(Readonly)?Array$|^Promise$/.test(symbol.name))
    return true;
  return !symbol.declarations?.some((node) => /\/lib\.[^/]+\.d\.ts$/.test(node.getSourceFile().fileName));
}
