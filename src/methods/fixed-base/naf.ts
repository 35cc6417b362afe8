/**
 * The NAF_w comb (Algorithm 4 of the multiplicative-splitting paper). In the width-w non-adjacent form of k every digit
 * is 0 or odd and below 2^(w - 1) in size, and any w in a row hold at most one that is not 0: for w = 3, 45 = -3 + 3 * 16.
 * The form can have t + 1 digits. They are cut into windows of w, and each of the d rows serves e windows, one in each pass.
 *
 * Stored: d w 2^(w - 2), and their inverses. Cost: about t / (w + 1) products and w (e - 1) squarings. Variable time.
 */

import { MAX_EXPONENT_BITS } from '../../support/limits.js';
import { Accumulator } from '../accumulator.js';
import { MAX_DIGIT_BITS, nafDigits } from '../digits.js';
import type { Family } from '../family.js';
import { RESULT } from '../program.js';
import { tightSplits } from './search.js';
import { squareInSteps, storeProgression } from './table-steps.js';

export type NafMethod = {
  name: 'naf';
  width: number;
  passes: number;
};

/** k = sum of digits[i] 2^i, over exponentBits + 1 digits. */
export type NafDigits = {
  name: 'naf';
  digits: number[];
};

function geometry({ width, passes: asked }: NafMethod, bits: number) {
  const windows = Math.ceil((bits + 1) / width);
  const passes = Math.min(asked, windows);
  const rows = Math.ceil(windows / passes);
  const odds = 1 << (width - 2);
  return { width, passes, rows, odds, entries: rows * width * odds };
}

export const naf: Family<NafMethod, NafDigits> = {
  name: 'naf',
  parameters: { width: [2, MAX_DIGIT_BITS], passes: [1, MAX_EXPONENT_BITS] },
  candidates({ exponentBits: bits }, bounds) {
    const methods: NafMethod[] = [];
    for (let width = 2; width <= Math.min(bits + 1, 20); width++) {
      const spare = bounds.operations - bits / (width + 1);
      if (spare < 0) continue;
      for (const { rounds } of tightSplits(Math.ceil((bits + 1) / width), bounds.entries / (width << (width - 2)))) {
        if ((width * (rounds - 1)) / 2 <= spare) methods.push({ name: 'naf', width, passes: rounds });
      }
    }
    return methods;
  },
  shape(method, { exponentBits: bits }) {
    const { width, passes, entries } = geometry(method, bits);
    // Each digit that is not 0 is a look-up. This is their mean number, without the terms that vanish as k grows.
    const lookups = (bits - 1) / (width + 1) + 1 - ((width - 1) * (width + 2)) / (2 * (width + 1) ** 2);
    const entryProducts = Math.max(lookups - 1, 0);
    const counts = { lookups, entryProducts, squarings: width * (passes - 1) };
    return { entries, signed: true, recodingSteps: bits / 2, counts };
  },
  layout(method, { exponentBits: bits }) {
    const { width, passes, rows, odds, entries } = geometry(method, bits);
    const digits = new Int32Array(rows * passes * width);
    return {
      entries,
      signed: true,
      *build(program) {
        const [base, value] = [RESULT, 1];
        for (let place = 0; place < rows * width; place++) {
          if (place && place % width === 0) yield* squareInSteps(program, base, base, width * (passes - 1));
          program.copy(value, base);
          program.square(base, base);
          yield* storeProgression(program, place * odds, odds, value, base);
        }
      },
      publicPower(program, k) {
        nafDigits(digits.fill(0), k, bits, width);
        const power = new Accumulator(program);
        for (let pass = passes - 1; pass >= 0; pass--) {
          power.square(width);
          for (let row = 0; row < rows; row++) {
            for (let bit = 0; bit < width; bit++) {
              const digit = digits[(row * passes + pass) * width + bit];
              if (digit) power.lookUp((row * width + bit) * odds, (digit + Math.sign(digit)) >> 1);
            }
          }
        }
        power.end();
      },
    };
  },
  recode({ width }, k, bits) {
    const digits = new Int32Array(bits + 1);
    nafDigits(digits, k, bits, width);
    return { name: 'naf', digits: [...digits] };
  },
};
