import type { Options } from '../support/options.js';
import type { Counts } from './cost.js';
import type { Layout } from './layout.js';
import type { Problem } from './problem.js';

/**
 * A reference recoder writes, in TypeScript, the same digits as a C recoder in wasm/recode. It fills `digits`, which
 * start at zero, from a big-endian k below 2^bits.
 */
export type Recoder = (digits: Int32Array, k: Uint8Array, bits: number, ...parameters: number[]) => void;

/** A layout's size and work in closed form, so that the planner need write no program. In variable time, the mean. */
export interface Shape {
  entries: number;
  signed: boolean;
  /** Set if an unsigned table holds an inverse all the same. */
  inverts?: boolean;
  /** Set if the power needs more than a few registers. */
  registers?: number;
  /** About how often the recoder's inner loops turn. */
  recodingSteps: number;
  counts: Counts;
}

/** What a search can still use. A family may leave out any candidate that is past either bound. */
export interface Bounds {
  /** Entries in the table, stored inverses included. */
  readonly entries: number;
  /** Group operations in a power. */
  readonly operations: number;
}

/** A fixed-base method, for all values of its parameters M. `recode` shows its digits as D. */
export interface Family<M extends { name: string }, D extends { name: M['name']; digits: unknown[] }> {
  readonly name: M['name'];
  readonly parameters: readonly string[];
  /** The reference recoder for each C recoder that the method uses, by name. A variable-time method has none. */
  readonly recoders?: Readonly<Record<string, Recoder>>;
  /** Checks the parameters that a user gave. */
  read(options: Options, signedByDefault: boolean): M;
  /** The parameters worth weighing, among them those of its smallest table. */
  candidates(problem: Problem, bounds: Bounds): M[];
  shape(method: M, problem: Problem): Shape;
  layout(method: M, problem: Problem): Layout;
  recode(method: M, k: Uint8Array, bits: number): D;
}
