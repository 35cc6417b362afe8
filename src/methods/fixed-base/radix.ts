/**
 * Radix R (Algorithm 2 of both splitting papers). With k = sum of d_i R^i, row i holds g^(d R^i) for every digit d,
 * and a power takes one entry from each of the l rows: l - 1 products and no squaring.
 *
 *   unsigned         digits 0 .. R - 1                 45 = 5 + 5 * 8     R - 1 entries a row
 *   signed           digits -R/2 .. R/2, with a carry  45 = 3 - 1 * 7 + 49    R/2
 *   signed, R = 2^w  odd digits, of k | 1              45 = 5 + 5 * 8     R/2, and g^-1 if k was even
 *
 * Odd digits are never 0, and any rows below row i sum to less than R^i in size, whatever their signs. So no such sum
 * is 0 or reaches the order, which is what Flag.Distinct asks, until the last row comes in. That row holds only the
 * digits that can occur.
 */
import { Accumulator } from '../accumulator.js';
import {
  bitsAt,
  conversionSteps,
  digitCount,
  isPowerOfTwo,
  MAX_RADIX,
  radixDigits,
  topSpan,
  widthOf,
  windowDigits,
} from '../digits.js';
import type { Family, Layout, Recoder, Shape } from '../family.js';
import type { Problem } from '../problem.js';
import { Flag, RESULT } from '../program.js';
import { tightRadixes, widestRow } from './search.js';
import { storeProgression } from './table-steps.js';

export type RadixMethod = {
  name: 'radix';
  radix: number;
  /** Use negative digits too. The default on curves, where it halves the table. */
  signed?: boolean | undefined;
};

/** k = correction + sum of digits[i] radix^i. The correction is -1 where odd digits stand for an even k, else 0. */
export type RadixDigits = {
  name: 'radix';
  digits: number[];
  correction: number;
};

/** The reference recoder for wasm/recode/odd.c. It writes the odd digit d as its place in the row, (d +- 1) / 2. */
function oddDigits(digits: Int32Array, k: Uint8Array, bits: number, width: number): void {
  const half = 1 << (width - 1);
  let row = 0;
  for (; (row + 1) * width < bits; row++) {
    const place = bitsAt(k, row * width + 1, width) - half;
    digits[row] = place < 0 ? place : place + 1;
  }
  digits[row] = bitsAt(k, row * width + 1, width) + 1;
  digits[row + 1] = bitsAt(k, 0, 1) - 1;
}

/**
 * The reference recoder for wasm/recode/radix.c. Any digit but the top one that is above `largest` is made negative by
 * taking R from it, and the next digit makes up for that.
 */
function borrowingDigits(digits: Int32Array, k: Uint8Array, bits: number, R: number, rows: number, largest: number) {
  radixDigits(digits, k, bits, R, rows);
  for (let i = 0; i < rows - 1; i++) {
    if (digits[i] > largest) {
      digits[i] -= R;
      digits[i + 1]++;
    }
  }
}

const recoders: Record<string, Recoder> = { window: windowDigits, odd: oddDigits, radix: borrowingDigits };

function geometry({ radix: R, signed = false }: RadixMethod, bits: number) {
  const binary = isPowerOfTwo(R);
  const odd = signed && binary;
  // Signed digits that are not odd carry upwards, so they get a spare bit, which leaves the top digit room for that.
  const rows = digitCount(R, signed && !odd ? bits + 1 : bits);
  const span = topSpan(R, bits, rows);
  const width = signed ? R >> 1 : R - 1;
  const topWidth = odd ? Math.round(span / 2) : binary ? Math.round(span) - 1 : Math.floor(signed ? span + 0.5 : span);
  return { signed, binary, odd, rows, span, width, topWidth, entries: (rows - 1) * width + topWidth };
}

function recoding(method: RadixMethod, bits: number): [recoder: string, parameters: number[], count: number] {
  const { binary, odd, rows, width } = geometry(method, bits);
  if (!binary) return ['radix', [method.radix, rows, width], rows];
  return [odd ? 'odd' : 'window', [widthOf(method.radix) - 1], odd ? rows + 1 : rows];
}

function shape(method: RadixMethod, problem: Problem): Shape {
  const bits = problem.exponentBits;
  const { signed, binary, odd, rows, span, width, topWidth, entries } = geometry(method, bits);
  const recodingSteps = binary ? rows : conversionSteps(bits, rows);
  const distinctProducts = odd ? Math.max(rows - 2, 0) : 0;
  const corrections = odd && !problem.oddExponent ? 1 : 0;
  if (problem.variableTime) {
    const zeros = odd ? 0 : (rows - 1) / method.radix + (signed ? 0.5 : 1) / span;
    const lookups = rows - zeros + corrections / 2;
    const entryProducts = Math.max(lookups - 1 + (odd ? 0 : 2 ** -bits), 0);
    const counts = { lookups, entryProducts, distinctProducts };
    return { entries, signed, recodingSteps, counts };
  }
  const lookups = rows + corrections;
  const scannedEntries = ((rows - 1) * width + corrections) * (signed && !problem.freeInverse ? 2 : 1) + topWidth;
  const counts = { lookups, entryProducts: lookups - 1, distinctProducts, scannedEntries };
  return { entries, signed, recodingSteps, counts };
}

function layout(method: RadixMethod, { exponentBits: bits, oddExponent }: Problem): Layout {
  const { signed, odd, rows, width, topWidth, entries } = geometry(method, bits);
  const [recoder, parameters, count] = recoding(method, bits);
  const recode = recoders[recoder];
  const distinct = odd ? Flag.Distinct : 0;
  const digits = new Int32Array(count);
  return {
    entries,
    signed,
    *build(program) {
      const [base, value, step] = [RESULT, 1, odd ? 2 : RESULT];
      for (let row = 0; row < rows; row++) {
        program.copy(value, base);
        if (odd && width > 1) program.square(step, base);
        yield* storeProgression(program, row * width, row < rows - 1 ? width : topWidth, value, step);
        // The next row's base is a product or two from the last entry.
        if (signed && !odd) program.square(value, value);
        if (signed && !odd && method.radix % 2 === 0) program.copy(base, value);
        else program.multiply(base, base, value);
      }
    },
    publicPower(program, k) {
      recode(digits, k, bits, parameters[0], parameters[1], parameters[2]);
      const power = new Accumulator(program);
      for (let row = 0; row < rows; row++) power.lookUp(row * width, digits[row], row < rows - 1 ? distinct : 0);
      if (odd) power.lookUp(0, digits[rows]);
      power.end();
    },
    secretPower(program) {
      const first = program.recode(recoder, bits, parameters, count);
      const power = new Accumulator(program);
      const flags = (signed ? Flag.Signed : 0) | distinct;
      for (let row = 0; row < rows - 1; row++) power.scan(row * width, width, first + row, flags);
      power.scan((rows - 1) * width, topWidth, first + rows - 1, 0);
      if (odd && !oddExponent) power.scan(0, 1, first + rows, Flag.Signed);
    },
  };
}

export const radix: Family<RadixMethod, RadixDigits> = {
  name: 'radix',
  parameters: { radix: [2, MAX_RADIX], signed: 'flag' },
  recoders,
  candidates(problem, bounds) {
    const { exponentBits: bits, freeInverse: signed } = problem;
    const largest = Math.min(2 * widestRow(problem), 2 * bounds.entries + 1, MAX_RADIX);
    const radixes = tightRadixes(signed ? bits + 1 : bits, largest, 2 * bounds.operations)
      .filter(({ radix: R, digits }) => !isPowerOfTwo(R) && (digits - 1) * (R >> 1) <= bounds.entries)
      .map(({ radix: R }) => R);
    for (let R = 2; R <= Math.min(largest, 2 ** bits); R *= 2) radixes.push(R);
    return radixes.map((R) => ({ name: 'radix', radix: R, signed }));
  },
  shape,
  layout,
  recode(method, k, bits) {
    const { odd, rows } = geometry(method, bits);
    const [recoder, parameters] = recoding(method, bits);
    const places = new Int32Array(rows + 1);
    recoders[recoder](places, k, bits, ...parameters);
    const digits = Array.from(places.subarray(0, rows), (place) => (odd ? 2 * place - Math.sign(place) : place));
    return { name: 'radix', digits, correction: places[rows] };
  },
};
