/** Factoring n with the private exponent: NIST SP 800-56B, appendix C. */

import type { Charge } from '../../keys/key-type.js';
import { secretModPow } from '../../modular/powers.js';
import { SplitpowError } from '../../support/errors.js';
import { bigintToBytes, bitLength, splitTwos, squareRoot } from '../../support/integer.js';
import { randomBetween } from '../../support/random.js';

/** Each try succeeds at least half of the time. */
const TRIES = 100;
/** A power's work is its exponent's length times the square of its modulus's. This admits every key of 16,384 bits. */
export const MAX_POWER_WORK = 2 ** 43;

export function gcd(a: bigint, b: bigint): bigint {
  let [x, y] = [a, b];
  while (y !== 0n) [x, y] = [y, x % y];
  return x;
}

/** A proper factor of the odd n, or undefined if d does not invert e or n is a prime or its power. */
export function findFactor(n: bigint, e: bigint, d: bigint, charge?: Charge): bigint | undefined {
  const k = e * d - 1n;
  return solveForFactor(n, k) ?? searchForFactor(n, k, charge);
}

/**
 * The usual key needs no power. k gcd(n - 1, k) is c (p - 1)(q - 1) = c n - c (p + q - 1) for some c. With a short e and
 * primes of like size, the last term is below n, so a division by n gives c and p + q; and p and q solve a quadratic.
 */
function solveForFactor(n: bigint, k: bigint): bigint | undefined {
  const multiple = k * gcd(n - 1n, k);
  const sum = (n - (multiple % n)) / (multiple / n + 1n) + 1n;
  const discriminant = sum * sum - 4n * n;
  if (discriminant <= 0n) return undefined;
  const factor = (sum - squareRoot(discriminant)) / 2n;
  return factor > 1n && factor * (sum - factor) === n ? factor : undefined;
}

/**
 * k = ed - 1 is a multiple of every unit's order. So squaring base^(odd part of k) reaches 1, and the value before it
 * is a square root of 1. If that root is not -1, it is 1 modulo some of n's primes only, and a gcd finds them.
 */
function searchForFactor(n: bigint, k: bigint, charge: Charge | undefined): bigint | undefined {
  const { odd, twos } = splitTwos(k);
  if (twos === 0) return undefined;
  // If n is a prime or its power, the only square roots of 1 are 1 and -1, so every try would fail. These cases are found
  // first: a power shares a factor with k, and for a prime, n - 1 divides k.
  const shared = gcd(k, n);
  if (shared > 1n && shared < n) return shared;
  if (bitLength(k) * bitLength(n) ** 2 > MAX_POWER_WORK) {
    const fault = "the RSA key's d is wrong, or its primes would take too long to find at this size";
    throw new SplitpowError('LIMIT_EXCEEDED', `${fault}; give p and q as well`, { field: 'key.d' });
  }
  const chargePower = (): void => charge?.(bitLength(n), bitLength(k));
  if (shared === n) chargePower();
  if (shared === n && showsRepeatedPrime(n, k / n)) return undefined;
  const tries = k % (n - 1n) === 0n && bitLength(n) > 64 ? 1 : TRIES;
  // An order is below n, so it has fewer factors of two than n has bits.
  const squarings = Math.min(twos, bitLength(n));

  for (let i = 0; i < tries; i++) {
    chargePower();
    const base = randomBetween(2n, n);
    let root = secretModPow(base, bigintToBytes(odd), bigintToBytes(n));
    let square = (root * root) % n;
    for (let j = 1; j < squarings && square !== 1n; j++) [root, square] = [square, (square * square) % n];
    if (square !== 1n) {
      const factor = gcd(base, n); // Only at toy sizes is a base likely not to be a unit.
      return factor > 1n ? factor : undefined;
    }
    if (root !== 1n && root !== n - 1n) return gcd(root - 1n, n);
  }
  return undefined;
}

/**
 * True only if a prime divides n twice. It finds n = p^j where n m is a multiple of every unit's order: then p - 1
 * divides m, so either p divides m too, or 2^m is 1 modulo p and, but for toy sizes, not modulo n.
 */
function showsRepeatedPrime(n: bigint, m: bigint): boolean {
  return [m, secretModPow(2n, bigintToBytes(m), bigintToBytes(n)) - 1n].some((value) => {
    const factor = gcd(value, n);
    return gcd(factor, n / factor) > 1n;
  });
}
