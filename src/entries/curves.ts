/** splitpow/curves: tables of the multiples of a point, on every curve. */
import type { FixedPoint, FixedPointOptions } from '../curves/api.js';
import { fixedPointMaker } from '../curves/fixed-point.js';
import { makeTable, makeTableAsync } from '../kernel/table-api.js';
import type { ProgressOptions } from '../support/task.js';
import { CURVES } from './all-curves.js';

export type { CurveName, FixedPoint, FixedPointOptions } from '../curves/api.js';

/**
 * Precomputes the fastest table for one point that fits the budget.
 *
 * @example
 * ```js
 * import { fixedPoint } from 'splitpow/curves';
 *
 * const table = fixedPoint({ curve: 'P-256', budget: '64 KiB' });
 * table.multiplyBytes(12345n).length; // => 65
 * ```
 */
export function fixedPoint(options: FixedPointOptions): FixedPoint;
export function fixedPoint(options: FixedPointOptions, ...surplus: unknown[]): FixedPoint {
  return makeTable(fixedPointMaker(Object.values(CURVES)), options, surplus);
}

/**
 * fixedPoint in short steps, which keeps a page responsive, and can report progress and be cancelled.
 *
 * @example
 * ```js
 * import { fixedPointAsync } from 'splitpow/curves';
 *
 * const table = await fixedPointAsync({ curve: 'Ed25519', signal: AbortSignal.timeout(10_000) });
 * table.multiply(0n); // => { x: 0n, y: 1n }
 * ```
 */
export async function fixedPointAsync(options: FixedPointOptions & ProgressOptions): Promise<FixedPoint>;
export async function fixedPointAsync(
  options: FixedPointOptions & ProgressOptions,
  ...surplus: unknown[]
): Promise<FixedPoint> {
  return makeTableAsync(fixedPointMaker(Object.values(CURVES)), options, surplus);
}
