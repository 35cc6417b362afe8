import assert from 'node:assert/strict';
import axe from 'axe-core';
import { ffdhe4096, modp4096 } from 'splitpow/groups';
import { type Demo, inChromium, inEachBrowser } from './support.js';

const STATES = [
  '#tradeoffs?time=variable&batch=64',
  '#tradeoffs?papers=on&budget=plenty',
  '#recoding?at=25',
  '#recoding?method=comb&exponentBits=256&method.teeth=8&at=40',
  '#lessons?lesson=m-ary&at=99',
  '#lessons?lesson=rsa-signed-message&practice=on&at=8',
  '#lessons?p=49',
  '#sign?',
];

async function violations(demo: Demo): Promise<string[]> {
  await demo.page.evaluate(`${axe.source}; undefined`);
  return demo.page.evaluate(async () => {
    const { violations } = await (globalThis as unknown as { axe: typeof axe }).axe.run();
    return violations.flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id}: ${target}`));
  });
}

inEachBrowser({
  async 'axe-core finds nothing, wide and light or narrow and dark, and nothing overflows'(demo, browser) {
    for (const [width, theme] of [
      [1280, 'light'],
      [375, 'dark'],
    ] as const) {
      await demo.page.setViewport({ width, height: 800 });
      for (const state of STATES) {
        await demo.open(`${state}&theme=${theme}`);
        // Its rules are about the markup and the colours, which are the same in each browser.
        if (browser === 'chromium') assert.deepEqual(await violations(demo), [], `${state} at ${width}`);
        const overflow = await demo.page.$eval('html', (html) => html.scrollWidth - html.clientWidth);
        assert.equal(overflow, 0, `${state} at ${width}`);
      }
    }
  },
});

inChromium({
  async 'axe-core does find a control with no label'(demo) {
    await demo.open('#sign');
    await demo.page.$eval('label[for="private-key"]', (label) => label.remove());
    assert.ok((await violations(demo)).includes('label: #private-key'));
  },
});

inEachBrowser({
  async 'the keyboard reaches the views, each keeps its state, and Back returns'(demo) {
    await demo.open('#tradeoffs?group=P-521');
    for (const key of ['Tab', 'Tab', 'Enter'] as const) await demo.page.keyboard.press(key);
    assert.equal(await demo.hash(), '#recoding');
    await demo.page.click('nav a');
    assert.equal(await demo.value('#group'), 'P-521');
    await demo.back();
    assert.equal(await demo.text('[aria-current="page"]'), 'Recoding');
  },

  async "a link opens a view at its top, and not at an element with the view's name"(demo) {
    await demo.page.setViewport({ width: 375, height: 667 });
    for (const view of ['#sign', '#tradeoffs', '#recoding', '#lessons']) {
      await demo.open(view);
      assert.deepEqual([await demo.page.evaluate(() => scrollY), await demo.count(view)], [0, 0], view);
    }
  },

  async 'the focus stays nearby when its control is hidden'(demo) {
    await demo.open('#lessons?at=3');
    await demo.page.focus('#unfold');
    // The step before has no work to unfold.
    await demo.page.keyboard.press('ArrowLeft');
    await demo.page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve))));
    assert.equal(await demo.page.$eval('#unfold', (unfold) => unfold.checkVisibility()), false);
    assert.ok(await demo.page.evaluate(() => document.activeElement?.closest('.stepper')?.checkVisibility()));
  },
});

const focused = (demo: Demo): Promise<string | undefined> =>
  demo.page.$eval(':focus', (element) => (element as HTMLElement).dataset.lesson ?? element.id);

inChromium({
  async 'one Tab leads from the list of lessons to the fields, and the arrows move within it'(demo) {
    await demo.open('#lessons');
    await demo.page.focus('#theme');
    const visited = [];
    for (const key of ['Tab', 'Tab'] as const) {
      await demo.page.keyboard.press(key);
      visited.push(await focused(demo));
    }
    await demo.page.focus('[data-lesson=rsa]');
    for (const key of ['End', 'ArrowDown', 'ArrowDown', 'Enter', 'Tab'] as const) {
      await demo.page.keyboard.press(key);
      visited.push(await focused(demo));
    }
    assert.deepEqual(visited, ['rsa', 'field-p', 'montgomery-power', 'rsa', 'rsa-blocks', 'rsa-blocks', 'field-p']);
    assert.match(await demo.text('h1'), /blocks/);
  },

  async 'on a phone, no exponent or index is set smaller than 12 px, or than its own line'(demo) {
    await demo.page.setViewport({ width: 375, height: 667 });
    for (const state of ['#lessons?at=99', '#lessons?lesson=dsa-table&at=99', '#recoding?at=25']) {
      await demo.open(state);
      const sizes = await demo.page.$$eval('sup, sub', (scripts) =>
        scripts
          .filter((script) => script.checkVisibility())
          .map((script) =>
            [script, script.parentElement as Element].map((each) => Number.parseFloat(getComputedStyle(each).fontSize)),
          ),
      );
      assert.ok(sizes.length > 0);
      assert.deepEqual(
        sizes.filter(([own, line]) => own < Math.min(12, line)),
        [],
        state,
      );
    }
  },

  async 'with long primes, a key is taken at once, and the page says that it is at work'(demo) {
    await demo.open('#lessons');
    // Both are typed, and then a message, before the page has had time for any work.
    const seen = await demo.page.evaluate(
      (entries) => {
        let works = 0;
        const clone = structuredClone;
        window.structuredClone = (input) => {
          works++;
          return clone(input);
        };
        for (const [name, text] of entries) {
          const field = document.getElementById(`field-${name}`) as HTMLInputElement;
          field.value = text;
          field.dispatchEvent(new Event('input', { bubbles: true }));
        }
        return {
          works,
          sign: document.getElementById('working')?.textContent,
          hasSteps: document.querySelector('.stepper')?.checkVisibility(),
        };
      },
      [
        ['p', String(modp4096.p)],
        ['q', String(ffdhe4096.p)],
        ['e', '65537'],
        ['message', '4'],
        ['message', '42'],
      ],
    );
    assert.deepEqual(seen, { works: 0, sign: 'Working on your long numbers…', hasSteps: false });
    await demo.worked();
    await demo.page.click('#last-step');
    assert.equal(await demo.text('.answer'), '42');
    // A move to another lesson does not wait for a pause, so no key that follows it can call it off.
    await demo.page.click('[data-lesson=rsa-text]');
    await demo.paste('#field-e', '65537');
    assert.match(await demo.text('h1'), /words/);
  },

  async 'an address with nonsense in it still opens'(demo) {
    for (const hash of [
      '#nowhere?%',
      '#tradeoffs?group=constructor&time=x',
      '#recoding?method=x&at=-3',
      '#lessons?lesson=x&at=NaN',
      '#sign?scheme=constructor&hash=md5',
    ]) {
      await demo.open(hash);
      assert.equal(await demo.count('[aria-invalid]'), 0, hash);
    }
  },
});
