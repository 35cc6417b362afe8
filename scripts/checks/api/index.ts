/**
 * Compares the built declarations with the committed report, so that no export changes by accident, and with the record
 * of each release, so that none breaks. With --write, writes the report, and never a record.
 */
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { Checks } from '../../support/checks.js';
import { readPage } from '../../support/markdown.js';
import { entryPoints, ROOT } from '../../support/project.js';
import { findBreaks } from './breaks.js';
import { runControls } from './controls.js';
import { RELEASES, readRecord } from './records.js';
import { REPORT, report } from './report.js';

const checks = new Checks();
await checks.run(`${REPORT} matches the build`, () => {
  const built = report();
  if (process.argv.includes('--write')) writeFileSync(join(ROOT, REPORT), built);
  assert.deepEqual(built.split('\n'), readPage(REPORT).split('\n'));
});
for (const release of RELEASES) {
  await checks.run(`the build keeps the API of ${release}`, () => {
    const breaks = findBreaks(readRecord(release));
    assert.ok(breaks.length === 0, breaks.join('\n    '));
  });
}
await checks.run('each format exports the same values', async () => {
  for (const { specifier } of entryPoints()) {
    const required = Object.keys(createRequire(import.meta.url)(specifier)).sort();
    assert.deepEqual(required, Object.keys(await import(specifier)));
  }
});
await runControls(checks);
checks.finish();
