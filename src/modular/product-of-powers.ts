/**
 * The work of multiPow. An even modulus has two rings, so a value here is a list of elements, with one for each ring.
 * A term is named by its place in the caller's list.
 */

import type { Element } from '../kernel/machine.js';
import { batchesOf, carryOver, inBatches, inGroup, publicProduct } from '../kernel/products.js';
import type { Ring } from '../kernel/ring.js';
import { modularTimings } from '../kernel/ring-costs.js';
import { noInverse } from '../kernel/run.js';
import { MAX_TERMS } from '../methods/variable-base/chain.js';
import { inList } from '../support/errors.js';
import type { Operand } from '../support/integer.js';
import { MAX_CALL_TERMS } from '../support/limits.js';
import { type BaseTable, powerFrom } from './fixed-base.js';
import type { InRings } from './modulus.js';
import type { PowerSettings } from './powers.js';

/** The places of the terms whose exponents have one sign. */
export interface TermsOfSign {
  readonly plain: Int32Array;
  readonly tabled: Int32Array;
}

/**
 * Terms that have been checked. The functions convert one of them, and may be called in a scope. An operand is good until
 * the next base, or the next exponent, is asked for.
 */
export interface Terms {
  readonly positive: TermsOfSign;
  readonly negative: TermsOfSign;
  base(term: number): Operand;
  exponent(term: number): Operand;
  withTable(term: number): { readonly table: BaseTable; readonly exponent: Operand };
}

/** Gives the work that computes the product in a modulus's rings. It serves for one computation, and may reorder the terms. */
export function productOfPowers(terms: Terms, settings: PowerSettings): InRings {
  if (!settings.variableTime && settings.exponentBits === undefined) {
    for (const { plain } of [terms.positive, terms.negative]) {
      if (plain.length > MAX_TERMS) sortByLength(plain, (term) => terms.exponent(term).bytes.length);
    }
  }
  // Each term is read once for all the rings, so all the residues are computed when the first is asked for.
  let residues: Element[] | undefined;
  return (_, part, rings) => {
    residues ??= residuesOfProduct(rings, terms, settings);
    return residues[part];
  };
}

/**
 * Sorts terms by their exponents' public lengths. A constant-time program serves one list of lengths, so in any other
 * order each batch could need a new program, and the discarded ones would fill the heap.
 */
function sortByLength(terms: Int32Array, lengthOf: (term: number) => number): void {
  const keys = new Float64Array(terms.length);
  for (let i = 0; i < terms.length; i++) keys[i] = lengthOf(terms[i]) * MAX_CALL_TERMS + terms[i];
  keys.sort();
  for (let i = 0; i < terms.length; i++) terms[i] = keys[i] % MAX_CALL_TERMS;
}

/**
 * However many exponents are negative, there is one inversion in each ring. Their powers are gathered in a divisor, and
 * that is inverted. But a divisor has squarings of its own, so if all the plain terms fit one chain, they stay together,
 * and their bases are inverted along with the divisor.
 */
function residuesOfProduct(rings: readonly Ring[], terms: Terms, settings: PowerSettings): Element[] {
  const { positive, negative } = terms;
  const fitsChain = negative.plain.length + positive.plain.length <= MAX_TERMS;
  const chain = fitsChain ? [...negative.plain, ...positive.plain] : [];

  /**
   * Multiplies together the powers of one sign that are not in the chain, and ignores that sign. It gives one factor for
   * the terms that have tables and one for the others, where there are any.
   */
  function factorsOf({ plain, tabled }: TermsOfSign): Element[][] {
    const factors: Element[][] = [];
    if (tabled.length) factors.push(inBatches(rings, tabled, (term) => tablePower(rings, terms, term)));
    if (plain.length && !fitsChain) factors.push(plainProduct(rings, terms, plain, settings));
    return factors;
  }

  const bases = chain.map((term) => loadBase(rings, terms, term));
  const factors = factorsOf(negative);
  const divisors = [...factors, ...bases.slice(0, negative.plain.length)];
  rings.forEach((ring, part) => {
    if (!invertAll(ring, inGroup(divisors, part))) throw inList('terms', termWithNoInverse(ring, terms), noInverse());
  });
  factors.push(...factorsOf(positive));
  if (chain.length || factors.length === 0) factors.push(chainProduct(rings, terms, chain, bases, settings));
  return rings.map((ring, part) =>
    inGroup(factors, part).reduce((product, factor) => ring.multiply(product, factor, product)),
  );
}

function loadBase(rings: readonly Ring[], terms: Terms, term: number): Element[] {
  const base = terms.base(term);
  return rings.map((ring) => ring.load(base));
}

/** The product of up to MAX_TERMS powers of bases that are loaded. It ignores the exponents' signs. */
function chainProduct(
  rings: readonly Ring[],
  terms: Terms,
  chain: readonly number[],
  bases: readonly Element[][],
  { variableTime, exponentBits }: PowerSettings,
): Element[] {
  if (variableTime) {
    const exponents = chain.map((term) => terms.exponent(term).bytes.slice());
    return rings.map((ring, part) => ring.publicProduct(inGroup(bases, part), exponents));
  }
  const exponents = chain.map((term) => rings[0].machine.natural(terms.exponent(term).bytes, exponentBits));
  return rings.map((ring, part) => ring.secretProduct(inGroup(bases, part), exponents));
}

/** The product of any number of powers. It ignores the exponents' signs. */
function plainProduct(rings: readonly Ring[], terms: Terms, plain: Int32Array, settings: PowerSettings): Element[] {
  const base = (term: number): Element[] => loadBase(rings, terms, term);
  if (!settings.variableTime) {
    return inBatches(rings, batchesOf(plain, MAX_TERMS), (chain) =>
      chainProduct(rings, terms, chain, chain.map(base), settings),
    );
  }
  // Both rings run the same programs, so those are chosen to suit the wider one.
  const timings = modularTimings(Math.max(...rings.map(({ bits }) => bits)), rings[0].machine.kernel);
  const exponent = (term: number): Uint8Array => terms.exponent(term).bytes;
  return publicProduct(rings, plain, { base, exponent, timings, chainTerms: MAX_TERMS });
}

/** A table's entries are in its own kernel's form. If the call has the other kernel, the power is carried over to that. */
function tablePower(rings: readonly Ring[], terms: Terms, term: number): Element[] {
  const { table, exponent } = terms.withTable(term);
  const { machine } = table.modulus;
  const power = powerFrom(table, exponent.bytes);
  if (machine === rings[0].machine) return rings.map(power);
  return machine.scope(() =>
    table.modulus
      .open()
      .map((own, part) => rings[part].from(carryOver(own.toNatural(power(own, part)), machine, rings[part].machine))),
  );
}

/**
 * Inverts each element in place, or returns false if any has no inverse. By Montgomery's trick, the product of them all is
 * inverted, and each inverse is peeled off that, from the last down.
 */
function invertAll(ring: Ring, elements: readonly Element[]): boolean {
  if (elements.length === 0) return true;
  const products = [elements[0]];
  for (let i = 1; i < elements.length; i++) products.push(ring.multiply(products[i - 1], elements[i]));
  const inverse = ring.invert(products[elements.length - 1]);
  if (inverse === undefined) return false;
  for (let i = elements.length - 1; i > 0; i--) {
    const own = ring.multiply(inverse, products[i - 1]);
    ring.multiply(inverse, elements[i], inverse);
    ring.copy(elements[i], own);
  }
  ring.copy(elements[0], inverse);
  return true;
}

/**
 * Finds a term whose base has no inverse, by bisection. A product has an inverse only if all its factors do, so one
 * inversion tests half of the remaining terms.
 */
function termWithNoInverse(ring: Ring, terms: Terms): number {
  const { plain, tabled } = terms.negative;
  const withTable = tabled.find((term) => !terms.withTable(term).table.invertible);
  if (withTable !== undefined) return withTable;
  // The terms may have been sorted by length. In the caller's order, the first one at fault is found.
  let suspects = plain.slice().sort();
  while (suspects.length > 1) {
    const half = suspects.subarray(0, suspects.length >> 1);
    const isSound = ring.machine.scope(() => {
      const [product] = inBatches([ring], half, (term) => loadBase([ring], terms, term));
      return ring.invert(product) !== undefined;
    });
    suspects = isSound ? suspects.subarray(half.length) : half;
  }
  return suspects[0];
}
