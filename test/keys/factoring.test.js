/** An RSA key without p and q must be factored. A power at the largest size takes many seconds, so they are counted. */
import { beforeEach, expect, test, vi } from 'vitest';
import { ffdhe8192, modp8192 } from '../../src/entries/groups.js';
import { exportKey, importKey } from '../../src/entries/sign.js';
import { secretModPow } from '../../src/modular/powers.js';
import { findFactor } from '../../src/schemes/rsa/factor.js';
import { numbersFor, primeFrom, seededKey } from '../rsa/keys.js';
import { expectError } from '../support/errors.js';
import { referenceInverse, seeded } from '../support/reference.js';

vi.mock('../../src/modular/powers.js', { spy: true });
beforeEach(() => void secretModPow.mockClear());

const random = seeded('factoring');
const prime = primeFrom(random.odd(128), 1n);

/** An e and a d below n such that ed - 1 is a multiple of `multiple`. */
function exponentsFor(n, multiple) {
  for (let e = n - 2n; e > 2n; e -= 2n) {
    const d = referenceInverse(e, multiple);
    if (d < n) return { e, d };
  }
}

test.each([
  [3n, 301n],
  [5n, 200n],
  [101n, 64n],
  [251n, 2n],
])('n = %i^%i, which divides ed - 1, is refused after one power', (p, j) => {
  const n = p ** j;
  const exponents = exponentsFor(n, n * (p - 1n));
  expectError(() => importKey({ type: 'rsa', n, ...exponents }), 'INVALID_KEY');
  expect(secretModPow).toHaveBeenCalledTimes(1);
});

test('so is a prime power whose every order divides (ed - 1) / n', () => {
  const n = prime ** 3n;
  expect(findFactor(n, 1n, n * prime ** 2n * (prime - 1n) + 1n)).toBeUndefined();
  expect(secretModPow).toHaveBeenCalledTimes(1);
});

test('a prime n is refused after one power', () => {
  const { e, d } = exponentsFor(prime, prime - 1n);
  expectError(() => importKey({ type: 'rsa', n: prime, e, d }), 'INVALID_KEY');
  expect(secretModPow).toHaveBeenCalledTimes(1);
});

test.each([
  [11n, 23n, 110n],
  [13n, 37n, 36n],
  [101n, 151n, 300n],
])('a true key is still read when its n = %i x %i divides ed - 1', (p, q, lambda) => {
  const n = p * q;
  const { e, d } = exponentsFor(n, n * (lambda % p ? lambda : lambda / p));
  expect(exportKey(importKey({ type: 'rsa', n, e, d }), 'numbers')).toMatchObject({ p: q, q: p });
});

function expectFactored({ type, n, e, d, p, q }) {
  const found = exportKey(importKey({ type, n, e, d }), 'numbers');
  expect([found.p, found.q]).toEqual(p > q ? [p, q] : [q, p]);
}

test('the usual key is factored with no power, whether d inverts e modulo phi or lambda', () => {
  const keys = [3n, 65537n, 2n ** 127n - 1n].map((e) => seededKey(512, 512, { e }));
  for (const key of [...keys, numbersFor(modp8192.p, ffdhe8192.p)]) {
    expectFactored(key);
    expectFactored({ ...key, d: referenceInverse(key.e, ((key.p - 1n) * (key.q - 1n)) / 2n) });
  }
  expect(secretModPow).not.toHaveBeenCalled();
});

test('a key with a long e, or with primes of unlike size, is factored by powers', () => {
  for (const key of [seededKey(256, 256, { e: 2n ** 400n + 1n }), seededKey(500, 12)]) {
    secretModPow.mockClear();
    expectFactored(key);
    expect(secretModPow).toHaveBeenCalled();
  }
});

test('a key whose powers would block for many seconds is refused before the first', () => {
  const n = 2n ** 17_000n + 1n;
  expectError(() => importKey({ type: 'rsa', n, e: n - 2n, d: n - 6n }), 'LIMIT_EXCEEDED', /give p and q/);
  expect(secretModPow).not.toHaveBeenCalled();
});

test('a factor that is too long to test quickly, and does not fit d, is refused untested', () => {
  const p = 2n ** 32_000n + 1n;
  expectError(() => importKey({ type: 'rsa', n: 3n * p, e: 5n, d: 7n, p }), 'INVALID_KEY', /does not match/);
  expect(secretModPow).not.toHaveBeenCalled();
});
