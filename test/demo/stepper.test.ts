import assert from 'node:assert/strict';
import axe from 'axe-core';
import { formatTrace, trace } from 'splitpow/teach';
import { type Demo, inChromium, inEachBrowser } from './support.js';

const RSA = trace({ kind: 'rsa', p: 47, q: 71, e: 79, message: 688 });
const [n, phi, d, ciphertext] = RSA.steps.map(({ answer }) => String(answer));
const NINES = '9'.repeat(1000);

const announce = (demo: Demo, name: 'beforeprint' | 'afterprint'): Promise<boolean> =>
  demo.page.evaluate((name) => dispatchEvent(new Event(name)), name);

async function assertBounded(demo: Demo, name: string): Promise<void> {
  const [nodes, characters] = await demo.page.$$eval('.stepper, .log', (parts) => [
    parts.reduce((sum, part) => sum + part.querySelectorAll('*').length, 0),
    parts.reduce((sum, part) => sum + part.textContent.length, 0),
  ]);
  assert.ok(nodes < 8000 && characters < 70_000, `${name}: ${nodes} nodes and ${characters} characters`);
}

inEachBrowser({
  async 'practice names a slip, hints before it shows, keeps a score and remembers'(demo) {
    await demo.open('#lessons?practice=on');
    await demo.type('#answer', `${n}\n\n${n}\n`);
    assert.match(await demo.text('#answer-complaint'), /That is p · q/);
    await demo.type('#answer', `${phi}\n\n${Number(d) + Number(phi)}\n`);
    assert.match(await demo.text('#answer-complaint'), /not reduced/);
    await demo.page.click('#help', { count: 2 });
    assert.match(await demo.text('.hint'), /Euclid/);
    assert.deepEqual([await demo.text('#help'), await demo.text('.answer')], ['Show me', '?']);
    await demo.page.keyboard.press('Enter');
    const score = '1 right first time, 1 with help, 1 shown, 2 to go';
    assert.deepEqual([await demo.text('.answer'), await demo.text('#score')], [d, score]);

    await demo.page.click('[data-lesson="dsa"]');
    assert.match(await demo.text('#score'), /^\d+ to go$/);
    await demo.page.click('[data-lesson="rsa"]');
    assert.equal(await demo.text('#score'), score);
    await demo.reload();
    assert.deepEqual(
      [await demo.text('.answer'), await demo.text('.verdict'), await demo.text('#score')],
      [n, '✓ Right.', score],
    );
    await demo.page.click('#restart');
    assert.deepEqual([await demo.text('.answer'), await demo.text('#score')], ['?', '5 to go']);
    await demo.type('#answer', '<img src=x>\n');
    assert.deepEqual(
      [await demo.count('main img'), await demo.text('#answer-complaint')],
      [0, 'Type one whole number.'],
    );
  },

  async 'a step unfolds from the log by keyboard, and so does a step inside it'(demo) {
    await demo.page.setViewport({ width: 375, height: 700 });
    await demo.open('#lessons?lesson=ecdsa&at=2&theme=dark');
    assert.equal(await demo.count('.detail'), 0);
    await demo.page.focus('.log .unfold');
    for (const key of ['Enter', 'Tab', 'Enter', 'ArrowRight'] as const) await demo.page.keyboard.press(key);
    assert.match(await demo.text('.detail .detail .detail-title'), /Euclid/);
    for (const id of ['#unfold', '#symbols', '#download']) await demo.page.click(id);
    assert.match(await demo.text('.meanings'), /the nonce/);
    await demo.page.evaluate(`${axe.source}; undefined`);
    const faults = await demo.page.evaluate(async () => {
      const { violations } = await (globalThis as unknown as { axe: typeof axe }).axe.run('.stepper, .log');
      return violations.flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id}: ${target}`));
    });
    assert.deepEqual(faults, []);
    assert.equal(await demo.page.$eval('html', (html) => html.scrollWidth - html.clientWidth), 0);
    const rows = await demo.page.$$eval('.toolbar > *', (parts) =>
      parts.map((part) => part.getBoundingClientRect()).map(({ top, bottom }) => (top + bottom) / 2),
    );
    assert.ok(Math.max(...rows) - Math.min(...rows) < 2, 'the toolbar is one row');
  },

  async 'the link is the present one, and says when it lacks the numbers'(demo) {
    await demo.open('#lessons');
    const copyAfterStep = (): Promise<string> =>
      demo.page.evaluate(
        () =>
          new Promise<string>((resolve) => {
            navigator.clipboard.writeText = async (text) => resolve(text);
            for (const id of ['next-step', 'share']) document.getElementById(id)?.click();
          }),
      );
    assert.match(await copyAfterStep(), /#lessons\?to=%CF%86$/);
    assert.equal(await demo.text('#handout-notice'), '');
    await demo.paste('#field-p', String(2n ** 127n - 1n));
    assert.match(await copyAfterStep(), /#lessons\?to=d$/);
    assert.match(await demo.text('#handout-notice'), /leaves your numbers out/);
    await demo.type('#field-p', '47');
    assert.equal(await demo.text('#handout-notice'), '');
  },

  async 'a worksheet and its key are offered in each format'(demo) {
    await demo.open('#lessons');
    const files = await demo.page.evaluateHandle(() => {
      const files: { name: string; blob: Blob }[] = [];
      let blob: Blob;
      URL.createObjectURL = (made) => {
        blob = made as Blob;
        return '';
      };
      HTMLAnchorElement.prototype.click = function () {
        files.push({ name: this.download, blob });
      };
      return files;
    });
    await demo.page.click('#download');
    const expected = [];
    for (const [format, extension] of [
      ['markdown', 'md'],
      ['latex', 'tex'],
      ['json', 'json'],
      ['text', 'txt'],
    ] as const) {
      await demo.page.select('#sheet-format', format);
      for (const sheet of ['worksheet', 'key']) {
        await demo.page.click(`#download-${sheet}`);
        expected.push([`rsa-${sheet}.${extension}`, formatTrace(RSA, { format, answers: sheet === 'key' })]);
      }
    }
    const saved = await files.evaluate((all) =>
      Promise.all(all.map(async ({ name, blob }) => [name, await blob.text()])),
    );
    assert.deepEqual(saved, expected);
  },

  async 'a printed sheet has its numbers, symbols and steps, and a worksheet no answers'(demo) {
    for (const isWorksheet of [false, true]) {
      await demo.open(`#lessons?at=2${isWorksheet ? '&practice=on' : ''}`);
      if (isWorksheet) await demo.type('#answer', `${phi}\n`);
      await announce(demo, 'beforeprint');
      const [head, body] = [await demo.text('.sheet-head'), await demo.text('.log')];
      for (const { meaning } of RSA.symbols ?? []) assert.ok(head.includes(meaning), meaning);
      assert.match(head, /p = 47/);
      assert.equal(/NameDate/.test(head), isWorksheet);
      assert.equal(await demo.count('.log th[scope="row"]'), RSA.steps.length);
      for (const word of [n, phi, d, ciphertext, 'Why']) assert.equal((head + body).includes(word), !isWorksheet, word);
      await announce(demo, 'afterprint');
      assert.deepEqual([await demo.text('.sheet-head'), await demo.count('.log th[scope="row"]')], ['', 2]);
    }
  },
});

inChromium({
  async 'a huge trace is drawn and printed in part, and the rest can be reached'(demo) {
    await demo.open(`#lessons?lesson=restoring-division&dividend=${NINES}&divisor=7`);
    await demo.page.click('.answer .folded button');
    const shift = BigInt(BigInt(NINES).toString(2).length - 3);
    assert.equal(await demo.page.evaluate(() => String(getSelection()).trim()), String(7n << shift));
    await demo.page.click('#last-step');
    await assertBounded(demo, 'division');
    const firstRow = async (): Promise<number> => Number(await demo.text('.log th[scope="row"]'));
    const [before, rows] = [await firstRow(), await demo.count('.log th[scope="row"]')];
    await demo.page.click('.pager button');
    assert.equal(await firstRow(), before - rows);
    await announce(demo, 'beforeprint');
    await assertBounded(demo, 'division on paper');
    assert.match(await demo.text('.left-out'), /left out\. Download/);

    await demo.open(
      `#lessons?lesson=montgomery-power&base=2&exponent=${NINES}&modulus=${NINES}&r=1${'0'.repeat(1000)}`,
    );
    await demo.page.click('#last-step');
    await assertBounded(demo, 'Montgomery');
    await demo.open(`#lessons?p=${2n ** 521n - 1n}&q=${2n ** 607n - 1n}&e=65537&at=5`);
    await demo.page.click('#unfold');
    await demo.page.click('.log tr:last-child .unfold');
    assert.equal(await demo.count('.detail'), 2);
    await assertBounded(demo, 'details');
  },

  async 'skipping ahead and unfolding show no open answer'(demo) {
    await demo.open('#lessons?practice=on&at=3');
    await demo.page.click('#unfold');
    assert.match(await demo.text('.detail'), /3220 − 40 · 79/);
    assert.doesNotMatch(await demo.text('main'), new RegExp(`${n}|${d}`));
    await demo.type('#answer', `${d}\n`);
    assert.match(await demo.text('.detail'), new RegExp(d));
    assert.equal(await demo.text('.verdict'), '✓ Right, with help.');
    await demo.page.click('#last-step');
    await demo.type('#answer', '688\n');
    assert.deepEqual(
      [await demo.text('.conclusion'), await demo.text('#score')],
      ['', '1 right first time, 1 with help, 3 to go'],
    );
    const values = await demo.page.$$eval('.log td.numeric', (cells) => cells.map((cell) => cell.textContent));
    assert.deepEqual(values, ['?', '?', d, '?', '688']);
    await demo.page.click('#resume');
    await demo.page.keyboard.type(`${n}\n`);
    assert.equal(await demo.text('.answer'), n);
  },
});
