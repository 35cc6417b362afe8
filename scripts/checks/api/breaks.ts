/** Finds what a release's programs would miss today, by naming each export twice in one program and comparing the two. */
import ts from 'typescript';
import { Comparison } from './comparison.js';
import { compile, membersOf, pathOf } from './compile.js';
import { type ReleasedExport, releasedExports, typeText } from './released-exports.js';

/**
 * The lists of names that may grow although results hold them. Otherwise there could never be a new curve, since a key
 * names its own, nor a new error code.
 */
const OPEN_LISTS = ['CurveName', 'ErrorCode', 'Hash', 'MethodName', 'PowerMethodName', 'TraceKind'];

/** The controls all start from one record. */
const listed = new Map<string, ReleasedExport[]>();

/** A block on one line. `typeof` would reach a value that is exported only as a type, so a value is used as well. */
function pairText(exported: ReleasedExport, today: string): string {
  const use = exported.kind === 'value' ? `(await import('${today}${exported.specifier}')).${exported.name};` : '';
  return `{ type Pair = [${typeText(exported, 'released:')}, ${typeText(exported, today)}]; ${use} }`;
}

/** One line for each break. Today's API is the build in dist/, unless a control gives another record in its place. */
export function findBreaks(record: string, planted?: string): string[] {
  const exports = listed.get(record) ?? releasedExports(record);
  listed.set(record, exports);
  const today = planted ? 'planted:' : '';
  const program = compile({
    'record.d.ts': record,
    'planted.d.ts': planted?.replaceAll("'released:", `'${today}`) ?? '',
    'pairs.mts': exports.map((exported) => pairText(exported, today)).join('\n'),
  });
  const checker = program.getTypeChecker();
  const file = program.getSourceFile(pathOf('pairs.mts')) as ts.SourceFile;
  const errors = new Map(
    program
      .getSemanticDiagnostics(file)
      .map(({ start = 0, messageText }) => [file.getLineAndCharacterOfPosition(start).line, messageText]),
  );
  const pairs = exports.map((exported, line) => {
    const [pair] = (file.statements[line] as ts.Block).statements;
    const { elements } = (pair as ts.TypeAliasDeclaration).type as ts.TupleTypeNode;
    const [was, is] = elements.map((node) => checker.getTypeFromTypeNode(node));
    return { ...exported, was, is, error: errors.get(line) };
  });

  const openLists = pairs.filter(({ name }) => OPEN_LISTS.includes(name));
  const comparison = new Comparison(
    checker,
    openLists.map(({ was, is }) => ({ was: membersOf(was), is: membersOf(is) })),
  );
  const breaks = pairs.flatMap(({ specifier, name, kind, typeArguments, was, is, error }) => {
    // A program may make its own value of an exported type, such as options or a stand-in for a signer.
    const found = error
      ? [` is gone: ${ts.flattenDiagnosticMessageText(error, ' ')}`]
      : comparison.types(was, is, kind === 'type' ? 'in' : 'out');
    return found.map((text) => `${specifier}: ${name}${typeArguments.replace(/import\(.*?\)\./g, '')}${text}`);
  });
  return [...new Set(breaks)];
}
