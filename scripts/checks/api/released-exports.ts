/** Lists what a record exports, in the forms that a program can write. */
import assert from 'node:assert/strict';
import ts from 'typescript';
import { compile, hasParts, membersOf, pathOf } from './compile.js';

export interface ReleasedExport {
  /** As a user imports it: 'splitpow/sign'. */
  readonly specifier: string;
  readonly name: string;
  /** A class is listed twice: as a value, and for the type of its instances. */
  readonly kind: 'value' | 'type' | 'instance';
  /** Such as `<"rsa">`, or ''. A generic export is listed once for each member of its constraint. */
  readonly typeArguments: string;
}

/** Lists of type arguments that between them use every allowed type, and the empty list if that is allowed. */
function typeArgumentsOf(symbol: ts.Symbol, checker: ts.TypeChecker): string[] {
  const declaration = symbol.declarations?.[0] as ts.DeclarationWithTypeParameters;
  const parameters = ts.getEffectiveTypeParameterDeclarations(declaration);
  const written = (type: ts.Type): string =>
    hasParts(type) ? `import('released:declarations').${checker.typeToString(type)}` : checker.typeToString(type);
  const choices = parameters.map(({ constraint }) =>
    constraint ? membersOf(checker.getTypeFromTypeNode(constraint)).map(written) : ['bigint'],
  );
  const length = Math.max(0, ...choices.map((list) => list.length));
  const lists = Array.from({ length }, (_, i) => `<${choices.map((list) => list[i % list.length]).join(', ')}>`);
  return parameters.every((parameter) => parameter.default) ? ['', ...lists] : lists;
}

export function releasedExports(record: string): ReleasedExport[] {
  const program = compile({ 'record.d.ts': record });
  const checker = program.getTypeChecker();
  // A name that does not resolve would stand for `any`, which nothing can break.
  const errors = program.getSemanticDiagnostics(program.getSourceFile(pathOf('record.d.ts')));
  assert.equal(errors.length, 0, `the record does not compile: ${errors[0]?.messageText}`);

  return checker.getAmbientModules().flatMap((module) => {
    const specifier = /^"released:(splitpow.*)"$/.exec(module.name)?.[1];
    if (!specifier) return [];
    return checker.getExportsOfModule(module).flatMap((exported) => {
      const symbol = checker.getAliasedSymbol(exported);
      const kinds: ReleasedExport['kind'][] = [];
      if (!exported.declarations?.some(ts.isTypeOnlyImportOrExportDeclaration)) kinds.push('value');
      if (symbol.flags & ts.SymbolFlags.Type) kinds.push(symbol.flags & ts.SymbolFlags.Class ? 'instance' : 'type');
      return typeArgumentsOf(symbol, checker).flatMap((typeArguments) =>
        kinds.map((kind) => ({ specifier, name: exported.name, kind, typeArguments })),
      );
    });
  });
}

/** The export as a type, from the module whose name is its specifier after `prefix`. */
export const typeText = ({ specifier, name, kind, typeArguments }: ReleasedExport, prefix: string): string =>
  `${kind === 'value' ? 'typeof ' : ''}import('${prefix}${specifier}').${name}${typeArguments}`;
