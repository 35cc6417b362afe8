/**
 * The operation counts of Robert, Negre and Plantard, "Efficient Fixed Base Exponentiation and Scalar Multiplication
 * based on a Multiplicative Splitting Exponent Recoding". The digit count and NAF_w's density are corrected.
 */
import { digitCount, widthOf } from '../../methods/digits.js';
import type { Method } from '../../methods/fixed-base/registry.js';
import { hammingSum } from './counting-lessons.js';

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
