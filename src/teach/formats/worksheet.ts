/**
 * Takes out of a trace whatever would give an answer away, besides the answers and their working. The formulas still
 * show the path that the input takes: where Euclid's algorithm or a Miller-Rabin round stops, which digits share a
 * bucket, and where a digit, bucket or carry of 0 (in `dsa-table`, a digit of 1 too) changes the work.
 */
import type { CopiedTrace, Members, Value } from './sheet.js';

const BUCKET = /\bY_(\d+)/g;
/** These leave out i, j and n, which stand for every index, and l and o, which look like digits. */
const LETTERS = 'abcdefghkmpqrstuvwxyz';
const LETTERED = "the exponent of g in a bucket. The key has each bucket's number where this sheet has a letter";

export function forWorksheet(trace: CopiedTrace): CopiedTrace {
  if (trace.kind === 'timing-leak') {
    // The exponent that an onlooker reads off a device is the input of that lesson, but also its answer.
    const { exponent, ...given } = trace.given as Members;
    return { ...trace, given };
  }
  return trace.symbols.some(({ name }) => name === 'bucket') ? letterBuckets(trace) : trace;
}

/**
 * A splitting asks for each digit's bucket, and then puts the digit's entry in Y_6, say. So the buckets get letters, in the
 * order in which the steps first name them.
 */
function letterBuckets(trace: CopiedTrace): CopiedTrace {
  const names = new Map<string, string>();
  const rename = (bucket: string): string => {
    if (!names.has(bucket)) names.set(bucket, `Y_${lettersFor(names.size)}`);
    return names.get(bucket) as string;
  };
  const letter = (formula: Value): Value => (typeof formula === 'string' ? formula.replace(BUCKET, rename) : formula);
  return {
    ...trace,
    symbols: trace.symbols.map((symbol) => (symbol.name === 'Y_j' ? { ...symbol, meaning: LETTERED } : symbol)),
    steps: trace.steps.map((step) => ({ ...step, formula: letter(step.formula) })),
  };
}

/** Counts a, b, ..., z, aa, ab and so on, from 0. */
function lettersFor(place: number): string {
  const { length } = LETTERS;
  return (place < length ? '' : lettersFor(Math.floor(place / length) - 1)) + LETTERS[place % length];
}
