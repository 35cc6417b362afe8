import type { PowerMethod, PowerMethodName } from '../methods/variable-base/index.js';
import type { Bytes } from '../support/bytes.js';
import type { Integer } from '../support/integer.js';
import { readOptions } from '../support/options.js';
import { refuseSurplus } from '../support/surplus.js';
import { asBigint, asBytes } from './modulus.js';
import type { MultiPowOptions } from './multi-pow.js';
import { productOfPowers } from './product.js';

export interface ModPowOptions extends MultiPowOptions {
  /** All but 'fixed-window' need `variableTime`. */
  method?: PowerMethodName | PowerMethod | undefined;
}

const OPTIONS = ['exponentBits', 'variableTime', 'method', 'kernel'];

/** base^exponent mod modulus, from 0 to modulus - 1. By default all three are treated as secrets. */
export function modPow(base: Integer, exponent: Integer, modulus: Integer, options?: ModPowOptions): bigint;
export function modPow(
  base: Integer,
  exponent: Integer,
  modulus: Integer,
  options?: ModPowOptions,
  ...surplus: unknown[]
): bigint {
  refuseSurplus(surplus, 'modPow');
  return productOfPowers([[base, exponent]], modulus, readOptions(options, OPTIONS, 'modPow'), asBigint);
}

/** modPow as big-endian bytes of the modulus's length. */
export function modPowBytes(base: Integer, exponent: Integer, modulus: Integer, options?: ModPowOptions): Bytes;
export function modPowBytes(
  base: Integer,
  exponent: Integer,
  modulus: Integer,
  options?: ModPowOptions,
  ...surplus: unknown[]
): Bytes {
  refuseSurplus(surplus, 'modPowBytes');
  return productOfPowers([[base, exponent]], modulus, readOptions(options, OPTIONS, 'modPowBytes'), asBytes);
}
