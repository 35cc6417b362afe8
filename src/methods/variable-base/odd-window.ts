/**
 * Fixed windows of odd, signed digits, in constant time, for a group that inverts for free. Each base gets a row of its
 * 2^(w - 1) odd powers as a table's entries, which makes its products cheaper than those of two registers. The digits are
 * those of the signed radix (fixed-base/radix.ts): they stand for k | 1, and one more takes the base away if k is even.
 * For w = 3, 44 = 5 * 8 + 5 - 1. The terms share their squarings.
 */
import { storeProgression } from '../fixed-base/table-steps.js';
import type { Timings } from '../problem.js';
import { FIRST_INPUT, Flag, type Program, RESULT } from '../program.js';
import { bestWidth } from './chain.js';

const LONGEST_ROW = 64;

/** Picks the width for exponents of this length. Building an entry and packing it takes about two products. */
export function oddWindowWidth(bits: number, { product, entryProduct }: Timings): number {
  return bestWidth(2 * LONGEST_ROW, (w) => 2 ** w * product + Math.ceil(bits / w) * entryProduct);
}

/** Writes the program that stores each input's row, one row after another. */
export function writeOddPowers(program: Program, terms: number, width: number): void {
  const count = 1 << (width - 1);
  for (let term = 0; term < terms; term++) {
    program.square(RESULT, FIRST_INPUT + term);
    Array.from(storeProgression(program, term * count, count, FIRST_INPUT + term, RESULT));
  }
}

/**
 * Writes the product of one or more powers from those rows. The bases must have a prime order n of `bits` bits, and each
 * exponent must be below n.
 *
 * Nothing is known of how two bases are related, so their products may meet any exception. A lone base meets none before
 * its last window. Its running exponent is then a multiple of 2^w, from 2^w to about n / 2^w, and a digit is less than
 * 2^w in size. So neither their sum nor their difference is a multiple of n, which is what Flag.Distinct asks.
 */
export function writeOddWindows(program: Program, terms: number, bits: number, width: number): void {
  const [count, windows] = [1 << (width - 1), Math.ceil(bits / width)];
  const firstDigits = Array.from({ length: terms }, () => program.recode('odd', bits, [width], windows + 1));
  for (let window = windows - 1; window >= 0; window--) {
    const isTop = window === windows - 1;
    const distinct = terms === 1 && window > 0 ? Flag.Distinct : 0;
    if (!isTop) program.square(RESULT, RESULT, width, distinct);
    firstDigits.forEach((first, term) => {
      if (isTop && term === 0) program.loadScan(RESULT, 0, count, first + window);
      else program.multiplyScan(RESULT, term * count, count, first + window, Flag.Signed | distinct);
    });
  }
  for (let term = 0; term < terms; term++) {
    program.multiplyScan(RESULT, term * count, 1, firstDigits[term] + windows, Flag.Signed);
  }
}
