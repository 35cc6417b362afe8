import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { frontier, type KernelName, type Plan } from 'splitpow';
import { test } from 'vitest';
import { BATCH_CHOICES } from '../../demo/tradeoffs/batches.js';
import { describeMethod } from '../../demo/tradeoffs/model.js';
import { PROBLEMS } from '../../demo/tradeoffs/problems.js';
import { formatBytes } from '../../demo/ui/format.js';
import { ROOT } from '../../scripts/support/project.js';
import { type Demo, inChromium } from './support.js';

const KERNELS = ['fma', 'integer'] as const;
/** These have each form of snippet between them. */
const BATCHED = ['2048-256', '3072-256', '2048-2048', 'P-256', 'secp256k1', 'Ed25519'];

/** Runs each snippet as a module inside the package, where 'splitpow' means dist/. */
async function run(snippets: string[], kernel: KernelName): Promise<Plan[]> {
  const folder = mkdtempSync(join(ROOT, 'build/snippets-'));
  try {
    const files = snippets.map((_, at) => join(folder, `${at}.mjs`));
    for (const [at, file] of files.entries()) writeFileSync(file, snippets[at]);
    const flags = process.version.startsWith('v20.') ? ['--experimental-wasm-relaxed-simd'] : [];
    const runner = join(ROOT, 'test/demo/run-snippets.js');
    return JSON.parse((await promisify(execFile)(process.execPath, [...flags, runner, kernel, ...files])).stdout);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

async function read(
  demo: Demo,
  query: string,
): Promise<Record<'verdict' | 'note' | 'table' | 'signer' | 'reason', string>> {
  const [verdict, note, table, signer, reason] = await demo.page.evaluate(async (query) => {
    await new Promise((resolve) => {
      addEventListener('popstate', resolve, { once: true });
      location.hash = `#tradeoffs?${query}`;
    });
    const selectors = ['#verdict', '#kernel-note', '#table-code code', '#signer-code code', '#signer-code .note'];
    return selectors.map((selector) => document.querySelector(selector)?.textContent ?? '');
  }, query);
  return { verdict, note, table, signer, reason };
}

test('no method but the two that a signer ships ever wins on a curve', () => {
  for (const [, , problem] of PROBLEMS.Curves) {
    for (const kernel of KERNELS) {
      const plans = BATCH_CHOICES.flatMap(([batch]) => frontier({ ...problem, kernel, batch: Number(batch) }));
      for (const { method } of plans) assert.match(method.name, /^(comb|radix)$/);
    }
  }
});

inChromium({
  async 'each snippet runs, and builds the table that the page names for each kernel'(demo) {
    await demo.open('');
    const cases = [];
    for (const [group, , problem] of Object.values(PROBLEMS).flat()) {
      const hasSigner = 'curve' in problem || problem.exponentBits <= 512;
      const queries = ['curve' in problem ? 'budget=1+MiB' : 'budget=200k', 'budget=20,5+kibibytes&time=variable'];
      if (BATCHED.includes(group)) queries.push('batch=64', 'batch=8&budget=50k&time=variable');
      for (const query of queries) {
        const shown = await read(demo, `group=${group}&${query}`);
        const isOffered = hasSigner && !query.includes('variable');
        assert.deepEqual([!!shown.signer, !!shown.reason], [isOffered, !isOffered], `${group} ${query}`);
        assert.equal(/ManyBytes\(/.test(shown.table), query.includes('batch'));
        assert.equal(/signMany\(/.test(shown.signer), isOffered && query.includes('batch'));
        cases.push({ ...shown, code: shown.table });
        // Finding a group of 3072 bits or more takes from seconds to minutes.
        if (shown.signer && !shown.signer.includes('orderBits')) cases.push({ ...shown, code: shown.signer });
      }
    }
    assert.ok(cases.some(({ note }) => note.includes('instead')));
    for (const kernel of KERNELS) {
      const plans = await run(
        cases.map(({ code }) => code),
        kernel,
      );
      for (const [at, { verdict, note, code }] of cases.entries()) {
        const claim = note.startsWith(`Planned for the ${kernel}`) || note.endsWith('the same table.') ? verdict : note;
        const { method, bytes } = plans[at];
        assert.equal(plans[at].kernel, kernel);
        assert.ok(
          claim.includes(describeMethod(method)) && claim.includes(`table of ${formatBytes(bytes)}`),
          `${code}\n${claim}`,
        );
      }
    }
  },

  async "a snippet for the papers' formulas builds their unsigned table, and no signer is offered"(demo) {
    await demo.open('');
    const cases = [];
    for (const query of [
      'group=P-256&budget=4k',
      'group=P-256&budget=99k',
      'group=P-384',
      'group=3072-256&budget=560k',
    ]) {
      cases.push(await read(demo, `${query}&papers=on`));
    }
    const plans = await run(
      cases.map(({ table }) => table),
      'integer',
    );
    for (const [at, { verdict, note, signer, reason }] of cases.entries()) {
      assert.ok(verdict.includes(describeMethod(plans[at].method)), verdict);
      assert.ok(note.includes(`takes ${formatBytes(plans[at].bytes)}`), note);
      assert.deepEqual([signer, /papers/.test(reason)], ['', true]);
    }
    for (const [group] of Object.values(PROBLEMS).flat()) {
      const { verdict } = await read(demo, `group=${group}&papers=on&budget=9+TiB`);
      assert.match(verdict, /9 TiB/);
    }
  },
});
