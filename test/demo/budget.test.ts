import assert from 'node:assert/strict';
import { parseBudget } from 'splitpow';
import { test } from 'vitest';
import { couldBecomeBudget, readBudget } from '../../demo/tradeoffs/budget.js';
import { contenders, libraryModel } from '../../demo/tradeoffs/model.js';
import { PROBLEMS } from '../../demo/tradeoffs/problems.js';
import { type Demo, inChromium, inEachBrowser } from './support.js';

const measured = (demo: Demo): Promise<void> => demo.until('#measure-status', /^Measured/);

/**
 * A script that replaces the worker by one that reports a single table, and ends only when `finish()` is called. Its
 * bigint is very slow, which puts that line at the top, where the budget's label is.
 */
const IDLE_WORKER = `window.Worker = class {
  terminate() {}
  async postMessage({ points: [point] }) {
    window.finish = () => this.onmessage({ data: { type: 'done', kernel: 'fma' } });
    await 0;
    for (const data of [
      { type: 'baseline', baseline: { description: 'slow', microseconds: 1e6 } },
      { type: 'timing', timing: { ...point, microseconds: point.cost, buildMicroseconds: 1 } },
    ]) this.onmessage({ data });
  }
}; 0`;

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

test('every start of a budget could become one, and text that no more keys can mend could not', () => {
  const units = [
    'KiB',
    'kB',
    'bytes',
    'Mbytes',
    'kilobytes',
    'Megabyte',
    'gigab',
    'tera',
    'kibibytes',
    'mebi',
    'gibib',
    'tebi',
  ];
  for (const number of ['1,5', '.5', '12.25', '1,048,576', '1,024.5', '1,0245']) {
    for (const budget of units.flatMap((unit) => [number + unit, ` ${number} ${unit}`])) {
      parseBudget(budget);
      for (let end = 0; end <= budget.length; end++) assert.ok(couldBecomeBudget(budget.slice(0, end), end), budget);
    }
  }
  for (const text of ['x', '-', '1,,', '1, ', '1.2.', '5 1', '1 mex', '1 KiBs', '1,024 K', '1, MiB']) {
    assert.ok(!couldBecomeBudget(text, text.length), text);
  }
});

test('a rival that costs less than the best is larger, and saves about 2% or less for each doubling', () => {
  let rivals = 0;
  for (const [, , problem] of PROBLEMS['Modulo a prime, short exponents (DSA)']) {
    const model = libraryModel(problem, false, 1);
    for (const bytes of [2 ** 18, 2 ** 19, 2 ** 20, 2 ** 21]) {
      const [best, [rival]] = [model.best(bytes), contenders(model.series, bytes)];
      if (!best || rival.cost >= best.cost) continue;
      rivals++;
      assert.ok(1 - rival.cost / best.cost < 0.026 * Math.log2(rival.bytes / best.bytes));
    }
  }
  assert.ok(rivals > 0);
});

inChromium({
  async 'a bad budget withdraws the plan, the code and the marks at each key, and nothing moves'(demo) {
    const places = (): Promise<number[]> =>
      demo.page.$$eval('#budget, #budget-slider, #measure, .codes, #at-budget, summary', (all) =>
        all.map((element) => element.getBoundingClientRect().top + scrollY),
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
          // A held height is rounded to the browser's 64th of a pixel.
          const moved = now
            .slice(0, typed === '512' ? 3 : undefined)
            .filter((top, at) => Math.abs(top - before[at]) > 0.1);
          assert.deepEqual(moved, [], `${typed}: from ${before} to ${now}`);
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

  async 'a half-typed budget is wrong only once it is left unfinished'(demo) {
    const isRed = async (): Promise<boolean> => (await demo.count('#budget[aria-invalid], .complaint:not(:empty)')) > 0;
    await demo.open('');
    for (const text of ['1,5 mebibytes', '1,048,576', '.5 kilob']) {
      await demo.type('#budget', text, async (typed) => assert.ok(!(await isRed()), typed));
      assert.match(await demo.text('#verdict'), /^Within/);
    }
    await demo.paste('#budget', '1 MiB');
    for (const key of ['Home', 'Delete', '2', ',', '5'] as const) {
      await demo.page.keyboard.press(key);
      assert.ok(!(await isRed()), await demo.value('#budget'));
    }
    assert.match(await demo.text('#verdict'), /^Within 2,5 MiB/);
    for (const key of ['Enter', 'Tab'] as const) {
      await demo.type('#budget', '1,');
      assert.deepEqual([await isRed(), await demo.count('.best')], [false, 0]);
      await demo.page.keyboard.press(key);
      assert.ok(await isRed(), key);
    }
    await demo.open('#tradeoffs?budget=1,');
    assert.ok(await isRed());
  },

  async 'Measure stays under the finger while the points arrive, and when measuring ends'(demo) {
    await demo.page.setViewport({ width: 375, height: 667 });
    for (const block of ['start', 'end'] as const) {
      await demo.open('');
      await demo.page.evaluate(IDLE_WORKER);
      const tops = await demo.page.$eval(
        '#measure',
        async (button, block) => {
          await document.fonts.ready;
          // Safari does not hold the scrolling steady when something above grows.
          document.documentElement.style.overflowAnchor = 'none';
          button.scrollIntoView({ block });
          const before = button.getBoundingClientRect().top;
          (button as HTMLElement).click();
          await new Promise(requestAnimationFrame);
          return [before, button.getBoundingClientRect().top];
        },
        block,
      );
      assert.deepEqual([await demo.text('#measure'), await demo.count('#timings tbody tr')], ['Cancel', 2]);
      assert.equal(tops[1], tops[0]);
      await demo.page.evaluate('finish(); new Promise(requestAnimationFrame)');
      assert.match(await demo.text('#measure-status'), /^Measured 1 table/);
      assert.equal(await demo.page.$eval('#measure', (button) => button.getBoundingClientRect().top), tops[0]);
    }
  },

  async "the chart's labels keep clear of each other and of the axes on a phone"(demo) {
    await demo.page.setViewport({ width: 375, height: 800 });
    await demo.open('#tradeoffs?group=P-256');
    await demo.page.evaluate(IDLE_WORKER);
    await demo.page.click('#measure');
    await demo.page.waitForSelector('#timings tr');
    const budgets = [...Array.from({ length: 12 }, (_, at) => `${2 ** at} KiB`), '1,000,000.000000000000 kibibytes'];
    const drawings = await demo.page.$eval(
      '#budget',
      async (field, budgets) => {
        const boxes = new Map<string, { text: string; left: number; right: number; top: number; bottom: number }>();
        const context = document.querySelector('canvas')?.getContext('2d') as CanvasRenderingContext2D;
        context.clearRect = () => boxes.clear();
        context.fillText = (text, x, y, most = Infinity) => {
          const ink = context.measureText(text);
          const [a, b] = [
            { x: x - ink.actualBoundingBoxLeft, y: y - ink.actualBoundingBoxAscent },
            { x: x + Math.min(ink.actualBoundingBoxRight, most), y: y + ink.actualBoundingBoxDescent },
          ].map((corner) => context.getTransform().transformPoint(corner));
          const { left, right, top, bottom } = new DOMRect(a.x, a.y, b.x - a.x, b.y - a.y);
          boxes.set(text, { text, left, right, top, bottom });
        };
        const all = [];
        for (const value of budgets) {
          Object.assign(field, { value }).dispatchEvent(new Event('input'));
          await new Promise(requestAnimationFrame);
          all.push([...boxes.values()]);
        }
        return all;
      },
      budgets,
    );
    for (const boxes of drawings) {
      const labels = boxes.filter(({ text }) => /^(Budget|Best|bigint)/.test(text));
      const times = boxes.filter(({ text }) => /^[\d.,]+ [µm]s$/.test(text));
      assert.ok(labels.length === 3 && times.length > 0, JSON.stringify(boxes));
      for (const a of labels) {
        assert.ok(a.right <= Math.min(...times.map(({ left }) => left)), `${a.text} reaches the time axis`);
        for (const b of boxes.filter((b) => b !== a)) {
          const isApart = a.right <= b.left || b.right <= a.left || a.bottom <= b.top || b.bottom <= a.top;
          assert.ok(isApart, `${a.text} covers ${b.text}`);
        }
      }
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
});

inEachBrowser({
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

  async 'on a phone the chart fits above Measure, and the timings fit and follow the budget and the settings'(demo) {
    await demo.page.setViewport({ width: 375, height: 667 });
    await demo.open('#tradeoffs?group=1024-160');
    await demo.page.$eval('#measure', (button) => button.parentElement?.scrollIntoView({ block: 'end' }));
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
