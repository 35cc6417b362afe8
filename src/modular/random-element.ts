import type { Element } from '../kernel/machine.js';
import type { Ring } from '../kernel/ring.js';
import { byteLength } from '../support/bytes.js';
import { randomBytes } from '../support/random.js';

/** Draws an element that is within 2^-128 of uniform. It is reduced in wasm, so the ring's modulus may be a secret. */
export function randomElement(ring: Ring): Element {
  const bytes = randomBytes(byteLength(ring.bits) + 16);
  try {
    return ring.from(ring.machine.natural(bytes));
  } finally {
    bytes.fill(0);
  }
}
