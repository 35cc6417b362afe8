/** A product of many naturals in one ring, at one Montgomery product for each (wasm/modular/ring_product.c). */

import type { Element, Natural, NaturalPointer, Pointer } from './machine.js';
import type { ModularExports, Ring } from './ring.js';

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

/** It starts at 1, and lasts until the current scope ends. */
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
