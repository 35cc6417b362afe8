/**
 * Runs each ```js block of the manual, and each `@example` of the API, as a module of its own. Follows each link
 * within the project. Then runs the examples of each release. With --freeze, first saves this version's.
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
import { correct, freeze, RELEASES, releasedExamples } from './released.js';
import { assertingResults } from './stated-results.js';

// Inside the project, where 'splitpow' names the build.
mkdirSync(join(ROOT, 'build'), { recursive: true });
const folder = mkdtempSync(join(ROOT, 'build', 'docs-'));

/** Most released examples are still in the manual, so code that has passed once is not run again. */
const passed = new Set<string>();

async function runModule(code: string, line = 1): Promise<void> {
  if (passed.has(code)) return;
  // The blank lines give errors the page's own line numbers.
  writeFileSync(join(folder, 'block.js'), assertingResults('\n'.repeat(line - 1) + code));
  await run(process.execPath, ['block.js'], { cwd: folder, seconds: 60 });
  passed.add(code);
}

const topPages = readdirSync(ROOT).filter((file) => file.endsWith('.md'));
const pages = [...topPages, ...filesUnder('docs', '.md'), ...filesUnder('examples', '.md')];
if (process.argv.includes('--freeze')) freeze(pages);

const checks = new Checks();
for (const page of pages) {
  await checks.run(`${page}: links`, () => checkLinks(page));
  for (const { line, code } of javascriptBlocks(page)) {
    await checks.run(`${page}:${line}`, () => runModule(code, line));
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

for (const [version, { count, corrections }] of Object.entries(RELEASES)) {
  const examples = releasedExamples(version);
  await checks.run(`${version}: every example is there`, () => {
    assert.equal(examples.size, count);
    for (const { example } of corrections) assert.ok(examples.has(example), `there is no ${example} to correct`);
  });
  for (const [name, code] of examples) {
    await checks.run(`${version}: ${name}`, () => runModule(correct(version, name, code)));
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
