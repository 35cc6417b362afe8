/**
 * The m0m1 splitting without its special case; it is in neither paper. Buckets run from 1 to m1, not from 0 to m1 - 1,
 * so every digit x, negative ones too, is b e - C R for a bucket b, an entry e of its row and a carry 0 <= C < m1.
 * For (11, 8), 48 = 8 * 17 - R. In constant time a digit scans m0 entries and m1 buckets, where plain radix scans m0 m1.
 *
 * Stored: m0 l + 1. Cost: l + 2 (m1 - 1) operations in constant time.
 */
import { conversionSteps, digitCount, radixDigits } from '../digits.js';
import type { Family } from '../family.js';
import { RESULT } from '../program.js';
import {
  publicBucketCounts,
  type SplitDigits,
  type Splitting,
  secretBucketCounts,
  smallInverse,
  writePublicBuckets,
  writeSecretBuckets,
} from './buckets.js';
import { checkModuli, MODULI, type Moduli, rnsCandidates, rnsIndex, storeRnsRow } from './rns.js';

export type RegularRnsSplitMethod = Moduli & {
  name: 'regular-rns-split';
};

/** The reference recoder for wasm/recode/regular_rns.c. */
function regularRnsPairs(pairs: Int32Array, k: Uint8Array, bits: number, m0: number, m1: number, rows: number): void {
  // The plain digits share the upper half of the array, and each is read before a pair overwrites it.
  const digits = pairs.subarray(rows + 2);
  radixDigits(digits, k, bits, m0 * m1, rows);
  let carry = 0;
  for (let row = 0; row < rows; row++) {
    // x = b + m1 y is b (1 + m1 u) mod R when b u = y mod m0.
    const shifted = digits[row] - carry - 1 + m1;
    const bucket = (shifted % m1) + 1;
    const y = ((shifted / m1) | 0) - 1;
    const u = ((y + m0) * smallInverse(bucket, m0)) % m0;
    carry = ((bucket * u - y) / m0) | 0;
    pairs[2 * row] = u + 1;
    pairs[2 * row + 1] = bucket - 1;
  }
  pairs[2 * rows] = carry ? 1 : 0;
  pairs[2 * rows + 1] = carry ? carry - 1 : 0;
}

function geometry({ m0, m1 }: Moduli, bits: number): Splitting {
  return { rows: digitCount(m0 * m1, bits), width: m0, buckets: m1, signed: false };
}

export const regularRnsSplit: Family<RegularRnsSplitMethod, SplitDigits<'regular-rns-split'>> = {
  name: 'regular-rns-split',
  parameters: MODULI,
  recoders: { regular_rns: regularRnsPairs },
  check: checkModuli,
  candidates: (problem, bounds) => rnsCandidates('regular-rns-split', problem, bounds),
  shape(method, problem) {
    const { m0, m1 } = method;
    const splitting = geometry(method, problem.exponentBits);
    const { rows } = splitting;
    // A digit in bucket b leaves a carry with probability 1 - 1 / b. This is the mean over the buckets.
    const carries = 1 - (0.58 + Math.log(m1 + 0.5)) / m1;
    return {
      entries: m0 * rows + 1,
      signed: false,
      inverts: true,
      registers: m1 + 1,
      recodingSteps: conversionSteps(problem.exponentBits, rows) + rows * (problem.variableTime ? 10 : 12 + m1 / 2),
      counts: problem.variableTime ? publicBucketCounts(rows + carries, m1) : secretBucketCounts(splitting, problem),
    };
  },
  layout(method, { exponentBits: bits }) {
    const { m0, m1 } = method;
    const splitting = geometry(method, bits);
    const { rows } = splitting;
    const pairs = new Int32Array(2 * rows + 2);
    return {
      entries: m0 * rows + 1,
      signed: false,
      *build(program) {
        for (let row = 0; row < rows; row++) yield* storeRnsRow(program, row * m0, method);
        program.invert(RESULT, RESULT);
        program.store(RESULT, rows * m0);
      },
      publicPower(program, k) {
        regularRnsPairs(pairs, k, bits, m0, m1, rows);
        writePublicBuckets(program, splitting, pairs);
      },
      secretPower(program) {
        // The C recoder keeps the inverses of the buckets' numbers after the pairs, so it is given m1 more digits.
        writeSecretBuckets(program, splitting, program.recode('regular_rns', bits, [m0, m1, rows], pairs.length + m1));
      },
    };
  },
  recode(method, k, bits) {
    const { rows } = geometry(method, bits);
    const pairs = new Int32Array(2 * rows + 2);
    regularRnsPairs(pairs, k, bits, method.m0, method.m1, rows);
    const digits = Array.from({ length: rows }, (_, row) => ({
      index: rnsIndex(pairs[2 * row] - 1, method),
      bucket: pairs[2 * row + 1] + 1,
      sign: 1 as const,
    }));
    return { name: 'regular-rns-split', digits, top: 0 - pairs[2 * rows] * (pairs[2 * rows + 1] + 1) };
  },
};
