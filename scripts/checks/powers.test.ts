/** The library never raises a bigint with `**`: Babel turns that into Math.pow, which throws on a bigint. */
import ts from 'typescript';
import { expect, test } from 'vitest';
import { filesUnder } from '../support/project.js';
import { CONTROL, findings, type Rule } from '../support/source.js';

const OPERATORS = [ts.SyntaxKind.AsteriskAsteriskToken, ts.SyntaxKind.AsteriskAsteriskEqualsToken];

const raisesNoNumber: Rule = (node, checker) => {
  const isPower = ts.isBinaryExpression(node) && OPERATORS.includes(node.operatorToken.kind);
  return isPower && !(checker.getTypeAtLocation(node).flags & ts.TypeFlags.NumberLike) ? node.getText() : undefined;
};

const found = findings(raisesNoNumber, filesUnder('src', '.ts'), 'let x = 2n ** 3n; x **= 2n; 2 ** 3;');

test('the library raises bigints by integerPower', () => {
  expect(found.filter((finding) => !finding.startsWith(CONTROL))).toEqual([]);
});

test('control: both operators are caught, and only on bigints', () => {
  expect(found.filter((finding) => finding.startsWith(CONTROL))).toEqual([
    `${CONTROL}:1 2n ** 3n`,
    `${CONTROL}:1 x **= 2n`,
  ]);
});
