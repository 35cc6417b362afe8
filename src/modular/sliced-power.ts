/**
 * A constant-time power as a task. At thousands of bits one power would freeze a page, so the exponent is taken a few
 * bytes at a time, by Horner's rule: the next k bits, s, turn x into x^(2^k) base^s.
 */

import type { Element } from '../kernel/machine.js';
import type { Ring } from '../kernel/ring.js';
import type { Task } from '../support/task.js';
import type { Modulus } from './modulus.js';

/** Both functions run inside a scope of the machine. */
export interface SlicedPower<T> {
  /** The exponent is big-endian and not empty. Only its length is public. */
  readonly exponent: Uint8Array;
  loadBase(ring: Ring): Element;
  finish(ring: Ring, power: Element): T;
}

/** A product's time goes with the square of its size. Up to 2048 bits, one slice takes a whole exponent. */
function sliceBytes(modulusBits: number): number {
  return Math.max(4, Math.floor(2 ** 30 / modulusBits ** 2));
}

/** The modulus must be odd, and at least 3. */
export function* slicedPower<T>(modulus: Modulus, { exponent, loadBase, finish }: SlicedPower<T>): Task<T> {
  const { machine } = modulus;
  const inRing = <R>(work: (ring: Ring) => R): R => machine.scope(() => work(modulus.ring()));
  const length = sliceBytes(modulus.bits);
  const first = exponent.subarray(0, exponent.length % length || length);
  if (first.length === exponent.length) {
    return inRing((ring) => finish(ring, ring.secretPower(loadBase(ring), machine.natural(exponent))));
  }

  const [base, x] = inRing((ring) => {
    const loaded = loadBase(ring);
    return [ring.saveElement(loaded), ring.saveElement(ring.secretPower(loaded, machine.natural(first)))];
  });
  try {
    for (let at = first.length; at < exponent.length; at += length) {
      yield at / exponent.length;
      inRing((ring) => {
        const inputs = [ring.restoreElement(base), ring.restoreElement(x)];
        const slice = machine.natural(exponent.subarray(at, at + length));
        ring.saveElement(ring.secretProduct(inputs, [slice], { continues: true }), x);
      });
    }
    return inRing((ring) => finish(ring, ring.restoreElement(x)));
  } finally {
    base.fill(0);
    x.fill(0);
  }
}
