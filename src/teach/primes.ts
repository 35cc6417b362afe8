/**
 * The Baillie-PSW test: Miller-Rabin to the base 2, then the extra strong Lucas test. It is exact below 2^64, and no
 * composite is known to pass. It takes about three products for each bit, and needs no randomness.
 */
import { integerPower, splitTwos, squareRoot } from '../support/integer.js';
import { mod, power } from './numbers.js';

const SMALL_PRIMES = [2n, 3n, 5n, 7n, 11n, 13n, 17n, 19n, 23n, 29n, 31n, 37n];

export function isPrime(n: bigint): boolean {
  if (n < 2n || SMALL_PRIMES.some((prime) => n % prime === 0n)) return SMALL_PRIMES.includes(n);
  return passesBaseTwo(n) && integerPower(squareRoot(n), 2) !== n && passesLucas(n);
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
