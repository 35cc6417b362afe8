/** What the papers' own algorithms would store and do for one exponent. */
import { widthOf } from '../../methods/digits.js';
import type { Method, Recoded } from '../../methods/index.js';
import { hammingWeight } from './counting-lessons.js';
import { rowExponent, type SplitDigits, type SplitMethod, splitRadix } from './explanations.js';
import { paperCounts } from './paper-counts.js';

export interface PaperRun {
  entries: number;
  multiplications: number;
  squarings: number;
  /** For a splitting, the exponent of g that each of the papers' buckets gathers, from bucket 0. Otherwise empty. */
  buckets: bigint[];
}

export function paperRun(method: Method, bits: number, recoded: Recoded, firstRow: readonly bigint[]): PaperRun | null {
  const counts = paperCounts(method, bits, false);
  if (!counts) return null;
  const { entries, squarings } = counts;
  const multiplications = counts.entryProducts + counts.bucketProducts;
  if (recoded.name === 'naf')
    return { entries, multiplications: recoded.digits.filter(Boolean).length, squarings, buckets: [] };
  if (!('top' in recoded)) return { entries, multiplications, squarings, buckets: [] };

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

/** The exponents that go into each bucket. */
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
