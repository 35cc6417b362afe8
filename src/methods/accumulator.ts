import { Flag, type Program, RESULT } from './program.js';

/** Writes a running product in register RESULT. Until its first factor comes it is the identity, at no cost. */
export class Accumulator {
  readonly #program: Program;
  #empty = true;

  constructor(program: Program) {
    this.#program = program;
  }

  square(times: number): void {
    if (times && !this.#empty) this.#program.square(RESULT, RESULT, times);
  }

  multiply(register: number): void {
    if (this.#empty) this.#program.copy(RESULT, register);
    else this.#program.multiply(RESULT, RESULT, register);
    this.#empty = false;
  }

  /**
   * Multiplies by entry number |digit| of the row, counted from 1, or by its inverse if the public digit is negative.
   */
  lookUp(row: number, digit: number, flags = 0): void {
    if (digit === 0) return;
    const entry = row + Math.abs(digit) - 1;
    const sign = digit < 0 ? Flag.Signed : 0;
    if (this.#empty) this.#program.loadEntry(RESULT, entry, sign);
    else this.#program.multiplyEntry(RESULT, entry, sign | flags);
    this.#empty = false;
  }

  /** Does what `lookUp` does for a secret digit, given by its number, and so reads all `count` entries of the row. */
  scan(row: number, count: number, digit: number, flags: number): void {
    if (this.#empty) this.#program.loadScan(RESULT, row, count, digit, flags & ~Flag.Distinct);
    else this.#program.multiplyScan(RESULT, row, count, digit, flags);
    this.#empty = false;
  }

  /** Completes the product. If no factor ever came, RESULT has not been written yet. */
  end(): void {
    if (this.#empty) this.#program.identity(RESULT);
  }
}
