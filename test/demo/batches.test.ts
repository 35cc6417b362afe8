import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { HTTPRequest } from 'puppeteer-core';
import { type KernelName, plan } from 'splitpow';
import { test } from 'vitest';
import { DEMO_FOLDER } from '../../demo/tools/bundle.js';
import { explainBatch } from '../../demo/tradeoffs/batches.js';
import { describeMethod } from '../../demo/tradeoffs/model.js';
import { findProblem } from '../../demo/tradeoffs/problems.js';
import { figure, formatBytes } from '../../demo/ui/format.js';
import { type Demo, inChromium, inEachBrowser } from './support.js';

const picture = (demo: Demo): Promise<string> => demo.page.$eval('canvas', (canvas) => canvas.toDataURL());

/** Goes to each state without loading the page again, and gives the texts of these elements in it. */
function textsAt(demo: Demo, queries: string[], selectors: string[]): Promise<string[][]> {
  return demo.page.evaluate(
    (queries, selectors) =>
      queries.map((query) => {
        history.replaceState(null, '', `#tradeoffs?${query}`);
        dispatchEvent(new PopStateEvent('popstate'));
        return selectors.map((selector) => document.querySelector(selector)?.textContent ?? '');
      }),
    queries,
    selectors,
  );
}

/** Measures with a worker whose clock goes on by `tick` ms each time that it is read, and whose code may be altered. */
async function measureWith(demo: Demo, query: string, tick: number, alter = (code: string) => code): Promise<string> {
  await demo.open(`#tradeoffs?${query}`);
  const code = alter(readFileSync(join(DEMO_FOLDER, 'worker.js'), 'utf8'));
  const body = `{ let now = 0; performance.now = () => (now += ${tick}); }\n${code}`;
  await demo.page.setRequestInterception(true);
  const answer = (request: HTTPRequest): Promise<void> =>
    request.url().endsWith('worker.js')
      ? request.respond({ contentType: 'text/javascript', body })
      : request.continue();
  demo.page.on('request', answer);
  await demo.page.click('#measure');
  await demo.until('#measure-status', /^(?!Measuring)/);
  demo.page.off('request', answer);
  await demo.page.setRequestInterception(false);
  return demo.text('#measure-status');
}

test('wider rows get the credit only where the plans have them', () => {
  const explain = (group: string, budget: number, variableTime = false): string =>
    explainBatch({ ...findProblem(group).problem, variableTime, budget }, 256, 'step');
  const { problem } = findProblem('P-256');
  const [single, many] = [1, 256].map((batch) => plan({ ...problem, batch }));
  const alone = plan({ ...problem, method: many.method });
  assert.ok(alone.cost > single.cost && single.cost > many.cost);
  for (const part of [
    `single calls. Here that is ${describeMethod(single.method)}, at a cost of ${figure(single.cost)} steps.`,
    `wider rows pay: ${describeMethod(many.method)} reads ${formatBytes(many.scannedBytes)} instead of ${formatBytes(single.scannedBytes)}`,
    `only ${many.multiplications} steps instead of ${single.multiplications}.`,
    `costs ${figure(many.cost)} for each power in a batch of 256, and ${figure(alone.cost)} in a single call.`,
  ]) {
    assert.ok(explain('P-256', 2 ** 20).includes(part), part);
  }
  assert.match(explain('4096-4096', 2 ** 14), /steps\. A batch of 256 takes the same table, at the same cost\.$/);
  assert.match(explain('2048-256', 2 ** 20, true), /none to share\. A batch of 256 takes the same table, at the same/);
  assert.doesNotMatch(explain('P-256', 2 ** 20, true), /wider|same cost/);
});

inEachBrowser({
  async 'a batch changes the chart, the plan and the code, is measured, and is kept by a link and undone by Back'(
    demo,
  ) {
    await demo.open('#tradeoffs?group=P-256');
    const [verdict, chart] = [await demo.text('#verdict'), await picture(demo)];
    assert.equal(await demo.count('.singles-key, #batch-note:not([hidden])'), 0);
    await demo.page.select('#batch', '64');
    const hash = await demo.hashMatching(/batch=64/);
    assert.notEqual(await picture(demo), chart);
    assert.equal(await demo.count('.singles-key, #batch-note:not([hidden])'), 2);
    assert.match(await demo.text('#batch-note'), /wider rows pay/);
    assert.match(await demo.text('.codes'), /batch: 64.*multiplyManyBytes.*batch: 64.*signMany/s);
    await demo.page.click('#measure');
    await demo.until('#measure-status', /^(?!Measuring)/);
    assert.match(await demo.text('#measure-status'), /^Measured \d+ tables .* with lists of 64\./);
    assert.match(await demo.text('#timings caption'), /for each power in batches of 64/);
    await demo.back();
    assert.deepEqual([await demo.text('#verdict'), await demo.text('#timings')], [verdict, '']);
    await demo.open(hash);
    assert.equal(await demo.value('#batch'), '64');
  },
});

inChromium({
  async "the best table and the line for single calls are the library's own"(demo) {
    await demo.open('');
    const kernel = /for the (\w+) kernel/.exec(await demo.text('#kernel-note'))?.[1] as KernelName;
    const states = ['2048-256', '3072-3072', 'P-256', 'Ed25519'].flatMap((group) =>
      ['batch=8', 'batch=256', 'batch=32&time=variable'].flatMap((rest) =>
        ['16KiB', '300k', '1MiB', '1GiB'].map((budget) => `group=${group}&${rest}&budget=${budget}`),
      ),
    );
    const texts = await textsAt(demo, states, ['#verdict', '#batch-note']);
    for (const [at, [verdict, note]] of texts.entries()) {
      const { group, batch, time, budget } = Object.fromEntries(new URLSearchParams(states[at]));
      const options = { ...findProblem(group).problem, variableTime: time === 'variable', budget, kernel };
      const { method, bytes, cost } = plan({ ...options, batch: Number(batch) });
      const claim = `${describeMethod(method)} is best for batches of ${batch}: a table of ${formatBytes(bytes)}, and each power costs ${figure(cost)} `;
      assert.ok(verdict.includes(claim), `${states[at]}: ${verdict}`);
      assert.ok(note.includes(`single calls. Here that is ${describeMethod(plan(options).method)}`), note);
    }
  },

  async 'the chart draws the broad line for single calls only beside a batch'(demo) {
    await demo.open('');
    const widest = await demo.page.$eval('#batch', (element) => {
      const context = document.querySelector('canvas')?.getContext('2d') as CanvasRenderingContext2D;
      return ['256', '1'].map((value) => {
        const widths: number[] = [];
        context.stroke = () => void widths.push(context.lineWidth);
        Object.assign(element, { value }).dispatchEvent(new Event('change'));
        return Math.max(...widths);
      });
    });
    assert.ok(widest[0] > 2 * widest[1], String(widest));
    assert.equal(await demo.hash(), '#tradeoffs');
  },

  async "nonsense opens as single calls do, and so do the papers' formulas, which say why"(demo) {
    await demo.open('');
    const nonsense = ['', '0', '1', '-16', '16.5', '1e9', 'NaN', 'constructor', '<b>'].map((text) => `batch=${text}`);
    const parts = ['#verdict', '.codes', '.legend', '#batch-note:not([hidden])', '#batch :checked'];
    const [plain, ...others] = await textsAt(demo, ['', ...nonsense], parts);
    for (const texts of others) assert.deepEqual(texts, plain);
    const [papers, withBatch] = await textsAt(demo, ['papers=on', 'papers=on&batch=256'], parts);
    assert.deepEqual(withBatch, papers);
    assert.equal(await demo.count('#batch:disabled'), 1);
    assert.match(await demo.text('.options .note'), /price no batches/);
    await demo.page.click('#papers');
    assert.equal(await demo.value('#batch'), '256');
  },

  async 'the slider stays where it is while it is dragged'(demo) {
    for (const width of [375, 1280]) {
      await demo.page.setViewport({ width, height: 800 });
      await demo.open('#tradeoffs?group=15360-512&batch=256');
      const tops = await demo.page.$eval('#budget-slider', async (element) => {
        const slider = element as HTMLInputElement;
        await document.fonts.ready;
        return [slider.min, '20', '24', slider.max].map((value) => {
          Object.assign(slider, { value }).dispatchEvent(new Event('input'));
          return slider.getBoundingClientRect().top;
        });
      });
      assert.equal(new Set(tops).size, 1, `${width} px: ${tops}`);
    }
  },

  async 'Measure gives the time for each item of a list, whether the call is short or long'(demo) {
    for (const [group, tick, time] of [
      ['1024-160', 32, '2 ms'],
      ['Ed25519', 320, '20 ms'],
    ] as const) {
      assert.match(await measureWith(demo, `group=${group}&batch=16`, tick), /^Measured/);
      const times = await demo.page.$$eval('#timings tr:has(.key) > :nth-child(6)', (all) =>
        all.map(({ textContent }) => textContent),
      );
      assert.deepEqual(new Set(times), new Set([time]));
    }
  },

  async 'Measure refuses a list whose last answer is wrong'(demo) {
    const spoil = (code: string): string => code.replace(/\.(pow|multiply)ManyBytes\(\w+/g, '$&.with(-1, 5n)');
    for (const group of ['1024-160', 'secp256k1']) {
      assert.match(await measureWith(demo, `group=${group}&batch=16`, 32, spoil), /failed: a table disagreed/);
    }
  },
});
