/** Any modulus, as its odd part and a power of two: work runs in the ring of each, and the results are joined. */
import type { Element } from '../kernel/group.js';
import type { Natural } from '../kernel/machine.js';
import { type ModularMachine, Ring, type SavedRing, shiftRight } from '../kernel/ring.js';
import { noInverse } from '../kernel/run.js';
import { type Bytes, byteLength } from '../support/bytes.js';
import { BoundedCache } from '../support/cache.js';
import { SplitpowError } from '../support/errors.js';
import { bytesToBigint, type Operand, readOperand, significantBits } from '../support/integer.js';
import { MAX_MODULUS_BITS } from '../support/limits.js';

/** Its length and its trailing zeros are public, even if it is a secret. */
export interface Modulus {
  readonly bytes: Uint8Array;
  readonly bits: number;
  readonly twos: number;
}

const CACHED_MODULI = 32;
const publicModuli: Partial<Record<string, BoundedCache<bigint, readonly SavedRing[]>>> = {};

export function readModulus(value: unknown): Modulus {
  const { negative, bytes } = readOperand(value, 'modulus', MAX_MODULUS_BITS);
  const bits = significantBits(bytes);
  if (negative || bits === 0) throw new SplitpowError('OUT_OF_RANGE', 'modulus must be at least 1');
  let twos = 0;
  while (twos < bits - 1 && ((bytes[bytes.length - 1 - (twos >> 3)] >> (twos & 7)) & 1) === 0) twos++;
  return { bytes, bits, twos };
}

/** The rings of the odd part and of the power of two, in that order, leaving out a factor of 1. In constant time. */
export function openRings(machine: ModularMachine, { bytes, bits, twos }: Modulus): Ring[] {
  const rings: Ring[] = [];
  if (bits - twos > 1) {
    const whole = machine.natural(bytes, bits);
    rings.push(Ring.odd(machine, twos ? shiftRight(machine, whole, twos) : whole));
  }
  if (twos) rings.push(Ring.powerOfTwo(machine, twos));
  return rings;
}

/** The same rings, saved, through a cache: only for a public modulus. */
export function publicRings(machine: ModularMachine, modulus: Modulus): readonly SavedRing[] {
  const cache = publicModuli[machine.kernel] ?? new BoundedCache(CACHED_MODULI);
  publicModuli[machine.kernel] = cache;
  // The rings come from the name that they are kept under, as the caller's bytes may change between two readings.
  const value = bytesToBigint(modulus.bytes);
  return cache.obtain(value, () =>
    machine.scope(() => openRings(machine, readModulus(value)).map((ring) => ring.save())),
  );
}

/** The number that has these residues in a modulus's rings. */
export function joinResidues(machine: ModularMachine, rings: readonly Ring[], residues: readonly Element[]): Natural {
  const [first, second] = rings;
  if (!first) return machine.zero(1);
  if (!second) return first.toNatural(residues[0]);
  return first.join(residues[0], second, residues[1], inverseIn(second, second.from(first.modulus)));
}

/** How a result leaves wasm. */
export type Output<T> = (machine: ModularMachine, value: Natural, modulusBits: number) => T;

export const asBigint: Output<bigint> = (machine, value) => machine.bigintOf(value);
export const asBytes: Output<Bytes> = (machine, value, modulusBits) => machine.bytesOf(value, byteLength(modulusBits));

/** An operand of any size and sign, as an element. */
export function elementOf(ring: Ring, { bytes, negative }: Operand): Element {
  const element = ring.element();
  ring.machine.scope(() => {
    ring.from(ring.machine.natural(bytes), element);
    if (negative) ring.subtract(ring.element(), element, element);
  });
  return element;
}

export function inverseIn(ring: Ring, element: Element): Element {
  const inverse = ring.invert(element);
  if (inverse === undefined) throw noInverse();
  return inverse;
}
