/** Textbook number theory in bigint, for the steps that a lesson takes as read. Nothing here is constant time. */
import { bitLength, bytesToBigint } from '../support/integer.js';
import { randomBytes } from '../support/random.js';

/** Never negative. */
export function mod(x: bigint, modulus: bigint): bigint {
  return ((x % modulus) + modulus) % modulus;
}

export function power(base: bigint, exponent: bigint, modulus: bigint): bigint {
  let x = 1n % modulus;
  for (const bit of exponent.toString(2)) {
    x = (x * x) % modulus;
    if (bit === '1') x = (x * base) % modulus;
  }
  return x;
}

/** One row of extended Euclid: remainder = s · modulus + t · value. */
export interface EuclidRow {
  quotient: bigint;
  remainder: bigint;
  s: bigint;
  t: bigint;
}

/** The rows for modulus and value themselves, then one for each division. The last has the remainder 0. */
export function euclidRows(value: bigint, modulus: bigint): EuclidRow[] {
  let above = { quotient: 0n, remainder: modulus, s: 1n, t: 0n };
  let row = { quotient: 0n, remainder: value, s: 0n, t: 1n };
  const rows = [above, row];
  while (row.remainder) {
    const quotient = above.remainder / row.remainder;
    const remainder = above.remainder % row.remainder;
    [above, row] = [row, { quotient, remainder, s: above.s - quotient * row.s, t: above.t - quotient * row.t }];
    rows.push(row);
  }
  return rows;
}

export function gcd(a: bigint, b: bigint): bigint {
  return euclidRows(a, b).at(-2)?.remainder ?? b;
}

/** The inverse of a value that is coprime to the modulus. */
export function inverse(value: bigint, modulus: bigint): bigint {
  const rows = euclidRows(mod(value, modulus), modulus);
  return mod(rows[rows.length - 2].t, modulus);
}

const SMALL_PRIMES = [2n, 3n, 5n, 7n, 11n, 13n, 17n, 19n, 23n, 29n, 31n, 37n];
const RANDOM_BASES = 8;

/** Miller-Rabin. The small primes as bases settle every n below 2^64; above that the bases are random. */
export function isPrime(n: bigint): boolean {
  if (n < 2n || SMALL_PRIMES.some((prime) => n % prime === 0n)) return SMALL_PRIMES.includes(n);
  const randomBase = (): bigint => 2n + (bytesToBigint(randomBytes((bitLength(n) >> 3) + 8)) % (n - 3n));
  const bases = n < 1n << 64n ? SMALL_PRIMES : Array.from({ length: RANDOM_BASES }, randomBase);
  const twos = bitLength((n - 1n) & (1n - n)) - 1;
  return bases.every((base) => {
    let x = power(base, (n - 1n) >> BigInt(twos), n);
    if (x === 1n) return true;
    for (let i = 1; i < twos && x !== n - 1n; i++) x = (x * x) % n;
    return x === n - 1n;
  });
}
