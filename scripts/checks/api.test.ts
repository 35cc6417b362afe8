/**
 * Compares the built declarations with their committed snapshot, so that every change to the API is seen in a diff.
 * With -u, rewrites the snapshot.
 */
import assert from 'node:assert/strict';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import ts from 'typescript';
import { expect, test } from 'vitest';
import { byName, exportsOf, print, resolve, withMentioned } from '../support/declarations.js';
import { entryPoints, ROOT } from '../support/project.js';

const REPORT = 'docs/api-report.md';
const INTRODUCTION = `# API report

Every export's declaration, without comments. \`npm run test:api\` compares this page with the build, and
\`npm run test:api -- -u\` rewrites it. The reference is [api.md](api.md).
`;

const section = (title: string, lines: string[]): string => `\n## ${title}\n\n\`\`\`ts\n${lines.join('\n')}\n\`\`\`\n`;

const isValue = (exported: ts.Symbol): boolean => (resolve(exported).flags & ts.SymbolFlags.Value) !== 0;

/** Whether a value, such as a class, is exported only as a type. */
const isTypeOnly = (exported: ts.Symbol): boolean =>
  isValue(exported) && (exported.declarations ?? []).some(ts.isTypeOnlyExportDeclaration);

function report(): string {
  const printed = new Set<ts.Symbol>();
  const sections = entryPoints().map((entry) => {
    const lines = exportsOf(entry).map((exported) => {
      const symbol = resolve(exported);
      const alias = symbol.name === exported.name ? '' : `${symbol.name} as `;
      const prefix = `${isTypeOnly(exported) ? 'type ' : ''}${alias}`;
      const again = `export { ${prefix}${exported.name} };`;
      if (printed.has(symbol)) return again;
      printed.add(symbol);
      return prefix ? `${print(symbol)}\n${again}` : print(symbol);
    });
    return section(entry.specifier, lines);
  });

  const unexported = [...withMentioned(printed)].filter((symbol) => !printed.has(symbol)).sort(byName);
  return [INTRODUCTION, ...sections, section('Mentioned above, but not exported', unexported.map(print))].join('');
}

test(`${REPORT} matches the build`, async () => {
  await expect(report()).toMatchFileSnapshot(join(ROOT, REPORT));
});

test('each format exports the values that are declared', async () => {
  for (const entry of entryPoints()) {
    const values = exportsOf(entry).filter((exported) => isValue(exported) && !isTypeOnly(exported));
    const declared = values.map(({ name }) => name).sort();
    assert.deepEqual(Object.keys(await import(entry.specifier)), declared);
    assert.deepEqual(Object.keys(createRequire(import.meta.url)(entry.specifier)).sort(), declared);
  }
});
