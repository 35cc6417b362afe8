/** The work of multiPow in one ring of its modulus. */

import type { Element } from '../kernel/machine.js';
import { carryOver, inBatches, publicProduct } from '../kernel/products.js';
import type { Ring } from '../kernel/ring.js';
import { modularTimings } from '../kernel/ring-costs.js';
import { noInverse } from '../kernel/run.js';
import { inTerm } from '../kernel/terms.js';
import { MAX_TERMS } from '../methods/variable-base/chain.js';
import type { Operand } from '../support/integer.js';
import { type BaseTable, powerFrom } from './fixed-base.js';
import type { Settings, Term, Terms } from './terms.js';

const isNegative = ({ exponent }: Term<unknown>): boolean => exponent.negative;
const isPositive = (term: Term<unknown>): boolean => !isNegative(term);

/**
 * `part` is the ring's place among those of the modulus.
 *
 * However many exponents are negative, there is one inversion. Their powers are gathered in a divisor, and that is
 * inverted. But a divisor has squarings of its own, so if all the plain terms fit one chain, they stay together, and
 * their bases are inverted along with the divisor.
 */
export function productOfPowers(ring: Ring, part: number, terms: Terms, settings: Settings): Element {
  const { plain, tabled } = terms;
  const chain = plain.length <= MAX_TERMS ? plain : [];
  const many = plain.length <= MAX_TERMS ? [] : plain;

  /** The product of the powers outside the chain that have one sign, taken as positive, in up to two factors. */
  function factorsOf(hasSign: typeof isNegative): Element[] {
    const [withTables, without] = [tabled.filter(hasSign), many.filter(hasSign)];
    const factors: Element[] = [];
    if (withTables.length) factors.push(inBatches(ring, withTables, 1, ([term]) => tablePower(ring, part, term)));
    if (without.length) factors.push(plainProduct(ring, without, settings));
    return factors;
  }

  const bases = chain.map(({ base }) => ring.load(base));
  const factors = factorsOf(isNegative);
  if (!invertAll(ring, [...factors, ...bases.filter((_, i) => isNegative(chain[i]))])) {
    throw blameNoInverse(ring, terms);
  }
  factors.push(...factorsOf(isPositive));
  if (chain.length || factors.length === 0) factors.push(chainProduct(ring, bases, chain, settings));
  return factors.reduce((product, factor) => ring.multiply(product, factor, product));
}

/** The product of up to MAX_TERMS powers of bases that are loaded. It ignores the exponents' signs. */
function chainProduct(ring: Ring, bases: Element[], terms: readonly Term<Operand>[], settings: Settings): Element {
  const exponents = terms.map(({ exponent }) => exponent.bytes);
  if (settings.variableTime) return ring.publicProduct(bases, exponents);
  return ring.secretProduct(
    bases,
    exponents.map((bytes) => ring.machine.natural(bytes, settings.exponentBits)),
  );
}

/** The product of any number of powers. It ignores the exponents' signs. */
function plainProduct(ring: Ring, terms: readonly Term<Operand>[], settings: Settings): Element {
  const base = (term: Term<Operand>): Element => ring.load(term.base);
  if (!settings.variableTime) {
    return inBatches(ring, terms, MAX_TERMS, (batch) => chainProduct(ring, batch.map(base), batch, settings));
  }
  const timings = modularTimings(ring.bits, ring.machine.kernel);
  return publicProduct(ring, terms, { base, exponent: (term) => term.exponent.bytes, timings, chainTerms: MAX_TERMS });
}

/** A table's entries are in its own kernel's form, so if that is not the call's, its power is computed over there. */
function tablePower(ring: Ring, part: number, { base: table, exponent }: Term<BaseTable>): Element {
  const { machine } = table.modulus;
  const power = powerFrom(table, exponent.bytes);
  if (machine === ring.machine) return power(ring, part);
  return machine.scope(() => {
    const own = table.modulus.open()[part];
    return ring.from(carryOver(own.toNatural(power(own, part)), machine, ring.machine));
  });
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

/** Names a term whose base has no inverse. Halving the suspects takes a product for each, but few inversions. */
function blameNoInverse(ring: Ring, { plain, tabled }: Terms): Error {
  const table = tabled.find((term) => isNegative(term) && !term.base.invertible);
  if (table) return inTerm(table.index, noInverse());
  let suspects = plain.filter(isNegative);
  while (suspects.length > 1) {
    const half = suspects.slice(0, suspects.length >> 1);
    const isSound = ring.machine.scope(() => {
      const product = inBatches(ring, half, 1, ([{ base }]) => ring.load(base));
      return ring.invert(product) !== undefined;
    });
    suspects = isSound ? suspects.slice(half.length) : half;
  }
  return inTerm(suspects[0].index, noInverse());
}
