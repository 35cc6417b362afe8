import assert from 'node:assert/strict';
import { METHOD_NAMES, methodLabel } from '../../demo/ui/methods.js';
import { type Demo, inChromium, inEachBrowser } from './support.js';

const picture = (demo: Demo): Promise<string> => demo.page.$eval('canvas', (canvas) => canvas.toDataURL());

inEachBrowser({
  async 'the slider changes the plan, the code and the chart, and Back undoes it'(demo) {
    await demo.open('#tradeoffs?budget=256+KiB');
    const [verdict, plan, chart] = [await demo.text('#verdict'), await demo.text('.best'), await picture(demo)];
    await demo.page.focus('#budget-slider');
    await demo.page.keyboard.press('Home');
    assert.equal(await demo.value('#budget'), '4 KiB');
    assert.match(await demo.text('code'), /const table = fixedBase\(.*budget: '4 KiB'/);
    assert.notEqual(await demo.text('.best'), plan);
    assert.notEqual(await picture(demo), chart);
    await demo.hashMatching(/budget=4\+KiB/);
    await demo.back();
    assert.equal(await demo.text('#verdict'), verdict);
  },

  async 'a typed budget is read as the library reads it, and a bad one is explained'(demo) {
    await demo.open('');
    await demo.paste('#budget', '0.5 mib');
    assert.equal(await demo.value('#budget-slider'), '19');
    await demo.paste('#budget', 'plenty');
    assert.match(await demo.text('#budget-complaint'), /512 KiB/);
    await demo.paste('#budget', '10');
    assert.match(await demo.text('#verdict'), /^No table fits in 10 B\. The smallest takes \d+ B/);
  },

  async 'every method has a curve, and a key of its own colour and shape, in both themes'(demo) {
    for (const theme of ['light', 'dark']) {
      await demo.open(`#tradeoffs?time=variable&theme=${theme}`);
      await demo.page.waitForSelector('.legend .key');
      const keys = await demo.page.$$eval('.legend .key', (keys) =>
        keys.map((key) => {
          const { backgroundColor, clipPath } = getComputedStyle(key, '::before');
          return { label: key.textContent, backgroundColor, clipPath };
        }),
      );
      assert.deepEqual(
        keys.map(({ label }) => label),
        METHOD_NAMES.map(methodLabel),
      );
      assert.equal(new Set(['rgba(0, 0, 0, 0)', ...keys.map((key) => key.backgroundColor)]).size, keys.length + 1);
      assert.equal(new Set(['none', ...keys.map((key) => key.clipPath)]).size, keys.length + 1);
    }
  },

  async 'a link restores its state'(demo) {
    await demo.open('');
    await demo.page.select('#group', 'P-384');
    await demo.page.click('#time-variable');
    await demo.paste('#budget', '48 KiB');
    const verdict = await demo.text('#verdict');
    await demo.open(await demo.hashMatching(/48/));
    assert.equal(await demo.text('#verdict'), verdict);
    assert.match(await demo.text('code'), /curve: 'P-384', budget: '48 KiB', variableTime: true/);
  },

  async 'a measurement finishes, modulo a prime and on a curve'(demo) {
    for (const group of ['1024-160', 'P-256', 'secp256k1']) {
      await demo.open(`#tradeoffs?group=${group}`);
      const chart = await picture(demo);
      await demo.page.click('#measure');
      await demo.until('#measure-status', /^(?!Measuring)/);
      const [, tables] =
        /^Measured (\d+) tables/.exec(await demo.text('#measure-status')) ??
        assert.fail(await demo.text('#measure-status'));
      assert.equal(await demo.count('#timings tbody tr'), Number(tables) + 1);
      assert.match(await demo.text('#timings'), /bigint.*\d [µm]s/);
      assert.notEqual(await picture(demo), chart);
    }
  },

  async 'points come while it runs, the slider still works, and it can be cancelled'(demo) {
    await demo.open('#tradeoffs?time=variable');
    // This acts inside the page as the first point arrives, since from outside the last one might arrive first.
    const seen = await demo.page.evaluate(async () => {
      const [measure, timings, slider] = ['measure', 'timings', 'budget-slider'].map(
        (id) => document.getElementById(id) as HTMLInputElement,
      );
      await new Promise((resolve) => {
        new MutationObserver(() => timings.querySelector('.best') && resolve(true)).observe(timings, {
          childList: true,
        });
        measure.click();
      });
      slider.value = '16';
      slider.dispatchEvent(new Event('input'));
      const label = measure.textContent;
      measure.click();
      return { label, rows: timings.querySelectorAll('tr').length };
    });
    assert.equal(seen.label, 'Cancel');
    assert.match(await demo.text('#verdict'), /^Within 64 KiB/);
    await new Promise((resolve) => setTimeout(resolve, 700));
    assert.match(await demo.text('#measure-status'), /^Cancelled after \d+ of \d+ tables\./);
    assert.equal(await demo.count('#timings tr'), seen.rows);
  },
});

inChromium({
  async 'every size and curve has a winner in each mode, and a table of its figures'(demo) {
    await demo.open('');
    const groups = await demo.page.$$eval('#group option', (options) => options.map(({ value }) => value));
    for (const mode of ['#time-constant', '#time-variable', '#papers']) {
      await demo.page.select('#group', groups[0]);
      await demo.page.click(mode);
      for (const group of groups) {
        await demo.page.select('#group', group);
        assert.match(await demo.text('#verdict'), /is best: a table of [\d.]+ \w+, and each power costs \d/, group);
      }
    }
    await demo.page.click('summary');
    await demo.page.waitForSelector('details tbody tr:nth-child(20)');
  },

  async "the papers' switch gives one of their own points"(demo) {
    await demo.open('#tradeoffs?group=3072-256&papers=on&budget=560+KiB');
    assert.match(await demo.text('#verdict'), /papers' formulas.*RNS split/);
    assert.match(await demo.text('.figures'), /Combteeth\s=\s10, blocks\s=\s1384 KiB46\.5/);
  },

  async "the papers' switch is off for a curve that they do not price"(demo) {
    for (const [curve, isPriced] of Object.entries({ 'P-521': true, secp256k1: false, Ed25519: false })) {
      await demo.open(`#tradeoffs?group=${curve}&papers=on`);
      assert.equal(await demo.value('#group'), curve);
      assert.equal(await demo.count('#papers:checked:enabled'), Number(isPriced), curve);
      assert.equal(await demo.count('#papers:disabled'), Number(!isPriced), curve);
      assert.equal(/papers' formulas/.test(await demo.text('#verdict')), isPriced, curve);
    }
  },

  async 'a table too large for the device is a message'(demo) {
    await demo.open('#tradeoffs?group=1024-160&time=variable&budget=2+GiB');
    await demo.page.evaluate(() => Object.defineProperty(navigator, 'deviceMemory', { value: 1 / 1024 }) && undefined);
    await demo.page.click('#measure');
    await demo.until('#measure-status', /^(?!Measuring)/);
    assert.match(await demo.text('#measure-status'), /^Measured \d+ tables.*too large for this device/);
  },

  async "the papers' formulas never say that more storage is of no use"(demo) {
    await demo.open('#tradeoffs?group=2048-224&papers=on&budget=2+GiB');
    assert.match(await demo.text('#verdict'), /multiplications\. Larger tables cost still less/);
    // Eight digits of radix 2^20 take 8 · 2^20 entries of 128 bytes, and seven products.
    await demo.page.select('#group', '1024-160');
    assert.match(await demo.text('#verdict'), /1048576\) is best: a table of 1 GiB, and each power costs 7 mult/);
    await demo.page.select('#group', '2048-256');
    assert.match(await demo.text('#verdict'), /costs 13 multiplications\.$/);
    await demo.page.click('#papers');
    assert.match(await demo.text('#verdict'), /More storage would go unused\.$/);
  },
});
