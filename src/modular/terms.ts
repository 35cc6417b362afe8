/** Reads and checks multiPow's terms, whose bases are numbers or tables. */

import { readOperand } from '../api/input/values.js';
import {
  type Column,
  checkTableTiming,
  checkTerms,
  type ReadOperand,
  refuseForeignTable,
  tableOf,
  termsOfKind,
} from '../kernel/terms.js';
import { MAX_TERMS } from '../methods/variable-base/chain.js';
import { equalBytes } from '../support/bytes.js';
import { SplitpowError } from '../support/errors.js';
import { fitsBits, type Operand } from '../support/integer.js';
import { MAX_CALL_TERMS, MAX_EXPONENT_BITS, MAX_OPERAND_BYTES } from '../support/limits.js';
import { readExponent } from './exponent.js';
import { BASE_TABLES, type BaseTable } from './fixed-base.js';

export interface Settings {
  readonly exponentBits: number | undefined;
  readonly variableTime: boolean;
}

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

/** A term's kind is the sum of those of these that hold. */
const NEGATIVE = 1;
const TABLED = 2;

export const readBase: ReadOperand = (value) => readOperand(value, 'base');

/** `modulus` is the call's, in big-endian bytes that cannot change. */
export function readTerms(bases: Column, exponents: Column, modulus: Uint8Array, settings: Settings): Terms {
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
    const plain = termsOfKind(kinds, sign);
    const lengthsMatter = !variableTime && exponentBits === undefined && plain.length > MAX_TERMS;
    if (lengthsMatter) sortByLength(plain, (term) => exponents.read(term, readPlain).bytes.length);
    return { plain, tabled: termsOfKind(kinds, sign + TABLED) };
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

/** The call's modulus is a secret unless it is the table's, so this reveals only whether they are equal. */
function checkModulus({ modulusBytes }: BaseTable, modulus: Uint8Array): void {
  const { length } = modulusBytes;
  if (fitsBits(modulus, 8 * length) && equalBytes(modulus.subarray(-length), modulusBytes)) return;
  throw new SplitpowError('INVALID_ARGUMENT', 'this table was built for another modulus');
}
