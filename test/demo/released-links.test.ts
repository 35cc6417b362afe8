/** Links that were made with any release must open whole: the view, its settings, the numbers and the step. */
import type { MethodName } from 'splitpow';
import type { Step } from 'splitpow/teach';
import { expect, test } from 'vitest';
import { LESSONS } from '../../demo/lessons/topics.js';
import { exampleOf } from '../../demo/recoding/examples.js';
import { migrate } from '../../demo/released-links.js';
import type { Params } from '../../demo/route.js';
import { indexOf } from '../../demo/steps/step-ids.js';
import { type Example, valuesOf, work } from '../../demo/ui/example.js';
import STEPS_OF_0_2_0 from '../released/steps-0.2.0.json' with { type: 'json' };
import NEW_IN_0_3_0 from '../released/steps-0.3.0.json' with { type: 'json' };
import { RELEASED_STEPS } from './released-steps.js';
import { type Demo, inChromium, inEachBrowser } from './support.js';

/** Today's steps for a link, and the index at which it opens with a given step, which by default is named as in 0.1.0. */
function follow(link: string): { steps: Step[]; placeOf(step: number | string, name?: string): number } {
  const params: Params = Object.fromEntries(new URLSearchParams(link.split('?')[1]));
  const example = (LESSONS.find(({ id }) => id === params.lesson) ?? exampleOf(params.method as MethodName)) as Example;
  const outcome = work(example, valuesOf(example, params));
  if (!('trace' in outcome)) throw new Error(outcome.complaint);
  return {
    steps: outcome.trace.steps,
    placeOf: (step, name = 'step') => indexOf(outcome.trace, migrate(example, { ...params, [name]: String(step) }).to),
  };
}

test.each(Object.entries(RELEASED_STEPS))('every step of %s keeps its answer and its order', (link, recorded) => {
  const { steps, placeOf } = follow(link);
  const answers = recorded.trim().split(/\s+/);
  const places = answers.map((_, at) => placeOf(at + 1));
  expect(places).toEqual(places.toSorted((a, b) => a - b));
  for (const past of [0, 1, 1000]) expect(placeOf(answers.length + past)).toBe(steps.length - 1);

  const kept = answers.slice(0, -1).flatMap((old, at) => (old.endsWith('?') ? [] : { old, step: steps[places[at]] }));
  const found = kept.map(({ old, step }) => (old.startsWith('d') ? `d${step.values.i}` : String(step.answer)));
  expect(found).toEqual(kept.map(({ old }) => old));
  expect(new Set(kept.map(({ step }) => step)).size).toBe(kept.length);
});

test.each([
  ['lessons?lesson=binary', 1, 'C = x_1', 'C_1 = x_1^2 mod n'],
  ['lessons?lesson=binary&base=4000', 1, 'C = x_1', 'x_1 = x mod n'],
  ['lessons?lesson=m-ary', 3, 'C = x_3', 'C_1 = x_3^2 mod n'],
  ['lessons?lesson=dsa-table&k=6&radix=2', 1, 'G_0 = g^(R^i) mod p', 'G_1 = G_0^R mod p'],
  ['lessons?lesson=restoring-division&dividend=13&divisor=9', 1, 'D = n · 2^k', 'R_0 = t − n'],
  ['lessons?lesson=extended-euclid&value=1&modulus=7', 4, 'gcd = s · m + t · a', 's = (g_1 − t_1 · a) / m'],
  ['lessons?lesson=montgomery-words&a=0&b=0&modulus=101&radix=10', 9, 'x = t_5 + C', 't_2 = x mod W'],
  ['recoding?method=rns-split', 17, 'top = −C', 'C_4 = (bucket · e_3 − x) / R + 1'],
  ['recoding?method=radix', 5, 'A = T', 'A_1 = d_0 + d_1 · R^1'],
  ['recoding?method=radix&method.signed=yes', 1, 'rest′ = rest − d_0 · R^i', 'd_0 = ((k + h) mod R) − h'],
  ['recoding?method=radix&exponent=13&method.signed=yes', 3, 'A = T', 'A_1 = d_0 + d_1 · R^1'],
  ['recoding?method=comb', 1, 'd_0 = b_0 + 2 · b_4 + 4 · b_8', 'd_0 = b_0 + b_4 · 2^4 + b_8 · 2^8'],
])('%s: step %i, which was %s, opens at %s', (link, step, _, formula) => {
  const { steps, placeOf } = follow(link);
  expect(steps[placeOf(step)].formula).toBe(formula);
});

// The name and answer of each step, from a build of commit f10ad47: for each preset of up to 70 steps, and some corner cases.
// Do not record them again from a later build. To rename a step, give step-ids.ts its old id.
test.each(Object.entries(STEPS_OF_0_2_0))('every step of %s opens by its number, and by its id', (link, recorded) => {
  const { steps, placeOf } = follow(link);
  const released = recorded.split(' ').map((step) => step.split('='));
  released.forEach(([name, answer], at) => {
    const count = released.slice(0, at + 1).filter(([other]) => other === name).length;
    const place = placeOf(at + 1, 'at');
    expect(placeOf(count > 1 ? `${name}.${count}` : name, 'to')).toBe(place);
    expect([steps[place].formula.split(' = ')[0], String(steps[place].answer)]).toEqual([name, answer]);
  });
  expect(placeOf(released.length + 1000, 'at')).toBe(steps.length - 1);
});

// The id and answer of each step that those links gained in 0.3.0.
test.each(Object.entries(NEW_IN_0_3_0))('the later steps of %s open by their ids', (link, recorded) => {
  const { steps, placeOf } = follow(link);
  for (const [id, answer] of recorded.split(' ').map((step) => step.split('='))) {
    const step = steps[placeOf(id, 'to')];
    expect([step.formula.split(' = ')[0], String(step.answer)]).toEqual([id.split('.')[0], answer]);
  }
});

test('an id that the numbers leave no step for opens the last of its letter, or else the first step', () => {
  const { steps, placeOf } = follow('lessons?lesson=binary&exponent=5');
  expect(steps[placeOf('C_9', 'to')].formula).toMatch(/^C_3 = /);
  for (const nonsense of ['', 'constructor', '<b>', '.2']) expect(placeOf(nonsense, 'to')).toBe(0);
});

test('a step is read as the release read it', () => {
  const { placeOf } = follow('lessons?lesson=multiply');
  for (const first of ['', '0', '-3', 'x']) expect(placeOf(first)).toBe(0);
  for (const second of ['2.9', ' 2', '0x2']) expect(placeOf(second)).toBe(placeOf(2));
  expect(placeOf('Infinity')).toBe(placeOf(1000));
});

test("a link keeps the latest release's step, and has none if it had none or its numbers are refused", () => {
  const [rsa] = LESSONS;
  expect(migrate(rsa, { step: '2', at: '4' })).toEqual({ to: 'C' });
  expect(migrate(rsa, { step: '2', at: '4', to: 'd' })).toEqual({ to: 'd' });
  expect(migrate(rsa, { e: '17' })).toEqual({ e: '17' });
  expect(migrate(rsa, { p: '4', step: '2' })).toEqual({ p: '4' });
});

const PRESSED = 'input[type=radio]:checked';

/** Each link with what the release showed for it: a field's value, whether a box is ticked, or part of a text. */
const LINKS: Record<string, Record<string, string | boolean>> = {
  '#tradeoffs?group=3072-256&time=variable&budget=512+KiB': {
    '#group': '3072-256',
    [PRESSED]: 'variable',
    '#budget': '512 KiB',
    '#verdict': 'Within 512 KiB,',
  },
  '#tradeoffs?group=2048-224&papers=on&budget=.5mb': { '#papers': true, '#verdict': 'formulas, within .5mb,' },
  '#tradeoffs?group=Ed25519&time=constant&budget=65536': {
    '#group': 'Ed25519',
    [PRESSED]: 'constant',
    '#verdict': 'Within 65536 B,',
  },
  '#tradeoffs?group=P-521&budget=1+byte&theme=dark': { '#verdict': 'No table fits in 1 byte.', '#theme': 'Light' },
  '#sign?scheme=rsa3072&hash=sha384&padding=pss&theme=light': {
    '#key-type': 'rsa3072',
    '#hash': 'sha384',
    '#padding': 'pss',
    '#theme': 'Dark',
  },
  '#sign?scheme=dsa2048&hash=sha512&padding=pkcs1': { '#key-type': 'dsa2048', '#hash': 'sha512', '#padding': 'pkcs1' },
  '#lessons?step=4': { h1: 'RSA', '.equation': 'mod n' },
  '#lessons?lesson=rsa&p=0x2f&q=0b100_0111&e=79&message=1%2C000&step=1': {
    '.answer': '3337',
    '#field-message': '1,000',
  },
  '#lessons?lesson=rsa-blocks&p=47&q=71&e=79&blocks=688%2C+232+3&step=5': { '.answer': '2756' },
  '#lessons?lesson=rsa-signed-message&order=encrypt-first&sender.e=5': {
    '#field-order': 'encrypt-first',
    '#field-sender-e': '5',
  },
  '#lessons?lesson=rsa-crt&p=47&q=71&d=1019&ciphertext=1+570&conversion=single-radix&step=5': { '.answer': '30' },
  '#lessons?lesson=multiply&a=348&b=857&radix=10&step=2&practice=on': {
    '#practice': true,
    '.answer': '?',
    '.equation': '4 · 7 + 5',
  },
  '#lessons?lesson=sliding-window&base=3&exponent=250&modulus=1001&method.width=3&step=99': {
    '#field-method-width': '3',
    '.conclusion': '= 991,',
  },
  '#lessons?lesson=rsa&p=61&q=53&e=17&message=65&at=4&practice=on': { '.answer': '?', '.equation': 'C = M' },
  '#lessons?lesson=rsa&p=61&q=53&e=17&message=65&to=d': { '.answer': '2753' },
  '#recoding?step=5': { '#method': 'rns-split', '.step h2': 'Split digit 1' },
  '#recoding?method=comb&exponent=2925&exponentBits=12&method.teeth=3&method.blocks=2&method.signed=yes&step=99': {
    '#field-method-signed': 'yes',
    '.answer': '2925',
  },
};

function shownBy(demo: Demo, selector: string): Promise<string | boolean> {
  return demo.page.$eval(selector, (element) => {
    if (!element.matches('input, select')) return element.textContent;
    const { type, checked, value } = element as HTMLInputElement;
    return type === 'checkbox' ? checked : value;
  });
}

inEachBrowser({
  async 'a released link is rewritten in its own history entry'(demo) {
    const entries = (): Promise<number> => demo.page.evaluate(() => history.length);
    await demo.open('#lessons?lesson=multiply&step=2');
    expect(await demo.hash()).toBe('#lessons?lesson=multiply&to=x.2');
    const before = await entries();

    await demo.page.evaluate(() => location.assign('#recoding?method=comb&step=2'));
    expect(await demo.hashMatching(/comb&to/)).toBe('#recoding?method=comb&to=d_1');
    expect(await entries()).toBe(before + 1);
    await demo.reload();
    await demo.until('.position', /Step 8 of/);

    await demo.back();
    expect(await demo.hash()).toBe('#lessons?lesson=multiply&to=x.2');
    await demo.until('.position', /Step 4 of/);
  },
});

inChromium({
  async 'released links show what they showed'(demo) {
    for (const [link, wanted] of Object.entries(LINKS)) {
      await demo.open(link);
      for (const [selector, value] of Object.entries(wanted)) {
        const [shown, where] = [await shownBy(demo, selector), `${selector} in ${link}`];
        if (typeof value === 'boolean') expect(shown, where).toBe(value);
        else expect(shown, where).toContain(value);
      }
    }
  },
});
