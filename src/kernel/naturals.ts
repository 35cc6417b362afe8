/**
 * Constant-time arithmetic on naturals of any length, for `modulo`: products and quotients with no modulus, and a long
 * product in a ring. Each result lasts until the current scope ends.
 */

import { wordsFor } from './abi.js';
import type { Element, Natural, NaturalPointer, Pointer } from './machine.js';
import type { ModularExports, ModularMachine, Ring } from './ring.js';

interface QuotientExports extends ModularExports {
  natural_divide_exactly(a: NaturalPointer, aWords: number, divisor: NaturalPointer, divisorWords: number): number;
}

/** a b, where neither has a length of 0. */
export function wholeProduct(machine: ModularMachine, a: Natural, b: Natural): Natural {
  const [aWords, bWords] = [wordsFor(a.bits), wordsFor(b.bits)];
  const { at } = machine.zero(32 * (aWords + bWords));
  machine.wasm.natural_multiply_add(at, a.at, aWords, b.at, bWords, machine.zero(a.bits).at);
  return { at, bits: a.bits + b.bits };
}

/**
 * a / divisor, or undefined if that is not whole. Which of the two it was is revealed. The divisor must not be 0, and
 * its memory is used as scratch, so the caller must not read it again.
 */
export function exactQuotient(machine: ModularMachine, a: Natural, divisor: Natural): Natural | undefined {
  const [aWords, divisorWords] = [wordsFor(a.bits), wordsFor(divisor.bits)];
  const { at } = machine.resize(a, 32 * (aWords + divisorWords));
  const isExact = (machine.wasm as QuotientExports).natural_divide_exactly(at, aWords, divisor.at, divisorWords);
  return isExact ? { at, bits: a.bits } : undefined;
}

interface ProductExports extends ModularExports {
  ring_multiply_natural(
    ring: Pointer<'group'>,
    product: Element,
    scratch: Element,
    x: NaturalPointer,
    bits: number,
  ): number;
  ring_radix(ring: Pointer<'group'>): Element;
}

/** A product of many naturals in one ring, at one Montgomery product for each (wasm/modular/ring_product.c). It starts at 1. */
export class RunningProduct {
  readonly #ring: Ring;
  readonly #exports: ProductExports;
  readonly #product: Element;
  readonly #scratch: Element;
  /** How often the product has been divided by the ring's radix R. That depends only on the factors' lengths. */
  #divisions = 0;

  constructor(ring: Ring) {
    this.#ring = ring;
    this.#exports = ring.machine.wasm as ProductExports;
    this.#product = ring.from(ring.machine.fromBigint(1n, 1));
    this.#scratch = ring.element();
  }

  /** Multiplies by a natural of any length. It allocates nothing. */
  multiply(x: Natural): void {
    this.#divisions += this.#exports.ring_multiply_natural(this.#ring.at, this.#product, this.#scratch, x.at, x.bits);
  }

  /** Gives the product so far. The divisions are undone by one power of R, found by the binary method. */
  result(): Element {
    const ring = this.#ring;
    if (this.#divisions === 0) return this.#product;
    const radix = this.#exports.ring_radix(ring.at);
    const power = this.#scratch;
    ring.copy(power, radix);
    for (const bit of this.#divisions.toString(2).slice(1)) {
      ring.multiply(power, power, power);
      if (bit === '1') ring.multiply(power, radix, power);
    }
    return ring.multiply(this.#product, power);
  }
}
