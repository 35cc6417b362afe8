import assert from 'node:assert/strict';
import axe from 'axe-core';
import { type Demo, inChromium, inEachBrowser } from './support.js';

function texts(demo: Demo, selector: string): Promise<string[]> {
  return demo.page.$$eval(selector, (elements) => elements.map((element) => element.textContent));
}

/** Answers the open question, and goes on to the next. */
async function answer(demo: Demo, value: number): Promise<void> {
  await demo.type('#answer', `${value}\n`);
  await demo.page.click('#next-step');
}

/** Where in the window the picture has this point of the grid. */
function placeOf(demo: Demo, p: number, x: number, y: number): Promise<[number, number]> {
  return demo.page.$eval(
    '.curve .frame',
    (frame, across, up): [number, number] => {
      const { width, height } = (frame as SVGRectElement).getBBox();
      const matrix = (frame as SVGRectElement).getScreenCTM() as DOMMatrix;
      const { x, y } = new DOMPoint(across * width, (1 - up) * height).matrixTransform(matrix);
      return [x, y];
    },
    (x + 0.5) / p,
    (y + 0.5) / p,
  );
}

const showPicture = (demo: Demo, block: ScrollLogicalPosition = 'center'): Promise<void> =>
  demo.page.$eval('.curve > svg', (picture, block) => picture.scrollIntoView({ block }), block);

const fields = (demo: Demo, ...names: string[]): Promise<string> =>
  Promise.all(names.map((name) => demo.value(`#field-${name}`))).then(String);
const TERMS = ['first-x', 'first-y', 'second-x', 'second-y'];

/** Every point of y^2 = x^3 + ax + b modulo p, by trying each pair. */
function solutions(p: number, a: number, b: number): number[][] {
  const pairs = Array.from({ length: p * p }, (_, at) => [Math.floor(at / p), at % p]);
  return pairs.filter(([x, y]) => (x ** 3 + a * x + b - y * y) % p === 0);
}

inEachBrowser({
  async 'the picture stays under the pointer, so that two clicks double a point'(demo) {
    // The page must scroll, is too short to scroll down, and cannot scroll up.
    for (const [width, height, block] of [
      [375, 700, 'end'],
      [1280, 700, 'start'],
      [1280, 1600, 'end'],
    ] as const) {
      await demo.page.setViewport({ width, height });
      await demo.open('#lessons?lesson=curve-add');
      await demo.page.click('#last-step');
      await showPicture(demo, block);
      const place = await placeOf(demo, 17, 9, 1);
      await demo.page.mouse.click(...place);
      const after = await placeOf(demo, 17, 9, 1);
      assert.ok(Math.hypot(after[0] - place[0], after[1] - place[1]) <= 1, `It moved from ${place} to ${after}.`);
      await demo.page.mouse.click(...place);
      assert.equal(await fields(demo, ...TERMS), '9,1,9,1');
    }
  },
});

inChromium({
  async 'each point of a large curve is picked by a click on it'(demo) {
    const points = solutions(127, -1, 1);
    for (const width of [1280, 375]) {
      await demo.page.setViewport({ width, height: 800 });
      await demo.open('#lessons?lesson=curve-multiply&p=127&a=-1&b=1&point.x=0&point.y=1&k=2');
      await showPicture(demo);
      await demo.page.mouse.click(...(await placeOf(demo, 127, 124, 55)));
      assert.equal(await fields(demo, 'point-x', 'point-y'), '124,55');
      // The mouse would take seconds to visit them all, so the page sends itself the events.
      const picked = await demo.page.evaluate((points) => {
        // A browser refuses so many entries in its history at once.
        history.pushState = () => {};
        return points.map(([x, y]) => {
          const { left, bottom, width } = (document.querySelector('.curve .frame') as Element).getBoundingClientRect();
          const [clientX, clientY] = [left + ((x + 0.5) * width) / 127, bottom - ((y + 0.5) * width) / 127];
          const target = document.elementFromPoint(clientX, clientY);
          for (const type of ['pointerdown', 'click']) {
            target?.dispatchEvent(new PointerEvent(type, { clientX, clientY, bubbles: true }));
          }
          return ['x', 'y'].map((axis) =>
            Number((document.getElementById(`field-point-${axis}`) as HTMLInputElement).value),
          );
        });
      }, points);
      assert.deepEqual(picked, points);
    }
  },

  async 'a multiple that is O, or that passes through it, is marked once its steps are shown'(demo) {
    await demo.open('#lessons?lesson=curve-multiply&k=39');
    for (let step = 1; step < 25; step++) await demo.page.keyboard.press('ArrowRight');
    assert.equal((await texts(demo, '.curve li')).at(-1), '18P = (5, 16)');
    await demo.page.click('#next-step');
    const marks = await texts(demo, '.curve li');
    assert.deepEqual([marks[0], marks.at(-1)], ['P = 39P = (5, 1)', '19P = 38P = O']);
    assert.deepEqual(await texts(demo, '.curve .mark.found'), ['P = 39P']);
    for (const [hash, found] of [
      ['curve-multiply&k=19', '19P = O'],
      ['curve-multiply&k=78', '78P = (6, 3)'],
      [`curve-multiply&k=${19 * 2 ** 12}`, 'P12 = P13 = P14 = P15 = P16 = P17 = P18 = kP = O'],
      ['curve-add&second.x=5&second.y=16', 'P + Q = O'],
    ]) {
      await demo.open(`#lessons?lesson=${hash}`);
      await demo.page.click('#last-step');
      assert.deepEqual(await texts(demo, '.curve li.found'), [found]);
    }
  },

  async 'a new curve is drawn for its points to be picked, in each lesson'(demo) {
    // This curve has 28 points and O, and none of the presets' points.
    for (const [lesson, names, expected] of [
      ['curve-add', TERMS, '0,2,0,2'],
      ['curve-multiply', ['point-x', 'point-y'], '0,2'],
      ['ecdsa', ['generator-x', 'generator-y'], '0,2'],
    ] as const) {
      await demo.open(`#lessons?lesson=${lesson}&a=1&b=4`);
      await demo.type('#field-p', '21');
      assert.equal(await demo.count('.curve'), 0);
      await demo.type('#field-p', '23');
      assert.equal(await demo.page.$eval('.curve', (figure) => figure.checkVisibility()), true);
      assert.equal(await demo.count('.curve .point'), solutions(23, 1, 4).length);
      await showPicture(demo);
      const place = await placeOf(demo, 23, 0, 2);
      await demo.page.mouse.click(...place);
      assert.equal(await fields(demo, ...names), expected);
      assert.equal(await demo.count('.example [aria-invalid]'), 0);
      assert.ok(Math.abs((await placeOf(demo, 23, 0, 2))[1] - place[1]) <= 1, lesson);
    }
  },

  async 'only a point that can sign becomes the generator'(demo) {
    // This curve has 27 points and O, and six of them have the order 7.
    await demo.open('#lessons?lesson=ecdsa&p=23&a=1&b=1');
    assert.equal(await demo.count('.curve .point:not(.barred)'), 6);
    await showPicture(demo);
    await demo.page.mouse.click(...(await placeOf(demo, 23, 3, 10)));
    assert.equal(await fields(demo, 'generator-x', 'generator-y', 'order'), '1,7,13');
    await demo.page.mouse.click(...(await placeOf(demo, 23, 17, 3)));
    assert.equal(await fields(demo, 'generator-x', 'generator-y', 'order'), '17,3,7');
  },

  async 'the curve shows only what has been answered, and its line passes through the three points'(demo) {
    await demo.open('#lessons?lesson=curve-add&p=43&a=-3&b=10&first.x=6&first.y=6&second.x=0&second.y=15&practice=on');
    const progress: number[][] = [];
    for (const value of [9, 37, 7, 20, 7, 26, 17]) {
      progress.push([await demo.count('.curve .line'), await demo.count('.curve .mark')]);
      await answer(demo, value);
    }
    assert.deepEqual(progress, [...Array(4).fill([0, 2]), [1, 2], [1, 2], [1, 3]]);
    assert.deepEqual(await texts(demo, '.curve li'), ['P = (6, 6)', 'Q = (0, 15)', 'R = (7, 26)', 'P + Q = (7, 17)']);
    assert.equal(await demo.count('.curve .point'), 36);
    const onLine = await demo.page.$$eval('.curve .mark circle', (circles) => {
      const line = document.querySelector('.curve .line') as SVGPathElement;
      return circles.map(({ cx, cy }) => line.isPointInStroke(new DOMPoint(cx.baseVal.value, cy.baseVal.value)));
    });
    assert.deepEqual(onLine, [true, true, true, false]);
  },

  async 'two clicks pick the points, and a large curve gets a sentence'(demo) {
    await demo.open('#lessons?lesson=curve-add');
    await showPicture(demo);
    for (const y of [6, 11]) await demo.page.mouse.click(...(await placeOf(demo, 17, 0, y)));
    await demo.page.click('#last-step');
    assert.equal(await demo.text('.conclusion'), '(0, 6) + (0, 11) = O, the point at infinity.');
    await demo.open('#lessons?lesson=curve-multiply&p=131&a=0&b=1&point.x=0&point.y=1');
    assert.equal(await demo.count('.curve'), 0);
    assert.match(await demo.text('main'), /too many points to draw/);
  },

  async "a learner's curve follows them to ECDSA, which finds a generator of prime order"(demo) {
    await demo.open('#lessons?lesson=curve-multiply&p=23&a=1&b=1&point.x=0&point.y=1');
    await demo.page.click('[data-lesson="ecdsa"]');
    assert.deepEqual([await demo.value('#field-p'), await demo.value('#field-order')], ['23', '7']);
    await demo.page.click('#last-step');
    assert.match((await texts(demo, '.curve li')).join(), /K = V/);
  },

  async 'typed words stay text, and come back only as the steps are shown'(demo) {
    await demo.open('#lessons?lesson=rsa-text');
    const text = '<b>a^2_é';
    await demo.type('#field-text', text);
    assert.deepEqual(await texts(demo, '.journey .sent'), Array(Buffer.byteLength(text)).fill('?'));
    await demo.page.click('#last-step');
    assert.equal(await demo.text('.received bdi'), text);
    const sent = Array.from(Buffer.from(text), (byte) => String(BigInt(byte) ** 79n % 3337n));
    assert.deepEqual(await texts(demo, '.journey .sent'), sent);
    assert.equal(await demo.count('.journey :is(b, sup, sub, .pending)'), 0);
  },

  async 'a verdict on a base waits for its last power'(demo) {
    await demo.open('#lessons?lesson=miller-rabin&candidate=2047&bases=2+3&at=3');
    assert.deepEqual(await texts(demo, '.rounds td'), ['1', 'A liar: n passes', '?', '']);
  },

  async 'a secret exponent can be read off the binary method, and not off the regular one'(demo) {
    await demo.open('#lessons?lesson=timing-leak');
    const seen = await demo.text('#secret-trace');
    await demo.page.click('#next-step');
    assert.equal(await demo.text('#secret-trace'), seen);
    const bits = `1${seen.replaceAll('SM', '1').replaceAll('S', '0')}`;
    await demo.type('#guess', `${Number.parseInt(bits, 2) ^ 1}\n`);
    assert.match(await demo.text('#guess-verdict'), /^Not/);
    await demo.type('#guess', bits, async () => assert.equal(await demo.text('#guess-verdict'), ''));
    await demo.page.keyboard.press('Enter');
    assert.match(await demo.text('#guess-verdict'), /Right/);

    await demo.page.click('#secret-method-regular');
    assert.equal(await demo.text('#secret-trace'), 'SM'.repeat(7));
    await demo.type('#guess', `${bits}\n`);
    assert.match(await demo.text('#guess-verdict'), /^Not.*All 128 exponents/);
    await demo.page.click('#tell-secret');
    await demo.type('#guess', `${/\d+/.exec(await demo.text('#guess-verdict'))}\n`);
    assert.match(await demo.text('#guess-verdict'), /^That is the secret that you were told/);
    await demo.type('#guess', '7\n');
    assert.match(await demo.text('#guess-complaint'), /128 to 255/);
  },

  async 'axe-core finds nothing in the pictures, and they fit a phone'(demo) {
    await demo.page.setViewport({ width: 375, height: 800 });
    for (const [lesson, picture, theme] of [
      ['ecdsa', '.curve', 'light'],
      ['rsa-text&p=257&q=263&e=3', '.journey', 'dark'],
      ['timing-leak', '.challenge', 'light'],
    ]) {
      await demo.open(`#lessons?lesson=${lesson}&at=99&theme=${theme}`);
      await demo.page.evaluate(`${axe.source}; undefined`);
      const found = await demo.page.$eval(picture, async ({ parentElement }) => {
        const { violations } = await (globalThis as unknown as { axe: typeof axe }).axe.run(parentElement as Element);
        const { scrollWidth, clientWidth } = document.documentElement;
        return { violations: violations.map(({ id }) => id), overflow: scrollWidth - clientWidth };
      });
      assert.deepEqual(found, { violations: [], overflow: 0 }, lesson);
    }
  },
});
