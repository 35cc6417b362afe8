/** Powers, and products of powers, modulo any number. */

import { refuseSurplus } from '../api/input/arguments.js';
import { readPowerMethod } from '../api/input/methods.js';
import { type Options, readFlag, readOptions } from '../api/input/options.js';
import type { Element } from '../kernel/machine.js';
import type { Ring } from '../kernel/ring.js';
import { type ReadOperand, withOperand, withPairs } from '../kernel/terms.js';
import { POWER_FAMILIES, type PowerMethod, type PowerMethodName } from '../methods/variable-base/registry.js';
import type { Bytes } from '../support/bytes.js';
import { invalidOption } from '../support/errors.js';
import { bytesToBigint, type Integer, type Operand } from '../support/integer.js';
import type { KernelName } from '../support/kernel-name.js';
import { readExponent, readExponentBits } from './exponent.js';
import type { FixedBase } from './fixed-base.js';
import { modularMachine, readKernel } from './kernels.js';
import { type InRings, Modulus, withModulus } from './modulus.js';
import { productOfPowers } from './product-of-powers.js';
import { readBase, readTerms, type Settings } from './terms.js';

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

/** Does the work in each ring of the modulus, and gives the result in the form that a public function returns. */
type Finish<T> = (modulus: Modulus, inRing: InRings) => T;

const toBigint: Finish<bigint> = (modulus, inRing) => modulus.computeBigint(inRing);
const toBytes: Finish<Bytes> = (modulus, inRing) => modulus.computeBytes(inRing);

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
  return power(base, exponent, modulus, readOptions(options, MOD_POW_OPTIONS, 'modPow'), toBigint);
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
  return power(base, exponent, modulus, readOptions(options, MOD_POW_OPTIONS, 'modPowBytes'), toBytes);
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
  return product(terms, modulus, readOptions(options, MULTI_POW_OPTIONS, 'multiPow'), toBigint);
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
  return product(terms, modulus, readOptions(options, MULTI_POW_OPTIONS, 'multiPowBytes'), toBytes);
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

function power<T>(
  baseValue: unknown,
  exponentValue: unknown,
  modulusValue: unknown,
  options: Options,
  finish: Finish<T>,
): T {
  const { exponentBits, variableTime } = readSettings(options);
  const method =
    options.method === undefined ? undefined : readPowerMethod<PowerMethod>(options.method, POWER_FAMILIES);
  if (method && !variableTime && method.name !== 'fixed-window') {
    const message = `method '${method.name}' cannot be constant time: set variableTime: true if the exponent is public`;
    throw invalidOption('method', message);
  }

  function inRing(ring: Ring, base: Operand, exponent: Operand): Element {
    const bases = [exponent.negative ? ring.inverse(ring.load(base)) : ring.load(base)];
    if (variableTime) return ring.publicProduct(bases, [exponent.bytes], method);
    return ring.secretProduct(bases, [ring.machine.natural(exponent.bytes, exponentBits)], { width: method?.width });
  }
  const read: ReadOperand = (value) => readExponent(value, exponentBits);
  return withModulus(modulusValue, (modulus) =>
    withOperand(baseValue, readBase, (base) =>
      withOperand(exponentValue, read, (exponent) =>
        finish(modulusFor(modulus, variableTime, options), (ring) => inRing(ring, base, exponent)),
      ),
    ),
  );
}

function product<T>(pairs: unknown, modulusValue: unknown, options: Options, finish: Finish<T>): T {
  const settings = readSettings(options);
  return withPairs(pairs, '[base, exponent]', (bases, exponents) =>
    withModulus(modulusValue, (modulus) => {
      const terms = readTerms(bases, exponents, modulus, settings);
      // A table's modulus is public.
      const isPublic = settings.variableTime || terms.positive.tabled.length + terms.negative.tabled.length > 0;
      // Each term is read once for all the rings, so all the residues are computed when the first is asked for.
      let residues: Element[] | undefined;
      return finish(modulusFor(modulus, isPublic, options), (_, part, rings) => {
        residues ??= productOfPowers(rings, terms, settings);
        return residues[part];
      });
    }),
  );
}
