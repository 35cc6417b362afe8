/**
 * The Miller-Rabin test with random bases (FIPS 186-5, appendix B.3.1).
 *
 * With n - 1 = 2^s d and d odd, a prime n has b^d = 1, or b^(2^j d) = -1 for some j < s, for every base b but 0.
 * A composite n has that for at most a quarter of them.
 *
 * n may be a secret, so it enters no cache. The work in wasm reveals n's length, s and each comparison.
 */

import type { Element } from '../kernel/machine.js';
import type { ModularMachine, Ring } from '../kernel/ring.js';
import { randomElement } from '../kernel/ring.js';
import { bigintToBytes, splitTwos } from '../support/integer.js';
import { drawUntilFit } from '../support/random.js';
import { type Task, taskPart } from '../support/task.js';
import { Modulus } from './modulus.js';
import { type SlicedPower, slicedPower } from './powers.js';

/** Any composite passes this many rounds with probability at most 4^-64 = 2^-128. */
export const WORST_CASE_ROUNDS = 64;

/**
 * The rounds that bring the error below 2^-128 for a uniformly drawn candidate, by theorem 3 of Damgard, Landrock and
 * Pomerance, "Average case error estimates for the strong probable prime test". Four spare bits cover a search that
 * takes only part of the candidates of this length.
 */
export function averageCaseRounds(bits: number): number {
  for (let t = 3; t <= bits / 9; t++) {
    if (bits ** 1.5 * 2 ** t * t ** -0.5 * 4 ** (2 - Math.sqrt(t * bits)) <= 2 ** -132) return t;
  }
  return WORST_CASE_ROUNDS;
}

/** Whether the odd n >= 5 passes every round. */
export function* millerRabin(machine: ModularMachine, n: bigint, rounds: number, loadBase = randomBase): Task<boolean> {
  const { odd, twos } = splitTwos(n - 1n);
  const modulus = Modulus.kept(machine, n);
  const power: SlicedPower<boolean> = {
    exponent: bigintToBytes(odd),
    loadBase,
    finish: (ring, x) => reachesMinusOne(ring, x, twos),
  };
  try {
    for (let round = 0; round < rounds; round++) {
      // A search's first round nearly always fails, so it counts as no progress until it has passed.
      const fraction = round / rounds;
      yield fraction;
      if (!(yield* taskPart(slicedPower(modulus, power), fraction, fraction))) return false;
    }
    return true;
  } finally {
    modulus.wipe();
    power.exponent.fill(0);
  }
}

function randomBase(ring: Ring): Element {
  return drawUntilFit('base for the primality test', () => {
    const base = randomElement(ring);
    return ring.machine.isZero(ring.toNatural(base)) ? undefined : base;
  });
}

/** Whether x = 1, or -1 is among x and its next `count - 1` squares. It overwrites x. */
function reachesMinusOne(ring: Ring, x: Element, count: number): boolean {
  const { machine } = ring;
  const one = ring.from(machine.natural(Uint8Array.of(1)));
  const minusOne = ring.negate(one);
  let passes = ring.equal(x, one);
  for (let j = 0; j < count; j++, ring.multiply(x, x, x)) {
    if (machine.scope(() => ring.equal(x, minusOne))) passes = true;
  }
  return passes;
}
