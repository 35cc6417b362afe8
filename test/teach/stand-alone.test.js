import { describe, expect, test } from 'vitest';
import { ffdhe4096, modp4096 } from '../../src/entries/groups.js';
import { formatTrace, trace } from '../../src/entries/teach.js';
import { Fields } from '../../src/teach/input.js';
import { Steps } from '../../src/teach/lesson.js';
import { KINDS, survey } from './sheet-inputs.js';
import { expectSound, namesIn, workSheet } from './working.js';

const ones = (bits) => (1n << BigInt(bits)) - 1n;
const rightSide = ({ formula }) => formula.split(' = ')[1];

/** The values in a detail's result that a step may have as its answer. */
function outcomes(detail) {
  const { result } = trace(detail);
  const point = result.sum ?? result.product ?? {};
  return [result.inverse, result.power, result.product, point.x, point.y];
}

describe.each(KINDS)('%s', (kind) => {
  const { traces, refusals } = survey(kind);
  const steps = traces.flatMap(({ steps }) => steps);

  test('can be worked from its symbols and formulas alone', () => {
    expect(traces.length).toBeGreaterThan(9);
    for (const worked of traces) {
      const { symbols, steps } = worked;
      expect(steps).not.toEqual([]);
      const formulas = steps.map(({ formula }) => formula);
      expect(workSheet(symbols, formulas)).toEqual(steps.map(({ answer }) => answer));
      expect(new Set(symbols.map(({ name }) => name)).size).toBe(symbols.length);
      expectSound(worked);
    }
  });

  test('names no indexed symbol in its Markdown result that the sheet lacks', () => {
    const [worked] = traces;
    const [sheet, result] = formatTrace(worked, { format: 'markdown' }).split('**Result:**');
    expect((result.match(/\w<sub>\d+<\/sub>/g) ?? []).filter((name) => !sheet.includes(name))).toEqual([]);
  });

  test('opens up every inverse and modular power, into a trace with the same answer', () => {
    // A square, a cube or a place value is worked in place, and there is nothing to work for the exponent 0.
    const raises = ({ formula, working }) =>
      /\^(−1|\(|\p{L}).* mod |\^([4-9]|\d\d).* mod /u.test(formula.replace(/⌊.*⌋|\b2\^\d+/g, '')) &&
      !/\^0 mod/.test(working);
    expect(steps.filter((step) => raises(step) && !step.detail)).toEqual([]);
    expect(steps.filter(({ detail, answer }) => detail && !outcomes(detail).includes(answer))).toEqual([]);
  });

  test('asks no question that shows its own answer', () => {
    expect(steps.filter((step) => /^[^\s^−]+$/.test(rightSide(step))).map(({ formula }) => formula)).toEqual([]);
    // A long number in a heading or a meaning is no coincidence.
    for (const { symbols, steps } of traces) {
      const given = symbols.flatMap(({ value }) => (value === undefined ? [] : [String(value), value.toString(2)]));
      const text = [...symbols.map(({ meaning }) => meaning), ...new Set(steps.map(({ section }) => section))].join(
        ' ',
      );
      const printed = (text.match(/\d{4,}/g) ?? []).filter((number) => !given.includes(number));
      expect(steps.filter(({ answer }) => printed.includes(String(answer)))).toEqual([]);
    }
  });

  test("refuses in a learner's words, after the name of the field", () => {
    const { given } = traces[0];
    const spoilt = Object.keys(given).flatMap((name) =>
      [undefined, '7', 1.5, -1, 1e30, Infinity, ones(5000), {}, [1.5]].flatMap((value) => {
        try {
          trace({ kind, ...given, [name]: value });
          return [];
        } catch (error) {
          return error;
        }
      }),
    );
    expect(spoilt).not.toEqual([]);
    const unfit = [...refusals, ...spoilt].filter(
      ({ field, message }) =>
        !message.startsWith(`${field} `) ||
        /safe integer|Uint8Array|be a bigint|modPow|[a-z]\.[a-z]|digest\d/.test(message.slice(field.length)),
    );
    expect(unfit.map(({ message }) => message)).toEqual([]);
  });
});

test.each(['montgomery-product', 'montgomery-words'])(
  'the last formula of %s is the same whether or not it subtracts',
  (kind) => {
    const lastSteps = Array.from({ length: 97 }, (_, a) => trace({ kind, a, b: 96, modulus: 97 }).steps.at(-1));
    expect(new Set(lastSteps.map(({ values, answer }) => values.u === answer)).size).toBe(2);
    expect(new Set(lastSteps.map(({ formula }) => formula)).size).toBe(1);
  },
);

describe('a detail is one that trace accepts', () => {
  const detailOf = (formula, known) => {
    const steps = new Steps();
    steps.add(formula, known, 0n, '');
    return steps.list[0].detail;
  };

  test.each([
    [{ a: 9, e: 0, m: 7 }],
    [{ a: 9, e: 3, m: 1 }],
    [{ a: 9, e: -3, m: 7 }],
    [{ a: 9, e: ones(4097), m: 7 }],
    [{ a: 9, e: 3, m: ones(4097) }],
  ])('so power %# has none', (known) => expect(detailOf('x = a^e mod m', known)).toBeUndefined());

  test('so a base that is negative or too long is reduced, and no other', () => {
    const bases = [-2n, ones(4098), 9n].map((a) => detailOf('x = a^e mod m', { a, e: 3, m: 7 }).base);
    expect(bases).toEqual([5n, ones(4098) % 7n, 9n]);
    expect(trace(detailOf('x = a^−1 mod m', { a: -2, m: 7 })).result.inverse).toBe(3n);
  });

  test('with the longest numbers too', () => {
    const modulus = ones(4096) - 2n;
    const { steps } = trace({ kind: 'montgomery-power', base: modulus - 5n, exponent: 2, modulus });
    const opened = steps.filter(({ detail }) => detail);
    expect(opened.map(({ formula }) => namesIn(formula)[0])).toEqual(['r′', 'X_1', 'X_2', 'X_3', 'power']);
    for (const { detail, answer } of opened) expect(outcomes(detail)).toContain(answer);
    const rsa = trace({ kind: 'rsa', p: modp4096.p, q: ffdhe4096.p, e: 65537, message: 2 });
    expect(rsa.steps.filter(({ detail }) => detail)).toEqual([]);
  });
});

test.each([
  { kind: 'restoring-division', dividend: 1n << 4095n, divisor: 1n, quotient: 1n << 4095n },
  { kind: 'multiply', a: ones(64), b: ones(64), radix: 2, product: ones(64) ** 2n },
  { kind: 'montgomery-words', a: ones(64) - 1n, b: ones(64) - 1n, modulus: ones(64), radix: 2, product: 1n },
])('the longest $kind is within the limit on steps', ({ quotient, product, ...input }) => {
  expect(trace(input).result).toMatchObject(quotient ? { quotient } : { product });
});

test.each([1025, 1e30, Infinity, ones(5000)])('a huge count is told its limit: %#', (bits) => {
  expect(() => trace({ kind: 'word-inverse', value: 3, bits })).toThrow('bits must be at most 1024');
});

test('a width beyond its limit is told so in the same words', () => {
  const input = { kind: 'power', base: 2, exponent: 5, modulus: 7, method: { name: 'm-ary', width: 1e30 } };
  expect(() => trace(input)).toThrow(/^method\.width must be at most 10$/);
});

test('too many steps are blamed on the largest number', () => {
  const input = new Fields({ small: 3, large: 900, last: 5 });
  for (const name of ['small', 'large', 'last']) input.integer(name);
  const steps = new Steps(input);
  expect(() => {
    for (let i = 0; i <= 20_000; i++) steps.add('x = 1 + 1', {}, 2n, '');
  }).toThrow(expect.objectContaining({ field: 'large', code: 'LIMIT_EXCEEDED' }));
});
