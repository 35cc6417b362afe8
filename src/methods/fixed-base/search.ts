/** The planner cannot weigh every value of every parameter, so the families pick their candidates with these. */
import { BATCH_ITEMS, FEWEST_IN_BATCH } from '../batch.js';
import { scanTime } from '../cost.js';
import { MAX_RADIX } from '../digits.js';
import type { Problem } from '../problem.js';

/**
 * In constant time a look-up scans its whole row. A row whose scan costs as much as this many products is always slower
 * than a shorter one, so the planner tries none that is longer.
 */
const MOST_PRODUCTS_PER_SCAN = 2;

/** Returns the most entries that a row is worth giving. */
export function widestRow({ variableTime, timings, batch }: Problem): number {
  const items = batch < FEWEST_IN_BATCH ? 1 : Math.min(batch, BATCH_ITEMS);
  return variableTime ? MAX_RADIX : (MOST_PRODUCTS_PER_SCAN * timings.entryProduct) / scanTime(timings, items);
}

/**
 * Lists, for each number of digits up to `mostDigits`, the least radix that needs no more, since a larger one would
 * only store more. Where there are very many numbers of digits, it takes one in every 2%.
 */
export function tightRadixes(bits: number, largest: number, mostDigits: number): { radix: number; digits: number }[] {
  const radixes = [];
  for (let radix = 2; radix <= largest; ) {
    const digits = Math.ceil(bits / Math.log2(radix));
    if (digits <= mostDigits) radixes.push({ radix, digits });
    if (digits === 1) break;
    radix = Math.max(radix + 1, Math.ceil(2 ** (bits / Math.floor(0.98 * digits))));
  }
  return radixes;
}

/**
 * Lists the ways to lay out `total` steps as rows that each serve several rounds, with no more rows than those rounds
 * need. Where there are very many, each has about 10% more rows than the last.
 */
export function tightSplits(total: number, mostRows: number): { rows: number; rounds: number }[] {
  const splits = [];
  for (let rows = 1; rows <= mostRows; ) {
    const rounds = Math.ceil(total / rows);
    splits.push({ rows: Math.ceil(total / rounds), rounds });
    if (rounds === 1) break;
    rows = Math.max(Math.ceil(total / (rounds - 1)), Math.floor(1.1 * rows));
  }
  return splits;
}

/** The fewest operations that combining this many buckets adds to a power. */
export function combiningCost(buckets: number, { variableTime }: Problem): number {
  return variableTime ? buckets - 2 : 2 * buckets - 2;
}

/** Lists the numbers of buckets to try. Each costs about two products to combine, so a short exponent repays few. */
export function bucketCounts(bits: number): number[] {
  const counts: number[] = [];
  for (let count = 2; count <= Math.min(3 + bits / 32, 256); count += 1 + (count >> 3) + (count >> 5) * 8) {
    counts.push(count);
  }
  return counts;
}
