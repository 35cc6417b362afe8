/** Single powers and inverses modulo any number. */

import type { Element } from '../kernel/machine.js';
import type { Ring } from '../kernel/ring.js';
import type { PowerMethod } from '../methods/variable-base/registry.js';
import { type Operand, operandOf } from '../support/integer.js';
import type { Task } from '../support/task.js';
import { modularMachine } from './kernels.js';
import { Modulus } from './modulus.js';

export interface PowerSettings {
  /** The public length of every exponent. Without it, each exponent's own length is public. */
  readonly exponentBits?: number | undefined;
  readonly variableTime: boolean;
  /** In constant time only its width counts. */
  readonly method?: PowerMethod | undefined;
}

/** base^exponent in one ring. The exponent must fit `exponentBits`. */
export function powerIn(ring: Ring, base: Operand, exponent: Operand, settings: PowerSettings): Element {
  const { exponentBits, variableTime, method } = settings;
  const bases = [exponent.negative ? ring.inverse(ring.load(base), 'base') : ring.load(base)];
  if (variableTime) return ring.publicProduct(bases, [exponent.bytes], method);
  return ring.secretProduct(bases, [ring.machine.natural(exponent.bytes, exponentBits)], { width: method?.width });
}

/**
 * base^exponent mod modulus, in constant time on the best kernel. The exponent and the modulus are big-endian, and may be
 * secrets. The exponent's public length is `exponentBits`, which it must fit, or else that of its bytes.
 */
export function secretModPow(base: bigint, exponent: Uint8Array, modulus: Uint8Array, exponentBits?: number): bigint {
  return Modulus.once(modularMachine(), modulus).computeBigint((ring) =>
    powerIn(ring, operandOf(base), { negative: false, bytes: exponent }, { exponentBits, variableTime: false }),
  );
}

/** base^exponent mod modulus, in variable time on the best kernel. The modulus enters the cache that all calls share. */
export function publicModPow(base: bigint, exponent: bigint, modulus: bigint): bigint {
  return Modulus.shared(modularMachine(), modulus).computeBigint((ring) =>
    powerIn(ring, operandOf(base), operandOf(exponent), { variableTime: true }),
  );
}

/** 1 / value mod the big-endian modulus, in constant time on the best kernel. Throws NO_INVERSE if there is none. */
export function secretModInverse(value: Operand, modulus: Uint8Array): bigint {
  return Modulus.once(modularMachine(), modulus).computeBigint((ring) => ring.inverse(ring.load(value), 'value'));
}

/** Both functions run inside a scope of the machine. */
export interface SlicedPower<T> {
  /** The exponent is big-endian and not empty. Only its length is public. */
  readonly exponent: Uint8Array;
  loadBase(ring: Ring): Element;
  finish(ring: Ring, power: Element): T;
}

/**
 * The bytes of the exponent that one slice takes. A product's time grows as the square of its size, so slices shrink by as
 * much. Up to 2048 bits, one slice takes a whole exponent.
 */
function sliceBytes(modulusBits: number): number {
  return Math.max(4, Math.floor(2 ** 30 / modulusBits ** 2));
}

/**
 * A constant-time power as a task, modulo an odd number of at least 3. At thousands of bits one power would freeze a page,
 * so the exponent is taken a few bytes at a time, by Horner's rule: the next k bits, s, turn x into x^(2^k) base^s.
 */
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
