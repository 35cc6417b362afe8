import type { Counts } from './cost.js';
import type { Problem } from './problem.js';
import type { Program } from './program.js';

/**
 * A fixed-base method whose parameters and exponent size are settled. It writes the programs for a table and a power.
 */
export interface Layout {
  /** The entries that `build` stores, numbered from 0. */
  readonly entries: number;
  /**
   * Whether powers use inverses of entries. Some groups, such as curves, invert for free. In any other, the caller
   * runs `build` again on the base's inverse, so the table is twice as large.
   */
  readonly signed: boolean;
  /**
   * Writes the program that stores every entry once, from the base in register RESULT. It yields after every few
   * group operations; the caller may then run and clear what has been written. Registers keep their values.
   */
  build(program: Program): Generator<void, void, void>;
  /** Writes base^k into register RESULT, for a public big-endian k of any length that fits the exponent size. */
  publicPower(program: Program, k: Uint8Array): void;
  /** Writes base^k into register RESULT, for every secret k. Absent if the method cannot be constant time. */
  secretPower?(program: Program): void;
}

/**
 * A reference recoder writes, in TypeScript, the same digits as a C recoder in wasm/recode. It fills `digits`, which
 * start at zero, from a big-endian k below 2^bits.
 */
export type Recoder = (digits: Int32Array, k: Uint8Array, bits: number, ...parameters: number[]) => void;

/**
 * A layout's size and work in closed form, so that the planner need write no program. In variable time the work depends
 * on the exponent, so the counts are means over uniform exponents.
 */
export interface Shape {
  /** These two must equal those of the layout. */
  entries: number;
  signed: boolean;
  /** Set if the method is unsigned but inverts something all the same, and so needs a base that has an inverse. */
  inverts?: boolean;
  /** The registers that a power uses, if they may be more than a few. The planner refuses a method with too many. */
  registers?: number;
  /** About how often the recoder's inner loops turn. */
  recodingSteps: number;
  counts: Counts;
}

/** The planner's search has no use for a candidate that is past either bound, so a family may leave those out. */
export interface Bounds {
  /** Entries in the table, stored inverses included. */
  readonly entries: number;
  /** Group operations in a power. */
  readonly operations: number;
}

/** A method's parameter is a boolean, or a whole number within these bounds. */
export type Parameter = 'flag' | readonly [least: number, most: number];

/**
 * A fixed-base method, for all values of its parameters M. The public `recode` shows its digits as D. The lessons, the
 * demo and the tests need nothing beyond this: see "Adding a method" in docs/architecture.md.
 */
export interface Family<M extends { name: string }, D extends { name: M['name']; digits: (number | object)[] }> {
  readonly name: M['name'];
  /**
   * Its parameters, of which there is at least one. The public functions read a caller's method by these. A flag is false
   * by default, except that one named `signed` is true where an entry's inverse is free.
   */
  readonly parameters: Readonly<Record<string, Parameter> & Record<Exclude<keyof M, 'name'>, Parameter>>;
  /** The reference recoder for each C recoder that the method uses, by name. A variable-time method has none. */
  readonly recoders?: Readonly<Record<string, Recoder>>;
  /**
   * Throws if parameters that are within their bounds are unfit all the same. The error's field names one of them, as in
   * 'method.radix', and its message begins with that field.
   */
  check?(method: M): void;
  /** Lists the parameters that the planner should weigh. Those of the family's smallest table must be among them. */
  candidates(problem: Problem, bounds: Bounds): M[];
  shape(method: M, problem: Problem): Shape;
  layout(method: M, problem: Problem): Layout;
  /** Returns the digits of a big-endian k below 2^bits as plain data, lowest first. */
  recode(method: M, k: Uint8Array, bits: number): D;
}
