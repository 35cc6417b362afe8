import assert from 'node:assert/strict';
import ts from 'typescript';

const STATED = /\/\/ => (.*)$/gm;

/** What a statement's comment speaks of: the value that it declares, prints or computes. */
function withAssertion(statement: ts.Node, value: string): string | undefined {
  const check = (actual: ts.Node): string => `assertStated((${actual.getText()}), (${value}));`;
  if (ts.isVariableStatement(statement)) {
    const [{ name }, ...others] = statement.declarationList.declarations;
    return ts.isIdentifier(name) && others.length === 0 ? `${statement.getText()}; ${check(name)}` : undefined;
  }
  if (!ts.isExpressionStatement(statement)) return undefined;
  const { expression } = statement;
  if (!ts.isCallExpression(expression) || expression.expression.getText() !== 'console.log') return check(expression);
  return expression.arguments.length === 1 ? check(expression.arguments[0]) : undefined;
}

/**
 * The code with an assertion for each statement that ends in `// => VALUE`, where VALUE is JavaScript. Lines keep their
 * numbers. It throws if such a comment follows anything else, lest a stated result go unchecked.
 */
export function assertingResults(code: string): string {
  const file = ts.createSourceFile('example.js', code, ts.ScriptTarget.Latest, true);
  let edited = code;
  for (const { index, 0: comment, 1: value } of [...code.matchAll(STATED)].reverse()) {
    const end = code.slice(0, index).replace(/ +$/, '').length;
    const find = (node: ts.Node): ts.Node | undefined =>
      node.end === end && (ts.isExpressionStatement(node) || ts.isVariableStatement(node))
        ? node
        : node.forEachChild(find);
    const statement = find(file);
    const asserted = statement && withAssertion(statement, value);
    assert.ok(statement && asserted, `'${comment}' must follow a statement that has one value`);
    edited = edited.slice(0, statement.getStart()) + asserted + edited.slice(end);
  }
  return `import { deepStrictEqual as assertStated } from 'node:assert'; ${edited}`;
}
