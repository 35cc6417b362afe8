import { describe, expect, test } from 'vitest';
import { formatTrace, trace } from '../../src/entries/teach.js';
import { expectError } from '../support/errors.js';
import { editedTo, encrypting, FORMATS, HOSTILE_TEXTS, LARGE, ORDINARY } from './sheets.js';

const worked = trace({ kind: 'rsa', p: 47, q: 71, e: 79, message: 688 });
const HIDDEN = /(?![\n\u200d])[\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}]/u;

test('the options have defaults, and a wrong one is refused by name', () => {
  const text = formatTrace(worked, { format: 'text', answers: true });
  expect([worked, worked].map(formatTrace)).toEqual([text, text]);
  expect(formatTrace(worked, { format: undefined })).toBe(text);
  expectError(() => formatTrace(worked, { format: 'html' }), 'INVALID_OPTION', /format must be one of 'text'/);
  expectError(() => formatTrace(worked, { answers: 'no' }), 'INVALID_OPTION', /answers must be true or false/);
  expectError(() => formatTrace(worked, { answer: false }), 'INVALID_OPTION', /no option 'answer'/);
  expectError(() => formatTrace(worked, 'latex'), 'INVALID_ARGUMENT', /as in \{ format, answers \}/);
  expectError(() => formatTrace(worked, false), 'INVALID_ARGUMENT');
});

test.each([
  [undefined, /not undefined$/],
  [{ kind: 'rsa', p: 47 }, /pass the input to trace first/],
  [{ ...worked, result: undefined }, /has no result$/],
])('what is no trace is refused for what it lacks: %#', (value, message) => {
  expectError(() => formatTrace(value), 'INVALID_ARGUMENT', message);
});

test.each(['text', 'markdown', 'latex'])(
  'a worksheet in %s has more room for an inverse than for a product',
  (format) => {
    const [product, , inverse] = worked.steps;
    const sheetOf = (step) =>
      formatTrace({ ...worked, steps: [{ ...step, formula: 'x' }] }, { format, answers: false });
    expect(sheetOf(inverse).length).toBeGreaterThan(sheetOf(product).length);
  },
);

describe.each(FORMATS)('%s', (format) => {
  test.each(['binary', 'regular'])(
    'only the key tells the exponent that an onlooker tries to read off %s',
    (method) => {
      const leak = trace({ kind: 'timing-leak', base: 3, exponent: 12345, modulus: 101, method });
      expect(formatTrace(leak, { format })).toContain('12345');
      expect(formatTrace(leak, { format, answers: false })).not.toContain('12345');
    },
  );

  test('a worksheet does not depend on any answer, and a key on all of them', () => {
    for (const one of ORDINARY) {
      const other = {
        working: 'secret',
        answer: 987654n,
        why: 'secret',
        values: { secret: 1n },
      };
      const steps = one.steps.map((step) => ({
        ...step,
        ...other,
        detail: step.detail && { kind: 'secret' },
        note: 'secret',
      }));
      const edited = { ...one, steps, result: { secret: 1n }, note: 'secret' };
      expect(formatTrace(edited, { format, answers: false })).toBe(formatTrace(one, { format, answers: false }));
      const key = formatTrace(edited, { format });
      expect(key.match(/987654/g)).toHaveLength(steps.length);
      expect(key.match(/secret/g).length).toBeGreaterThan(2 * steps.length);
    }
  });

  test('a worksheet has the title, what was given, the symbols and the formulas', () => {
    const symbols = [{ name: 'symbol', meaning: 'meaning', value: 24680n }];
    const steps = [{ ...worked.steps[0], section: 'heading', formula: 'formula' }];
    const sheet = formatTrace({ ...worked, symbols, steps }, { format, answers: false });
    for (const part of [worked.title, '688', 'symbol', 'meaning', '24680', 'heading', 'formula']) {
      expect(sheet).toContain(part);
    }
  });

  test('a worksheet whose result is a verdict ends by asking for it', () => {
    const verdicts = ORDINARY.filter(({ result }) => ['probablyPrime', 'intact', 'v'].some((name) => name in result));
    expect(verdicts.map(({ kind }) => kind)).toEqual(['rsa-signed-message', 'miller-rabin', 'dsa-verify']);
    for (const one of verdicts) {
      const ending = one.question.split(' ').slice(-2).join(' ');
      expect(formatTrace(one, { format, answers: false }).slice(-120)).toContain(ending);
    }
  });

  test('takes a trace with no symbols, or with parts left out', () => {
    const { symbols, ...stored } = worked;
    expect(formatTrace(stored, { format })).toBe(formatTrace({ ...worked, symbols: [] }, { format }));
    expect(formatTrace({ ...stored, steps: [{ formula: 'x = 1' }] }, { format })).not.toContain('undefined');
    for (const [field, value] of [
      ['steps', [null]],
      ['symbols', 'p'],
      ['symbols', [7]],
    ]) {
      const refusal = expect.objectContaining({ field, code: 'INVALID_ARGUMENT' });
      expect(() => formatTrace({ ...worked, [field]: value }, { format })).toThrow(refusal);
    }
  });

  test('reads each value once, so a getter cannot swap in one that was not counted', () => {
    let reads = 0;
    const result = {
      get n() {
        return reads++ ? 'swapped' : 3337n;
      },
    };
    expect(formatTrace({ ...worked, result }, { format })).toBe(
      formatTrace({ ...worked, result: { n: 3337n } }, { format }),
    );
  });

  test('lets no control or bidirectional character through', () => {
    for (const text of [...HOSTILE_TEXTS, '\ud800']) {
      const written = [true, false].map((answers) => formatTrace(editedTo(text), { format, answers })).join('\n');
      expect(written).not.toMatch(HIDDEN);
      expect(written).not.toMatch(/^(two|# three)/m);
    }
  });

  test.each([
    ['symbols', 'a sparse list', new Array(2 ** 30)],
    ['symbols', 'one long meaning many times', new Array(30_000).fill({ name: 'x', meaning: '1'.repeat(5000) })],
    ['question', 'a sparse list', new Array(2 ** 30)],
    ['title', 'much to escape', '\u202e'.repeat(1e7)],
    ['result', 'a function with a long source', new Array(2000).fill(new Function(`/*${'1'.repeat(1e5)}*/`))],
  ])('refuses %s that holds %s', (field, _, value) => {
    const refusal = expect.objectContaining({ field, code: 'LIMIT_EXCEEDED' });
    expect(() => formatTrace({ ...worked, [field]: value }, { format })).toThrow(refusal);
  });
});

test.each(['text', 'markdown', 'latex'])('a sheet in %s says whether it is the key', (format) => {
  expect(formatTrace(worked, { format })).toContain(`Answer key: ${worked.title}`);
  const worksheet = formatTrace(worked, { format, answers: false });
  expect(worksheet).toContain(`Worksheet: ${worked.title}`);
  expect(worksheet).not.toContain('Answer key');
});

test.each([
  ['text', 'k = 15, z_1 = 12, z_2 = 30'],
  ['markdown', 'k = 15, z<sub>1</sub> = 12, z<sub>2</sub> = 30'],
  ['latex', '$k$~=~15,\n$z_{1}$~=~12,\n$z_{2}$~=~30'],
])('what was given has the symbols of the steps in %s', (format, line) => {
  const input = { kind: 'dsa-repeated-nonce', p: 283, q: 47, g: 64, x: 24, k: 15, digest1: 12, digest2: 30 };
  for (const answers of [true, false]) expect(formatTrace(trace(input), { format, answers })).toContain(line);
});

test("text shows a learner's words as they are, with a code point for what cannot be seen", () => {
  expect(formatTrace(encrypting('a_b, 漢😀\n\u202e')).split('\n')[1]).toMatch(
    /text = “a_b, 漢😀\[U\+000A]\[U\+202E]”$/,
  );
});

test.each([
  ['text', 'Result: exponentBits = 8, nPrime = 3, s1 = 2, digest2 = 1.3333333333333333, valid = false'],
  ['markdown', '**Result:** exponent bits = 8, n′ = 3, s<sub>1</sub> = 2, digest 2 = 1.33…, valid = no'],
  ['latex', "exponent bits~=~8,\n$n{}'$~=~3,\n$s_{1}$~=~2,\ndigest 2~=~\\(1.33\\ldots \\),\nvalid~=~no"],
])('a result in %s has the names that its readers know', (format, line) => {
  const result = { exponentBits: 8, nPrime: 3n, s1: 2n, digest2: 4 / 3, valid: false };
  expect(formatTrace({ ...worked, result }, { format })).toContain(line);
});

describe('JSON', () => {
  const parse = (one, answers) => JSON.parse(formatTrace(one, { format: 'json', answers }));

  test('is the whole trace, with each bigint exact', () => {
    for (const one of [...ORDINARY, ...LARGE, ...HOSTILE_TEXTS.map(encrypting)]) {
      const expected = JSON.stringify(one, (_, value) => (typeof value === 'bigint' ? `${value}` : value));
      expect(parse(one)).toEqual(JSON.parse(expected));
    }
  });

  test('as a worksheet has only the questions', () => {
    const { kind, title, given, symbols, steps, ...rest } = parse(worked, false);
    expect(rest).toEqual({});
    expect(steps).toEqual(worked.steps.map(({ section, formula }) => ({ section, formula })));
  });

  test.each(['values', 'detail'])("bounds a step's %s, which it alone writes", (name) => {
    const edited = { ...worked, steps: [{ ...worked.steps[0], [name]: { list: new Array(2 ** 30) } }] };
    expectError(() => parse(edited), 'LIMIT_EXCEEDED', /^steps/);
    expect(formatTrace(edited)).toContain(worked.title);
  });
});
