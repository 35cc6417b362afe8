import assert from 'node:assert/strict';
import { parseBudget } from 'splitpow';
import { test } from 'vitest';
import { readBudget } from '../../demo/tradeoffs/budget.js';
import { contenders, libraryModel } from '../../demo/tradeoffs/model.js';
import { PROBLEMS } from '../../demo/tradeoffs/problems.js';
import { type Demo, inEachBrowser } from './support.js';

const measured = (demo: Demo): Promise<void> => demo.until('#measure-status', /^Measured/);

/** Whether the chart has a pixel of one of the style sheet's colours. Only the budget's marks are in that of text. */
function isPainted(demo: Demo, ink: string, event = ''): Promise<boolean> {
  return demo.page.$eval(
    'canvas',
    (canvas, ink, event) => {
      if (event) dispatchEvent(new Event(event));
      const hex = getComputedStyle(document.documentElement).getPropertyValue(`--${ink}`);
      const { data } = (canvas.getContext('2d') as CanvasRenderingContext2D).getImageData(
        0,
        0,
        canvas.width,
        canvas.height,
      );
      const pixels = new DataView(data.buffer);
      const wanted = Number.parseInt(`${hex.trim().slice(1)}ff`, 16);
      return data.some((_, at) => at % 4 === 0 && pixels.getUint32(at) === wanted);
    },
    ink,
    event,
  );
}

test('a budget is shown with tidy spaces and a unit', () => {
  assert.deepEqual(readBudget(' 1.5   KiB '), { text: '1.5 KiB', bytes: 1536 });
  assert.deepEqual(readBudget('1,048,576'), { text: '1,048,576 B', bytes: 2 ** 20 });
  assert.deepEqual(readBudget('0'), { text: '0 B', bytes: 0 });
});

test('a complaint names what is wrong', () => {
  const complaints = {
    '5 12': /space/,
    '512x': /unit/,
    lots: /Type a size/,
    '-4': /negative/,
    '1,024 KiB': /1024 or 1\.024/,
    '1.2.3': /number/,
  };
  for (const [text, complaint] of Object.entries(complaints)) assert.match(readBudget(text) as string, complaint);
});

test('a rival that costs less than the best is larger, and saves about 2% or less for each doubling', () => {
  let rivals = 0;
  for (const [, , problem] of PROBLEMS['Modulo a prime, short exponents (DSA)']) {
    const model = libraryModel(problem, false);
    for (const bytes of [2 ** 18, 2 ** 19, 2 ** 20, 2 ** 21]) {
      const [best, [rival]] = [model.best(bytes), contenders(model.series, bytes)];
      if (!best || rival.cost >= best.cost) continue;
      rivals++;
      assert.ok(1 - rival.cost / best.cost < 0.026 * Math.log2(rival.bytes / best.bytes));
    }
  }
  assert.ok(rivals > 0);
});

inEachBrowser({
  async 'a bad budget withdraws the plan, the code and the marks at each key, and nothing moves'(demo) {
    const places = (): Promise<number[]> =>
      demo.page.$$eval('#budget, #budget-slider, #measure, .codes, #at-budget, summary', (all) =>
        all.map((element) => Math.round(element.getBoundingClientRect().top + scrollY)),
      );
    for (const width of [1280, 375]) {
      await demo.page.setViewport({ width, height: 800 });
      await demo.open('');
      await demo.page.evaluate(() => document.fonts.ready.then(() => undefined));
      assert.ok(await isPainted(demo, 'text'));
      for (const text of ['lots', '512x', '5 12']) {
        await demo.paste('#budget', '1 MiB');
        let before = await places();
        await demo.type('#budget', text, async (typed) => {
          const now = await places();
          assert.deepEqual(now.slice(0, 3), before.slice(0, 3), typed);
          if (typed !== '512') assert.deepEqual(now, before, typed);
          before = now;
          if (/^\d+ ?$/.test(typed)) return;
          assert.notEqual(await demo.text('#budget-complaint'), '');
          assert.doesNotMatch(await demo.text('.tradeoffs'), /Within|is best|budget: '|Planned for|\d bytes/, typed);
          assert.equal(await demo.count('.best, #measure:not([aria-disabled])'), 0);
        });
        assert.ok(!(await isPainted(demo, 'text')), `the chart keeps a mark after ${text}`);
      }
    }
  },

  async "the chart's labels keep clear of each other on a phone"(demo) {
    await demo.page.setViewport({ width: 375, height: 800 });
    await demo.open('#tradeoffs?group=P-256');
    // A worker that reports a very slow bigint puts that line at the top, where the budget's label is.
    await demo.page.evaluate(`window.Worker = class {
      terminate() {}
      async postMessage({ points: [point] }) {
        await 0;
        for (const data of [
          { type: 'baseline', baseline: { description: 'slow', microseconds: 1e6 } },
          { type: 'timing', timing: { ...point, microseconds: point.cost, buildMicroseconds: 1 } },
          { type: 'done', kernel: 'integer' },
        ]) this.onmessage({ data });
      }
    }; 0`);
    await demo.page.click('#measure');
    await measured(demo);
    const drawings = await demo.page.$eval('#budget-slider', async (element) => {
      const slider = element as HTMLInputElement;
      const boxes = new Map<string, { left: number; right: number; y: number; height: number }>();
      const context = document.querySelector('canvas')?.getContext('2d') as CanvasRenderingContext2D;
      // Only the labels are drawn with a halo.
      context.strokeText = (text, left, y) => {
        const height = Number(/([\d.]+)px/.exec(context.font)?.[1]);
        boxes.set(text.slice(0, 4), { left, right: left + context.measureText(text).width, y, height });
      };
      const all = [];
      for (let value = Number(slider.min); value <= Number(slider.max); value++) {
        slider.value = String(value);
        slider.dispatchEvent(new Event('input'));
        await new Promise(requestAnimationFrame);
        all.push([...boxes.values()]);
      }
      return all;
    });
    assert.equal(drawings.at(-1)?.length, 3);
    for (const [a, b] of drawings.flatMap((boxes) => boxes.flatMap((a, at) => boxes.slice(0, at).map((b) => [a, b])))) {
      assert.ok(a.right <= b.left || b.right <= a.left || Math.abs(a.y - b.y) >= a.height, JSON.stringify([a, b]));
    }
  },

  async 'a row that costs less than the best comes with the reason'(demo) {
    await demo.open('#tradeoffs?group=1024-160');
    const seen = await demo.page.$eval('#budget-slider', (element) => {
      const slider = element as HTMLInputElement;
      return Array.from({ length: 10 }, (_, at) => {
        slider.value = String(16 + at / 2);
        slider.dispatchEvent(new Event('input'));
        const rows = [...document.querySelectorAll('#at-budget td:last-child')];
        const reason = document.getElementById('passed-over')?.textContent;
        return { isCheaper: rows.some(({ textContent }) => textContent.startsWith('-')), reason };
      });
    });
    assert.ok(seen.some(({ isCheaper }) => isCheaper));
    for (const { isCheaper, reason } of seen) assert.equal(/% less, but .*% larger/.test(reason ?? ''), isCheaper);
  },

  async "Measure leaves the papers' formulas on, and says why it waits"(demo) {
    await demo.open('#tradeoffs?papers=on');
    await demo.page.click('#measure');
    assert.equal(await demo.count('#papers:checked'), 1);
    assert.match(await demo.text('#measure-status'), /Turn them off/);
  },

  async 'a double click or a held Enter starts once, and new settings say that they cancelled'(demo) {
    await demo.open('#tradeoffs?group=15360-512');
    await demo.page.click('#measure', { count: 2 });
    assert.equal(await demo.text('#measure'), 'Cancel');
    await demo.page.select('#group', '7680-384');
    assert.match(await demo.text('#measure-status'), /^The new settings cancelled/);
    await demo.page.focus('#measure');
    await demo.page.keyboard.down('Enter');
    await demo.page.keyboard.down('Enter');
    await demo.page.keyboard.up('Enter');
    assert.equal(await demo.text('#measure'), 'Cancel');
  },

  async 'on a phone the points arrive in sight and the timings fit, and they follow the budget and the settings'(demo) {
    await demo.page.setViewport({ width: 375, height: 667 });
    await demo.open('#tradeoffs?group=1024-160');
    await demo.page.$eval('#measure', (button) => button.scrollIntoView());
    await demo.page.click('#measure');
    await measured(demo);
    for (const selector of ['canvas', '#measure']) {
      const { top, bottom } = await demo.page.$eval(selector, (element) => element.getBoundingClientRect().toJSON());
      assert.ok(top >= 0 && bottom <= 667, `${selector} lies from ${top} to ${bottom}`);
    }
    const cut = await demo.page.$$eval('.scroller', (all) => all.map((box) => box.scrollWidth - box.clientWidth));
    assert.deepEqual(cut, [0, 0]);

    await demo.type('#budget', '40 KiB');
    const rows = await demo.page.$$eval('#timings tbody tr:has(.key)', (all) =>
      all.map((row) => ({
        size: row.children[2].textContent,
        isBest: row.matches('.best'),
        isOver: !!row.querySelector('.over'),
      })),
    );
    for (const { size, isOver } of rows) assert.equal(isOver, parseBudget(size) > 40 * 1024, size);
    assert.deepEqual(
      rows.filter(({ isBest }) => isBest),
      [rows.find(({ isOver }) => !isOver)],
    );
    await demo.type('#budget', '2 KiB');
    assert.equal(await demo.count('#timings .best'), 0);
    assert.match(await demo.text('#measure-status'), /not among them/);
    await demo.type('#budget', 'lots');
    assert.equal(await demo.count('#timings :is(.best, .over)'), 0);

    await demo.page.click('#time-variable');
    assert.equal(await demo.text('#timings'), '');
    assert.doesNotMatch(await demo.text('#measure-status'), /Measured/);
    await demo.back();
    assert.match(await demo.text('#timings caption'), /1024 bits, exponent 160, constant time/);
    assert.match(await demo.text('#measure-status'), /^Measured/);
  },

  async 'a dark page prints its chart in the colours and shape of paper, and is then restored'(demo) {
    await demo.open('#tradeoffs?theme=dark');
    const look = (): Promise<unknown[]> =>
      demo.page.$eval('canvas', ({ width }) => [width, document.documentElement.dataset.theme]);
    const before = await look();
    assert.ok(await isPainted(demo, 'comb', 'beforeprint'));
    const [width, theme] = await look();
    assert.deepEqual([width === before[0], theme], [false, 'light']);
    assert.ok(await isPainted(demo, 'comb', 'afterprint'));
    assert.deepEqual(await look(), before);
  },
});
