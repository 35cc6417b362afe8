/** Shows that the check can fail: it must report each planted defect, pass planted growth, and not yield to --write. */
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { cpSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Checks } from '../../support/checks.js';
import { filesUnder, ROOT } from '../../support/project.js';
import { findBreaks } from './breaks.js';
import { DEFECTS, type Edit, GROWTH } from './plants.js';
import { readRecord } from './records.js';
import { REPORT } from './report.js';

function breaksAfter(edits: readonly Edit[]): string[] {
  const record = readRecord('0.1.0');
  const planted = edits.reduce((before, [text, replacement]) => {
    const after = before.replace(text, replacement);
    assert.notEqual(after, before, `the record has no ${text}`);
    return after;
  }, record);
  return findBreaks(record, planted);
}

/** An export, an option, one of an option's values and an error code, each of which is renamed throughout dist/. */
const RENAMED = /\b(modInverse|lowS|ieee-p1363|DISPOSED)\b/g;

/** Runs the check itself with --write, in a copy of the project whose declarations have lost those names. */
function checkWrite(copy: string): void {
  for (const path of ['package.json', 'scripts', 'dist', REPORT])
    cpSync(join(ROOT, path), join(copy, path), { recursive: true });
  symlinkSync(join(ROOT, 'node_modules'), join(copy, 'node_modules'), 'junction');
  for (const path of filesUnder('dist/esm', '.d.ts'))
    writeFileSync(join(copy, path), readFileSync(join(ROOT, path), 'utf8').replace(RENAMED, '$1_2'));

  // The word leaves out the controls, and so this one.
  const command = ['--import', 'tsx', 'scripts/checks/api/index.ts', '--write', 'the build'];
  const { status, stdout, stderr } = spawnSync(process.execPath, command, { cwd: copy, encoding: 'utf8' });
  assert.ok(stdout.includes(`ok    ${REPORT}`), stdout + stderr);
  assert.match(readFileSync(join(copy, REPORT), 'utf8'), /modInverse_2/);
  for (const report of ['modInverse is gone', '.lowS is gone', 'takes "ieee-p1363"', 'takes "DISPOSED"'])
    assert.ok(stdout.includes(report), `'${report}' is not in:\n${stdout}`);
  assert.equal(status, 1);
}

export async function runControls(checks: Checks): Promise<void> {
  for (const [name, [text, replacement, report]] of Object.entries(DEFECTS)) {
    await checks.run(`control: ${name} is caught`, () => {
      const breaks = breaksAfter([[text, replacement]]).join('\n');
      assert.ok(breaks.includes(report), `'${report}' is not in:\n${breaks}`);
    });
  }
  await checks.run('control: compatible growth passes', () => assert.deepEqual(breaksAfter(GROWTH), []));
  await checks.run('control: --write hides no break', () => {
    const copy = mkdtempSync(join(tmpdir(), 'splitpow-api-'));
    try {
      checkWrite(copy);
    } finally {
      rmSync(copy, { recursive: true });
    }
  });
}
