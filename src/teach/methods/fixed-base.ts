/** A power from a stored table. Every element is shown by its exponent of g, so a product appears as a sum. */

import { widthOf } from '../../methods/digits.js';
import type { Method, Recoded } from '../../methods/fixed-base/registry.js';
import { Op, RESULT } from '../../methods/program.js';
import { recode } from '../../methods/recode.js';
import type { Integer } from '../../support/integer.js';
import { blaming } from '../input.js';
import type { Lesson } from '../lesson.js';
import { type Steps, signed } from '../steps.js';
import { hammingWeight } from './counting-lessons.js';
import {
  describeDigits,
  isSplitting,
  rowExponent,
  rowShape,
  type SplitDigits,
  type SplitMethod,
  splitRadix,
} from './explanations.js';
import { paperCounts } from './paper-counts.js';
import { type Instruction, runFixedBase } from './run-program.js';
import { readWholeMethod } from './whole-method.js';

export interface FixedBaseResult {
  recoded: Recoded;
  /** The exponent that the program arrives at. */
  exponent: bigint;
  /** What the library's variable-time program stores and does. Like a plan, it may improve between releases. */
  program: {
    /** The exponent of g in each entry, by row. */
    table: bigint[][];
    /** Stored inverses included. */
    entries: number;
    multiplications: number;
    squarings: number;
  };
  /** The same by the papers' algorithms and counts, or null for a method that is not theirs. */
  paper: PaperRun | null;
}

export interface PaperRun {
  entries: number;
  multiplications: number;
  squarings: number;
  /** For a splitting, the exponent of g that each of the papers' buckets gathers, from bucket 0. Otherwise empty. */
  buckets: bigint[];
}

const MAX_EXPONENT_BITS = 1024;

export const fixedBase: Lesson<{ exponent: Integer; exponentBits: number; method: Method }, FixedBaseResult> = {
  title: 'A fixed-base power',
  fields: ['exponent', 'exponentBits', 'method'],
  run(input, steps) {
    const exponentBits = input.count('exponentBits', 1, MAX_EXPONENT_BITS);
    const k = input.below('exponent', 0n, 1n << BigInt(exponentBits), `2^${exponentBits}`);
    const method = input.read('method', readWholeMethod);
    const run = blaming('method', () => runFixedBase(method, exponentBits, k));
    const recoded = recode(k, method, exponentBits);

    const { skipped, width } = rowShape(method, recoded, run.table.length);
    const exponents = run.table.map(({ exponent }) => exponent);
    const table = skipped ? [exponents.slice(0, skipped)] : [];
    for (let at = skipped; at < exponents.length; at += width) table.push(exponents.slice(at, at + width));
    const locate = (entry: number): Place =>
      entry < skipped
        ? { row: 0, column: 0 }
        : { row: skipped + Math.floor((entry - skipped) / width), column: (entry - skipped) % width };

    describeDigits(steps, k, method, recoded, table[0]);
    const hasBuckets = isSplitting(method);
    for (const instruction of run.instructions) {
      const { op, entry, to } = instruction;
      if (hasBuckets) steps.section = entry ? 'Gather entries in buckets' : 'Combine the buckets';
      else steps.section = 'Multiply the entries';
      if (entry) describeLookUp(steps, instruction, entry, locate(entry.index), hasBuckets);
      else if (run.instructions.length === 1) steps.add('A = 0', {}, 0n, 'No entry is needed, since g^0 is 1.');
      else if (!hasBuckets || op === Op.Square) describeOperation(steps, instruction);
      else if (to === RESULT) describeWeighing(steps, instruction);
      else describeFold(steps, instruction);
    }

    const { multiplications, squarings } = run;
    const program = { table, entries: exponents.length * (run.signed ? 2 : 1), multiplications, squarings };
    const paper = paperRun(method, exponentBits, recoded, table[0]);
    return {
      given: { exponent: k, exponentBits, method },
      result: { recoded, exponent: run.power.exponent, program, paper },
    };
  },
};

interface Place {
  row: number;
  column: number;
}

function describeLookUp(
  steps: Steps,
  { op, to, before, after }: Instruction,
  entry: NonNullable<Instruction['entry']>,
  place: Place,
  hasBuckets: boolean,
): void {
  const name = nameOf(to);
  const holder = to === RESULT ? 'the result' : hasBuckets ? `bucket ${to}` : name;
  const T = entry.inverted ? -entry.value.exponent : entry.value.exponent;
  const factor = `${entry.inverted ? 'the inverse of ' : ''}the entry g^${signed(T)} from row ${place.row}`;
  if (op === Op.LoadEntry) {
    steps.add(
      `${name} = ${entry.inverted ? '−' : ''}T`,
      { T, ...place },
      after.exponent,
      `Start ${holder} with ${factor}, at no cost.`,
    );
  } else {
    const known = { [name]: before.exponent, T, ...place };
    steps.add(
      `${name}′ = ${name} ${entry.inverted ? '−' : '+'} T`,
      known,
      after.exponent,
      `Multiply ${holder} by ${factor}, which adds their exponents.`,
    );
  }
}

/**
 * Explains how a splitting folds one bucket into a lower one. Bucket j must count j times, and the lower bucket, whose
 * number is j without its lowest one bit, takes it along for that many of them.
 */
function describeFold(steps: Steps, { op, to, a, b, before, after, left, right }: Instruction): void {
  const [from, source] = op === Op.Copy ? [a, left] : [b, right];
  const why = `Bucket ${from} must count ${from} times: it joins bucket ${to} for ${to} of them, and the other ${from - to} will come later.`;
  if (op === Op.Copy) steps.add(`Y_${to} = Y_${from}`, { [`Y_${from}`]: source.exponent }, after.exponent, why);
  else
    steps.add(
      `Y_${to}′ = Y_${to} + Y_${from}`,
      { [`Y_${to}`]: before.exponent, [`Y_${from}`]: source.exponent },
      after.exponent,
      why,
    );
}

/** Explains how a splitting's result takes in a bucket, once the higher ones have been folded. */
function describeWeighing(steps: Steps, { op, a, b, before, after, left, right }: Instruction): void {
  if (op === Op.Copy) {
    const why = `Start the result with bucket ${a}, which needs the most doublings.`;
    steps.add(`A = Y_${a}`, { [`Y_${a}`]: left.exponent }, after.exponent, why);
  } else {
    const why = `Multiply in bucket ${b}, which the squarings still to come will give a weight of ${b & -b}.`;
    steps.add(`A′ = A + Y_${b}`, { A: before.exponent, [`Y_${b}`]: right.exponent }, after.exponent, why);
  }
}

/** Explains an operation on registers by what it does, which holds for any method. */
function describeOperation(steps: Steps, { op, to, a, b, after, left, right }: Instruction): void {
  const [target, first, second] = [to, a, b].map(nameOf);
  const add = (expression: string, known: Record<string, bigint>, why: string): void => {
    steps.add(`${target}${target in known ? '′' : ''} = ${expression}`, known, after.exponent, why);
  };
  if (op === Op.Identity) add('0', {}, `Start ${target} at g^0, which is 1.`);
  else if (op === Op.Copy) add(first, { [first]: left.exponent }, `Copy ${first} to ${target}, at no cost.`);
  else if (op === Op.Invert)
    add(`−${first}`, { [first]: left.exponent }, `Invert ${first}, which negates its exponent.`);
  else if (op === Op.Square) {
    const doubled = a === RESULT ? 'the weight of everything gathered so far' : `the exponent in ${first}`;
    const why = `Square ${b === 1 ? 'once' : `${b} times`}: each squaring doubles ${doubled}.`;
    add(`${1n << BigInt(b)} · ${first}`, { [first]: left.exponent }, why);
  } else {
    const known = { [first]: left.exponent, [second]: right.exponent };
    add(`${first} + ${second}`, known, `Multiply ${first} by ${second}, which adds their exponents.`);
  }
}

function nameOf(register: number): string {
  return register === RESULT ? 'A' : `Y_${register}`;
}

/** Works out what the papers' own algorithm would store and do for this exponent. Returns null for another method. */
function paperRun(method: Method, bits: number, recoded: Recoded, firstRow: readonly bigint[]): PaperRun | null {
  const counts = paperCounts(method, bits, false);
  if (!counts) return null;
  const { entries, squarings } = counts;
  const multiplications = counts.entryProducts + counts.bucketProducts;
  if (recoded.name === 'naf')
    return { entries, multiplications: recoded.digits.filter(Boolean).length, squarings, buckets: [] };
  if (!isSplitting(recoded)) return { entries, multiplications, squarings, buckets: [] };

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

/** Lists the exponents that the papers' algorithm puts into each bucket. */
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
