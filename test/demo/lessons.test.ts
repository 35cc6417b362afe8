import assert from 'node:assert/strict';
import { type Demo, inChromium, inEachBrowser } from './support.js';

/** Runs every preset of the example on show, and some fresh numbers, to the last step. Returns their conclusions. */
function runPresets(demo: Demo): Promise<string[]> {
  return demo.page.$$eval('.chip', (chips) =>
    [...chips, ...Array(5).fill(chips.at(-1))].map((chip) => {
      chip.click();
      document.getElementById('last-step')?.click();
      return document.querySelector('[aria-invalid]')
        ? 'invalid'
        : (document.querySelector('.conclusion')?.textContent ?? '');
    }),
  );
}

function assertConcluded(conclusions: string[], name: string): void {
  for (const conclusion of conclusions) {
    assert.match(conclusion, /\d.*\.$/, name);
    assert.doesNotMatch(conclusion, /undefined|NaN|null/, name);
  }
}

/** Runs in the page. */
function isUnderItsField(id: string): boolean {
  const [field, complaint] = [id, `${id}-complaint`].map(
    (name) => document.getElementById(name)?.getBoundingClientRect() as DOMRect,
  );
  const isOnScreen = complaint.left >= 0 && complaint.right <= innerWidth;
  return (
    isOnScreen && complaint.top - field.bottom < 10 && complaint.left < field.right && complaint.right > field.left
  );
}

inEachBrowser({
  async 'each lesson runs, with each preset and with new numbers'(demo) {
    await demo.open('#lessons');
    const lessons = await demo.page.$$eval('[data-lesson]', (links) =>
      links.map((link) => link.getAttribute('data-lesson')),
    );
    assert.ok(lessons.length >= 31);
    for (const lesson of lessons) {
      await demo.page.click(`[data-lesson="${lesson}"]`);
      assertConcluded(await runPresets(demo), `${lesson}`);
    }
  },

  async "the thesis's example goes a step at a time, by the arrow keys too, and a link returns to the step"(demo) {
    await demo.open('#lessons');
    assert.equal(await demo.text('.answer'), '3337');
    assert.match(await demo.text('.warning'), /^Unsafe/);
    await demo.page.click('#next-step');
    await demo.page.keyboard.press('ArrowRight');
    assert.equal(await demo.text('.answer'), '1019');
    await demo.paste('#field-e', '17');
    await demo.open(await demo.hashMatching(/e=17/));
    assert.deepEqual([await demo.value('#field-e'), await demo.text('.answer')], ['17', '2273']);
  },

  async 'the counts of the methods stand side by side'(demo) {
    await demo.open('#lessons?lesson=binary');
    const totals = await demo.page.$$eval('.scroller tbody td:last-child', (cells) =>
      cells.map((cell) => cell.textContent),
    );
    assert.deepEqual(totals.slice(0, 5), ['12', '11', '14', '11', '12']);
  },

  async 'a long number is taken whole, or refused'(demo) {
    await demo.open('#lessons?lesson=extended-euclid&modulus=97');
    const long = 10n ** 1199n + 7n;
    await demo.page.focus('#field-value');
    await demo.paste('#field-value', String(long / 10n));
    await demo.page.keyboard.type('7');
    assert.equal(await demo.value('#field-value'), String(long));
    assert.equal(await demo.count('[aria-invalid]'), 0);
    await demo.paste('#field-value', '9'.repeat(100_000));
    assert.match(await demo.text('#field-value-complaint'), /too long/);
  },

  async 'a number long enough to be a secret stays out of the address'(demo) {
    await demo.open('#lessons');
    await demo.paste('#field-p', String(2n ** 127n - 1n));
    await demo.page.click('#next-step');
    assert.equal(await demo.hashMatching(/to=/), `#lessons?to=${encodeURIComponent('φ')}`);
    assert.equal(await demo.text('.answer'), String((2n ** 127n - 2n) * 70n));
  },
});

inChromium({
  async 'a bad input is explained under its field and by its label, and stays text'(demo) {
    const markup = '<img src=x>';
    for (const [hash, field, text, complaint] of [
      ['#lessons', 'p', '49', /^Prime p must be prime/],
      ['#lessons', 'message', '7 8', /^Message M must be one whole number, and this looks like 2/],
      ['#lessons', 'q', markup, /whole number/],
      ['#lessons?lesson=rsa-signed-message', 'recipient-e', '3', /^Recipient's e has no inverse/],
      ['#lessons?lesson=word-inverse', 'bits', '9'.repeat(20), /^Bits w must be at most 1024/],
      ['#recoding?method=prime-split', 'method-radix', '88', /^Radix R must be prime/],
      ['#recoding?method=prime-split', 'method-bound', '90', /^Bound c must be below the radix/],
      ['#recoding?method=comb', 'method-teeth', '20', /^Teeth.* gives a table of \d+ entries/],
      ['#recoding', 'exponent', '0xfffffff', /less than/],
    ] as const) {
      await demo.open(hash);
      await demo.type(`#field-${field}`, text);
      assert.match(await demo.text(`#field-${field}-complaint`), complaint);
      assert.deepEqual([await demo.count('[aria-invalid]'), await demo.count('main img')], [1, 0]);
      assert.equal(await demo.page.$eval('.stepper', (steps) => steps.checkVisibility()), false);
      for (const width of [375, 1280]) {
        await demo.page.setViewport({ width, height: 900 });
        await demo.page.waitForFunction(isUnderItsField, { timeout: 10_000 }, `field-${field}`);
      }
    }
    await demo.open('#lessons?practice=on');
    await demo.page.type('#answer', `${markup}\n`);
    assert.equal(await demo.count('main img'), 0);
  },
});
