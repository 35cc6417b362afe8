/** Reads and checks multiPow's terms, whose bases are numbers or tables. */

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
import { asBytes, byteLength, equalBytes } from '../support/bytes.js';
import { SplitpowError } from '../support/errors.js';
import { fitsBits, type Operand, readOperand } from '../support/integer.js';
import { MAX_EXPONENT_BITS, MAX_OPERAND_BYTES } from '../support/limits.js';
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
    return { plain: lengthsMatter ? byLength(plain, exponents) : plain, tabled: termsOfKind(kinds, sign + TABLED) };
  }
  return {
    positive: termsOfSign(0),
    negative: termsOfSign(NEGATIVE),
    base: (term) => bases.operand(term, readBase),
    exponent: (term) => exponents.operand(term, readPlain),
    withTable(term) {
      const table = tableOf<BaseTable>(bases, term);
      return { table, exponent: exponents.operand(term, readFor(table)) };
    },
  };
}

function fittingTable(exponent: Operand, { exponentBits }: BaseTable): Operand {
  if (fitsBits(exponent.bytes, exponentBits)) return exponent;
  throw new SplitpowError('OUT_OF_RANGE', `the exponent does not fit its table, whose exponentBits is ${exponentBits}`);
}

/**
 * Sorts terms by their exponents' public lengths, by counting. A constant-time program serves one list of lengths, so
 * in any other order each batch could need a new program, and the discarded ones would fill the heap.
 */
function byLength(terms: Int32Array, { values }: Column): Int32Array {
  const lengths = new Uint16Array(terms.length);
  let longest = 0;
  for (let i = 0; i < terms.length; i++) {
    lengths[i] = Math.min(publicLength(values[terms[i]]), byteLength(MAX_EXPONENT_BITS));
    longest = Math.max(longest, lengths[i]);
  }
  if (lengths.every((length) => length === longest)) return terms;
  const places = new Int32Array(longest + 2);
  for (const length of lengths) places[length + 1]++;
  for (let length = 1; length <= longest; length++) places[length] += places[length - 1];
  const sorted = new Int32Array(terms.length);
  for (let i = 0; i < terms.length; i++) sorted[places[lengths[i]]++] = terms[i];
  return sorted;
}

/** The number of bytes that `readOperand` gives for an integer. */
function publicLength(value: unknown): number {
  if (typeof value !== 'bigint') return asBytes(value)?.length ?? 8;
  const magnitude = value < 0n ? -value : value;
  return BigInt.asUintN(64, magnitude) === magnitude ? 8 : 8 * Math.ceil(magnitude.toString(16).length / 16);
}

/** The call's modulus is a secret unless it is the table's, so this reveals only whether they are equal. */
function checkModulus({ modulusBytes }: BaseTable, modulus: Uint8Array): void {
  const { length } = modulusBytes;
  if (fitsBits(modulus, 8 * length) && equalBytes(modulus.subarray(-length), modulusBytes)) return;
  throw new SplitpowError('INVALID_ARGUMENT', 'this table was built for another modulus');
}
