/**
 * Runs each ```js block of the manual, and each `@example` of the API, as a module of its own. Follows each link
 * within the project.
 */
import assert from 'node:assert/strict';
import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Checks } from '../../support/checks.js';
import { javascriptBlocks } from '../../support/markdown.js';
import { run } from '../../support/processes.js';
import { entryPoints, filesUnder, ROOT } from '../../support/project.js';
import { documentedExports } from './api-examples.js';
import { checkLinks } from './links.js';
import { assertingResults } from './stated-results.js';

// Inside the project, where 'splitpow' names the build.
mkdirSync(join(ROOT, 'build'), { recursive: true });
const folder = mkdtempSync(join(ROOT, 'build', 'docs-'));

async function runModule(code: string): Promise<void> {
  writeFileSync(join(folder, 'block.js'), assertingResults(code));
  await run(process.execPath, ['block.js'], { cwd: folder, seconds: 60 });
}

const topPages = readdirSync(ROOT).filter((file) => file.endsWith('.md'));
const checks = new Checks();
for (const page of [...topPages, ...filesUnder('docs', '.md'), ...filesUnder('examples', '.md')]) {
  await checks.run(`${page}: links`, () => checkLinks(page));
  for (const { line, code } of javascriptBlocks(page)) {
    // The blank lines give errors the page's own line numbers.
    await checks.run(`${page}:${line}`, () => runModule('\n'.repeat(line - 1) + code));
  }
}

for (const entry of entryPoints()) {
  for (const { name, isFunction, examples } of documentedExports(entry)) {
    if (!isFunction && examples.length === 0) continue;
    await checks.run(`@example of ${name} in ${entry.specifier}`, async () => {
      for (const code of examples) {
        assert.ok(code?.includes("from 'splitpow"), "an example must be a ```js block that imports from 'splitpow'");
        await runModule(code as string);
      }
      const isShown = examples.some((code) => RegExp(`\\b${name}\\b`).test(code as string));
      assert.ok(isShown || !isFunction, 'its JSDoc has no @example that uses it');
    });
  }
}

await checks.run('control: a stated result is asserted', async () => {
  for (const statement of ['1n +\n  1n;', 'const two = 2n;', 'console.log(2n);']) {
    await runModule(`${statement} // => 2n`);
    await assert.rejects(runModule(`${statement} // => 3n`), /strictly deep-equal/);
  }
  await assert.rejects(runModule('2n;\n// => 2n'), /must follow a statement/);
});
rmSync(folder, { recursive: true });
checks.finish();
