import { checkPrimeSync } from 'node:crypto';
import { expect, test, vi } from 'vitest';
import { modp2048 } from '../../src/entries/groups.js';
import { trace } from '../../src/entries/teach.js';
import { isPrime } from '../../src/teach/numbers.js';
import { seeded } from '../support/reference.js';

test('agrees with a sieve, past the first pseudoprimes to either half of the test', () => {
  const composite = new Uint8Array(200_000).fill(1, 0, 2);
  const wrong = [];
  for (let n = 0; n < composite.length; n++) {
    if (!composite[n]) for (let multiple = n * n; multiple < composite.length; multiple += n) composite[multiple] = 1;
    if (isPrime(BigInt(n)) === Boolean(composite[n])) wrong.push(n);
  }
  expect(wrong).toEqual([]);
});

test.each([
  ['1093 squared', 1093n ** 2n],
  ['3511 squared', 3511n ** 2n],
  ['a Fermat number', 2n ** 128n + 1n],
  ['a Mersenne number', 2n ** 257n - 1n],
  ['one that passes every base up to 37', 318665857834031151167461n],
])('refuses a strong pseudoprime to the base 2: %s', (_, n) => {
  expect(isPrime(n)).toBe(false);
});

test('agrees with node:crypto on longer numbers', () => {
  const random = seeded('teach primes');
  const numbers = Array.from({ length: 4000 }, (_, at) => random.odd(40 + (at % 160)));
  numbers.push(2n ** 127n - 1n, 2n ** 521n - 1n, 2n ** 255n - 19n, 3n * 2n ** 189n + 1n);
  expect(numbers.filter(isPrime)).toEqual(numbers.filter((n) => checkPrimeSync(n)));
});

test('a lesson on a real group draws no randomness', () => {
  const draws = vi.spyOn(globalThis.crypto, 'getRandomValues');
  trace({ kind: 'dsa-parameters', p: modp2048.p, q: modp2048.order, h: 3 });
  expect(draws).not.toHaveBeenCalled();
  draws.mockRestore();
});
