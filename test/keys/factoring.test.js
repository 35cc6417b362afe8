/** An RSA key without p and q is factored by powers, each of which takes a second at the largest size. */
import { beforeEach, expect, test, vi } from 'vitest';
import { modPow } from '../../src/modular/mod-pow.js';
import { exportKey, importKey } from '../../src/sign/index.js';
import { primeFrom } from '../rsa/keys.js';
import { expectError } from '../support/errors.js';
import { referenceInverse, seeded } from '../support/reference.js';

vi.mock('../../src/modular/mod-pow.js', { spy: true });
beforeEach(() => void modPow.mockClear());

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
  expect(modPow).toHaveBeenCalledTimes(1);
});

test('a prime n is refused after one power', () => {
  const { e, d } = exponentsFor(prime, prime - 1n);
  expectError(() => importKey({ type: 'rsa', n: prime, e, d }), 'INVALID_KEY');
  expect(modPow).toHaveBeenCalledTimes(1);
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
