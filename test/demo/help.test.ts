/** The help that practice gives is pure, so it is tried here in Node, on every kind of trace. */
import { randomInput, type Step, type Trace, type TraceKind, trace } from 'splitpow/teach';
import { describe, expect, test } from 'vitest';
import { Attempt, createMemory } from '../../demo/steps/attempt.js';
import { exposureWithin, isQuestion } from '../../demo/steps/discretion.js';
import { type Expression, evaluate, inputsOf, parse, sidesOf, write } from '../../demo/steps/expression.js';
import { hintFor } from '../../demo/steps/question.js';
import { diagnose, type Slip } from '../../demo/steps/slips.js';
import { definitionOf, definitionsFor } from '../../demo/steps/symbols.js';
import { referenceInverse, referencePow } from '../support/reference.js';

/** The refusal of an unknown kind lists them all. */
function allKinds(): TraceKind[] {
  try {
    trace({ kind: '' } as never);
  } catch (error) {
    return Array.from(String(error).matchAll(/'([a-z-]+)'/g), ([, kind]) => kind as TraceKind);
  }
  throw new Error('an empty kind was taken');
}

function fakeStorage(text: string | null = null) {
  const storage = {
    text,
    getItem: () => storage.text,
    setItem(_: string, value: string) {
      storage.text = value;
    },
  };
  return storage;
}

const begin = (worked: Trace, storage = fakeStorage()): Attempt =>
  new Attempt(
    worked,
    createMemory(() => storage),
  );

/** The slip of a learner who has answered all the steps before this one. */
function slipAt(worked: Trace, at: number, guess: bigint): Slip {
  const attempt = begin(worked);
  for (let before = 0; before < at; before++) attempt.record(before, 'answer');
  return diagnose(worked.steps[at], guess, attempt.surroundings(at));
}

const holds = (text: string, { answer }: Step): boolean =>
  new RegExp(`(?<![\\d_])${answer < 0n ? -answer : answer}(?!\\d)`).test(text);

const inverseOf = (value: bigint, modulus: bigint): bigint => BigInt(referenceInverse(value, modulus) ?? 0);

const [p, q, e, message] = [47n, 71n, 79n, 688n];
const [n, phi] = [p * q, (p - 1n) * (q - 1n)];
const d = inverseOf(e, phi);
const rsa = trace({ kind: 'rsa', p, q, e, message });
const crt = trace({ kind: 'rsa-crt', p, q, d, ciphertext: 1570 });
const euclid = trace({ kind: 'extended-euclid', value: e, modulus: phi });
const product = trace({ kind: 'multiply', a: 348, b: 857 });

test.each<[string, Trace, string | RegExp, (step: Step) => bigint]>([
  ['unreduced', rsa, /^d =/, () => d + phi],
  ['negative', rsa, /^d =/, () => d - phi],
  ['sign', rsa, /^d =/, () => phi - d],
  ['cofactor', rsa, /^d =/, () => (1n - d * e) / phi],
  ['modulus', rsa, /^d =/, () => inverseOf(e, n)],
  ['inverse', rsa, /^d =/, () => e],
  ['modulus', crt, /^m_1 =/, ({ values }) => referencePow(values.C, values.d_1, q)],
  ['product', rsa, /^C =/, () => (message * e) % n],
  ['product', rsa, /^C =/, () => message * e],
  ['exchange', rsa, /^C =/, () => referencePow(e, message, n)],
  ['value', rsa, /^C =/, () => referencePow(message, d, n)],
  ['earlier', rsa, /^C =/, () => d],
  ['quotient', crt, /^d_1 =/, () => d / (p - 1n)],
  ['remainder', euclid, '⌊', () => phi % e],
  ['rounding', euclid, '⌊', () => phi / e + 1n],
  ['sign', euclid, /^t_2 =/, () => phi / e],
  ['term', rsa, /^φ =/, () => n],
  ['term', rsa, /^φ =/, () => p * (q - 1n)],
  ['term', product, /\+ C$/, ({ answer, values }) => answer - values.C],
  ['sum', rsa, /^n =/, () => p + q],
  ['off-by-one', rsa, /^n =/, () => n + 1n],
  ['carry', rsa, /^n =/, () => n - 100n],
  ['swap', rsa, /^n =/, () => BigInt(String(n).replace(/(.)(.)$/, '$2$1'))],
  ['range', rsa, /^C =/, () => n + 5n],
  ['unknown', rsa, /^C =/, () => 5n],
])('the slip %s is recognised (%#)', (kind, worked, formula, guess) => {
  const at = worked.steps.findIndex((step) => step.formula.match(formula));
  expect(slipAt(worked, at, guess(worked.steps[at])).kind).toBe(kind);
});

test('a wrong inverse is multiplied out, and a wrong modulus is named', () => {
  expect(slipAt(rsa, 2, 5n).message).toContain(`79 · 5 mod φ is ${(e * 5n) % phi}`);
  expect(slipAt(rsa, 2, inverseOf(e, n)).message).toMatch(/modulo n, .* modulo φ/);
});

test("a skipped step's answer is not named", () => {
  expect(diagnose(rsa.steps[3], d, begin(rsa).surroundings(3)).kind).toBe('unknown');
});

function stepOf(expression: string, values: Record<string, bigint>): Step {
  const working = expression.replace(/\b[a-z]\b/g, (name) => String(values[name]));
  const step = { section: '', formula: `y = ${expression}`, working, answer: 0n, values, why: '' };
  return { ...step, answer: evaluate(parse(step) as Expression) as bigint };
}

test('a step that leaves one of its numbers as it is does not become a question', () => {
  const { steps } = trace({ kind: 'montgomery-product', a: 216, b: 123, modulus: 311, r: 1000 });
  expect(steps.filter((step) => !isQuestion(step)).map(({ working }) => working)).toEqual(['248 mod 311']);
  const asked = (expression: string): boolean => isQuestion(stepOf(expression, { a: 7n, n: 9n }));
  const copies = [
    'a mod n',
    '(a − 0) mod n',
    '0 + a',
    'a · 2^0',
    '1 · a',
    'a · 0',
    '⌊a / 1⌋',
    'a^1 mod n',
    '1^−1 mod n',
  ];
  expect(copies.filter(asked)).toEqual([]);
  const questions = ['n mod a', 'a mod a', '0 − a', '1 / 1 + a', 'a^0', 'a · a · 4 mod n', '−a mod n'];
  expect(questions.filter((expression) => !asked(expression))).toEqual([]);
});

test.each([
  ['−a^4', { a: 88n }, /Work out what follows the minus sign/],
  ['−a', { a: -88n }, /negative of a negative number is positive/],
  ['a + b', { a: -373n, b: 3392n }, /take the smaller size from the larger/],
  ['a − b', { a: 373n, b: -3392n }, /add their sizes/],
  ['a − b', { a: -373n, b: 3392n }, /add their sizes/],
  ['a · b', { a: -373n, b: 3392n }, /two minus signs make a plus/],
])('the hint for %s suits its signs (%#)', (expression, values, advice) => {
  expect(hintFor(stepOf(expression, values))).toMatch(advice);
});

test('a multiple of a point says what x(…) means, and its work does not stop at a chance match', () => {
  const curve = { p: 17, a: 2, b: 2, generator: { x: 5, y: 1 }, order: 19 };
  const worked = trace({ kind: 'ecdsa', ...curve, d: 3, k: 10, digest: 14 });
  const [first] = worked.steps;
  expect(definitionsFor(first, worked.symbols ?? []).map(({ name }) => name)).toContain('x');
  const inner = trace(first.detail as never) as Trace;
  const exposure = exposureWithin(inner, begin(worked).secretsOf(0));
  // The x of 2G is 6, and so is the y of 3G.
  expect(inner.steps.find((_, at) => exposure(at) !== 'full')?.formula).toMatch(/^x_3 =/);
});

describe.each(allKinds())('%s', (kind) => {
  const traces = [1, 2, 3, 4, 5, 6].map((seed) => trace(randomInput(kind, { seed }) as never) as Trace);
  const steps = traces.flatMap((worked) => worked.steps);

  test('a formula is read as it is written, and gives its answer', () => {
    // Claims and the coordinates of points are the only notation that has no misreadings.
    for (const step of steps.filter(({ formula }) => !/\[|= [xy]\(/.test(formula))) {
      const whole = parse(step);
      expect(whole && [write(whole), evaluate(whole)]).toEqual([sidesOf(step).expression, step.answer]);
    }
  });

  test('every name has a meaning', () => {
    for (const { steps, symbols = [] } of traces) {
      const names = steps.flatMap((step) => [sidesOf(step).name, ...inputsOf(step)]);
      expect(names.filter((name) => !definitionOf(name, symbols))).toEqual([]);
    }
  });

  test('every question has a hint and every slip a message, and none holds the answer', () => {
    const faults: string[] = [];
    for (const worked of traces) {
      const attempt = begin(worked);
      for (const [at, step] of worked.steps.entries()) {
        const { answer, values } = step;
        const near = Object.values(values).flatMap((value) => [value, answer + value, answer - value, answer * value]);
        const guesses = [0n, 1n, -answer, answer + 1n, 10n ** 50n, ...near].filter((guess) => guess !== answer);
        const texts = [
          hintFor(step),
          ...guesses.map((guess) => diagnose(step, guess, attempt.surroundings(at)).message),
        ];
        if (isQuestion(step))
          faults.push(...texts.filter((text) => holds(text, step) || !/^(?!.*undefined).+\.$/.test(text)));
        attempt.record(at, 'answer');
      }
      expect(attempt.settled).toBe(worked.steps.length);
    }
    expect(faults).toEqual([]);
  });

  test('no question is its own working, and no detail works out an open answer', () => {
    for (const step of steps) {
      if (isQuestion(step)) expect(step.working.replace(/[()]/g, '').replace('−', '-')).not.toBe(String(step.answer));
      if (!step.detail) continue;
      const inner = trace(step.detail as never) as Trace;
      const exposure = exposureWithin(inner, [step.answer]);
      // A value that happens to equal the answer early on gives nothing away.
      const tail = inner.steps.length - 6;
      const shown = inner.steps.filter((_, at) => at >= tail && exposure(at) === 'full').map(({ answer }) => answer);
      expect(shown).not.toContain(step.answer);
      if (inner.kind === 'extended-euclid') expect(shown).not.toContain(step.answer - inner.given.modulus);
    }
  });
});

test('both coordinates of a point stay secret until each is answered', () => {
  const worked = trace(randomInput('ecdsa', { seed: 1 }));
  const attempt = begin(worked);
  attempt.record(0, 'answer');
  expect(attempt.secretsOf(0)).toEqual([worked.steps[1].answer]);
});

test('the score tells how each answer was reached, and a settled one stays as it is', () => {
  const attempt = begin(rsa);
  attempt.record(0, 'answer');
  attempt.record(1, 'aid');
  attempt.record(1, 'answer');
  attempt.record(2, 'show');
  attempt.record(2, 'answer');
  expect(attempt.score).toEqual({ right: 1, helped: 1, shown: 1, open: 2 });
});

test('skipping settles nothing, and an answer that a later step showed is not right first time', () => {
  const attempt = begin(rsa);
  attempt.visit(2);
  expect([attempt.settled, attempt.score.open, attempt.exposures()(1)]).toEqual([0, 5, 'formula']);
  attempt.record(0, 'answer');
  attempt.record(1, 'answer');
  expect([attempt.standing(0), attempt.standing(1)]).toEqual(['right', 'helped']);
});

describe('memory', () => {
  test('holds each trace apart, until it is started again', () => {
    const storage = fakeStorage();
    begin(rsa, storage).record(1, 'answer');
    expect(begin(trace({ kind: 'rsa', p, q, e, message: 5 }), storage).isStarted).toBe(false);
    const again = begin(trace({ kind: 'rsa', p, q, e, message }), storage);
    expect(again.standing(1)).toBe('right');
    again.restart();
    expect(storage.text).toBe('[]');
  });

  test('stores no long number, and only the latest exercises', () => {
    const storage = fakeStorage();
    const memory = createMemory(() => storage);
    for (let a = 1; a <= 100; a++) new Attempt(trace({ kind: 'square', a }), memory).record(0, 'answer');
    expect(JSON.parse(storage.text as string)).toHaveLength(40);
    const secret = 2n ** 127n - 1n;
    const worked = trace({ kind: 'rsa', p: secret, q, e: 65537, message });
    new Attempt(worked, memory).record(0, 'answer');
    expect(storage.text).not.toContain(String(secret));
    expect(new Attempt(worked, memory).standing(0)).toBe('right');
  });

  test('works with a storage that is refused or holds nonsense', () => {
    const refused = (): never => {
      throw new Error('refused');
    };
    for (const storage of [refused, ...['{', '7', '[7]', '[[1,2]]'].map((text) => () => fakeStorage(text))]) {
      const memory = createMemory(storage);
      new Attempt(rsa, memory).record(0, 'answer');
      expect(new Attempt(rsa, memory).score.right).toBe(1);
    }
  });
});
