/** Compiles each ```js block of the manual, and each `@example` of the API, as a TypeScript module under `strict`. */
import assert from 'node:assert/strict';
import ts from 'typescript';
import { test } from 'vitest';
import { compile } from '../../support/compiler.js';
import { javascriptBlocks, manualPages } from '../../support/markdown.js';
import { entryPoints, ROOT } from '../../support/project.js';
import { documentedExports } from './api-examples.js';

const examples = new Map<string, string>();
for (const page of manualPages()) {
  // The blank lines give errors the page's own line numbers.
  for (const { line, code } of javascriptBlocks(page)) examples.set(`${page}:${line}`, '\n'.repeat(line - 1) + code);
}
for (const entry of entryPoints()) {
  for (const { name, examples: codes } of documentedExports(entry)) {
    for (const [i, code = ''] of codes.entries())
      examples.set(`@example ${i + 1} of ${name} in ${entry.specifier}`, code);
  }
}

const CONTROLS: [name: string, code: string, error: RegExp][] = [
  ['a wrong argument', "import { modPow } from 'splitpow'; modPow('2', 10, 1019);", /TS2345/],
  ['a result that may be null', "import { fixedPoint } from 'splitpow/p256'; fixedPoint().multiply(1).x;", /TS2531/],
  ['a caught error of no known type', 'try {} catch (error) { error.code; }', /TS18046/],
  ['a callback whose parameter gets no type', "JSON.parse('[]').map((item) => item);", /TS7006/],
];

/** The errors that say that a parameter, a rest parameter or a part of one has no type. */
const UNTYPED_PARAMETER = [7006, 7019, 7031];

/**
 * JavaScript has no syntax for a parameter's type, so an example's own named functions are excused from giving one. A
 * callback is not excused, since its parameters should get their types from the function that takes it.
 */
function isExcused({ code, file, start = 0 }: ts.Diagnostic): boolean {
  if (!file || !UNTYPED_PARAMETER.includes(code)) return false;
  const innermost = (node: ts.Node): ts.Node =>
    node.forEachChild((child) => (child.pos <= start && start < child.end ? innermost(child) : undefined)) ?? node;
  const owner = ts.findAncestor(innermost(file), ts.isParameter)?.parent;
  return owner !== undefined && (ts.isFunctionDeclaration(owner) || ts.isVariableDeclaration(owner.parent));
}

// The modules lie inside the project, where 'splitpow' names the build.
const pathOf = (name: string): string => `${ROOT}build/${name.replace(/\W/g, '-')}.ts`;
const modules = new Map([...examples, ...CONTROLS].map(([name, code]) => [pathOf(name), code]));
const complaints = compile(modules, { lib: ['esnext', 'dom'], types: ['node'] });

const errorsIn = (name: string): string =>
  complaints
    .filter(({ path, diagnostic }) => [pathOf(name), ''].includes(path) && !isExcused(diagnostic))
    .map(({ text }) => text)
    .join('\n');

for (const name of examples.keys()) {
  test(`${name} compiles`, () => assert.ok(!errorsIn(name), errorsIn(name)));
}

for (const [name, , error] of CONTROLS) {
  test(`control: ${name} is caught`, () => assert.match(errorsIn(name), error));
}
