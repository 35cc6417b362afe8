import assert from 'node:assert/strict';
import { type Demo, inChromium, inEachBrowser } from './support.js';

function methodsOf(demo: Demo): Promise<string[]> {
  return demo.page.$$eval('#method option', (options) => options.map(({ value }) => value));
}

function texts(demo: Demo, selector: string): Promise<string[]> {
  return demo.page.$$eval(selector, (elements) => elements.map(({ textContent }) => textContent));
}

function fields(demo: Demo, ...names: string[]): Promise<string[]> {
  return Promise.all(names.map((name) => demo.value(`#field-${name}`)));
}

/** Tells the page what a browser tells it around printing. */
async function announce(demo: Demo, type: 'beforeprint' | 'afterprint'): Promise<void> {
  await demo.page.evaluate((type) => dispatchEvent(new Event(type)), type);
}

inEachBrowser({
  async "the picture shows the papers' entry going into its bucket"(demo) {
    await demo.open('#recoding?method=rns-split&at=26');
    assert.equal(await demo.text('.cell.active'), '57Y6');
    assert.equal(await demo.text('.register.active'), 'Y65016');
    assert.equal(await demo.text('[data-spot="Y_5"]'), 'Y5empty');
    assert.equal(await demo.count('.picture path[d]'), 1);
  },

  async 'the picture marks the digit, the sign and the buckets of the step'(demo) {
    await demo.open('#recoding?method=prime-split&at=7');
    assert.equal(await demo.text('.answer'), '6');
    assert.match(await demo.text('.digit.active'), /index 6\nsign −, carry \?/);
    await demo.open('#recoding?method=comb&method.signed=yes&method.blocks=2&at=18');
    assert.deepEqual(await texts(demo, '.picture .active'), ['d0271++−', '271A', 'A1961']);
    // The only digit is 12, so its bucket is folded into bucket 8 and then read from four places away.
    await demo.open('#recoding?method=prime-split&method.radix=17&method.bound=13&exponent=148&exponentBits=8&at=7');
    assert.match(await demo.text('.why'), /^Bucket 12 .* joins bucket 8/);
    assert.deepEqual(await texts(demo, '.register.active small'), ['Y8', 'Y12']);
  },

  async 'the digit that the result starts from is marked when a step first uses it'(demo) {
    await demo.page.setViewport({ width: 375, height: 667 });
    for (const [hash, equation, digit] of [
      ['#recoding?method=naf&at=9', /^A1 = 16 · d12 /, 'd12'],
      ['#recoding?method=comb&at=17', /^A1 = 2 · d3 /, 'd3'],
    ] as const) {
      await demo.open(hash);
      assert.match(await demo.text('.equation'), equation);
      assert.deepEqual(await texts(demo, '.digit.active small'), [digit]);
    }
  },

  async 'in practice, a digit appears in the picture only once it is answered'(demo) {
    await demo.open('#recoding?method=radix&practice=on');
    assert.deepEqual([await demo.text('.digit.active'), await demo.count('.used, .recoding .scroller')], ['d0?', 0]);
    await demo.type('#answer', '5\n');
    assert.deepEqual(await texts(demo, '.picture .active'), ['d05', '5A', 'A5']);
  },

  async 'the finished picture is printed, and on a worksheet only its table'(demo) {
    await demo.open('#recoding?method=prime-split');
    await announce(demo, 'beforeprint');
    assert.deepEqual([await demo.text('[data-spot="A"]'), await demo.count('.cell.used')], ['A901644', 4]);
    await announce(demo, 'afterprint');
    assert.equal(await demo.text('[data-spot="A"]'), 'Aempty');
    await demo.page.click('#practice');
    await demo.type('#answer', '74\n');
    await announce(demo, 'beforeprint');
    assert.deepEqual(new Set(await texts(demo, '.digit b')), new Set(['___']));
    assert.deepEqual([await demo.count('.cell'), await demo.count('.picture :is(.used, .active)')], [45, 0]);
  },

  async 'on a phone, every step of every preset fits on one screen with its picture'(demo) {
    await demo.page.setViewport({ width: 375, height: 667 });
    await demo.open('#recoding');
    await demo.page.evaluate(() => document.fonts.ready.then(() => true));
    for (const method of await methodsOf(demo)) {
      await demo.page.select('#method', method);
      const misfits = await demo.page.$$eval('.chip:not(.fresh)', (chips) =>
        chips.flatMap((chip) => {
          (chip as HTMLElement).click();
          const [picture, step, next] = ['.picture', '.step', '#next-step'].map(
            (selector) => document.querySelector(selector) as HTMLElement,
          );
          const found = [];
          for (let more = true; more; next.click()) {
            more = next.ariaDisabled !== 'true';
            const height = step.getBoundingClientRect().bottom - picture.getBoundingClientRect().top;
            const spills = [picture, ...picture.querySelectorAll('.register')].some(
              ({ scrollWidth, clientWidth }) => scrollWidth > clientWidth,
            );
            if (height > innerHeight || spills) found.push(`${chip.textContent}: ${height} px at ${step.textContent}`);
          }
          return found;
        }),
      );
      assert.deepEqual(misfits, [], method);
    }
  },
});

inChromium({
  async 'each method is recoded, with each preset and with new numbers, and the picture ends at the exponent'(demo) {
    await demo.open('#recoding');
    for (const method of await methodsOf(demo)) {
      await demo.page.select('#method', method);
      const endings = await demo.page.$$eval('.chip', (chips) =>
        [...chips, ...Array(3).fill(chips.at(-1))].map((chip) => {
          chip.click();
          document.getElementById('last-step')?.click();
          const text = (selector: string): string => document.querySelector(selector)?.textContent ?? '';
          const { value } = document.getElementById('field-exponent') as HTMLInputElement;
          return [value, text('[data-spot="A"]'), text('.conclusion'), text('.picture')];
        }),
      );
      for (const [exponent, result, conclusion, picture] of endings) {
        assert.equal(result, `A${exponent}`, method);
        assert.ok(conclusion.startsWith(`The result is g^${exponent}, `), conclusion);
        assert.doesNotMatch(conclusion + picture, /undefined|NaN|null|\?/, method);
      }
    }
  },

  async 'the picture of the largest tables stays small, key by key and at the last step'(demo) {
    for (const parameters of [
      'method=comb&method.teeth=16',
      'method=prime-split&method.radix=1048573&method.bound=1000',
    ]) {
      await demo.open(`#recoding?${parameters}&exponentBits=1024&exponent=${3n ** 640n}`);
      await demo.page.click('#last-step');
      assert.ok((await demo.count('.picture *')) < 500);
      await demo.type('#field-exponent', '987', async () => assert.ok((await demo.count('.picture *')) < 500));
      assert.equal(await demo.text('[data-spot="A"]'), 'A987');
    }
  },

  async "a learner's exponent follows them from method to method, and their parameters wait for them"(demo) {
    await demo.open('#recoding');
    await demo.page.select('#method', 'comb');
    assert.deepEqual(await fields(demo, 'exponent', 'exponentBits'), ['2925', '12']);
    await demo.type('#field-exponentBits', '30');
    await demo.type('#field-exponent', '123456789');
    await demo.type('#field-method-teeth', '5');
    await demo.page.click('#next-step');
    await demo.page.select('#method', 'comb');
    assert.match(await demo.text('.position'), /\b2 of/);
    for (const method of await methodsOf(demo)) {
      await demo.page.select('#method', method);
      assert.deepEqual(await fields(demo, 'exponent', 'exponentBits'), ['123456789', '30'], method);
      assert.equal(await demo.count('[aria-invalid]'), 0, method);
    }
    await demo.page.select('#method', 'comb');
    assert.equal(await demo.value('#field-method-teeth'), '5');
  },

  async 'an exponent follows the learner between the lessons and Recoding, which otherwise keeps its step'(demo) {
    const visit = (view: string): Promise<void> => demo.page.click(`nav a[href="#${view}"]`);
    await demo.open('#lessons?lesson=binary');
    await demo.type('#field-exponent', '99999999');
    await visit('recoding');
    assert.deepEqual(await fields(demo, 'exponent', 'exponentBits'), ['99999999', '27']);
    await demo.type('#field-exponent', '777');
    await demo.page.click('#next-step');
    await visit('lessons');
    assert.equal(await demo.value('#field-exponent'), '777');
    await visit('recoding');
    assert.match(await demo.text('.position'), /\b2 of/);
  },

  async 'parameters that would overfill the table give way to the exponent'(demo) {
    await demo.open('#recoding?method=radix&method.radix=5000');
    await demo.page.select('#method', 'naf');
    await demo.type('#field-exponentBits', '256');
    await demo.page.select('#method', 'radix');
    assert.deepEqual(await fields(demo, 'exponent', 'exponentBits', 'method-radix'), ['2925', '256', '10']);
  },

  async "a link's missing fields come from the first preset"(demo) {
    await demo.open('#recoding?method=comb&exponentBits=256&method.teeth=8&at=40');
    const values = await fields(demo, 'exponent', 'exponentBits', 'method-teeth', 'method-blocks');
    assert.deepEqual(values, ['2925', '256', '8', '1']);
    assert.match(await demo.text('.position'), /\b40 of/);
  },

  async "a step lists its own numbers, and not the picture's coordinates"(demo) {
    await demo.open('#recoding?method=prime-split&at=31');
    const names = await demo.page.$$eval('.step .values > span', (all) => all.map(({ textContent }) => textContent[0]));
    assert.deepEqual(names.sort(), ['R', 'Y', 'e']);
  },
});
