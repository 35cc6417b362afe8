/** Textbook number theory in bigint, for the steps that a lesson takes as read. Nothing here is constant time. */
import { integerPower, splitTwos, squareRoot } from '../support/integer.js';

/** Returns x modulo the modulus. Unlike the result of %, it is never negative. */
export function mod(x: bigint, modulus: bigint): bigint {
  const remainder = x % modulus;
  return remainder < 0n ? remainder + modulus : remainder;
}

/** Computes a modular power by sliding windows. The base and the exponent must not be negative. */
export function power(base: bigint, exponent: bigint, modulus: bigint): bigint {
  const odds = [base % modulus];
  let square: bigint | undefined;
  let x = 1n % modulus;
  for (const window of windows(exponent)) {
    for (let i = 0; i < window.length; i++) x = (x * x) % modulus;
    if (window === '0') continue;
    const at = Number.parseInt(window, 2) >> 1;
    while (odds.length <= at) {
      square ??= (odds[0] * odds[0]) % modulus;
      odds.push((odds[odds.length - 1] * square) % modulus);
    }
    x = (x * odds[at]) % modulus;
  }
  return x;
}

/** Cuts an exponent's bits into single zeros and odd windows. A short one repays no table, so it goes bit by bit. */
export function windows(exponent: bigint): string[] {
  const bits = exponent.toString(2);
  return bits.match(bits.length > 64 ? /0|1(?:.{0,4}1)?/g : /./g) as string[];
}

/** One row of extended Euclid: remainder = s · modulus + t · value. */
export interface EuclidRow {
  quotient: bigint;
  remainder: bigint;
  s: bigint;
  t: bigint;
}

/**
 * Runs extended Euclid. Returns rows for the modulus and the value, then one for each division, down to remainder 0.
 */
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

// The Baillie-PSW test: Miller-Rabin to the base 2, then the extra strong Lucas test. It is exact below 2^64, and no
// composite is known to pass. It takes about three products for each bit, and needs no randomness.

const SMALL_PRIMES = [2n, 3n, 5n, 7n, 11n, 13n, 17n, 19n, 23n, 29n, 31n, 37n];

export function isPrime(n: bigint): boolean {
  if (n < 2n || SMALL_PRIMES.some((prime) => n % prime === 0n)) return SMALL_PRIMES.includes(n);
  return passesBaseTwo(n) && integerPower(squareRoot(n), 2) !== n && passesLucas(n);
}

/** Finds a number's least prime factor by trial division, so the number must be short. */
export function smallestFactor(n: bigint): bigint {
  for (let factor = 2n; factor * factor <= n; factor++) if (n % factor === 0n) return factor;
  return n;
}

/** One round of Miller-Rabin. */
function passesBaseTwo(n: bigint): boolean {
  const { odd, twos } = splitTwos(n - 1n);
  let x = power(2n, odd, n);
  if (x === 1n) return true;
  for (let i = 1; i < twos && x !== n - 1n; i++) x = (x * x) % n;
  return x === n - 1n;
}

/**
 * The sequence is V_0 = 2, V_1 = P, V_(k + 1) = P V_k - V_(k - 1), for the least P with the Jacobi symbol (P^2 - 4 / n)
 * equal to -1. Only a square has no such P. With n + 1 = odd 2^twos, a prime has V_odd = ±2 and U_odd = 0, or else
 * V = 0 at one of odd, 2 odd, ..., (n + 1) / 4.
 */
function passesLucas(n: bigint): boolean {
  let P = 3n;
  while (jacobi(P * P - 4n, n) === 1) P++;
  // The symbol is first 0 when P + 2 is the least factor of n.
  if (n % (P + 2n) === 0n) return n === P + 2n;
  const { odd, twos } = splitTwos(n + 1n);
  let [V, next] = [2n, P];
  for (const bit of odd.toString(2)) {
    const between = mod(V * next - P, n);
    [V, next] = bit === '1' ? [between, mod(next * next - 2n, n)] : [mod(V * V - 2n, n), between];
  }
  // (P^2 - 4) U_k = 2 V_(k + 1) - P V_k.
  if ((V === 2n || V === n - 2n) && (2n * next - P * V) % n === 0n) return true;
  for (let i = 1; i < twos; i++, V = mod(V * V - 2n, n)) if (V === 0n) return true;
  return false;
}

/** The Jacobi symbol of a positive value over an odd modulus, by quadratic reciprocity. */
function jacobi(value: bigint, modulus: bigint): number {
  let [a, n, sign] = [value % modulus, modulus, 1];
  while (a) {
    const { odd, twos } = splitTwos(a);
    if (twos % 2 && (n % 8n === 3n || n % 8n === 5n)) sign = -sign;
    if (odd % 4n === 3n && n % 4n === 3n) sign = -sign;
    [a, n] = [n % odd, odd];
  }
  return n === 1n ? sign : 0;
}
