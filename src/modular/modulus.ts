/**
 * A modulus of any size, as every power, table and prime test holds it. Montgomery arithmetic needs an odd modulus, so
 * an even one has two rings: that of its odd part, and that of its power of two. Work runs in each, and the results are
 * joined. A modulus's length and its trailing zeros are public, even if it is a secret.
 */

import type { Base } from '../kernel/group.js';
import type { Element, Natural } from '../kernel/machine.js';
import { type ModularMachine, Ring, type SavedRing, shiftRight } from '../kernel/ring.js';
import { type Bytes, byteLength } from '../support/bytes.js';
import { BoundedCache } from '../support/cache.js';
import { SplitpowError } from '../support/errors.js';
import { bigintToBytes, type Operand, significantBits, tooLong } from '../support/integer.js';
import type { KernelName } from '../support/kernel-name.js';
import { MAX_MODULUS_BITS } from '../support/limits.js';

const CACHED_MODULI = 32;
/** For each kernel, the moduli without rows and those with them. */
const shared: Partial<Record<KernelName, readonly BoundedCache<bigint, Modulus>[]>> = {};

/** Gives a result's residue in one ring of a modulus. `part` is that ring's place among them. */
export type InRing = (ring: Ring, part: number) => Element;

/** The same for work that needs all the rings at once, which are open in the current scope. */
export type InRings = (ring: Ring, part: number, rings: readonly Ring[]) => Element;

/** Throws unless a modulus may have this bit length. */
export function checkModulusBits(bits: number): void {
  if (bits === 0) throw new SplitpowError('OUT_OF_RANGE', 'modulus must be at least 1', { field: 'modulus' });
  if (bits > MAX_MODULUS_BITS) throw tooLong('modulus', MAX_MODULUS_BITS);
}

export class Modulus {
  readonly machine: ModularMachine;
  readonly bits: number;
  /** Opens the rings in the current scope, the odd one first. A factor of 1 has no ring, so the modulus 1 has none. */
  readonly open: () => Ring[];
  readonly #saved: readonly SavedRing[];

  private constructor(machine: ModularMachine, bits: number, open: () => Ring[], saved: readonly SavedRing[] = []) {
    this.machine = machine;
    this.bits = bits;
    this.open = open;
    this.#saved = saved;
  }

  /** A modulus for one call. It is set up from the caller's bytes, in constant time, and nothing of it leaves wasm. */
  static once(machine: ModularMachine, bytes: Uint8Array): Modulus {
    const bits = significantBits(bytes);
    // The bytes may have changed since they were read, so the length that is used is checked again.
    checkModulusBits(bits);
    let twos = 0;
    while (twos < bits - 1 && ((bytes[bytes.length - 1 - (twos >> 3)] >> (twos & 7)) & 1) === 0) twos++;
    return new Modulus(machine, bits, () => {
      const rings: Ring[] = [];
      if (bits - twos > 1) {
        const whole = machine.natural(bytes, bits);
        rings.push(Ring.odd(machine, twos ? shiftRight(machine, whole, twos) : whole));
      }
      if (twos) rings.push(Ring.powerOfTwo(machine, twos));
      return rings;
    });
  }

  /**
   * A modulus that keeps its set-up for many calls. It enters no cache, so it may be a secret; its holder wipes it.
   * A long power finds the rows that fold its products by itself. `withRows` keeps them, for many calls of tens of products each.
   */
  static kept(machine: ModularMachine, value: bigint | Uint8Array, withRows = false): Modulus {
    // Bytes are copied, since a change to them in the middle of the set-up would spoil every later call.
    const bytes = typeof value === 'bigint' ? bigintToBytes(value) : new Uint8Array(value);
    try {
      const { bits, open } = Modulus.once(machine, bytes);
      const saved = machine.scope(() => open().map((ring) => ring.save(withRows)));
      return new Modulus(machine, bits, () => saved.map((ring) => Ring.restore(machine, ring)), saved);
    } finally {
      bytes.fill(0);
    }
  }

  /** A kept modulus from a cache that all calls share. Timing reveals what the cache holds, so the value must be public. */
  static shared(machine: ModularMachine, value: bigint, withRows = false): Modulus {
    const caches = shared[machine.kernel] ?? [new BoundedCache(CACHED_MODULI), new BoundedCache(CACHED_MODULI)];
    shared[machine.kernel] = caches;
    return caches[Number(withRows)].obtain(value, () => Modulus.kept(machine, value, withRows));
  }

  /** Opens the only ring of an odd modulus of at least 3, in the current scope. */
  ring(): Ring {
    return this.open()[0];
  }

  /** An operand as a base in one of the rings. Its bytes must not change while the base is in use. */
  base(operand: Operand, part = 0): Base<Ring> {
    return { machine: this.machine, openGroup: () => this.open()[part], load: (ring) => ring.load(operand) };
  }

  /** Computes a result in each ring, and gives the number that has those residues. */
  computeBigint(inRing: InRings): bigint {
    return this.machine.scope(() => this.machine.bigintOf(joinResidues(this.machine, this.open(), inRing)));
  }

  /** The same as `computeBigint`, but it gives big-endian bytes of the modulus's length. */
  computeBytes(inRing: InRings): Bytes {
    return this.machine.scope(() =>
      this.machine.bytesOf(joinResidues(this.machine, this.open(), inRing), byteLength(this.bits)),
    );
  }

  /** Wipes the set-up of a kept modulus, which must not be used again. A shared one must never be wiped. */
  wipe(): void {
    for (const { constants } of this.#saved) constants.fill(0);
  }
}

/** Computes a result in each of a modulus's open rings, and gives the least number that has those residues. */
export function joinResidues(machine: ModularMachine, rings: readonly Ring[], inRing: InRings): Natural {
  const [first, second] = rings;
  if (!first) return machine.zero(1);
  const residue = inRing(first, 0, rings);
  if (!second) return first.toNatural(residue);
  return first.join(residue, second, inRing(second, 1, rings), second.inverse(second.from(first.modulus)));
}
