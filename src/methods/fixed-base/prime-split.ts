/**
 * The splitting for a prime radix R (Algorithms 7 to 10 of the multiplicative-splitting paper). Euclid's algorithm,
 * stopped at the first remainder below the bound c, writes a digit as +-a / b mod R with a < c and b <= R / c. Row i
 * holds g^((1 / b mod R) R^i), a is the bucket, and the multiple of R that is left over is carried.
 * For (89, 8), 74 = -1 / 6 = -15 + R.
 *
 * Stored: floor(R / c) l + 1, and their inverses. Cost: l + 2 (c - 2) operations in constant time.
 */

import { invalidOption } from '../../support/errors.js';
import { conversionSteps, digitCount, radixDigits, topSpan } from '../digits.js';
import type { Family } from '../family.js';
import { type Program, RESULT } from '../program.js';
import {
  MAX_SPLIT_RADIX,
  publicBucketCounts,
  type SplitDigits,
  type Splitting,
  secretBucketCounts,
  smallFactor,
  smallInverse,
  truncatedEuclid,
  writePublicBuckets,
  writeSecretBuckets,
} from './buckets.js';
import { bucketCounts, combiningCost, tightRadixes, widestRow } from './search.js';
import type { TableSteps } from './table-steps.js';

export type PrimeSplitMethod = {
  name: 'prime-split';
  radix: number;
  bound: number;
};

/** The reference recoder for wasm/recode/prime.c, which finds the same a and b without Euclid's branches. */
function primePairs(pairs: Int32Array, k: Uint8Array, bits: number, R: number, bound: number, rows: number): void {
  // The plain digits share the upper half of the array, and each is read before a pair overwrites it.
  const digits = pairs.subarray(rows + 2);
  radixDigits(digits, k, bits, R, rows);
  let carry = 0;
  for (let row = 0; row < rows; row++) {
    const x = digits[row] - carry;
    const b = truncatedEuclid((x + R) % R, R, bound);
    // The remainder is b x mod R. That product may be negative, so % would not do.
    const a = (b * x - R * Math.floor((b * x) / R)) | 0;
    carry = ((Math.sign(b) * a * smallInverse(Math.abs(b), R) - x) / R) | 0;
    pairs[2 * row] = a ? b : 0;
    pairs[2 * row + 1] = a ? a - 1 : 0;
  }
  pairs[2 * rows] = -Math.sign(carry);
  pairs[2 * rows + 1] = carry ? Math.abs(carry) - 1 : 0;
}

function geometry({ radix, bound }: PrimeSplitMethod, bits: number): Splitting {
  return { rows: digitCount(radix, bits), width: Math.floor(radix / bound), buckets: bound - 1, signed: true };
}

/**
 * Fills the table. A row's exponents are scattered below R, so no entry is one product from the last. Each is instead
 * written as two or three digits, and put together from the powers for those digits, which are kept in registers.
 */
function* build(program: Program, R: number, { rows, width }: Splitting): TableSteps {
  const levels = R < 2 ** 16 ? 2 : 3;
  const step = Math.floor(R ** (1 / levels)) + 1;
  /** The register of base^(digit step^level). A digit of `step` is the next level's 1. */
  const register = (level: number, digit: number): number => level * (step - 1) + digit;
  const writePower = (exponent: number): void => {
    for (let level = 0, rest = exponent, started = false; rest; level++, rest = Math.floor(rest / step)) {
      if (rest % step === 0) continue;
      if (started) program.multiply(RESULT, RESULT, register(level, rest % step));
      else program.copy(RESULT, register(level, rest % step));
      started = true;
    }
  };
  for (let row = 0; row < rows; row++) {
    program.copy(register(0, 1), RESULT);
    for (let level = 0; level < levels; level++) {
      for (let digit = 2; digit <= step && digit * step ** level <= R; digit++) {
        program.multiply(register(level, digit), register(level, digit - 1), register(level, 1));
        yield;
      }
    }
    for (let b = 1; b <= width; b++) {
      writePower(smallInverse(b, R));
      program.store(RESULT, row * width + b - 1);
      yield;
    }
    writePower(R);
  }
  program.store(RESULT, rows * width);
}

export const primeSplit: Family<PrimeSplitMethod, SplitDigits<'prime-split'>> = {
  name: 'prime-split',
  parameters: { radix: [3, MAX_SPLIT_RADIX], bound: [2, MAX_SPLIT_RADIX] },
  recoders: { prime: primePairs },
  check({ radix, bound }) {
    const factor = smallFactor(radix, radix);
    if (factor) throw invalidOption('method.radix', `method.radix must be prime, but ${factor} divides ${radix}`);
    if (bound >= radix) throw invalidOption('method.bound', `method.bound must be below the radix, which is ${radix}`);
  },
  candidates(problem, bounds) {
    const methods: PrimeSplitMethod[] = [];
    const bits = problem.exponentBits;
    const counts = bucketCounts(bits);
    const widest = widestRow(problem);
    const largest = Math.min(Math.min(widest, bounds.entries) * (counts[counts.length - 1] + 1), MAX_SPLIT_RADIX / 2);
    let radix = 2;
    for (const least of tightRadixes(bits, largest, bounds.operations)) {
      if (radix > 2 && radix >= least.radix) continue;
      radix = Math.max(radix + 1, least.radix);
      while (smallFactor(radix, radix)) radix++;
      const rows = digitCount(radix, bits);
      for (const bound of counts) {
        if (bound >= radix || rows + combiningCost(bound - 1, problem) > bounds.operations) break;
        const width = Math.floor(radix / bound);
        if (width <= widest && rows * width < bounds.entries) methods.push({ name: 'prime-split', radix, bound });
      }
    }
    return methods;
  },
  shape(method, problem) {
    const bits = problem.exponentBits;
    const splitting = geometry(method, bits);
    const { rows, width, buckets } = splitting;
    // Digits that are 0 are skipped. The last carry is 0 for about one top digit in c, and for those that stay whole.
    const span = topSpan(method.radix, bits, rows);
    const carries = (1 - 1 / method.bound) * Math.max(1 - buckets / span, 0);
    const lookups = (rows - 1) * (1 - 1 / method.radix) + 1 - 1 / Math.max(span, buckets + 1) + carries;
    return {
      entries: rows * width + 1,
      signed: true,
      registers: buckets + 1,
      recodingSteps: conversionSteps(bits, rows) + rows * (problem.variableTime ? 20 : 10 + width),
      counts: problem.variableTime ? publicBucketCounts(lookups, buckets) : secretBucketCounts(splitting, problem),
    };
  },
  layout(method, { exponentBits: bits }) {
    const { radix, bound } = method;
    const splitting = geometry(method, bits);
    const { rows, width } = splitting;
    const pairs = new Int32Array(2 * rows + 2);
    return {
      entries: rows * width + 1,
      signed: true,
      build: (program) => build(program, radix, splitting),
      publicPower(program, k) {
        primePairs(pairs, k, bits, radix, bound, rows);
        writePublicBuckets(program, splitting, pairs);
      },
      secretPower(program) {
        // The C recoder keeps the inverses of a row's indexes after the pairs, so it is given `width` more digits.
        const first = program.recode('prime', bits, [radix, bound, rows], pairs.length + width);
        writeSecretBuckets(program, splitting, first);
      },
    };
  },
  recode(method, k, bits) {
    const { rows } = geometry(method, bits);
    const pairs = new Int32Array(2 * rows + 2);
    primePairs(pairs, k, bits, method.radix, method.bound, rows);
    const digits = Array.from({ length: rows }, (_, row) => {
      const place = pairs[2 * row];
      return { index: Math.abs(place), bucket: place ? pairs[2 * row + 1] + 1 : 0, sign: place < 0 ? -1 : 1 } as const;
    });
    return { name: 'prime-split', digits, top: pairs[2 * rows] * (pairs[2 * rows + 1] + 1) };
  },
};
