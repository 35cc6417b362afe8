import { describe, expect, test } from 'vitest';
import { ffdhe4096, modp4096 } from '../../src/entries/groups.js';
import { formatTrace, trace } from '../../src/entries/teach.js';
import { Fields } from '../../src/teach/input.js';
import { Steps } from '../../src/teach/lesson.js';
import { KINDS, survey } from './sheet-inputs.js';
import { FORMATS } from './sheets.js';
import { expectSound, namesIn, workSheet } from './working.js';

const ones = (bits) => (1n << BigInt(bits)) - 1n;
const rightSide = ({ formula }) => formula.split(' = ')[1];

/** The values in a detail's result that a step may have as its answer. */
function outcomes(detail) {
  const { result } = trace(detail);
  const point = result.sum ?? result.product ?? {};
  return [result.inverse, result.power, result.product, point.x, point.y];
}

/** What a sheet is given besides the numbers in its formulas. */
const SETTING =
  /^(method|order|conversion|signed) = [a-z-]+$|^text = |^(exponent bits|words|teeth|blocks|width|passes) = \d+$/;

const lastOf = (list) => list.at(-1);
/** A sum that is the point at infinity has no coordinates, and ends on the run of 0 that shows it. */
const heightOf = (point) => point?.y ?? 0n;
const ofDivision = ({ quotient, remainder }, { symbols }) =>
  symbols.some(({ name }) => name === 'Q') ? quotient : remainder;

/** The number that each lesson is to find, or for a verdict the one that decides it. */
const RESULTS = {
  rsa: ({ decrypted }) => decrypted,
  'rsa-blocks': ({ decrypted }) => lastOf(decrypted),
  // A text's last step gives back a character or a byte, as the sender had it under the same name.
  'rsa-text': (_, { steps, symbols }) => {
    const name = namesIn(lastOf(steps).formula)[0].replace(/′$/, '');
    return symbols.find((symbol) => symbol.name === name).value;
  },
  'rsa-signature': ({ recovered }) => recovered,
  'rsa-signed-message': ({ received }) => received,
  'rsa-crt': ({ message }) => message,
  'miller-rabin': ({ rounds }) => lastOf(lastOf(rounds).powers),
  'dsa-parameters': ({ g }) => g,
  dsa: ({ r }) => r,
  'dsa-verify': ({ v }) => v,
  'dsa-table': ({ r }) => r,
  'dsa-repeated-nonce': ({ recoveredX }) => recoveredX,
  'curve-add': ({ sum }) => heightOf(sum),
  'curve-multiply': ({ product }) => heightOf(product),
  ecdsa: ({ r }) => r,
  power: ({ power }) => power,
  'timing-leak': ({ recovered, candidates }) => recovered ?? candidates,
  'fixed-base': ({ exponent }) => exponent,
  'window-width': ({ width }) => width,
  'bucket-combination': ({ byRunningProducts }) => byRunningProducts.multiplications,
  multiply: ({ product }) => product,
  square: ({ square }) => square,
  'restoring-division': ofDivision,
  'non-restoring-division': ofDivision,
  'extended-euclid': ({ inverse, gcd }) => inverse ?? gcd,
  'word-inverse': ({ inverse }) => inverse,
  'montgomery-product': ({ product }) => product,
  'montgomery-words': ({ product }) => product,
  'montgomery-power': ({ power }) => power,
};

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
    // Only a lesson's result may be a copy of an earlier answer, which has a name and so is not shown.
    const isCopy = (step) => /^[^\s^−]+$/.test(rightSide(step));
    const isResult = (step) => step.section === 'Result' && rightSide(step) in step.values;
    expect(steps.filter((step) => isCopy(step) && !isResult(step)).map(({ formula }) => formula)).toEqual([]);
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

  test('ends on its result', () => {
    const wrong = traces.filter(
      (worked) => worked.steps.at(-1).answer !== BigInt(RESULTS[kind](worked.result, worked)),
    );
    expect(wrong.map(({ given }) => given)).toEqual([]);
  });

  test('gives its numbers under the names of its symbols', () => {
    for (const worked of traces) {
      const symbols = worked.symbols.map(({ name, value }) => `${name} = ${value}`.replace('-', '−'));
      const given = formatTrace({ ...worked, steps: [] })
        .split('\n')[1]
        .slice('Given: '.length)
        .split(', ');
      // A point that is added to itself has only the name P in the steps, and only an onlooker names the exponent.
      const isUnused = (entry) => /^[xy]_Q /.test(entry) || (kind === 'timing-leak' && entry.startsWith('exponent'));
      expect(given.filter((entry) => !symbols.includes(entry) && !SETTING.test(entry) && !isUnused(entry))).toEqual([]);
    }
  });

  test('says of every number that it refuses what to change, and why', () => {
    const extremes = [-1, 0, 1, 2, 4, 1025, 5000, 2 ** 22, Number.MAX_SAFE_INTEGER, ones(600), ones(5000)];
    const spoil = (value) => {
      if (Array.isArray(value)) return [[], Array(65).fill(2), ...extremes.map((number) => [number])];
      if (typeof value === 'bigint') return extremes;
      if (typeof value === 'number') return extremes.filter((number) => typeof number === 'number');
      if (typeof value !== 'object') return kind === 'rsa-text' ? ['', 'x'.repeat(300)] : [];
      return Object.entries(value).flatMap(([name, part]) => spoil(part).map((bad) => ({ ...value, [name]: bad })));
    };
    const messages = refusals.map(({ message }) => message);
    for (const { given } of new Map(traces.map((worked) => [worked.given.method?.name, worked])).values()) {
      for (const input of spoil(given)) {
        try {
          trace({ kind, ...input });
        } catch ({ field, message }) {
          // A form has a field for each parameter, and none for a whole method.
          messages.push(field !== 'method' && message.startsWith(`${field} `) ? message : `no field for ${field}`);
        }
      }
    }
    expect(messages).not.toEqual([]);
    const reasons = messages.map((message) => [message, message.replace('has a bad entry:', '').split(': ')[1]]);
    expect(reasons.filter(([, why = '']) => why.split(' ').length < 3 || /undefined/.test(why))).toEqual([]);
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

describe('a worksheet tells no answer by the formulas that follow', () => {
  const questionsOf = (input, format) => {
    const { given, symbols, ...worked } = trace(input);
    return formatTrace(
      { ...worked, given: {}, symbols: symbols.map(({ value, ...symbol }) => symbol) },
      { format, answers: false },
    );
  };

  describe.each(FORMATS)('in %s', (format) => {
    test.each(['restoring-division', 'non-restoring-division'])('%s reads the same whatever the quotient', (kind) => {
      const sheets = Array.from({ length: 32 }, (_, at) =>
        questionsOf({ kind, dividend: 128 + 4 * at, divisor: 9 }, format),
      );
      expect(new Set(sheets).size).toBe(1);
    });

    test.each([
      { name: 'rns-split', m0: 11, m1: 8 },
      { name: 'regular-rns-split', m0: 11, m1: 8 },
      { name: 'prime-split', radix: 89, bound: 8 },
    ])('$name names no bucket by its number', (method) => {
      const worked = trace({ kind: 'fixed-base', exponent: 936192, exponentBits: 20, method });
      const numbered = /Y(_\{?|<sub>)\d/;
      expect(formatTrace(worked, { format })).toMatch(numbered);
      expect(formatTrace(worked, { format, answers: false })).not.toMatch(numbered);
    });
  });

  test("a splitting's lettered sheet has the answers of its key, however many buckets there are", () => {
    const many = { exponent: 3n ** 300n, exponentBits: 480, method: { name: 'rns-split', m0: 61, m1: 60 } };
    const splittings = survey('fixed-base').traces.filter(({ given }) => given.method.name.endsWith('split'));
    for (const worked of [trace({ kind: 'fixed-base', ...many }), ...splittings]) {
      const formulas = JSON.parse(formatTrace(worked, { format: 'json', answers: false })).steps.map(
        ({ formula }) => formula,
      );
      const lettered = formulas.flatMap(namesIn).flatMap((name) => (/^Y_[a-z]/.test(name) ? { name } : []));
      expect(workSheet([...worked.symbols, ...lettered], formulas)).toEqual(worked.steps.map(({ answer }) => answer));
      // A bucket that has been written over would appear as its number.
      expect(formulas.filter((formula) => /\(−?\d+\)/.test(formula))).toEqual([]);
    }
  });

  test('the widths of a window do not stop just after the best', () => {
    const [narrower, wider] = [2048, 8000].map((exponentBits) => ({ kind: 'window-width', exponentBits }));
    expect(trace(narrower).result.width).not.toBe(trace(wider).result.width);
    expect(questionsOf(narrower, 'text')).toBe(questionsOf(wider, 'text'));
  });
});

test('too many buckets are blamed on the bound, with the most that fits', () => {
  const split = (bound) =>
    trace({ kind: 'fixed-base', exponent: 5, exponentBits: 8, method: { name: 'prime-split', radix: 5003, bound } });
  expect(() => split(5000)).toThrow(/^method\.bound must be at most 1100: it sets the number of buckets/);
  expect(() => split(1101)).toThrow(/at most 1100:/);
  expect(split(1100).result.exponent).toBe(5n);
});

test.each([
  ['p', { kind: 'rsa', p: 49, q: 71, e: 79, message: 2 }],
  ['e', { kind: 'rsa', p: 47, q: 71, e: 35, message: 2 }],
  ['q', { kind: 'dsa-parameters', p: 283, q: 11, h: 2 }],
  ['g', { kind: 'dsa', p: 283, q: 47, g: 3, x: 24, k: 15, digest: 12 }],
])('the %s that a refusal suggests is taken', (field, input) => {
  let suggested;
  try {
    trace(input);
  } catch ({ message }) {
    suggested = BigInt(/Try (\d+)/.exec(message)[1]);
  }
  expect(trace({ ...input, [field]: suggested }).given[field]).toBe(suggested);
});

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
  expect(() => trace(input)).toThrow(/^method\.width must be at most 10: /);
});

test('too many steps are blamed on the largest number', () => {
  const input = new Fields({ small: 3, large: 900, last: 5 });
  for (const name of ['small', 'large', 'last']) input.integer(name);
  const steps = new Steps(input);
  expect(() => {
    for (let i = 0; i <= 20_000; i++) steps.add('x = 1 + 1', {}, 2n, '');
  }).toThrow(expect.objectContaining({ field: 'large', code: 'LIMIT_EXCEEDED' }));
});
