/**
 * The test of Baillie, Pomerance, Selfridge and Wagstaff: Miller-Rabin to base 2, and then a Lucas test. It costs about
 * four powers. It has no proven bound, but no composite is known to pass, and nobody knows how to build one.
 * It takes variable time, so it is for public numbers.
 */

import type { ModularMachine } from '../kernel/ring.js';
import { splitTwos, squareRoot } from '../support/integer.js';
import { runTask } from '../support/task.js';
import { millerRabin } from './miller-rabin.js';
import { Modulus } from './modulus.js';

/** n must be odd, and at least 5. */
export function passesBailliePsw(machine: ModularMachine, n: bigint): boolean {
  const two = Uint8Array.of(2);
  return runTask(millerRabin(machine, n, 1, (ring) => ring.from(machine.natural(two)))) && passesLucas(machine, n);
}

/**
 * The extra strong Lucas test (Grantham, "Frobenius pseudoprimes"), on V(0) = 2, V(1) = P, V(k + 1) = P V(k) - V(k - 1).
 * P is the least from 3 for which P^2 - 4 has the Jacobi symbol -1. With n + 1 = 2^s d and d odd, a prime has
 * V(d) = ±2 and 2 V(d + 1) = P V(d), or else V(2^j d) = 0 for some j < s - 1.
 */
export function passesLucas(machine: ModularMachine, n: bigint): boolean {
  // A square has no such P.
  const root = squareRoot(n);
  if (root * root === n) return false;
  let P = 3n;
  while (jacobi(P * P - 4n, n) === 1) P++;
  // The first factor that n can share with some (P - 2)(P + 2) is its least.
  if (jacobi(P * P - 4n, n) === 0) return n === P + 2n;
  const { odd, twos } = splitTwos(n + 1n);
  const modulus = Modulus.kept(machine, n);
  return machine.scope(() => {
    const ring = modulus.ring();
    const [zero, two, p, low, high] = [0n, 2n, P, 2n, P].map((value) => ring.from(machine.fromBigint(value, 64)));
    // These are V(k) and V(k + 1), for k the bits of d so far: V(2k) = V(k)^2 - 2, and V(2k + 1) = V(k) V(k + 1) - P.
    for (const bit of odd.toString(2)) {
      const [mixed, squared] = bit === '1' ? [low, high] : [high, low];
      ring.subtract(ring.multiply(low, high, mixed), p, mixed);
      ring.subtract(ring.multiply(squared, squared, squared), two, squared);
    }
    const isTwo = ring.equal(low, two) || ring.equal(low, ring.negate(two));
    if (isTwo && ring.equal(ring.multiply(two, high), ring.multiply(p, low))) return true;
    for (let j = 0; j < twos - 1; j++) {
      if (machine.scope(() => ring.equal(low, zero))) return true;
      ring.subtract(ring.multiply(low, low, low), two, low);
    }
    return false;
  });
}

/** The Jacobi symbol of a >= 0 over the odd n > 0, by quadratic reciprocity. */
function jacobi(a: bigint, n: bigint): number {
  let sign = 1;
  let [top, bottom] = [a % n, n];
  while (top !== 0n) {
    const { odd, twos } = splitTwos(top);
    if (twos % 2 === 1 && (bottom % 8n === 3n || bottom % 8n === 5n)) sign = -sign;
    if (odd % 4n === 3n && bottom % 4n === 3n) sign = -sign;
    [top, bottom] = [bottom % odd, odd];
  }
  return bottom === 1n ? sign : 0;
}
