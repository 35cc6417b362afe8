import { sha256Digester } from '#hash';
import { SplitpowError } from '../../support/errors.js';
import * as big from '../numbers.js';
import { isPrime } from '../numbers.js';

/** Every draw is accepted more than one time in a hundred, so this many all fail with a chance below 2^−100. */
const MAX_TRIES = 10_000;

/** Small whole numbers, as a function of a seed: SHA-256 in counter mode, of which each draw takes 32 bits. */
export class Dice {
  readonly #key: Uint8Array;
  #draws = 0;

  constructor(seed: string | Uint8Array) {
    this.#key = sha256Digester.digestParts([seed]);
  }

  /** Both ends are included. The ranges are so short that the remainder's bias is too small to matter. */
  between(least: number, most: number): number {
    const [a, b, c, d] = sha256Digester.digestParts([this.#key, String(this.#draws++)]);
    return least + ((((a << 24) | (b << 16) | (c << 8) | d) >>> 0) % (most - least + 1));
  }

  pick<const T>(items: readonly T[]): T {
    return items[this.between(0, items.length - 1)];
  }

  /** Draws until `attempt` gives something. It must draw everything afresh, since an early choice may be a dead end. */
  until<T>(attempt: () => T | false): T {
    for (let tries = 0; tries < MAX_TRIES; tries++) {
      const drawn = attempt();
      if (drawn !== false) return drawn;
    }
    throw new SplitpowError('LIMIT_EXCEEDED', `randomInput found no input in ${MAX_TRIES} tries: use another seed`);
  }
}

// The lessons' number theory, for numbers small enough to draw.

export function primesBetween(least: number, most: number): number[] {
  return Array.from({ length: most - least + 1 }, (_, at) => least + at).filter((n) => isPrime(BigInt(n)));
}

export function power(base: number, exponent: number, modulus: number): number {
  return Number(big.power(BigInt(base), BigInt(exponent), BigInt(modulus)));
}

export function inverse(value: number, modulus: number): number {
  return Number(big.inverse(BigInt(value), BigInt(modulus)));
}

export function areCoprime(a: number, b: number): boolean {
  return big.gcd(BigInt(a), BigInt(b)) === 1n;
}

export function allDiffer(...values: number[]): boolean {
  return new Set(values).size === values.length;
}

/** Whether an exponent has enough of both bits to show both things that a method can do. */
export function hasMixedBits(exponent: number): boolean {
  return /0.*1/.test(exponent.toString(2)) && /1.*1.*1/.test(exponent.toString(2));
}

/** Whether a power is worth working out: the base's small powers differ, and the answer is not 0, 1 or the base. */
export function isTellingPower(base: number, exponent: number, modulus: number): boolean {
  const small = [0, 1, 2, 3, 4].map((i) => power(base, i, modulus));
  return areCoprime(base, modulus) && hasMixedBits(exponent) && allDiffer(...small, power(base, exponent, modulus));
}
