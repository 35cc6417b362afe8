/** A power from a stored table. Every element is shown by its exponent of g, so a product appears as a sum. */

import { widthOf } from '../../methods/digits.js';
import { familyOf, type Method, type Recoded } from '../../methods/fixed-base/registry.js';
import { bigintToBytes, type Integer } from '../../support/integer.js';
import { NO_BITS } from '../input.js';
import type { Lesson } from '../lesson.js';
import { hammingWeight, paperCounts } from './counts.js';
import { describeDigits, rowShape } from './explanations.js';
import { describeProgram, type Place } from './program-steps.js';
import { runFixedBase } from './run-program.js';
import { isSplitting, rowExponent, type SplitDigits, type SplitMethod, splitRadix } from './splittings.js';

export type FixedBaseResult = {
  recoded: Recoded;
  /** The exponent that the program arrives at. */
  exponent: bigint;
  /** What the library's variable-time program stores and does. Like a plan, it may improve between releases. */
  program: {
    /** The exponent of g in each entry, by row. */
    table: bigint[][];
    /** Stored inverses included. */
    entries: number;
    multiplications: number;
    squarings: number;
  };
  /**
   * The same by the papers' algorithms and counts, or null for a method that is not theirs. The two differ because the
   * program stores no identity, has no bucket 0, and combines its buckets more cheaply.
   */
  paper: PaperRun | null;
};

export type PaperRun = {
  entries: number;
  multiplications: number;
  squarings: number;
  /** For a splitting, the exponent of g that each of the papers' buckets gathers, from bucket 0. Otherwise empty. */
  buckets: bigint[];
};

const MAX_EXPONENT_BITS = 1024;

export const fixedBase: Lesson<{ exponent: Integer; exponentBits: number; method: Method }, FixedBaseResult> = {
  title: 'A fixed-base power',
  fields: ['exponent', 'exponentBits', 'method'],
  run(input, steps) {
    const exponentBits = input.count('exponentBits', 1, MAX_EXPONENT_BITS, NO_BITS);
    const why = 'the table covers only those exponents, so give it more bits for a larger one';
    const k = input.below('exponent', 0n, 1n << BigInt(exponentBits), `2^${exponentBits}`, why);
    const method = input.tableMethod();
    const run = runFixedBase(method, exponentBits, k, 'method.');
    const recoded = familyOf(method).recode(method, bigintToBytes(k), exponentBits);

    const { skipped, width } = rowShape(method, recoded, run.table.length);
    const exponents = run.table.map(({ exponent }) => exponent);
    const table = skipped ? [exponents.slice(0, skipped)] : [];
    for (let at = skipped; at < exponents.length; at += width) table.push(exponents.slice(at, at + width));
    const locate = (entry: number): Place =>
      entry < skipped
        ? { row: 0, column: 0 }
        : { row: skipped + Math.floor((entry - skipped) / width), column: (entry - skipped) % width };

    steps.define('g', 'the base; each power of it is shown by its exponent, so a product appears as a sum');
    steps.define('k', 'the exponent', k);
    const termOf = describeDigits(steps, k, method, recoded, table);
    const hasBuckets = isSplitting(method);
    if (hasBuckets || !termOf) {
      const holder = hasBuckets ? 'bucket j, which must count j times in the result' : 'register j';
      steps.define('Y_j', `the exponent of g in ${holder}`);
      steps.define('Y_j′', 'the same after a change; the two names take turns, and a formula uses the latest');
    }
    steps.define('A_n', 'the exponent of g in the result, as it grows step by step');
    describeProgram(steps, run.instructions, locate, termOf, hasBuckets);

    const { multiplications, squarings } = run;
    const program = { table, entries: exponents.length * (run.signed ? 2 : 1), multiplications, squarings };
    const paper = paperRun(method, exponentBits, recoded, table[0]);
    return {
      given: { exponent: k, exponentBits, method },
      result: { recoded, exponent: run.power.exponent, program, paper },
    };
  },
};

/** Works out what the papers' own algorithm would store and do for this exponent. Returns null for another method. */
function paperRun(method: Method, bits: number, recoded: Recoded, firstRow: readonly bigint[]): PaperRun | null {
  const counts = paperCounts(method, bits, false);
  if (!counts) return null;
  const { entries, squarings } = counts;
  const multiplications = counts.entryProducts + counts.bucketProducts;
  if (recoded.name === 'naf')
    return { entries, multiplications: recoded.digits.filter(Boolean).length, squarings, buckets: [] };
  if (!isSplitting(recoded)) return { entries, multiplications, squarings, buckets: [] };

  const factors = gather(method as SplitMethod, recoded, firstRow);
  const buckets = factors.map((bucket) => bucket.reduce((sum, exponent) => sum + exponent, 0n));
  if (method.name === 'prime-split')
    return { entries, multiplications, squarings: widthOf(method.bound - 1) - 1, buckets };
  // The m0m1 method skips empty buckets. The others enter once for each one bit of their number, and bucket 0 once.
  const uses = factors.map(({ length }, j) => length && length - 1 + hammingWeight(j || 1));
  const highest = factors.findLastIndex(({ length }) => length > 0);
  return {
    entries,
    multiplications: uses.reduce((sum, count) => sum + count) - 1,
    squarings: widthOf(highest || 1) - 1,
    buckets,
  };
}

/** Lists the exponents that the papers' algorithm puts into each bucket. */
function gather(method: SplitMethod, { digits, top }: SplitDigits, firstRow: readonly bigint[]): bigint[][] {
  const R = splitRadix(method);
  const prime = method.name === 'prime-split';
  const factors = Array.from({ length: prime ? method.bound : method.m1 }, (): bigint[] => []);
  let weight = 1n;
  for (const { index, bucket, sign } of digits) {
    factors[bucket].push(BigInt(sign) * rowExponent(method, firstRow, index) * weight);
    if (!prime && bucket === 0) factors[0].push(-weight);
    weight *= R;
  }
  // With no last carry, prime R still multiplies, into its dummy bucket 0.
  if (top || prime) factors[Math.abs(top)].push(top < 0 ? -weight : weight);
  return factors;
}
