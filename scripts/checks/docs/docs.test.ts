/**
 * Runs each ```js block of the manual, and each `@example` of the API, as a module of its own. Follows each link
 * within the project. Then runs the examples of each release.
 */
import assert from 'node:assert/strict';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, test } from 'vitest';
import { javascriptBlocks, manualPages } from '../../support/markdown.js';
import { run } from '../../support/processes.js';
import { entryPoints, ROOT } from '../../support/project.js';
import { documentedExports } from './api-examples.js';
import { checkLinks } from './links.js';
import { correct, RELEASES, releasedExamples } from './released.js';
import { assertingResults } from './stated-results.js';

// Inside the project, where 'splitpow' names the build.
mkdirSync(join(ROOT, 'build'), { recursive: true });
const folder = mkdtempSync(join(ROOT, 'build', 'docs-'));
afterAll(() => rmSync(folder, { recursive: true }));

/** Most released examples are still in the manual, so each piece of code is run only once. */
const runs = new Map<string, Promise<string>>();

async function runModule(code: string, line = 1): Promise<void> {
  if (!runs.has(code)) {
    // Blocks run side by side, so each has a folder of its own.
    const cwd = mkdtempSync(join(folder, 'block-'));
    // The blank lines give errors the page's own line numbers.
    writeFileSync(join(cwd, 'block.js'), assertingResults('\n'.repeat(line - 1) + code));
    runs.set(code, run(process.execPath, ['block.js'], { cwd, seconds: 60 }));
  }
  await runs.get(code);
}

for (const page of manualPages()) {
  test.concurrent(`${page}: links`, () => checkLinks(page));
  for (const { line, code } of javascriptBlocks(page)) {
    test.concurrent(`${page}:${line}`, () => runModule(code, line));
  }
}

// The functions of splitpow/tiny-secp256k1 are for other libraries to call, so the manual shows only how to hand them over.
for (const entry of entryPoints().filter(({ name }) => name !== 'tiny-secp256k1')) {
  for (const { name, isFunction, examples } of documentedExports(entry)) {
    if (!isFunction && examples.length === 0) continue;
    test.concurrent(`@example of ${name} in ${entry.specifier}`, async () => {
      for (const code of examples) {
        assert.ok(code?.includes("from 'splitpow"), "an example must be a ```js block that imports from 'splitpow'");
        await runModule(code as string);
      }
      const isShown = examples.some((code) => RegExp(`\\b${name}\\b`).test(code as string));
      assert.ok(isShown || !isFunction, 'its JSDoc has no @example that uses it');
    });
  }
}

for (const [version, { count, corrections }] of Object.entries(RELEASES)) {
  const examples = releasedExamples(version);
  test.concurrent(`${version}: every example is there`, () => {
    assert.equal(examples.size, count);
    for (const { example } of corrections) assert.ok(examples.has(example), `there is no ${example} to correct`);
  });
  for (const [name, code] of examples) {
    test.concurrent(`${version}: ${name}`, () => runModule(correct(version, name, code)));
  }
}

test.concurrent('control: a stated result is asserted', async () => {
  for (const statement of ['1n +\n  1n;', 'const two = 2n;', 'console.log(2n);']) {
    await runModule(`${statement} // => 2n`);
    await assert.rejects(runModule(`${statement} // => 3n`), /strictly deep-equal/);
  }
  await assert.rejects(runModule('2n;\n// => 2n'), /must follow a statement/);
});
