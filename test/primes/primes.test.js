import { checkPrimeSync } from 'node:crypto';
import { describe, expect, test, vi } from 'vitest';
import { CURVE_PARAMETERS } from '../../src/entries/all-curves.js';
import { isProbablePrime } from '../../src/entries/index.js';
import { Ring } from '../../src/kernel/ring.js';
import { modularMachine } from '../../src/modular/kernels.js';
import { averageCaseRounds, millerRabin } from '../../src/modular/miller-rabin.js';
import { runTask } from '../../src/support/task.js';
import { expectError } from '../support/errors.js';
import { kernels } from '../support/kernels.js';
import { referencePow, seeded, toBytes } from '../support/reference.js';

const product = (factors) => factors.reduce((a, b) => a * b);

/** The first k from `start` on, by steps of 2, whose factors are all prime. Returns those factors. */
function findFactors(start, factorsOf) {
  let k = start;
  while (!factorsOf(k).every((factor) => checkPrimeSync(factor))) k += 2n;
  return factorsOf(k);
}

function isStrongProbablePrime(n, base) {
  let exponent = n - 1n;
  while (exponent % 2n === 0n) {
    exponent /= 2n;
    if (referencePow(base, exponent, n) === n - 1n) return true;
  }
  return referencePow(base, exponent, n) === 1n;
}

test('every number below 20,000 agrees with a sieve', () => {
  const sieve = Array.from({ length: 20_000 }, (_, n) => n >= 2);
  for (let p = 2; p < 142; p++) for (let n = p * p; n < sieve.length; n += p) sieve[n] = false;
  expect(sieve.map((_, n) => isProbablePrime(n))).toEqual(sieve);
});

test.each([2n ** 32n, 65521n ** 2n, 2n ** 53n, 2n ** 64n, seeded('primes').odd(256)])(
  'the numbers around %s agree with node:crypto',
  (middle) => {
    const numbers = Array.from({ length: 600 }, (_, i) => middle + BigInt(i - 300));
    expect(numbers.filter((n) => isProbablePrime(n))).toEqual(numbers.filter((n) => checkPrimeSync(n)));
  },
);

test('known primes pass, with few or many factors of two in n - 1', () => {
  const curves = Object.values(CURVE_PARAMETERS).flatMap(({ p, order }) => [p, order]);
  for (const n of [...curves, 2n ** 1279n - 1n, 2n ** 224n - 2n ** 96n + 1n, 3n * 2n ** 534n + 1n]) {
    expect(isProbablePrime(n)).toBe(true);
  }
});

describe('composites that were chosen to pass', () => {
  test('Carmichael numbers, with small factors and with none', () => {
    const chernick = [2n ** 20n + 1n, 2n ** 40n + 1n].map((start) =>
      product(findFactors(start, (k) => [6n * k + 1n, 12n * k + 1n, 18n * k + 1n])),
    );
    for (const n of [561n, 41041n, 825265n, 321197185n, 5394826801n, 232250619601n, 9746347772161n, ...chernick]) {
      expect(referencePow(2n, n - 1n, n)).toBe(1n);
      expect(isProbablePrime(n)).toBe(false);
    }
  });

  test.each([
    [2047n, 2],
    [3215031751n, 7],
    [341550071728321n, 19],
    [3825123056546413051n, 31],
    [318665857834031151167461n, 37],
    [3317044064679887385961981n, 41],
    [2n ** 256n + 1n, 2],
    [2n ** 257n - 1n, 2],
  ])('%s, a strong pseudoprime to the prime bases up to %i', (n, lastBase) => {
    const bases = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41].filter((base) => base <= lastBase);
    expect(bases.every((base) => isStrongProbablePrime(n, BigInt(base)))).toBe(true);
    expect(isProbablePrime(n)).toBe(false);
  });

  test("Arnault's number, which fools every base below 307", () => {
    const p =
      29674495668685510550154174642905332730771991799853043350995075531276838753171770199594238596428121188033664754218345562493168782883n;
    const n = p * (313n * (p - 1n) + 1n) * (353n * (p - 1n) + 1n);
    expect([2n, 3n, 293n].every((base) => isStrongProbablePrime(n, base))).toBe(true);
    expect(isProbablePrime(n)).toBe(false);
  });

  test('squares and products of primes', () => {
    const [p, q] = [2n ** 89n - 1n, 2n ** 107n - 1n];
    for (const n of [1093n ** 2n, 3511n ** 2n, p * p, p ** 3n, p * q]) expect(isProbablePrime(n)).toBe(false);
  });

  test.each(kernels)('the worst case passes a quarter of single rounds and never the test, on %s', (kernel) => {
    const n = product(findFactors(2n ** 60n + 1n, (k) => [2n * k + 1n, 4n * k + 1n]));
    const rounds = Array.from({ length: 1000 }, () => runTask(millerRabin(modularMachine(kernel), n, 1)));
    // 100 is more than seven standard deviations.
    expect(Math.abs(rounds.filter(Boolean).length - 250)).toBeLessThan(100);
    for (let i = 0; i < 200; i++) expect(isProbablePrime(n)).toBe(false);
  });
});

test('a number that anyone may have chosen gets 64 constant-time rounds', () => {
  const secretPower = vi.spyOn(Ring.prototype, 'secretPower');
  isProbablePrime(2n ** 127n - 1n);
  expect(secretPower).toHaveBeenCalledTimes(64);
});

test('a random candidate gets at least the rounds that FIPS 186-5 asks for', () => {
  expect([64, 1024, 1536, 2048, 16384].map(averageCaseRounds)).toEqual([64, 6, 4, 3, 3]);
});

test('a prime whose powers take several steps', () => {
  expect(isProbablePrime(2n ** 2203n - 1n)).toBe(true);
});

test('any Integer is taken, and nothing else', () => {
  const inputs = [2 ** 31 - 1, toBytes(2n ** 61n - 1n, 5000), new Uint8Array(0), -7, -(2n ** 61n - 1n)];
  expect(inputs.map((n) => isProbablePrime(n))).toEqual([true, true, false, false, false]);
  for (const n of ['7', 7.5, 2 ** 53, undefined, [7]]) expectError(() => isProbablePrime(n), 'INVALID_ARGUMENT');
  expect(isProbablePrime(2n ** 32768n - 1n)).toBe(false);
  expectError(() => isProbablePrime(2n ** 32768n + 1n), 'LIMIT_EXCEEDED', /32768/);
});
