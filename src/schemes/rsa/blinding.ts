/**
 * Base blinding (Kocher, "Timing attacks on implementations of Diffie-Hellman, RSA, DSS, and other systems"):
 * x^d = (x r^e)^d / r for a random r, so the primes never meet a value that the caller knows.
 * Squaring both r^e and 1 / r gives the pair for r^2, for far less than drawing a new one.
 */

import type { Element } from '../../kernel/machine.js';
import type { Ring } from '../../kernel/ring.js';
import { randomElement } from '../../modular/random-element.js';
import { drawUntilFit } from '../../support/retry.js';

const USES_PER_DRAW = 32;

type Pair<T> = readonly [blind: T, unblind: T];

export class Blinding {
  #saved: readonly Uint8Array[] = [];
  #usesLeft = 0;

  /** Gives r^e and 1 / r in the ring modulo n, for one use. */
  next(ring: Ring, e: Uint8Array): Pair<Element> {
    const usesLeft = this.#usesLeft;
    this.#usesLeft = 0; // If this call is interrupted, the halves may not match, so the next one draws afresh.
    const pair = usesLeft ? this.#squares(ring) : draw(ring, e);
    this.#saved = pair.map((element, i) => ring.saveElement(element, this.#saved[i]));
    this.#usesLeft = (usesLeft || USES_PER_DRAW) - 1;
    return pair;
  }

  wipe(): void {
    this.#usesLeft = 0;
    for (const bytes of this.#saved) bytes.fill(0);
  }

  #squares(ring: Ring): Pair<Element> {
    const [blind, unblind] = this.#saved.map((bytes) => ring.restoreElement(bytes));
    return [ring.multiply(blind, blind, blind), ring.multiply(unblind, unblind, unblind)];
  }
}

/** Only with a toy key is r ever likely to have no inverse. */
function draw(ring: Ring, e: Uint8Array): Pair<Element> {
  return drawUntilFit<Pair<Element>>('blinding factor', () => {
    const r = randomElement(ring);
    const inverse = ring.invert(r);
    return inverse === undefined ? undefined : [ring.publicProduct([r], [e]), inverse];
  });
}
