/** Powers, and products of powers, modulo any number. */

import { readPairs } from '../kernel/terms.js';
import { type PowerMethod, type PowerMethodName, readPowerMethod } from '../methods/variable-base/registry.js';
import type { Bytes } from '../support/bytes.js';
import { bytesToBigint, type Integer, readOperand } from '../support/integer.js';
import type { KernelName } from '../support/kernel-name.js';
import { type Options, readFlag, readOptions } from '../support/options.js';
import { refuseSurplus } from '../support/surplus.js';
import { readExponent, readExponentBits } from './exponent.js';
import type { FixedBase } from './fixed-base.js';
import { modularMachine, readKernel } from './kernels.js';
import { type InRing, Modulus, readModulus } from './modulus.js';
import { productOfPowers } from './product-of-powers.js';
import { readTerms, type Settings } from './terms.js';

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

type Terms = readonly (readonly [base: Integer | FixedBase, exponent: Integer])[];

/** A call whose inputs have been checked: its modulus, and the work to do in each ring of that. */
interface Work {
  readonly modulus: Modulus;
  readonly inRing: InRing;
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
  const work = readPower(base, exponent, modulus, readOptions(options, MOD_POW_OPTIONS, 'modPow'));
  return work.modulus.computeBigint(work.inRing);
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
  const work = readPower(base, exponent, modulus, readOptions(options, MOD_POW_OPTIONS, 'modPowBytes'));
  return work.modulus.computeBytes(work.inRing);
}

/**
 * The product of the powers mod modulus, with their squarings shared. By default every operand is a secret. A base may be
 * a table for this modulus, from fixedBase.
 *
 * @example
 * ```js
 * import { fixedBase, multiPow } from 'splitpow';
 *
 * multiPow([[2n, 5n], [3n, 2n]], 101n); // => 86n
 *
 * const two = fixedBase({ base: 2n, modulus: 101n, exponentBits: 8 });
 * multiPow([[two, 5n], [3n, 2n]], 101n); // => 86n
 * ```
 */
export function multiPow(terms: Terms, modulus: Integer, options?: MultiPowOptions): bigint;
export function multiPow(terms: Terms, modulus: Integer, options?: MultiPowOptions, ...surplus: unknown[]): bigint {
  refuseSurplus(surplus, 'multiPow');
  const work = readProduct(terms, modulus, readOptions(options, MULTI_POW_OPTIONS, 'multiPow'));
  return work.modulus.computeBigint(work.inRing);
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
  const work = readProduct(terms, modulus, readOptions(options, MULTI_POW_OPTIONS, 'multiPowBytes'));
  return work.modulus.computeBytes(work.inRing);
}

function readSettings(options: Options): Settings {
  return {
    exponentBits: options.exponentBits === undefined ? undefined : readExponentBits(options.exponentBits),
    variableTime: readFlag(options.variableTime, 'variableTime'),
  };
}

/** Only a public modulus may enter the cache that all calls share. */
function modulusFor(bytes: Uint8Array, isPublic: boolean, options: Options): Modulus {
  const machine = modularMachine(readKernel(options.kernel));
  return isPublic ? Modulus.shared(machine, bytesToBigint(bytes)) : Modulus.once(machine, bytes);
}

function readPower(baseValue: unknown, exponentValue: unknown, modulusValue: unknown, options: Options): Work {
  const { exponentBits, variableTime } = readSettings(options);
  const method = readPowerMethod(options.method, variableTime);
  const bytes = readModulus(modulusValue);
  const base = readOperand(baseValue, 'base');
  const exponent = readExponent(exponentValue, exponentBits);
  return {
    modulus: modulusFor(bytes, variableTime, options),
    inRing(ring) {
      const bases = [exponent.negative ? ring.inverse(ring.load(base)) : ring.load(base)];
      if (variableTime) return ring.publicProduct(bases, [exponent.bytes], method);
      return ring.secretProduct(bases, [ring.machine.natural(exponent.bytes, exponentBits)], { width: method.width });
    },
  };
}

function readProduct(given: unknown, modulusValue: unknown, options: Options): Work {
  const settings = readSettings(options);
  const pairs = readPairs(given, '[base, exponent]');
  const bytes = readModulus(modulusValue);
  const terms = readTerms(pairs, bytes, settings);
  // A table's modulus is public. Its own copy is used, since the caller's may change after the two were compared.
  const ofTable = terms.tabled[0]?.base.modulusBytes;
  return {
    modulus: modulusFor(ofTable ?? bytes, settings.variableTime || ofTable !== undefined, options),
    inRing: (ring, part) => productOfPowers(ring, part, terms, settings),
  };
}
