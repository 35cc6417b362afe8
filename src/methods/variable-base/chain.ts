/** What the variable-base methods share: small powers of each base in registers, joined by one chain of squarings. */

import { significantBits } from '../../support/integer.js';
import { MAX_REGISTERS } from '../../support/limits.js';
import { Accumulator } from '../accumulator.js';
import { FIRST_INPUT, type Program } from '../program.js';

export const MAX_TERMS = 32;
/** The widest window whose powers fit the registers. */
export const MAX_WIDTH = 10;

/** The powers of one base that a program has put in registers. */
export class SmallPowers {
  readonly program: Program;
  /** registers[n] is the register that holds base^n, if one does. */
  readonly registers: number[] = [];
  #next: number;
  readonly #end: number;

  /** The base is in register `base`, and its powers may take the `count` registers from `first`. */
  constructor(program: Program, base: number, first: number, count: number) {
    this.program = program;
    this.registers[1] = base;
    this.#next = first;
    this.#end = first + count;
  }

  get spare(): number {
    return this.#end - this.#next;
  }

  allocate(): number {
    return this.#next++;
  }

  /** Writes the product of two registers to a new one. */
  product(a: number, b: number): number {
    const to = this.allocate();
    if (a === b) this.program.square(to, a);
    else this.program.multiply(to, a, b);
    return to;
  }

  /** Writes base^(a + b), from two powers that are held. */
  add(a: number, b: number): void {
    this.registers[a + b] = this.product(this.registers[a], this.registers[b]);
  }

  /** Writes the odd powers below `oddsBelow`, and the even ones below `evensBelow`, which must not be the larger. */
  tabulate(oddsBelow: number, evensBelow: number): void {
    for (let n = 2; n < oddsBelow; n++) {
      if (n % 2) this.add(n - 2, 2);
      else if (n === 2 || n < evensBelow) this.add(n / 2, n / 2);
    }
  }
}

/** One term of a product. A method sets factors[i] to a register that is to be raised to 2^i, or leaves it 0. */
export interface Term {
  readonly k: Uint8Array;
  /** The bit length of k, at least 1. */
  readonly bits: number;
  readonly powers: SmallPowers;
  /** It has a place for each bit. */
  readonly factors: number[];
}

/** Shares out among the terms the registers that their bases and `reserved` others leave free. */
export function registersPerTerm(terms: number, reserved: number): number {
  return Math.floor((MAX_REGISTERS - FIRST_INPUT - terms - reserved) / terms);
}

/** Returns the window width that costs least, among those whose 2^width powers fit the registers. */
export function bestWidth(registers: number, cost: (width: number) => number): number {
  let best = 1;
  for (let width = 2; 1 << width <= registers; width++) if (cost(width) < cost(best)) best = width;
  return best;
}

/** Goes down the bit positions, squaring, and lets `multiply` bring in each term's factor where it has one. */
export function writeChain(
  program: Program,
  terms: readonly ArrayLike<number>[],
  multiply: (power: Accumulator, factor: number, term: number) => void,
): void {
  const power = new Accumulator(program);
  let last = Math.max(0, ...terms.map((factors) => factors.length));
  for (let at = last - 1; at >= 0; at--) {
    for (let term = 0; term < terms.length; term++) {
      if (at >= terms[term].length || terms[term][at] === 0) continue;
      power.square(last - at);
      last = at;
      multiply(power, terms[term][at], term);
    }
  }
  power.square(last);
  power.end();
}

/** Writes a product of powers with public exponents, each cut up by `parse`. */
export function writeTerms(program: Program, exponents: readonly Uint8Array[], parse: (term: Term) => void): void {
  const count = registersPerTerm(exponents.length, 0);
  let free = FIRST_INPUT + exponents.length;
  const terms = exponents.map((k, i) => {
    const bits = significantBits(k);
    const powers = new SmallPowers(program, FIRST_INPUT + i, free, count);
    // A typed array of this size would take a microsecond to allocate.
    const factors = new Array<number>(bits).fill(0);
    if (bits) parse({ k, bits, powers, factors });
    free += count - powers.spare;
    return factors;
  });
  writeChain(program, terms, (power, register) => power.multiply(register));
}
