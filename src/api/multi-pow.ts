/** multiPow and multiPowBytes, and the reading of their terms, whose bases are numbers or tables. */

import type { BaseTable } from '../modular/fixed-base.js';
import type { PowerSettings } from '../modular/powers.js';
import { productOfPowers, type Terms, type TermsOfSign } from '../modular/product-of-powers.js';
import { type Bytes, equalBytes } from '../support/bytes.js';
import { SplitpowError } from '../support/errors.js';
import { fitsBits, type Integer, type Operand } from '../support/integer.js';
import { MAX_EXPONENT_BITS, MAX_OPERAND_BYTES } from '../support/limits.js';
import { refuseSurplus } from './input/arguments.js';
import { type Options, readOptions } from './input/options.js';
import type { ListItem } from './lists.js';
import {
  type Column,
  checkTableTiming,
  checkTerms,
  type ReadOperand,
  refuseForeignTable,
  tableOf,
  termsOfKind,
  withPairs,
} from './operands.js';
import {
  BASE_TABLES,
  type Finish,
  type FixedBase,
  type MultiPowOptions,
  modulusFor,
  readBase,
  readExponent,
  readPowerSettings,
  toBigint,
  toBytes,
  withModulus,
} from './powers.js';

type PowerTerms = readonly ListItem<[base: Integer | FixedBase, exponent: Integer]>[];

const MULTI_POW_OPTIONS = ['exponentBits', 'variableTime', 'kernel'];

/**
 * The product of the powers mod modulus, with their squarings shared. By default every operand is a secret. A base may be
 * a table for this modulus, from fixedBase, of either kernel. Its exponent may be negative, and must fit
 * the table's `exponentBits`. An error about a term has the `field` 'terms', and that term's `index`.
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
export function multiPow(terms: PowerTerms, modulus: Integer, options?: MultiPowOptions): bigint;
export function multiPow(
  terms: PowerTerms,
  modulus: Integer,
  options?: MultiPowOptions,
  ...surplus: unknown[]
): bigint {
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
export function multiPowBytes(terms: PowerTerms, modulus: Integer, options?: MultiPowOptions): Bytes;
export function multiPowBytes(
  terms: PowerTerms,
  modulus: Integer,
  options?: MultiPowOptions,
  ...surplus: unknown[]
): Bytes {
  refuseSurplus(surplus, 'multiPowBytes');
  return product(terms, modulus, readOptions(options, MULTI_POW_OPTIONS, 'multiPowBytes'), toBytes);
}

function product<T>(pairs: unknown, modulusValue: unknown, options: Options, finish: Finish<T>): T {
  const settings = readPowerSettings(options);
  return withPairs(pairs, '[base, exponent]', (bases, exponents) =>
    withModulus(modulusValue, (modulus) => {
      const terms = readTerms(bases, exponents, modulus, settings);
      // A table's modulus is public.
      const isPublic = settings.variableTime || terms.positive.tabled.length + terms.negative.tabled.length > 0;
      return finish(modulusFor(modulus, isPublic, settings.kernel), productOfPowers(terms, settings));
    }),
  );
}

/** A term's kind is 0, plus NEGATIVE if its exponent is negative, plus TABLED if its base is a table. */
const NEGATIVE = 1;
const TABLED = 2;

/** `modulus` is the call's, in big-endian bytes that cannot change. */
function readTerms(bases: Column, exponents: Column, modulus: Uint8Array, settings: PowerSettings): Terms {
  const { exponentBits, variableTime } = settings;
  const maxBits = exponentBits ?? MAX_EXPONENT_BITS;
  const readPlain: ReadOperand = (value) => readExponent(value, exponentBits);
  const readFor =
    (table: BaseTable): ReadOperand =>
    (value) =>
      fittingTable(readPlain(value), table);

  const kinds = new Uint8Array(bases.values.length);
  checkTerms(kinds.length, (term) => {
    const held = BASE_TABLES.get(bases.values[term] as object);
    if (held) {
      const table = held.get();
      checkModulus(table, modulus);
      checkTableTiming(table, variableTime);
      exponents.check(term, Math.min(maxBits, table.exponentBits), readFor(table));
      bases.values[term] = held;
    } else {
      refuseForeignTable(bases.values[term], 'fixedBase');
      bases.check(term, 8 * MAX_OPERAND_BYTES, readBase);
      exponents.check(term, maxBits, readPlain);
    }
    kinds[term] = (held ? TABLED : 0) + (exponents.isNegative(term) ? NEGATIVE : 0);
  });

  function termsOfSign(sign: number): TermsOfSign {
    return { plain: termsOfKind(kinds, sign), tabled: termsOfKind(kinds, sign + TABLED) };
  }
  return {
    positive: termsOfSign(0),
    negative: termsOfSign(NEGATIVE),
    base: (term) => bases.read(term, readBase),
    exponent: (term) => exponents.read(term, readPlain),
    withTable(term) {
      const table = tableOf<BaseTable>(bases, term);
      return { table, exponent: exponents.read(term, readFor(table)) };
    },
  };
}

function fittingTable(exponent: Operand, { exponentBits }: BaseTable): Operand {
  if (fitsBits(exponent.bytes, exponentBits)) return exponent;
  throw new SplitpowError('OUT_OF_RANGE', `the exponent does not fit its table, whose exponentBits is ${exponentBits}`);
}

/** The call's modulus is a secret unless it is the table's, so this reveals only whether they are equal. */
function checkModulus({ modulusBytes }: BaseTable, modulus: Uint8Array): void {
  const { length } = modulusBytes;
  if (fitsBits(modulus, 8 * length) && equalBytes(modulus.subarray(-length), modulusBytes)) return;
  throw new SplitpowError('INVALID_ARGUMENT', 'this table was built for another modulus');
}
