/**
 * What the two m0m1 methods share. The radix is R = m0 m1, and row i holds g^(e R^i) for the m0 numbers e below R that
 * are 1 mod m1. The papers name e by its index, e mod m0. A row here is in the order of e = 1 + m1 u, so that each entry
 * is one product from the last.
 */

import { invalidOption, SplitpowError } from '../../support/errors.js';
import { digitCount } from '../digits.js';
import type { Bounds } from '../family.js';
import type { Problem } from '../problem.js';
import { type Program, RESULT } from '../program.js';
import { MAX_SPLIT_RADIX, smallFactor } from './buckets.js';
import { bucketCounts, combiningCost, tightRadixes, widestRow } from './search.js';
import { raise, storeProgression, type TableSteps } from './table-steps.js';

export type Moduli = {
  m0: number;
  m1: number;
};

export const MODULI = { m0: [2, MAX_SPLIT_RADIX], m1: [2, MAX_SPLIT_RADIX] } as const;

export function checkModuli({ m0, m1 }: Moduli): void {
  const field = 'method.m0';
  if (m0 * m1 > MAX_SPLIT_RADIX) {
    throw new SplitpowError('LIMIT_EXCEEDED', `${field} times m1 must be at most ${MAX_SPLIT_RADIX}`, { field });
  }
  const factor = smallFactor(m0, m1) || m0;
  if (factor > m1) return;
  const fault = `${field} must have only prime factors above m1, but ${factor} divides ${m0} and m1 is ${m1}`;
  throw invalidOption(field, `${fault}; a prime above m1 always works`);
}

export function rnsCandidates<Name>(name: Name, problem: Problem, bounds: Bounds): (Moduli & { name: Name })[] {
  const methods = [];
  const widest = widestRow(problem);
  const radixes = tightRadixes(problem.exponentBits, MAX_SPLIT_RADIX, bounds.operations);
  for (const m1 of bucketCounts(problem.exponentBits)) {
    const mostDigits = bounds.operations - combiningCost(m1, problem);
    let m0 = m1;
    for (const { radix, digits } of radixes) {
      if (digits > mostDigits || (m0 > m1 && m0 * m1 >= radix)) continue;
      m0 = Math.max(m0 + 1, Math.ceil(radix / m1));
      while (smallFactor(m0, m1)) m0++;
      if (m0 > widest || m0 > bounds.entries || m0 * m1 > MAX_SPLIT_RADIX) break;
      if (m0 * digitCount(m0 * m1, problem.exponentBits) < bounds.entries) methods.push({ name, m0, m1 });
    }
  }
  return methods;
}

/** Stores the row of the base in register RESULT, and raises that base to the power R. Uses registers 1 to 3. */
export function* storeRnsRow(program: Program, first: number, { m0, m1 }: Moduli): TableSteps {
  const [value, step, last] = [1, 2, 3];
  yield* raise(program, last, RESULT, m1 - 1);
  program.multiply(step, last, RESULT);
  program.copy(value, RESULT);
  yield* storeProgression(program, first, m0, value, step);
  program.multiply(RESULT, value, last);
}

/** The papers' index of the entry 1 + m1 u. */
export function rnsIndex(u: number, { m0, m1 }: Moduli): number {
  return (1 + m1 * u) % m0;
}
