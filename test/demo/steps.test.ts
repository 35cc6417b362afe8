/** What the steps, the work inside them and the complaints say. test/teach has the same checks for every kind of trace. */
import assert from 'node:assert/strict';
import { inChromium } from './support.js';

inChromium({
  async 'the work inside a step has the names of that step, and none that the lesson uses for something else'(demo) {
    const formulas = (): Promise<string[]> =>
      demo.page.$$eval('.detail td:first-of-type', (cells) => cells.map((cell) => cell.textContent));
    await demo.open('#lessons?at=5');
    await demo.page.click('#unfold');
    assert.equal(await demo.text('.detail .note'), 'C = 1570, d = 1019, n = 3337');
    const power = await formulas();
    assert.deepEqual([power[0], power.at(-1)], ['P1 = C^2 mod n', 'M′ = P16 · C mod n']);
    await demo.page.click('#unfold');
    await demo.page.click('.log [aria-label="Work out step 3"]');
    const inverse = await formulas();
    assert.deepEqual([inverse[0], inverse.at(-1)], ['quot1 = ⌊g0 / g1⌋', 'd = t5 mod φ']);
  },

  async 'a power that is already in the table is still the last answer'(demo) {
    await demo.open('#lessons?lesson=sliding-window&exponent=13');
    await demo.page.click('#last-step');
    assert.equal(await demo.text('.answer'), String(688n ** 13n % 3337n));
  },

  async 'a bucket that a later step has named is not right first time'(demo) {
    await demo.open('#recoding?method=rns-split&practice=on&at=26');
    assert.match(await demo.text('.equation'), /^Y6/);
    await demo.open('#recoding?method=rns-split&practice=on&at=8');
    await demo.type('#answer', '6\n');
    assert.equal(await demo.text('.verdict'), '✓ Right, with help.');
    await demo.page.click('#restart');
  },

  async 'a complaint says what to change, and why'(demo) {
    for (const [hash, field, complaint] of [
      ['#lessons?lesson=binary&exponent=0', 'exponent', /^Exponent must be at least 1: .*highest 1 bit/],
      [
        '#recoding?method=prime-split&method.radix=5003&method.bound=5000',
        'method-bound',
        /^Bound c must be at most 1100: it sets the number of buckets/,
      ],
    ] as const) {
      await demo.open(hash);
      assert.match(await demo.text(`#field-${field}-complaint`), complaint);
    }
  },
});
