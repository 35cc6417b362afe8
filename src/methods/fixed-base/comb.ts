/**
 * The comb (Lim and Lee, "More flexible exponentiation with precomputation"; with one block, Algorithm 3 of both
 * splitting papers). The bits of k are laid out in h rows, the teeth, of a = ceil(t / h) columns. An entry holds g to
 * the power of one column's pattern, and Horner's rule joins the columns. With h = 2, 45 = 101 101 in binary has the
 * columns 11, 00, 11, so g^45 = (g^9)^4 g^9.
 *
 * v blocks of entries, each for b = ceil(a / v) columns, share the squarings.
 * Stored: v (2^h - 1). Cost: a - 1 products and b - 1 squarings.
 *
 * The signed comb writes k | 1 with bits of +1 and -1. A pattern and its opposite then share an entry, so a block has
 * 2^(h - 1). Entry 0 is g, whose inverse corrects for an even k.
 */

import { MAX_EXPONENT_BITS } from '../../support/limits.js';
import { Accumulator } from '../accumulator.js';
import { bitsAt, MAX_DIGIT_BITS, widthOf } from '../digits.js';
import type { Family, Layout, Shape } from '../family.js';
import type { Problem } from '../problem.js';
import { Flag, type Program, RESULT } from '../program.js';
import { tightSplits, widestRow } from './search.js';
import { squareInSteps, type TableSteps } from './table-steps.js';

export type CombMethod = {
  name: 'comb';
  teeth: number;
  blocks: number;
  /** Read each bit as +1 or -1. The default on curves, where it halves the table. */
  signed?: boolean | undefined;
};

/**
 * Bit j of digits[i] is the tooth of weight 2^(i + j digits.length). A clear bit counts as 0, or as -1 in a signed
 * comb. k is the sum of all teeth and the correction, which is -1 where a signed comb meets an even k, else 0.
 */
export type CombDigits = {
  name: 'comb';
  digits: number[];
  correction: number;
};

/**
 * Writes each column's pattern of bits, and returns the number of columns. A sum of +-2^i over n bits is 2 m + 1 - 2^n,
 * where the one bits of m mark the pluses. So a signed comb, which writes k | 1, reads m = (k >> 1) + 2^(n - 1).
 */
function patterns(digits: Int32Array, k: Uint8Array, bits: number, teeth: number, signed: number): number {
  const columns = Math.ceil(bits / teeth);
  const end = Math.min(bits, 8 * k.length);
  const last = k.length - 1;
  for (let column = 0; column < columns; column++) {
    let pattern = 0;
    for (let at = column + signed, tooth = 0; at < end; at += columns, tooth++) {
      pattern |= ((k[last - (at >> 3)] >> (at & 7)) & 1) << tooth;
    }
    digits[column] = pattern;
  }
  digits[columns - 1] |= signed << (teeth - 1);
  return columns;
}

/** The reference recoder for wasm/recode/comb.c writes each column's place in its block, then any correction. */
function combDigits(digits: Int32Array, k: Uint8Array, bits: number, teeth: number, signed: number): void {
  const columns = patterns(digits, k, bits, teeth, signed);
  if (!signed) return;
  const half = 1 << (teeth - 1);
  for (let i = 0; i < columns; i++) digits[i] += (digits[i] >> (teeth - 1)) - half;
  digits[columns] = bitsAt(k, 0, 1) - 1;
}

function geometry({ teeth, blocks: asked, signed = false }: CombMethod, problem: Problem) {
  const columns = Math.ceil(problem.exponentBits / teeth);
  const rounds = Math.ceil(columns / asked);
  const blocks = Math.ceil(columns / rounds);
  const width = signed ? 1 << (teeth - 1) : (1 << teeth) - 1;
  const corrections = signed && !problem.oddExponent ? 1 : 0;
  return { teeth, signed, columns, rounds, blocks, width, corrections, entries: corrections + blocks * width };
}

function shape(method: CombMethod, problem: Problem): Shape {
  const { signed, columns, rounds, width, corrections, entries } = geometry(method, problem);
  const bits = problem.exponentBits;
  const recodingSteps = bits / 2;
  if (!problem.variableTime) {
    const lookups = columns + corrections;
    const scannedEntries = (columns * width + corrections) * (signed && !problem.freeInverse ? 2 : 1);
    const counts = { lookups, entryProducts: lookups - 1, squarings: rounds - 1, scannedEntries };
    return { entries, signed, recodingSteps, counts };
  }
  // An unsigned column whose bits are all 0 is skipped, and so are the squarings before the first entry.
  const zeros = signed ? 0 : (columns - (bits % columns) / 2) / 2 ** Math.floor(bits / columns);
  const squarings = signed ? rounds - 1 : Math.max(rounds - 1 - 1 / (2 ** (bits / rounds) - 1), 0);
  const lookups = columns - zeros + corrections / 2;
  const counts = { lookups, entryProducts: lookups - 1 + (signed ? 0 : 2 ** -bits), squarings };
  return { entries, signed, recodingSteps, counts };
}

/**
 * Fills the table. Registers 0 .. h - 1 hold the teeth. An entry is the product of its lowest tooth and the entry for
 * the rest of its pattern, so register h + j keeps the latest entry whose lowest tooth is j.
 */
function* build(program: Program, method: CombMethod, problem: Problem): TableSteps {
  const { teeth, signed, columns, rounds, blocks, corrections } = geometry(method, problem);
  const free = signed ? teeth - 1 : teeth;
  const lowestBit = (pattern: number): number => widthOf(pattern & -pattern) - 1;
  let entry = 0;
  if (corrections) program.store(RESULT, entry++);
  for (let tooth = 1; tooth < teeth; tooth++) yield* squareInSteps(program, tooth, tooth - 1, columns);
  if (signed && free) {
    // The top tooth becomes the pattern + - ... -, and each other tooth the step from its - to its +.
    for (let tooth = 0; tooth < free; tooth++) {
      if (tooth) program.multiply(teeth, teeth, tooth);
      else program.copy(teeth, tooth);
      program.square(tooth, tooth);
    }
    program.invert(teeth, teeth);
    program.multiply(free, free, teeth);
  }
  for (let block = 0; block < blocks; block++) {
    for (let tooth = 0; block && tooth < teeth; tooth++) yield* squareInSteps(program, tooth, tooth, rounds);
    if (signed) program.store(free, entry++);
    for (let pattern = 1; pattern < 1 << free; pattern++) {
      const tooth = lowestBit(pattern);
      const rest = pattern & (pattern - 1);
      if (rest || signed) program.multiply(teeth + tooth, rest ? teeth + lowestBit(rest) : free, tooth);
      else program.copy(teeth + tooth, tooth);
      program.store(teeth + tooth, entry++);
      yield;
    }
  }
}

function layout(method: CombMethod, problem: Problem): Layout {
  const { teeth, signed, columns, rounds, width, corrections, entries } = geometry(method, problem);
  const bits = problem.exponentBits;
  const digits = new Int32Array(columns + Number(signed));

  function write(program: Program, take: (power: Accumulator, row: number, count: number, digit: number) => void) {
    const power = new Accumulator(program);
    for (let round = rounds - 1; round >= 0; round--) {
      power.square(1);
      for (let column = round, row = corrections; column < columns; column += rounds, row += width) {
        take(power, row, width, column);
      }
    }
    if (corrections) take(power, 0, 1, columns);
    power.end();
  }
  const lookUp = (power: Accumulator, row: number, _: number, digit: number): void => power.lookUp(row, digits[digit]);

  return {
    entries,
    signed,
    build: (program) => build(program, method, problem),
    publicPower(program, k) {
      combDigits(digits, k, bits, teeth, signed ? 1 : 0);
      write(program, lookUp);
    },
    secretPower(program) {
      const first = program.recode('comb', bits, [teeth, Number(signed)], digits.length);
      write(program, (power, row, count, digit) => power.scan(row, count, first + digit, signed ? Flag.Signed : 0));
    },
  };
}

export const comb: Family<CombMethod, CombDigits> = {
  name: 'comb',
  parameters: { teeth: [1, MAX_DIGIT_BITS], blocks: [1, MAX_EXPONENT_BITS], signed: 'flag' },
  recoders: { comb: combDigits },
  candidates(problem, bounds) {
    const { exponentBits: bits, freeInverse: signed } = problem;
    const methods: CombMethod[] = signed ? [{ name: 'comb', teeth: 1, blocks: 1, signed: false }] : [];
    const most = Math.min(Math.log2(widestRow(problem)) + 1, MAX_DIGIT_BITS, bits);
    for (let teeth = 1; teeth <= most; teeth++) {
      const columns = Math.ceil(bits / teeth);
      // With more than 4 blocks for each tooth, one more tooth and half the blocks do better, if there is room for it.
      const mostBlocks = Math.min(bounds.entries / 2 ** (teeth - 1), teeth + 4 > most ? columns : 4 * teeth);
      const lookups = columns * (1 - 2 ** -teeth);
      if (lookups > bounds.operations) continue;
      for (const { rows, rounds } of tightSplits(columns, mostBlocks)) {
        if (lookups + rounds / 2 <= bounds.operations) methods.push({ name: 'comb', teeth, blocks: rows, signed });
      }
    }
    return methods;
  },
  shape,
  layout,
  recode({ teeth, signed }, k, bits) {
    const digits = new Int32Array(Math.ceil(bits / teeth));
    patterns(digits, k, bits, teeth, signed ? 1 : 0);
    return { name: 'comb', digits: [...digits], correction: signed ? bitsAt(k, 0, 1) - 1 : 0 };
  },
};
