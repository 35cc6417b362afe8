/** Powers, and products of powers, of bases that have no table, modulo any number. */

import type { Element } from '../kernel/machine.js';
import type { Ring } from '../kernel/ring.js';
import { MAX_TERMS } from '../methods/variable-base/chain.js';
import { type PowerMethod, type PowerMethodName, readPowerMethod } from '../methods/variable-base/registry.js';
import type { Bytes } from '../support/bytes.js';
import { SplitpowError } from '../support/errors.js';
import { bytesToBigint, type Integer, type Operand, readOperand } from '../support/integer.js';
import type { KernelName } from '../support/kernel-name.js';
import { type Options, readFlag, readOptions } from '../support/options.js';
import { refuseSurplus } from '../support/surplus.js';
import { readExponent, readExponentBits } from './exponent.js';
import { modularMachine, readKernel } from './kernels.js';
import { type InRing, Modulus, readModulus } from './modulus.js';

export interface MultiPowOptions {
  /** The public length of every exponent. Without it, each exponent's own length is public. */
  exponentBits?: number | undefined;
  /** Declares the exponents and the modulus public, but never a base. */
  variableTime?: boolean | undefined;
  kernel?: KernelName | undefined;
}

export interface ModPowOptions extends MultiPowOptions {
  /** All but 'fixed-window' need `variableTime`. */
  method?: PowerMethodName | PowerMethod | undefined;
}

type Terms = readonly (readonly [base: Integer, exponent: Integer])[];

interface Term {
  readonly base: Operand;
  readonly exponent: Operand;
}

const MOD_POW_OPTIONS = ['exponentBits', 'variableTime', 'method', 'kernel'];
const MULTI_POW_OPTIONS = ['exponentBits', 'variableTime', 'kernel'];

/**
 * base^exponent mod modulus, from 0 to modulus - 1. By default all three are treated as secrets.
 *
 * @example
 * ```js
 * import { modPow } from 'splitpow';
 *
 * modPow(4n, 13n, 497n); // => 445n
 * ```
 */
export function modPow(base: Integer, exponent: Integer, modulus: Integer, options?: ModPowOptions): bigint;
export function modPow(
  base: Integer,
  exponent: Integer,
  modulus: Integer,
  options?: ModPowOptions,
  ...surplus: unknown[]
): bigint {
  refuseSurplus(surplus, 'modPow');
  const product = readProduct([[base, exponent]], modulus, readOptions(options, MOD_POW_OPTIONS, 'modPow'));
  return product.modulus.computeBigint(product.inRing);
}

/**
 * modPow as big-endian bytes of the modulus's length.
 *
 * @example
 * ```js
 * import { modPowBytes } from 'splitpow';
 *
 * modPowBytes(4n, Uint8Array.of(13), 497n); // => Uint8Array.of(1, 189)
 * ```
 */
export function modPowBytes(base: Integer, exponent: Integer, modulus: Integer, options?: ModPowOptions): Bytes;
export function modPowBytes(
  base: Integer,
  exponent: Integer,
  modulus: Integer,
  options?: ModPowOptions,
  ...surplus: unknown[]
): Bytes {
  refuseSurplus(surplus, 'modPowBytes');
  const product = readProduct([[base, exponent]], modulus, readOptions(options, MOD_POW_OPTIONS, 'modPowBytes'));
  return product.modulus.computeBytes(product.inRing);
}

/**
 * The product of the powers mod modulus, with their squarings shared. By default every operand is a secret.
 *
 * @example
 * ```js
 * import { multiPow } from 'splitpow';
 *
 * multiPow([[2n, 5n], [3n, 2n]], 101n); // => 86n
 * ```
 */
export function multiPow(terms: Terms, modulus: Integer, options?: MultiPowOptions): bigint;
export function multiPow(terms: Terms, modulus: Integer, options?: MultiPowOptions, ...surplus: unknown[]): bigint {
  refuseSurplus(surplus, 'multiPow');
  const product = readProduct(readTerms(terms), modulus, readOptions(options, MULTI_POW_OPTIONS, 'multiPow'));
  return product.modulus.computeBigint(product.inRing);
}

/**
 * multiPow as big-endian bytes of the modulus's length.
 *
 * @example
 * ```js
 * import { multiPowBytes } from 'splitpow';
 *
 * multiPowBytes([[2n, 5n], [3n, 2n]], 1009n); // => Uint8Array.of(1, 32)
 * ```
 */
export function multiPowBytes(terms: Terms, modulus: Integer, options?: MultiPowOptions): Bytes;
export function multiPowBytes(terms: Terms, modulus: Integer, options?: MultiPowOptions, ...surplus: unknown[]): Bytes {
  refuseSurplus(surplus, 'multiPowBytes');
  const product = readProduct(readTerms(terms), modulus, readOptions(options, MULTI_POW_OPTIONS, 'multiPowBytes'));
  return product.modulus.computeBytes(product.inRing);
}

function readTerms(terms: unknown): Terms {
  // Unlike some(), findIndex() sees the holes of a sparse array.
  if (!Array.isArray(terms) || terms.findIndex((term) => !Array.isArray(term) || term.length !== 2) >= 0) {
    throw new SplitpowError('INVALID_ARGUMENT', 'terms must be an array of [base, exponent] pairs');
  }
  return terms;
}

/** Checks every input, and gives the modulus and the work to do in each of its rings. */
function readProduct(pairs: Terms, modulusValue: unknown, options: Options): { modulus: Modulus; inRing: InRing } {
  const exponentBits = options.exponentBits === undefined ? undefined : readExponentBits(options.exponentBits);
  const variableTime = readFlag(options.variableTime, 'variableTime');
  const method = readPowerMethod(options.method, variableTime);
  const bytes = readModulus(modulusValue);
  const terms = pairs.map(([base, exponent]) => ({
    base: readOperand(base, 'base'),
    exponent: readExponent(exponent, exponentBits),
  }));
  const machine = modularMachine(readKernel(options.kernel));
  const modulus = variableTime ? Modulus.shared(machine, bytesToBigint(bytes)) : Modulus.once(machine, bytes);

  function batchProduct(ring: Ring, batch: readonly Term[]): Element {
    const bases = batch.map(({ base, exponent }) =>
      exponent.negative ? ring.inverse(ring.load(base)) : ring.load(base),
    );
    const exponents = batch.map(({ exponent }) => exponent.bytes);
    if (variableTime) return ring.publicProduct(bases, exponents, method);
    const secrets = exponents.map((exponent) => machine.natural(exponent, exponentBits));
    return ring.secretProduct(bases, secrets, { width: method.width });
  }

  /** Terms share their squarings in batches, so that any number of them fits in memory. */
  function inRing(ring: Ring): Element {
    const product = batchProduct(ring, terms.slice(0, MAX_TERMS));
    for (let first = MAX_TERMS; first < terms.length; first += MAX_TERMS) {
      const batch = terms.slice(first, first + MAX_TERMS);
      machine.scope(() => ring.multiply(product, batchProduct(ring, batch), product));
    }
    return product;
  }

  return { modulus, inRing };
}
