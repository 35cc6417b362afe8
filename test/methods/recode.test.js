import { describe, expect, test } from 'vitest';
import { recode } from '../../src/entries/index.js';
import { evaluateTable } from '../../src/methods/evaluate.js';
import { choose } from '../../src/methods/planner.js';
import { expectError } from '../support/errors.js';
import { referenceInverse, seeded } from '../support/reference.js';
import { describeVectors } from '../support/vectors.js';
import { edgeExponents, INTEGERS, modular, SMALL_METHODS, upTo } from './support.js';

const horner = (values, radix) => values.reduceRight((sum, value) => sum * BigInt(radix) + BigInt(value), 0n);

/** The number below m0 m1 that is `index` mod m0 and 1 mod m1. */
function rnsEntry(index, { m0, m1 }) {
  let entry = index;
  while (entry % m1 !== 1) entry += m0;
  return entry;
}

function rnsValue({ digits, top }, method) {
  const values = digits.map(({ index, bucket }) =>
    bucket ? bucket * rnsEntry(index, method) : rnsEntry(index, method) - 1,
  );
  return horner([...values, top], method.m0 * method.m1);
}

/** The exponent that each method's digits stand for, by their documented meaning. */
const VALUES = {
  radix: ({ digits, correction }, { radix }) => horner(digits, radix) + BigInt(correction),
  comb({ digits, correction }, { teeth, signed }) {
    const bit = (pattern, tooth) => ((pattern >> tooth) & 1 ? 1 : signed ? -1 : 0);
    const rows = Array.from({ length: teeth }, (_, tooth) => digits.map((pattern) => bit(pattern, tooth)));
    return horner(rows.flat(), 2) + BigInt(correction);
  },
  naf: ({ digits }) => horner(digits, 2),
  'rns-split': rnsValue,
  'regular-rns-split': rnsValue,
  'prime-split'({ digits, top }, { radix }) {
    const value = ({ index, bucket, sign }) =>
      bucket && BigInt(sign * bucket) * referenceInverse(BigInt(index), BigInt(radix));
    return horner([...digits.map(value), top], radix);
  },
};

test.each(SMALL_METHODS)('the digits of %j are plain data, and differ from one exponent to another', (method) => {
  const recoded = upTo(8).map((k) => recode(k, method, 8));
  // A typed array or a -0 would not survive JSON.
  expect(recoded).toStrictEqual(JSON.parse(JSON.stringify(recoded)));
  expect(recoded[0]).toMatchObject({ name: method.name, digits: expect.any(Array) });
  expect(new Set(recoded.map((digits) => JSON.stringify(digits))).size).toBe(256);
});

test.each(SMALL_METHODS.filter(({ name }) => name in VALUES))('the digits of %j stand for their exponent', (method) => {
  const random = seeded(JSON.stringify(method));
  for (const [bits, exponents] of [
    [8, upTo(8)],
    [256, [...edgeExponents(256), random.bits(256)]],
  ]) {
    const recoded = exponents.map((k) => recode(k, method, bits));
    expect(recoded.map((digits) => VALUES[method.name](digits, method))).toEqual(exponents);
    expect(recoded.slice(0, 9)).toStrictEqual(JSON.parse(JSON.stringify(recoded.slice(0, 9))));
  }
});

test.each([2, 3, 5])('the non-adjacent form of width %i has small odd digits, that far apart', (width) => {
  const { digits } = recode(seeded('naf').bits(999), { name: 'naf', width, passes: 1 }, 999);
  const wrong = (digit, i) =>
    digit % 2 === 0 || Math.abs(digit) >= 2 ** (width - 1) || digits.slice(i + 1, i + width).some(Boolean);
  expect(digits.filter((digit, i) => digit && wrong(digit, i))).toEqual([]);
});

test("the papers' examples", () => {
  const digit = ([index, bucket, sign = 1]) => ({ index, bucket, sign });
  expect(recode(936_192, { name: 'rns-split', m0: 11, m1: 8 }, 20)).toEqual({
    name: 'rns-split',
    digits: [
      [5, 0],
      [2, 6],
      [8, 5],
      [3, 7],
    ].map(digit),
    top: -2,
  });
  expect(recode(901_644, { name: 'prime-split', radix: 89, bound: 8 }, 20)).toEqual({
    name: 'prime-split',
    digits: [
      [6, 1, -1],
      [6, 1, -1],
      [7, 3, -1],
      [1, 3],
    ].map(digit),
    top: 0,
  });
});

describeVectors('worked-examples.json', ({ examples, edgeCases }) => {
  const ofKind = (pattern) => [...examples, ...edgeCases].filter(({ kind }) => pattern.test(kind));
  const splitting = ({ m0, m1, R, c }) =>
    R ? { name: 'prime-split', radix: R, bound: c } : { name: 'rns-split', m0, m1 };

  test.each(ofKind(/-recode$/))('$id', ({ input, steps, output }) => {
    const { digits, top } = recode(input.k, splitting(input), input.t);
    expect(digits).toEqual(steps.map(({ index, bucket, sign = 1 }) => ({ index, bucket, sign })));
    expect(top).toBe(output.top);
  });

  test.each(ofKind(/^(m0m1|prime)-exp$/))('$id has the printed row', ({ input, output }) => {
    const table = evaluateTable(choose(modular(input.t, true), Infinity, splitting(input)).layout, INTEGERS, 1n);
    // m0m1's row is in another order here, and the prime splitting never reads the paper's last index.
    const printed = input.R ? output.rowExponents.slice(0, -1) : output.rowExponents.toSorted((a, b) => a - b);
    expect(table.slice(0, printed.length).map(Number)).toEqual(printed);
  });

  test.each(ofKind(/^naf$/))('$id', ({ input, output }) => {
    expect(recode(input.k, { name: 'naf', width: input.w, passes: 1 }, input.t).digits).toEqual(output.naf);
  });
});

describe('input', () => {
  const method = { name: 'radix', radix: 10 };

  test('may be a bigint, a number or bytes', () => {
    for (const k of [258n, 258, Uint8Array.of(0, 0, 1, 2)]) expect(recode(k, method, 9).digits).toEqual([8, 5, 2]);
  });

  test.each([
    [[-1, method, 8], 'OUT_OF_RANGE', /at least 0/],
    [[256, method, 8], 'OUT_OF_RANGE', /exponentBits, which is 8/],
    [['5', method, 8], 'INVALID_ARGUMENT', /k must be a bigint/],
    [[5, 'comb', 8], 'INVALID_OPTION', /needs its parameters: { name: 'comb', teeth, blocks/],
    [[5, undefined, 8], 'INVALID_OPTION', /one of/],
    [[5, { name: 'prime-split', radix: 15, bound: 2 }, 8], 'INVALID_OPTION', /prime/],
    [[5, method], 'INVALID_OPTION', /exponentBits must be/],
    [[5, method, 65_537], 'LIMIT_EXCEEDED', /65536/],
  ])('%j is refused', (input, code, pattern) => {
    expectError(() => recode(...input), code, pattern);
  });
});
