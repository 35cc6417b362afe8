/** What a lesson is, and the list of steps that it writes. */

import { BoundedCache } from '../support/cache.js';
import { type Fields, inputError, isReadable } from './input.js';
import { mod } from './numbers.js';

/** One kind of trace. `Input` is what a caller passes, without `kind`. */
export interface Lesson<Input, Result> {
  readonly title: string;
  /** Only a lesson whose result is a verdict has one. */
  readonly question?: string;
  readonly fields: readonly (keyof Input & string)[];
  /** Checks the input, writes the steps, and returns the input as it was read along with the result. */
  run(input: Fields, steps: Steps): { given: Given<Input>; result: Result };
}

/** An input with each Integer as a bigint. */
export type Given<T> = [Uint8Array] extends [T]
  ? bigint
  : T extends { name: string } | string | number | boolean | undefined
    ? T
    : { -readonly [K in keyof T]: Given<T[K]> };

/** One equation of a lesson. In a formula, `^` raises what follows and `_` lowers it. */
export interface Equation {
  /** The part of the lesson that the step belongs to, such as 'Keys'. */
  section: string;
  /** Such as 'n = p · q'. */
  formula: string;
  /** The formula's right side with the numbers put in, such as '47 · 71'. It can be set as a question. */
  working: string;
  /** The value of the formula's left side. */
  answer: bigint;
  /** Every name in the formula, and anything else worth showing beside it. */
  values: Record<string, bigint>;
  why: string;
}

type Numbers<Name extends string> = Record<Name, bigint>;

/**
 * The input of another trace, which works out what a step takes as read. The type of all inputs is derived from the lessons,
 * which import this file, so the few kinds that serve as details are written out. trace.ts checks them against that type.
 */
type Detail =
  | ({ kind: 'extended-euclid' } & Numbers<'value' | 'modulus'>)
  | { kind: 'word-inverse'; value: bigint; bits: number }
  | ({ kind: 'power'; method: 'binary' } & Numbers<'base' | 'exponent' | 'modulus'>)
  | ({ kind: 'montgomery-product'; r?: bigint } & Numbers<'a' | 'b' | 'modulus'>)
  | ({ kind: 'curve-add'; first: Numbers<'x' | 'y'>; second: Numbers<'x' | 'y'> } & Numbers<'p' | 'a' | 'b'>)
  | ({ kind: 'curve-multiply'; point: Numbers<'x' | 'y'> } & Numbers<'p' | 'a' | 'b' | 'k'>);

/** A name that a trace's formulas use. */
export type Definition = {
  /** A subscript of one small letter, as in `R_j`, stands for every index. */
  name: string;
  /** Such as 'the public exponent'. It gives no answer away. */
  meaning: string;
  /** The value that it starts with, unless a step works that out. */
  value?: bigint;
};

/** A value under the name that the sheet knows it by. */
export interface Named {
  name: string;
  value: bigint;
}

type Values = Record<string, bigint | number>;

const MAX_STEPS = 20_000;
const RECENT_NUMBERS = 8;
const NAME = /\p{L}[\p{L}\d]*(?:_[\p{L}\d]+)?′*/gu;

/** Collects a lesson's steps. */
export class Steps {
  readonly list: (Equation & { detail?: Detail })[] = [];
  readonly symbols: Definition[] = [];
  section = '';
  /** Writing a long number in decimal is slow, and a step mostly repeats the last one's numbers, so recent ones are kept. */
  readonly #decimals = new BoundedCache<bigint, string>(RECENT_NUMBERS);
  readonly #input: Fields | undefined;

  /** If there are too many steps, the refusal names the largest number that was read from `input`. */
  constructor(input?: Fields) {
    this.#input = input;
  }

  /** Says what a name stands for, so that the steps can be read, and worked, with nothing else at hand. */
  define(name: string, meaning: string, value?: bigint | number): void {
    this.symbols.push({ name, meaning, ...(value !== undefined && { value: BigInt(value) }) });
  }

  /**
   * Records `formula`, whose left side is a name for `answer`, and returns that answer. A right side that is just one
   * modular inverse or power gets its `detail` by itself, so give each of those a step of its own.
   */
  add(formula: string, known: Values, answer: bigint, why: string, detail?: Detail): bigint {
    if (this.list.length === MAX_STEPS) {
      const field = this.#input?.largest ?? 'kind';
      throw inputError(
        field,
        'LIMIT_EXCEEDED',
        `needs more than ${MAX_STEPS} steps, which is too many to show: use smaller numbers`,
      );
    }
    const [name, expression] = formula.split(' = ');
    const values = Object.fromEntries(Object.entries(known).map(([key, value]) => [key, BigInt(value)]));
    const decimal = (value: bigint): string => this.#decimals.obtain(value, () => factor(value));
    const working = expression.replace(NAME, (word) => (Object.hasOwn(values, word) ? decimal(values[word]) : word));
    detail ??= findDetail(expression, values);
    values[name] = answer;
    this.list.push({ section: this.section, formula, working, answer, values, why, ...(detail && { detail }) });
    return answer;
  }

  /** Does what `add` does, for a lesson whose names change from round to round. */
  derive(formula: string, known: readonly Named[], answer: bigint, why: string, detail?: Detail): Named {
    this.add(formula, Object.fromEntries(known.map(({ name, value }) => [name, value])), answer, why, detail);
    return { name: formula.slice(0, formula.indexOf(' = ')), value: answer };
  }

  /** Ends a lesson on its result, if that was found earlier and a check or other work has followed it. */
  restate(name: string, meaning: string, found: Named, why: string): void {
    this.section = 'Result';
    this.define(name, meaning);
    this.derive(`${name} = ${found.name}`, [found], found.value, why);
  }
}

/** A number with a true minus sign. */
export function signed(value: bigint | number): string {
  return String(value).replace('-', '−');
}

function factor(value: bigint): string {
  return value < 0n ? `(${signed(value)})` : String(value);
}

const POWER = /^([^\s^()−]+)\^(−1|[^\s^()−]+) mod ([^\s^()]+)$/;

/**
 * Returns the detail for an expression that is one inverse, `a^−1 mod m`, or one power, `a^e mod m`. It is read from the
 * formula so that no lesson can forget it. A plain squaring has none, because a power's own trace is made of squarings.
 * Nor has the exponent 0, or a number that is longer than `trace` takes.
 */
function findDetail(expression: string, values: Record<string, bigint>): Detail | undefined {
  const [, baseName, exponentName, modulusName] = POWER.exec(expression) ?? [];
  if (!baseName || exponentName === '2') return undefined;
  const read = (word: string): bigint | undefined => (/^\d+$/.test(word) ? BigInt(word) : values[word]);
  const [given, exponent, modulus] = [baseName, exponentName, modulusName].map(read);
  if (given === undefined || !modulus || modulus < 2n || !isReadable(modulus)) return undefined;
  const base = given >= 0n && isReadable(given) ? given : mod(given, modulus);
  if (exponentName === '−1') return base ? { kind: 'extended-euclid', value: base, modulus } : undefined;
  if (!exponent || exponent < 0n || !isReadable(exponent)) return undefined;
  return { kind: 'power', base, exponent, modulus, method: 'binary' };
}
