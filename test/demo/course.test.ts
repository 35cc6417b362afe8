import assert from 'node:assert/strict';
import { type Demo, inChromium, inEachBrowser } from './support.js';

const go = (demo: Demo, lesson: string) => demo.page.click(`[data-lesson="${lesson}"]`);

async function enter(demo: Demo, values: Record<string, string>): Promise<void> {
  for (const [name, text] of Object.entries(values)) await demo.type(`#field-${name}`, text);
}

function fields(demo: Demo, ...names: string[]): Promise<string[]> {
  return Promise.all(names.map((name) => demo.value(`#field-${name}`)));
}

async function conclusion(demo: Demo): Promise<string> {
  await demo.page.click('#last-step');
  return demo.text('.conclusion');
}

inEachBrowser({
  async "a learner's RSA key follows them, until the first preset lets it go"(demo) {
    await demo.open('#lessons');
    await enter(demo, { p: '61', q: '53', e: '17', message: '65' });
    await go(demo, 'rsa');
    assert.deepEqual(await fields(demo, 'p', 'q', 'e'), ['61', '53', '17']);
    await go(demo, 'rsa-crt');
    assert.deepEqual(await fields(demo, 'p', 'q', 'd', 'ciphertext'), ['61', '53', '2753', String(65n ** 17n % 3233n)]);
    await go(demo, 'rsa-signed-message');
    assert.deepEqual(await fields(demo, 'sender-p', 'sender-e', 'order'), ['61', '17', 'encrypt-first']);
    assert.match(await conclusion(demo), /65 .* arrived intact/);
    await demo.reload();
    assert.equal(await demo.value('#field-sender-p'), '61');
    await demo.page.click('.chip');
    await go(demo, 'rsa');
    assert.deepEqual(await fields(demo, 'p', 'q', 'e'), ['47', '71', '79']);
    assert.equal(await demo.text('#followed'), '');
  },
});

inChromium({
  async 'their group follows, and a number that does not suit it changes with a word'(demo) {
    await demo.open('#lessons?lesson=dsa-parameters');
    await enter(demo, { p: '103', q: '17', h: '5' });
    await go(demo, 'dsa');
    assert.deepEqual(await fields(demo, 'p', 'q', 'g'), ['103', '17', String(5n ** 6n % 103n)]);
    await enter(demo, { x: '16' });
    await go(demo, 'dsa-verify');
    assert.equal(await demo.value('#field-y'), String(5n ** (6n * 16n) % 103n));
    assert.match(await conclusion(demo), /is valid/);
    await go(demo, 'dsa-parameters');
    await enter(demo, { p: '23', q: '11' });
    await go(demo, 'dsa');
    assert.equal(await demo.count('[aria-invalid]'), 0);
    assert.match(await demo.text('#followed'), /came with you: Prime p.* Private key x.* had to change/);
  },

  async 'their exponent follows from method to method, and what they left half typed is kept'(demo) {
    await demo.open('#lessons?lesson=binary');
    await enter(demo, { exponent: '999' });
    for (const lesson of ['m-ary', 'montgomery-power', 'sliding-window']) {
      await go(demo, lesson);
      assert.match(await conclusion(demo), new RegExp(`999 mod 3337 = ${688n ** 999n % 3337n}\\b`), lesson);
    }
    await enter(demo, { 'method-width': 'fiv' });
    await go(demo, 'binary');
    await go(demo, 'sliding-window');
    assert.equal(await demo.value('#field-method-width'), 'fiv');
  },

  async 'their exponent follows to Recoding, and back'(demo) {
    await demo.open('#lessons?lesson=binary');
    await enter(demo, { exponent: '999' });
    await demo.page.click('nav [href="#recoding"]');
    assert.match(await conclusion(demo), /g\^999,/);
    await enter(demo, { exponent: '1234' });
    await demo.page.click('nav [href="#lessons"]');
    assert.deepEqual(await fields(demo, 'base', 'exponent'), ['688', '1234']);
  },

  async 'every lesson opens valid after new numbers in any other'(demo) {
    await demo.open('#lessons');
    const invalid = await demo.page.$$eval('[data-lesson]', (links) =>
      (links as HTMLElement[]).flatMap((from, at, all) => {
        from.click();
        document.getElementById('new-numbers')?.click();
        return all.slice(Math.max(0, at - 4), at + 5).flatMap((to) => {
          to.click();
          return document.querySelector('[aria-invalid]') ? [`${from.dataset.lesson} to ${to.dataset.lesson}`] : [];
        });
      }),
    );
    assert.deepEqual(invalid, []);
  },
});

const THEIR_KEY = { p: '61', q: '53', e: '17', message: '65' };

inChromium({
  async 'Verifying has the signature of their latest key and nonce'(demo) {
    await demo.open('#lessons?lesson=dsa');
    await enter(demo, { x: '10', k: '9' });
    await go(demo, 'dsa-verify');
    assert.deepEqual(await fields(demo, 'y', 'r', 's'), ['15', '14', '43']);
    assert.match(await demo.text('#followed'), /came with you: .*Private key x, Nonce k/);
  },

  async 'a digest that was altered in Verifying stays refused, until they sign again'(demo) {
    await demo.open('#lessons?lesson=dsa-verify');
    await enter(demo, { digest: '20' });
    await go(demo, 'dsa');
    assert.equal(await demo.value('#field-digest'), '12');
    await go(demo, 'dsa-verify');
    assert.match(await conclusion(demo), /refused/);
    await go(demo, 'dsa');
    await enter(demo, { k: '9' });
    const [, r, s] = /r = (\d+), s = (\d+)/.exec(await conclusion(demo)) ?? [];
    await go(demo, 'dsa-verify');
    assert.deepEqual(await fields(demo, 'digest', 'r', 's'), ['12', r, s]);
    assert.match(await conclusion(demo), /is valid/);
  },

  async 'a number that is typed back to what it was follows whole'(demo) {
    await demo.open('#lessons');
    await enter(demo, THEIR_KEY);
    await go(demo, 'rsa-signature');
    for (const message of ['66', '65']) await enter(demo, { message });
    await go(demo, 'rsa');
    assert.equal(await demo.value('#field-message'), '65');
  },

  async 'a choice in the CRT lesson does not hold on to the old key'(demo) {
    await demo.open('#lessons');
    await enter(demo, THEIR_KEY);
    await go(demo, 'rsa-crt');
    await demo.page.select('#field-conversion', 'single-radix');
    await go(demo, 'rsa');
    await enter(demo, { e: '7', message: '100' });
    await go(demo, 'rsa-crt');
    const [d, ciphertext, conversion] = await fields(demo, 'd', 'ciphertext', 'conversion');
    assert.deepEqual(
      [(7n * BigInt(d)) % 3120n, BigInt(ciphertext), conversion],
      [1n, 100n ** 7n % 3233n, 'single-radix'],
    );
    await go(demo, 'rsa');
    assert.deepEqual(await fields(demo, 'e', 'message'), ['7', '100']);
  },

  async "Back undoes an edit for every lesson, and makes nothing of the page's theirs"(demo) {
    await demo.open('#lessons');
    await enter(demo, { ...THEIR_KEY, message: '3000' });
    await go(demo, 'rsa-signed-message');
    assert.match(await demo.text('#followed'), /Message M had to change/);
    await demo.page.click('#new-numbers');
    await demo.back();
    await go(demo, 'rsa');
    assert.deepEqual(await fields(demo, 'p', 'message'), ['61', '3000']);
  },

  async 'blocks that a smaller key changes are named in the note'(demo) {
    await demo.open('#lessons?lesson=rsa-blocks');
    await enter(demo, { blocks: '3300 100 3250' });
    await go(demo, 'rsa');
    await enter(demo, THEIR_KEY);
    await go(demo, 'rsa-blocks');
    assert.equal(await demo.value('#field-blocks'), '67 100 17');
    assert.match(await demo.text('#followed'), /Blocks had to change/);
  },

  async 'a field that was left empty is still complained of after new numbers elsewhere'(demo) {
    await demo.open('#lessons?lesson=montgomery-power');
    await demo.paste('#field-modulus', '');
    await demo.page.click('nav [href="#recoding"]');
    await demo.page.click('#new-numbers');
    const exponent = await demo.value('#field-exponent');
    await demo.page.click('nav [href="#lessons"]');
    assert.match(await demo.text('h1'), /Montgomery power/);
    assert.deepEqual(await fields(demo, 'exponent', 'modulus'), [exponent, '']);
    assert.match(await demo.text('#field-modulus-complaint'), /whole number/);
    assert.doesNotMatch(await demo.text('#followed'), /Modulus/);
  },

  async 'an error inside a lesson hides its steps, and stops no move to another'(demo) {
    await demo.open('#lessons?lesson=binary');
    await enter(demo, { exponent: '999' });
    // Every example is worked from a clone of its fixed input.
    await demo.page.evaluate(() => {
      addEventListener('error', (event) => event.preventDefault());
      const clone = structuredClone;
      window.structuredClone = (input) => {
        if (/m-ary|fixed-base/.test(JSON.stringify(input))) throw new Error('planted');
        return clone(input);
      };
    });
    await go(demo, 'm-ary');
    assert.match(await demo.text('h1'), /m-ary/);
    assert.equal(await demo.page.$eval('.stepper', (steps) => steps.checkVisibility()), false);
    await demo.page.click('nav [href="#recoding"]');
    assert.deepEqual([await demo.hash(), await demo.count('#failed')], ['#recoding', 1]);
    await demo.page.click('nav [href="#lessons"]');
    await go(demo, 'sliding-window');
    assert.match(await conclusion(demo), /999 mod/);
    assert.equal(await demo.count('#failed'), 0);
  },
});
