/** The work of multiPow. A list of elements has one for each ring of the modulus. */

import type { Element } from '../kernel/machine.js';
import { batchesOf, carryOver, inBatches, inGroup, publicProduct } from '../kernel/products.js';
import type { Ring } from '../kernel/ring.js';
import { modularTimings } from '../kernel/ring-costs.js';
import { noInverse } from '../kernel/run.js';
import { inTerm } from '../kernel/terms.js';
import { MAX_TERMS } from '../methods/variable-base/chain.js';
import { powerFrom } from './fixed-base.js';
import type { Settings, Terms, TermsOfSign } from './terms.js';

/**
 * However many exponents are negative, there is one inversion in each ring. Their powers are gathered in a divisor, and
 * that is inverted. But a divisor has squarings of its own, so if all the plain terms fit one chain, they stay together,
 * and their bases are inverted along with the divisor.
 */
export function productOfPowers(rings: readonly Ring[], terms: Terms, settings: Settings): Element[] {
  const { positive, negative } = terms;
  const fitsChain = negative.plain.length + positive.plain.length <= MAX_TERMS;
  const chain = fitsChain ? [...negative.plain, ...positive.plain] : [];

  /** The product of the powers outside the chain that have one sign, taken as positive, in up to two factors. */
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
    if (!invertAll(ring, inGroup(divisors, part))) throw inTerm(termWithNoInverse(ring, terms), noInverse());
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
  { variableTime, exponentBits }: Settings,
): Element[] {
  if (variableTime) {
    const exponents = chain.map((term) => terms.exponent(term).bytes.slice());
    return rings.map((ring, part) => ring.publicProduct(inGroup(bases, part), exponents));
  }
  const exponents = chain.map((term) => rings[0].machine.natural(terms.exponent(term).bytes, exponentBits));
  return rings.map((ring, part) => ring.secretProduct(inGroup(bases, part), exponents));
}

/** The product of any number of powers. It ignores the exponents' signs. */
function plainProduct(rings: readonly Ring[], terms: Terms, plain: Int32Array, settings: Settings): Element[] {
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

/** A table's entries are in its own kernel's form, so if that is not the call's, its power is computed over there. */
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

/** Finds a term whose base has no inverse. Halving the suspects takes a product for each, but few inversions. */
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
