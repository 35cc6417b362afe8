/** Takes a bigint that may be a secret into wasm, and wipes the bytes that it passed through. */
import type { Machine, Natural } from '../kernel/machine.js';
import { type ModularMachine, Ring, type SavedRing } from '../kernel/ring.js';
import { byteLength } from '../support/bytes.js';
import { bigintToBytes, bitLength } from '../support/integer.js';

/** The value must fit `bits`. */
export function naturalOf(machine: Machine, value: bigint, bits: number): Natural {
  const bytes = bigintToBytes(value, byteLength(bits));
  try {
    return machine.natural(bytes, bits);
  } finally {
    bytes.fill(0);
  }
}

/** The ring of an odd modulus of at least 3. It enters no cache. */
export function savedRingOf(machine: ModularMachine, modulus: bigint): SavedRing {
  return machine.scope(() => Ring.odd(machine, naturalOf(machine, modulus, bitLength(modulus))).save());
}
