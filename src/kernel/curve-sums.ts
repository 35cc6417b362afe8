/**
 * The steps of a sum of multiples that only a curve has. They are not methods of CurveGroup, since a bundler never drops
 * a method, and signers need none of them. Each must be called in a scope.
 */
import type { Problem } from '../methods/problem.js';
import { oddWindowWidth, writeOddPowers, writeOddWindows } from '../methods/variable-base/odd-window.js';
import type { CurveGroup } from './curve-group.js';
import type { Element, Natural } from './machine.js';
import { carryOver, storeEntries } from './products.js';
import { scratchProgram, secretProgram } from './programs.js';
import { runProgram } from './run.js';

/**
 * The sum of secret multiples of one or more public points, in constant time. The points must have the generator's order,
 * and the scalars must be below it.
 */
export function secretSum(
  group: CurveGroup,
  { key, exponentBits, timings }: Problem,
  points: readonly Element[],
  scalars: readonly Natural[],
): Element {
  const terms = points.length;
  const width = oddWindowWidth(exponentBits, timings);
  const count = terms << (width - 1);
  const entries = group.machine.allocate(count * group.entryBytes);
  const rows = scratchProgram();
  writeOddPowers(rows, terms, width);
  storeEntries(group, rows, points, count, entries);
  const sum = secretProgram(`${key} sum of ${terms}`, (program) =>
    writeOddWindows(program, terms, exponentBits, width),
  );
  return runProgram(group, sum, { entries, exponents: scalars });
}

/** Negates a point in place, in constant time. */
export function negate(group: CurveGroup, point: Element): void {
  group.machine.wasm.point_negate_if_even(point, group.number().at);
}

/**
 * Computes a point in the same curve's group on another kernel, and brings it into this one in constant time, even if it
 * is the point at infinity.
 */
export function pointFrom(other: CurveGroup, compute: () => Element, group: CurveGroup): Element {
  if (other === group) return compute();
  const point = group.element();
  other.machine.scope(() => {
    const coordinates = [other.number(), other.number()];
    other.machine.wasm.point_store(coordinates[0].at, coordinates[1].at, compute());
    const [x, y] = coordinates.map((coordinate) => carryOver(coordinate, other.machine, group.machine));
    group.machine.wasm.point_load(point, x.at, y.at);
  });
  return point;
}
