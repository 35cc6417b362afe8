/** Reads the public declarations from the files of dist/. */
import { join } from 'node:path';
import ts from 'typescript';
import { type EntryPoint, entryPoints, fromRoot, ROOT } from './project.js';

const declarationsOf = ({ name }: EntryPoint): string => join(ROOT, `dist/esm/${name}.d.ts`);
const program = ts.createProgram(entryPoints().map(declarationsOf), { module: ts.ModuleKind.NodeNext, types: [] });
export const checker = program.getTypeChecker();
const printer = ts.createPrinter({ removeComments: true });

export const resolve = (symbol: ts.Symbol): ts.Symbol =>
  symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;

/** Empty unless the symbol is a value that can be called. */
export const callSignaturesOf = (symbol: ts.Symbol): readonly ts.Signature[] =>
  symbol.flags & ts.SymbolFlags.Value ? checker.getTypeOfSymbol(symbol).getCallSignatures() : [];

const IN_FULL =
  ts.NodeBuilderFlags.InTypeAlias |
  ts.NodeBuilderFlags.NoTruncation |
  ts.NodeBuilderFlags.UseSingleQuotesForStringLiteralType;

/** A type that is computed from the library's insides is reported as what it comes to, so that those can change. */
function evaluated(node: ts.Node): ts.Node {
  if (!ts.isTypeAliasDeclaration(node) || node.typeParameters || !/\b(typeof|ReturnType)\b/.test(node.getText()))
    return node;
  const type = checker.typeToTypeNode(checker.getTypeAtLocation(node.name), undefined, IN_FULL) as ts.TypeNode;
  return ts.factory.createTypeAliasDeclaration(undefined, node.name.text, undefined, type);
}

/** The statements that declare a symbol at the top of one of the package's own files. */
function statementsOf(symbol: ts.Symbol): ts.Node[] {
  return (symbol.declarations ?? [])
    .map((node) => (ts.isVariableDeclaration(node) ? node.parent.parent : node))
    .filter(({ parent }) => parent && ts.isSourceFile(parent) && fromRoot(parent.fileName).startsWith('dist/'))
    .map(evaluated);
}

/** A name that the compiler wrote for `evaluated` has no place in a file, and carries its symbol. */
const symbolNamed = (name: ts.Identifier): ts.Symbol | undefined =>
  name.parent ? checker.getSymbolAtLocation(name) : (name as { symbol?: ts.Symbol }).symbol;

/** The given symbols, and each of the package's own that they lead to, at any depth. */
export function withMentioned(symbols: Iterable<ts.Symbol>): Set<ts.Symbol> {
  const found = new Set(symbols);
  const visit = (node: ts.Node): void => {
    const named = ts.isIdentifier(node) ? symbolNamed(node) : undefined;
    const symbol = named && resolve(named);
    if (symbol && statementsOf(symbol).length > 0) found.add(symbol);
    node.forEachChild(visit);
  };
  for (const symbol of found) statementsOf(symbol).forEach(visit);
  return found;
}

/** Without the paths of files, which may move freely. */
export function print(symbol: ts.Symbol): string {
  return statementsOf(symbol)
    .map((node) => printer.printNode(ts.EmitHint.Unspecified, node, node.getSourceFile()))
    .map((text) => text.replace(/^(export )?(declare )?|import\(['"][^)]*\)\./g, ''))
    .join('\n');
}

export const byName = (a: ts.Symbol, b: ts.Symbol): number => a.name.localeCompare(b.name, 'en');

export function exportsOf(entry: EntryPoint): ts.Symbol[] {
  const module = checker.getSymbolAtLocation(program.getSourceFile(declarationsOf(entry)) as ts.Node) as ts.Symbol;
  return checker.getExportsOfModule(module).sort(byName);
}
