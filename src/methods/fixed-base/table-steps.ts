/**
 * Steps that several methods take to fill their tables. A table is built in slices, and a slice can end only where its
 * generator yields, so each of these yields after a few operations.
 */
import { widthOf } from '../digits.js';
import type { Program } from '../program.js';

export type TableSteps = Generator<void, void, void>;

const SQUARINGS_PER_STEP = 8;

/** Writes to = from^(2^times), for times >= 1. */
export function* squareInSteps(program: Program, to: number, from: number, times: number): TableSteps {
  for (let done = 0; done < times; done += SQUARINGS_PER_STEP) {
    program.square(to, done ? to : from, Math.min(SQUARINGS_PER_STEP, times - done));
    yield;
  }
}

/** Writes to = from^exponent, for 1 <= exponent < 2^31 and two different registers. */
export function* raise(program: Program, to: number, from: number, exponent: number): TableSteps {
  program.copy(to, from);
  for (let bit = widthOf(exponent) - 2; bit >= 0; bit--) {
    program.square(to, to);
    if ((exponent >> bit) & 1) program.multiply(to, to, from);
    yield;
  }
}

/** Stores value, value step, value step^2, ... in `count` entries from `first`, and leaves the last in `value`. */
export function* storeProgression(
  program: Program,
  first: number,
  count: number,
  value: number,
  step: number,
): TableSteps {
  for (let i = 0; i < count; i++) {
    if (i) program.multiply(value, value, step);
    program.store(value, first + i);
    yield;
  }
}
