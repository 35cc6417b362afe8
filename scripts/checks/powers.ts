/** The library never raises a bigint with `**`: Babel turns that into Math.pow, which throws on a bigint. */
import assert from 'node:assert/strict';
import { join } from 'node:path';
import ts from 'typescript';
import { Checks } from '../support/checks.js';
import { filesUnder, fromRoot, ROOT } from '../support/project.js';

const OPERATORS = [ts.SyntaxKind.AsteriskAsteriskToken, ts.SyntaxKind.AsteriskAsteriskEqualsToken];

/** Where these files use the operator on anything but plain numbers. */
function bigintPowersIn(files: readonly string[]): string[] {
  const paths = files.map((file) => join(ROOT, file));
  const options = { strict: true, target: ts.ScriptTarget.ESNext, module: ts.ModuleKind.NodeNext, allowJs: true };
  const program = ts.createProgram(paths, options);
  const checker = program.getTypeChecker();
  const places: string[] = [];
  const visit = (node: ts.Node): void => {
    const isPower = ts.isBinaryExpression(node) && OPERATORS.includes(node.operatorToken.kind);
    if (isPower && !(checker.getTypeAtLocation(node).flags & ts.TypeFlags.NumberLike)) {
      const file = node.getSourceFile();
      places.push(`${fromRoot(file.fileName)}:${file.getLineAndCharacterOfPosition(node.getStart()).line + 1}`);
    }
    node.forEachChild(visit);
  };
  for (const path of paths) visit(program.getSourceFile(path) as ts.SourceFile);
  return places;
}

const CONTROL = 'test/robustness/public-calls.js';
const places = bigintPowersIn([...filesUnder('src', '.ts'), CONTROL]);
const checks = new Checks();
await checks.run('control: the tests do raise bigints so', () =>
  assert.ok(places.some((at) => at.startsWith(CONTROL))),
);
await checks.run('the library raises bigints by integerPower', () => {
  assert.deepEqual(
    places.filter((at) => !at.startsWith(CONTROL)),
    [],
  );
});
checks.finish();
