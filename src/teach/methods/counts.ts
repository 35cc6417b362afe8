/**
 * Counts operations without running them. The methods' formulas are those of Robert, Negre and Plantard, "Efficient
 * Fixed Base Exponentiation and Scalar Multiplication based on a Multiplicative Splitting Exponent Recoding". The digit
 * count and NAF_w's density are corrected.
 */
import { digitCount, widthOf } from '../../methods/digits.js';
import type { Method } from '../../methods/fixed-base/registry.js';
import { bitLength } from '../../support/integer.js';
import { MAX_EXPONENT_BITS } from '../../support/limits.js';
import { NO_BITS } from '../input.js';
import type { Lesson } from '../lesson.js';

export interface PaperCounts {
  entries: number;
  /** Products with an entry, which on a curve are mixed additions. */
  entryProducts: number;
  /** Products of buckets. */
  bucketProducts: number;
  squarings: number;
}

/** Returns undefined for a method that the paper does not price in this kind of group. */
export function paperCounts(method: Method, bits: number, onCurve: boolean): PaperCounts | undefined {
  if ('signed' in method && method.signed) return undefined;
  const withInverses = onCurve ? 1 : 2;
  switch (method.name) {
    case 'radix': {
      const l = digitCount(method.radix, bits);
      return { entries: l * method.radix, entryProducts: l - 1, bucketProducts: 0, squarings: 0 };
    }
    case 'comb': {
      if (method.blocks > 1) return undefined;
      const d = Math.ceil(bits / method.teeth);
      return { entries: 2 ** method.teeth, entryProducts: d - 1, bucketProducts: 0, squarings: d - 1 };
    }
    case 'naf': {
      const { width: w, passes: e } = method;
      const d = Math.ceil(Math.ceil((bits + 1) / w) / e);
      return {
        entries: d * w * 2 ** (w - 2),
        entryProducts: bits / (w + 1),
        bucketProducts: 0,
        squarings: w * (e - 1),
      };
    }
    case 'rns-split': {
      if (onCurve) return undefined;
      const { m0, m1 } = method;
      const l = digitCount(m0 * m1, bits);
      return {
        entries: (m0 + 1) * l + 1,
        entryProducts: l + l / m1 - m1 + 1,
        bucketProducts: hammingSum(m1),
        squarings: widthOf(m1) - 1,
      };
    }
    case 'prime-split': {
      const { radix: R, bound: c } = method;
      const l = digitCount(R, bits);
      const entries = withInverses * ((Math.ceil(R / c) + 1) * l + 1);
      return { entries, entryProducts: l + 1, bucketProducts: hammingSum(c) - 1, squarings: widthOf(c) - 1 };
    }
    default:
      return undefined;
  }
}

export interface PaperCost {
  entries: number;
  bytes: number;
  /** In multiplications modulo the prime; on a curve too, so there a point addition costs about ten. */
  cost: number;
}

const MODULAR_WEIGHTS = { entryProduct: 1, bucketProduct: 1, squaring: 0.86 };
/** A mixed addition, a full addition and a doubling in Jacobian coordinates, with a field squaring at 0.8. */
const CURVE_WEIGHTS = { entryProduct: 10.2, bucketProduct: 15.2, squaring: 7.2 };

/** Prices a method in a group whose elements have `elementBits` bits. Returns undefined if the paper has no formula. */
export function paperPrice(
  method: Method,
  { onCurve, elementBits, exponentBits }: { onCurve: boolean; elementBits: number; exponentBits: number },
): PaperCost | undefined {
  const counts = paperCounts(method, exponentBits, onCurve);
  if (!counts) return undefined;
  const { entryProduct, bucketProduct, squaring } = onCurve ? CURVE_WEIGHTS : MODULAR_WEIGHTS;
  const cost =
    counts.entryProducts * entryProduct + counts.bucketProducts * bucketProduct + counts.squarings * squaring;
  // An entry is stored in 64-bit words, and a point has two coordinates.
  const entryBytes = (onCurve ? 2 : 1) * 8 * Math.ceil(elementBits / 64);
  return { entries: counts.entries, bytes: counts.entries * entryBytes, cost };
}

// The two lessons whose steps count operations.

const MAX_BUCKETS = 1024;

export function hammingWeight(n: number): number {
  return n.toString(2).replaceAll('0', '').length;
}

/** The papers' H(n): the one bits of 1 to n - 1, counted one bit position at a time. */
function hammingSum(n: number): number {
  let sum = 0;
  for (let bit = 1; bit < n; bit *= 2) sum += Math.floor(n / (2 * bit)) * bit + Math.max(0, (n % (2 * bit)) - bit);
  return sum;
}

/** Compares the cost of two ways to compute the product of Y_j^j over the buckets 1 to n - 1. */
export const bucketCombination: Lesson<
  { buckets: number },
  {
    hammingSum: number;
    byBits: { multiplications: number; squarings: number };
    byRunningProducts: { multiplications: number };
  }
> = {
  title: 'The cost of combining buckets',
  fields: ['buckets'],
  run(input, steps) {
    const n = input.count(
      'buckets',
      2,
      MAX_BUCKETS,
      'bucket 0 counts for nothing, so with one bucket there is nothing to combine',
    );
    const [H, bits] = [hammingSum(n), bitLength(BigInt(n - 1))];
    steps.define('n', 'the number of buckets; bucket j, from 0 to n − 1, is to be raised to the power j', n);
    steps.define('b', 'the length of n − 1 in bits', bits);
    steps.define('H_j', 'how many one bits the numbers below j have between them');
    steps.define('H_1', 'the one bits of 0', 0);
    steps.define('M', 'the multiplications, bit by bit');
    steps.define('S', 'the squarings, bit by bit');
    steps.define('M′', 'the multiplications by running products');
    steps.section = 'Bit by bit, as in the papers';
    for (let j = 1; j < n; j++) {
      const why = `Bucket ${j} is multiplied in once for each one bit of ${j}, which is ${j.toString(2)} in binary.`;
      const formula = `H_${j + 1} = H_${j} + ${[...j.toString(2)].join(' + ')}`;
      steps.add(formula, { [`H_${j}`]: hammingSum(j) }, BigInt(hammingSum(j + 1)), why);
    }
    steps.add(`M = H_${n} − 1`, { [`H_${n}`]: H }, BigInt(H - 1), 'The first factor is only copied.');
    const shared = 'All buckets share one squaring between each two bit positions.';
    steps.add('S = b − 1', { b: bits }, BigInt(bits - 1), shared);
    steps.section = 'By running products';
    const why =
      'From the top bucket down, one product gathers the buckets and a second gathers the first, so bucket j enters j times.';
    steps.add('M′ = 2 · (n − 2)', { n }, BigInt(2 * (n - 2)), why);
    const byBits = { multiplications: H - 1, squarings: bits - 1 };
    return {
      given: { buckets: n },
      result: { hammingSum: H, byBits, byRunningProducts: { multiplications: 2 * (n - 2) } },
    };
  },
};

const WIDEST = 12;

/** Equation 10 of Khachatryan, Andreasyan and Zelenko, "A New Fast Modular Exponentiation Algorithm". */
export const windowWidth: Lesson<
  { exponentBits: number },
  { width: number; candidates: { width: number; multiplications: number }[] }
> = {
  title: 'The best width for a sliding window',
  fields: ['exponentBits'],
  run(input, steps) {
    const t = input.count('exponentBits', 1, MAX_EXPONENT_BITS, NO_BITS);
    const candidates = Array.from({ length: WIDEST }, (_, at) => ({
      width: at + 1,
      multiplications: t / (at + 2) + 2 ** at - 1,
    }));
    const best = candidates.reduce((a, b) => (b.multiplications < a.multiplications ? b : a));
    steps.define('t', 'the length of the exponent in bits', t);
    steps.define('M_h', 'the mean number of multiplications with windows of h bits, rounded down');
    steps.section = 'Mean multiplications for each width h';
    // The widths on the sheet must not stop just after the best, or a worksheet would point it out.
    const listed = candidates.slice(0, Math.max(2, bitLength(BigInt(t))));
    for (const { width: h, multiplications } of listed) {
      const mean = `The mean is ${Number(multiplications.toFixed(2))}`;
      const why =
        h > best.width
          ? `${mean}: the table has doubled, and that now costs more than the fewer windows save.`
          : `${mean}: one for each window, which covers ${h + 1} bits on average, and the rest to build the table.`;
      steps.add(`M_${h} = ⌊t / (${h} + 1)⌋ + 2^(${h} − 1) − 1`, { t }, BigInt(Math.floor(multiplications)), why);
    }
    steps.section = 'Result';
    steps.define(
      'width',
      'the width with the lowest mean, before rounding; a claim in [ ] counts as 1 if it is true and 0 if not',
    );
    const claims = listed.slice(0, -1).map(({ width: h }) => `[t ≥ ${2 ** (h - 1) * (h + 1) * (h + 2) + 1}]`);
    const pays =
      'Each claim gives the length from which one more bit of width saves more products than it adds to the table.';
    steps.add(`width = 1 + ${claims.join(' + ')}`, { t }, BigInt(best.width), pays);
    return { given: { exponentBits: t }, result: { width: best.width, candidates } };
  },
};
