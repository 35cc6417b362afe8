import { describe, expect, test, vi } from 'vitest';
import { fixedBase, modPow, multiPow, multiPowBytes } from '../../src/entries/index.js';
import { Ring } from '../../src/kernel/ring.js';
import { expectError } from '../support/errors.js';
import { kernels } from '../support/kernels.js';
import { referenceInverse, referencePow, seeded, toBytes } from '../support/reference.js';

const random = seeded('multiPow');
const PRIME = 2n ** 255n - 19n;
const MODULI = { odd: PRIME, even: PRIME << 70n, 'a power of two': 1n << 130n, one: 1n };
const many = (count, term) => Array.from({ length: count }, (_, i) => term(i));

function referenceProduct(terms, modulus) {
  const power = (base, k) => referencePow(k < 0n ? referenceInverse(base, modulus) : base, k < 0n ? -k : k, modulus);
  return terms.reduce((product, [base, k]) => (product * power(base, k)) % modulus, 1n % modulus);
}

describe.each(kernels.flatMap((kernel) => [false, true].map((variableTime) => ({ kernel, variableTime }))))(
  'on $kernel, variableTime $variableTime',
  (options) => {
    const expectProduct = (terms, modulus) =>
      expect(multiPow(terms, modulus, options)).toBe(referenceProduct(terms, modulus));

    describe.each(Object.entries(MODULI))('modulo %s', (_, modulus) => {
      test.each(kernels)('tables of the %s kernel, beside plain bases', (kernel) => {
        const [g, h, y] = many(3, () => random.odd(200));
        const tableOf = (base, more) =>
          fixedBase({ base, modulus, exponentBits: 100, budget: '16 KiB', kernel, ...more });
        const tables = new Map([
          [g, tableOf(g)],
          [h, tableOf(h, { variableTime: options.variableTime })],
        ]);
        const exponents = [0n, 1n, -1n, (1n << 100n) - 1n, random.bits(100), -random.bits(100)];
        for (const [a, b] of exponents.flatMap((first) => exponents.map((second) => [first, second]))) {
          for (const terms of [
            [[g, a]],
            [
              [g, a],
              [y, b << 99n],
              [h, b],
            ],
          ]) {
            const given = terms.map(([base, k]) => [tables.get(base) ?? base, k]);
            expect(multiPow(given, modulus, options)).toBe(referenceProduct(terms, modulus));
          }
        }
      });

      test.each([0, 2, 32, 33, 400])('%i terms of either sign', (count) => {
        expectProduct(
          many(count, () => [random.odd(300), random.bits(129) - (1n << 128n)]),
          modulus,
        );
      });
    });

    test('many terms with equal, inverse, zero and negative bases, and exponents of mixed lengths', () => {
      const [a, k] = [random.odd(200), random.bits(90)];
      const bases = [a, a, referenceInverse(a, PRIME), 1n, -a, PRIME - 1n];
      for (const exponent of [() => k, () => 0n, () => 1n, (i) => random.bits(i), (i) => random.bits(i ? 16 : 3000)]) {
        expectProduct(
          many(300, (i) => [bases[i % bases.length], exponent(i)]),
          PRIME,
        );
      }
      for (const exponent of [0n, k])
        expectProduct(
          many(300, (i) => (i === 7 ? [0n, exponent] : [a, k])),
          PRIME,
        );
    });

    test.each([5, 500])('%i negative exponents share one inversion', (count) => {
      const table = fixedBase({ base: 3n, modulus: PRIME, exponentBits: 8 });
      const invert = vi.spyOn(Ring.prototype, 'invert');
      multiPow([[table, -5n], ...many(count, () => [random.odd(200), -random.odd(64)])], PRIME, options);
      expect(invert).toHaveBeenCalledTimes(1);
      invert.mockRestore();
    });

    test.each([3, 100])('the base with no inverse is named among %i', (count) => {
      const modulus = 6n * PRIME;
      const table = fixedBase({ base: 3n, modulus, exponentBits: 8 });
      for (const [index, base] of [
        [0, 2n],
        [1, PRIME],
        [count - 1, 0n],
        [2, table],
      ]) {
        const terms = many(count, (i) => (i === index ? [base, -1n] : i % 2 ? [6n, 1n] : [5n, -1n]));
        expectError(() => multiPow(terms, modulus, options), 'NO_INVERSE', new RegExp(`^terms\\[${index}\\]`));
      }
    });
  },
);

test.each(kernels)('more terms than one batch of buckets takes, on %s', (kernel) => {
  // The count bounds a batch at the first size, and the memory at the second.
  for (const [bits, count] of [
    [64, 2 ** 14 + 5],
    [32_768, 1030],
  ]) {
    const modulus = random.odd(bits);
    const terms = many(count, (i) => [i % 2 ? 3n : 9n, BigInt(i % 61)]);
    const exponent = terms.reduce((sum, [base, k]) => sum + (base === 3n ? k : 2n * k), 0n);
    expect(multiPow(terms, modulus, { kernel, variableTime: true })).toBe(referencePow(3n, exponent, modulus));
  }
});

describe('a table as a base', () => {
  const tableOf = (more) => fixedBase({ base: 2n, modulus: 1009n, exponentBits: 10, ...more });
  const table = tableOf();
  const disposed = tableOf();
  disposed.dispose();

  test('takes its modulus and its exponent however they are padded', () => {
    expect(multiPowBytes([[table, toBytes(9n, 40)]], toBytes(1009n, 40), { exponentBits: 300 })).toEqual(
      toBytes(512n, 2),
    );
  });

  test.each([
    [[tableOf({ modulus: 1013n }), 1], 'INVALID_ARGUMENT', 'another modulus'],
    [[tableOf({ modulus: 1009n % 256n }), 1], 'INVALID_ARGUMENT', 'another modulus'],
    [[tableOf({ modulus: 1009n + 65_536n }), 1], 'INVALID_ARGUMENT', 'another modulus'],
    [[tableOf({ variableTime: true }), 1], 'INVALID_ARGUMENT', 'built with variableTime'],
    [[disposed, 1], 'DISPOSED', 'disposed'],
    [[table, 1024], 'OUT_OF_RANGE', 'does not fit its table'],
    [[table, -1024], 'OUT_OF_RANGE', 'does not fit its table'],
    [[{ ...table }, 1], 'INVALID_ARGUMENT', 'table is not one that fixedBase made'],
    [[{}, 1], 'INVALID_ARGUMENT', 'base must be'],
    [[2, 0.5], 'INVALID_ARGUMENT', 'exponent must be'],
  ])('a bad term is named: %#', (term, code, pattern) => {
    expectError(() => multiPow([[3, 1], term], 1009n), code, new RegExp(`^terms\\[1\\]: .*${pattern}`));
  });

  test('cannot be disposed of between its check and its use', () => {
    const doomed = tableOf();
    const later = Object.defineProperty([3n, 1n], 0, { get: () => doomed.dispose() ?? 3n });
    expectError(() => multiPow([[doomed, 5n], later], 1009n), 'DISPOSED', /terms\[0\]/);
  });

  test.each([
    [() => multiPow([[table, 32]], 1009n, { exponentBits: 5 }), 'OUT_OF_RANGE', /exponentBits, which is 5/],
    [() => modPow(table, 1, 1009n), 'INVALID_ARGUMENT', /base/],
    [() => multiPow(new Array(2 ** 20 + 1), 1009n), 'LIMIT_EXCEEDED', /1048576/],
  ])('refuses %s', expectError);
});

test('public exponents that are too long to share one batch of buckets', () => {
  const prime = 2n ** 61n - 1n;
  const small = Array.from({ length: 1100 }, (_, i) => [BigInt(i + 2), BigInt(7919 * i)]);
  const padded = small.map(([base, k]) => [base, toBytes(k, 8192)]);
  const expected = small.reduce((product, [base, k]) => (product * referencePow(base, k, prime)) % prime, 1n);
  expect(multiPow(padded, prime, { variableTime: true })).toBe(expected);
});
