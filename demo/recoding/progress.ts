/** What the steps on show have done so far. The picture draws only this, so it never runs ahead of them. */
import type { Step, Trace } from 'splitpow/teach';

/** An entry, a bucket such as 'Y_6', or the result 'A'. */
export type Spot = string;

export interface LookUp {
  readonly row: number;
  readonly column: number;
  readonly to: Spot;
  readonly inverted: boolean;
}

/** What one step names. */
export interface Marks {
  readonly digit?: number | undefined;
  readonly entry?: LookUp | undefined;
  /** The register that the step writes, and the others that it reads. */
  readonly to?: Spot | undefined;
  readonly from: readonly Spot[];
}

export interface Progress {
  /** By the place of each digit that has been worked on, the values that its steps have given. */
  readonly digits: ReadonlyMap<number, Readonly<Step['values']>>;
  /** Whether no step is left that works out a digit. */
  readonly recoded: boolean;
  /** The exponent of g in each bucket, and in the result. */
  readonly registers: ReadonlyMap<Spot, bigint>;
  /** The entries read, in order. */
  readonly lookUps: readonly LookUp[];
  readonly marks: Marks;
}

export const entrySpot = (row: number, column: number): Spot => `T_${row}_${column}`;

/**
 * Matches a register's name in a formula, without the suffix that tells its values apart: A_2 is A, and Y_3′ is Y_3.
 */
const REGISTER = /^(A|Y_\d+)(?=(?:_\d+|′)?(?: |$))/;

/** The register on a step's left side. A step that has none works out a digit. */
export const writtenBy = ({ formula }: Step): Spot | undefined => REGISTER.exec(formula)?.[1];

function marksOf(step: Step): Marks {
  const { i, row, column, sign } = step.values;
  const named = Object.keys(step.values).flatMap((name) => REGISTER.exec(name)?.[1] ?? []);
  // A step that works out a digit may also start a register with that digit's entry.
  const to = writtenBy(step) ?? named[0];
  return {
    digit: i === undefined ? undefined : Number(i),
    entry: row === undefined ? undefined : { row: Number(row), column: Number(column), to, inverted: sign === -1n },
    to,
    from: named.filter((name) => name !== to),
  };
}

/**
 * Gives the marks of a step that is still a question. Its entry, and a register that it only starts, would give its
 * answer away, so they are left out.
 */
function marksOfQuestion(step: Step): Marks {
  const { digit, to, from } = marksOf(step);
  return { digit, to: writtenBy(step) && to, from };
}

/** The state once `shown` steps have their answers on show, with the marks of step `at`, which may be a later one. */
export function progressAt({ steps, result }: Trace<'fixed-base'>, shown: number, at = -1): Progress {
  const digits = new Map<number, Step['values']>();
  const registers = new Map<Spot, bigint>();
  const lookUps: LookUp[] = [];
  for (const step of steps.slice(0, shown)) {
    const { digit, entry, to } = marksOf(step);
    if (to) registers.set(to, step.answer);
    if (entry) lookUps.push(entry);
    if (digit !== undefined && !writtenBy(step)) digits.set(digit, Object.assign(digits.get(digit) ?? {}, step.values));
  }
  // If the result is only a copy of one register, no step writes it.
  if (shown === steps.length) registers.set('A', result.exponent);
  const marks = steps[at] ? (at < shown ? marksOf : marksOfQuestion)(steps[at]) : { from: [] };
  return { digits, recoded: steps.slice(shown).every(writtenBy), registers, lookUps, marks };
}
