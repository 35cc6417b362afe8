import type { KernelName } from '../methods/problem.js';
import type { Bytes } from '../support/bytes.js';
import { SplitpowError } from '../support/errors.js';
import type { Integer } from '../support/integer.js';
import { readOptions } from '../support/options.js';
import { refuseSurplus } from '../support/surplus.js';
import { asBigint, asBytes } from './modulus.js';
import { productOfPowers } from './product.js';

export interface MultiPowOptions {
  /** The public length of every exponent. Without it, each exponent's own length is public. */
  exponentBits?: number | undefined;
  /** Declares the exponents and the modulus public, but never a base. */
  variableTime?: boolean | undefined;
  kernel?: KernelName | undefined;
}

type Terms = readonly (readonly [base: Integer, exponent: Integer])[];

const OPTIONS = ['exponentBits', 'variableTime', 'kernel'];

/** The product of the powers mod modulus, with their squarings shared. By default every operand is a secret. */
export function multiPow(terms: Terms, modulus: Integer, options?: MultiPowOptions): bigint;
export function multiPow(terms: Terms, modulus: Integer, options?: MultiPowOptions, ...surplus: unknown[]): bigint {
  refuseSurplus(surplus, 'multiPow');
  return productOfPowers(readTerms(terms), modulus, readOptions(options, OPTIONS, 'multiPow'), asBigint);
}

/** multiPow as big-endian bytes of the modulus's length. */
export function multiPowBytes(terms: Terms, modulus: Integer, options?: MultiPowOptions): Bytes;
export function multiPowBytes(terms: Terms, modulus: Integer, options?: MultiPowOptions, ...surplus: unknown[]): Bytes {
  refuseSurplus(surplus, 'multiPowBytes');
  return productOfPowers(readTerms(terms), modulus, readOptions(options, OPTIONS, 'multiPowBytes'), asBytes);
}

function readTerms(terms: unknown): Terms {
  // Unlike some(), findIndex() sees the holes of a sparse array.
  if (!Array.isArray(terms) || terms.findIndex((term) => !Array.isArray(term) || term.length !== 2) >= 0) {
    throw new SplitpowError('INVALID_ARGUMENT', 'terms must be an array of [base, exponent] pairs');
  }
  return terms;
}
