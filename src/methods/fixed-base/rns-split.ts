/**
 * The m0m1 splitting (Algorithms 4 and 5 of the RNS digit-recoding paper). A digit x in radix R = m0 m1 is b e mod R,
 * where b = x mod m1 is its bucket and e is in the row; what b e exceeds R by is carried. For (11, 8), 78 = 6 * 57 - 3 R.
 * If b = 0 the digit is e - 1 instead, so a row also holds g^(-R^i). Those two entries have weight one, and go straight
 * into bucket 1. That special case is why the method is variable time.
 *
 * Stored: (m0 + 1) l + 1. Cost: about l + l / m1 + m1 - 3 operations.
 */
import { conversionSteps, digitCount, radixDigits, topSpan } from '../digits.js';
import type { Family } from '../family.js';
import { RESULT } from '../program.js';
import { PublicBuckets, publicBucketCounts, type SplitDigits, smallInverse } from './buckets.js';
import { checkModuli, MODULI, type Moduli, rnsCandidates, rnsIndex, storeRnsRow } from './rns.js';
import { raise } from './table-steps.js';

export type RnsSplitMethod = Moduli & {
  name: 'rns-split';
};

/** Splits each digit of k, calls `take` with its bucket and the u of its entry 1 + m1 u, and returns the last carry. */
function split(
  digits: Int32Array,
  k: Uint8Array,
  bits: number,
  { m0, m1 }: Moduli,
  take: (row: number, bucket: number, u: number) => void,
): number {
  radixDigits(digits, k, bits, m0 * m1, digits.length);
  let carry = 0;
  for (let row = 0; row < digits.length; row++) {
    const borrow = digits[row] < carry ? 1 : 0;
    const x = digits[row] - carry + borrow * m0 * m1;
    const bucket = x % m1;
    // x = b + m1 y is b (1 + m1 u) mod R when b u = y mod m0.
    const y = (x / m1) | 0;
    const u = bucket ? (y * smallInverse(bucket, m0)) % m0 : y;
    carry = borrow + (((bucket * u) / m0) | 0);
    take(row, bucket, u);
  }
  return carry;
}

export const rnsSplit: Family<RnsSplitMethod, SplitDigits<'rns-split'>> = {
  name: 'rns-split',
  parameters: MODULI,
  check: checkModuli,
  candidates: (problem, bounds) => rnsCandidates('rns-split', problem, bounds),
  shape({ m0, m1 }, { exponentBits: bits }) {
    const rows = digitCount(m0 * m1, bits);
    // The top entry is read if the last digit carries, as one in bucket b does with probability 1 - 1 / b, or if that
    // digit is so small that it must borrow.
    const carries = 1 - (1.58 + Math.log(m1 - 0.5)) / m1;
    const borrows = Math.min((m1 - 2) / 4 / topSpan(m0 * m1, bits, rows), 0.5);
    return {
      entries: (m0 + 1) * rows + 1,
      signed: false,
      inverts: true,
      registers: m1,
      recodingSteps: conversionSteps(bits, rows) + 10 * rows,
      counts: publicBucketCounts(rows + rows / m1 + Math.max(carries + (1 - carries) * borrows, 0), m1 - 1),
    };
  },
  layout(method, { exponentBits: bits }) {
    const { m0, m1 } = method;
    const rows = digitCount(m0 * m1, bits);
    const width = m0 + 1;
    const digits = new Int32Array(rows);
    return {
      entries: rows * width + 1,
      signed: false,
      *build(program) {
        const [inverse, next] = [4, 5];
        program.invert(inverse, RESULT);
        for (let row = 0; row < rows; row++) {
          yield* storeRnsRow(program, row * width, method);
          program.store(inverse, row * width + m0);
          yield* raise(program, next, inverse, m0 * m1);
          program.copy(inverse, next);
        }
        program.store(inverse, rows * width);
      },
      publicPower(program, k) {
        const buckets = new PublicBuckets(program, m1 - 1);
        const carry = split(digits, k, bits, method, (row, bucket, u) => {
          buckets.add(bucket || 1, row * width, u + 1);
          if (bucket === 0) buckets.add(1, row * width, width);
        });
        if (carry) buckets.add(carry, rows * width, 1);
        buckets.combine();
      },
    };
  },
  recode(method, k, bits) {
    const digits: SplitDigits<'rns-split'>['digits'] = [];
    const scratch = new Int32Array(digitCount(method.m0 * method.m1, bits));
    const carry = split(scratch, k, bits, method, (_, bucket, u) => {
      digits.push({ index: rnsIndex(u, method), bucket, sign: 1 });
    });
    return { name: 'rns-split', digits, top: 0 - carry };
  },
};
