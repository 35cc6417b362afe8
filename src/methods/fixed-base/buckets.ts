/**
 * What the splitting methods share. A digit is split into a small factor, its bucket, and an entry of its row. Bucket
 * j, which is register j, gathers its entries in a product Y_j, and the power is the product of all Y_j^j.
 *
 * Their recoders write a pair for each of the l rows and one for the top digit: the entry's place in the row, counted
 * from 1 and negative for its inverse, then the bucket less one. A digit worth nothing has place 0, which a scan reads
 * as the identity, so no spare bucket is needed to absorb it.
 */
import { Accumulator } from '../accumulator.js';
import type { Counts } from '../cost.js';
import { widthOf } from '../digits.js';
import type { Problem } from '../problem.js';
import { Flag, type Program, RESULT } from '../program.js';

/**
 * The recoders multiply two numbers below the radix. This limit keeps that within what wasm/recode/divide.h reduces.
 */
export const MAX_SPLIT_RADIX = 1 << 20;

/** One digit of a splitting: the entry `index` of its row, or its inverse if `sign` is -1, goes into `bucket`. */
/**
 * A digit of a splitting in radix R. Its value depends on the method:
 *
 * - 'prime-split': sign * bucket * (1 / index mod R), or 0 if the bucket is 0.
 * - 'rns-split' and 'regular-rns-split': bucket * e, where e is the number below R that is `index` mod m0 and 1 mod m1.
 *   Only 'rns-split' has a bucket 0, where the value is e - 1.
 */
export type SplitDigit = {
  index: number;
  bucket: number;
  sign: 1 | -1;
};

/** k = top R^digits.length + the sum of each digit's value times R^i, where i is its place from the lowest. */
export type SplitDigits<Name extends string> = {
  name: Name;
  digits: SplitDigit[];
  top: number;
};

/** A table of `rows` rows of `width` entries, then one entry for the top digit. */
export interface Splitting {
  readonly rows: number;
  readonly width: number;
  readonly buckets: number;
  readonly signed: boolean;
}

/**
 * Euclid's algorithm on m and 0 <= x < m, stopped at the first remainder a below `bound`. Returns the cofactor b, which
 * may be negative, with b x = a mod m. It runs for every digit, so it returns no pair: a caller can recover a from b.
 */
export function truncatedEuclid(x: number, m: number, bound: number): number {
  let previous = m;
  let previousB = 0;
  let b = 1;
  for (let a = x; a >= bound; ) {
    const quotient = (previous / a) | 0;
    const remainder = previous - quotient * a;
    const cofactor = previousB - quotient * b;
    previous = a;
    a = remainder;
    previousB = b;
    b = cofactor;
  }
  return b;
}

/** Returns 1 / x mod m, for an x below m that is coprime to it. */
export function smallInverse(x: number, m: number): number {
  const b = truncatedEuclid(x, m, 2);
  return b < 0 ? b + m : b;
}

/** Returns the least prime factor of n, or 0 if n is prime or that factor is above `limit`. */
export function smallFactor(n: number, limit: number): number {
  for (let factor = 2; factor <= limit && factor * factor <= n; factor++) if (n % factor === 0) return factor;
  return 0;
}

/** The buckets of a program for a public exponent. Empty ones cost nothing. */
export class PublicBuckets {
  readonly #program: Program;
  readonly #filled: boolean[];

  constructor(program: Program, buckets: number) {
    this.#program = program;
    this.#filled = new Array(buckets + 1).fill(false);
  }

  /**
   * Multiplies a bucket by entry number |place| of the row, counted from 1, or by its inverse if `place` is negative.
   */
  add(bucket: number, row: number, place: number): void {
    if (place === 0) return;
    const [entry, flags] = [row + Math.abs(place) - 1, place < 0 ? Flag.Signed : 0];
    if (this.#filled[bucket]) this.#program.multiplyEntry(bucket, entry, flags);
    else this.#program.loadEntry(bucket, entry, flags);
    this.#filled[bucket] = true;
  }

  combine(): void {
    combine(this.#program, this.#filled);
  }
}

export function writePublicBuckets(program: Program, { rows, width, buckets }: Splitting, pairs: Int32Array): void {
  const gathered = new PublicBuckets(program, buckets);
  for (let row = 0; row <= rows; row++) gathered.add(pairs[2 * row + 1] + 1, row * width, pairs[2 * row]);
  gathered.combine();
}

export function writeSecretBuckets(program: Program, { rows, width, buckets, signed }: Splitting, first: number): void {
  const flags = signed ? Flag.Signed : 0;
  for (let bucket = 1; bucket <= buckets; bucket++) program.identity(bucket);
  for (let row = 0; row <= rows; row++) {
    const place = first + 2 * row;
    if (row === 0) program.loadScan(RESULT, 0, width, place, flags);
    else {
      program.pick(RESULT, 1, buckets, place + 1);
      program.multiplyScan(RESULT, row * width, row < rows ? width : 1, place, flags);
    }
    program.place(RESULT, 1, buckets, place + 1);
  }
  combine(program, new Array(buckets + 1).fill(true));
}

/**
 * The product of all Y_j^j is that of the odd Y_j, times the square of the product of all (Y_2j Y_2j+1)^j: the same
 * task at half the size. For m buckets that is 2 (m - 1) operations, as with running products, but floor(log2 m) of
 * them are squarings, as with the papers' pass over the bits of j. So it never costs more than either.
 */
function combine(program: Program, filled: boolean[]): void {
  const buckets = filled.length - 1;
  const top = 1 << (widthOf(buckets) - 1);
  for (let stride = 1; stride < top; stride *= 2) {
    for (let odd = 3 * stride; odd <= buckets; odd += 2 * stride) {
      if (!filled[odd]) continue;
      const even = odd - stride;
      if (filled[even]) program.multiply(even, even, odd);
      else program.copy(even, odd);
      filled[even] = true;
    }
  }
  const power = new Accumulator(program);
  for (let stride = top; stride >= 1; stride >>= 1) {
    power.square(1);
    for (let odd = stride; odd <= buckets; odd += 2 * stride) if (filled[odd]) power.multiply(odd);
  }
  power.end();
}

export function secretBucketCounts({ rows, width, buckets, signed }: Splitting, problem: Problem): Counts {
  const squarings = widthOf(buckets) - 1;
  return {
    lookups: rows + 1,
    entryProducts: rows,
    products: 2 * (buckets - 1) - squarings,
    squarings,
    scannedEntries: (rows * width + 1) * (signed && !problem.freeInverse ? 2 : 1),
    scannedRegisters: (2 * rows + 1) * buckets,
  };
}

/** Returns the mean counts of a power in which each of `lookups` entries falls into a uniformly random bucket. */
export function publicBucketCounts(lookups: number, buckets: number): Counts {
  const filled = (count: number): number => 1 - (1 - count / buckets) ** lookups;
  // Each entry is multiplied in once, and each group of buckets that `combine` folds into another, once more.
  let [folds, squarings] = [0, 0];
  for (let stride = 1; 2 * stride <= buckets; stride *= 2) {
    const groups = Math.floor((buckets + 1) / (2 * stride));
    const rest = buckets + 1 - (2 * groups + 1) * stride;
    folds += (groups - 1) * filled(stride) + (rest > 0 ? filled(rest) : 0);
    squarings += filled(buckets + 1 - 2 * stride);
  }
  const loads = Math.min(Math.max(buckets * filled(1), 1), lookups);
  return { lookups, entryProducts: lookups - loads, products: Math.max(loads - 1, 0) + folds, squarings };
}
