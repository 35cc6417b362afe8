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
