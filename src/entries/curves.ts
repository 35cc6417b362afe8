/** splitpow/curves: tables of the multiples of a point, and sums of multiples, on every curve. */

import { refuseRest, refuseSurplus } from '../api/input/arguments.js';
import { requireNamed } from '../api/input/options.js';
import type {
  CurveConstants,
  CurveName,
  FixedPoint,
  FixedPointOptions,
  MultiMultiplyBytesOptions,
  MultiMultiplyOptions,
  PointTerms,
} from '../curves/api.js';
import { fixedPointMaker } from '../curves/fixed-point.js';
import { sumAsBytes, sumAsCoordinates } from '../curves/multi-multiply.js';
import { constantsOf } from '../curves/parameters.js';
import { makeTable, makeTableAsync } from '../kernel/table-api.js';
import type { Bytes } from '../support/bytes.js';
import type { ProgressOptions } from '../support/task.js';
import { CURVE_PARAMETERS, CURVES } from './all-curves.js';

export type {
  CurveName,
  FixedPoint,
  FixedPointOptions,
  MultiMultiplyBytesOptions,
  MultiMultiplyOptions,
  Point,
} from '../curves/api.js';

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

/**
 * The sum of the multiples k P. A point may be a table from fixedPoint. The points and the scalars' signs are public; by
 * default the scalars and the sum are secret. null is the point at infinity; Ed25519 gives (0, 1) instead.
 *
 * @example
 * ```js
 * import { curveParameters, multiMultiply } from 'splitpow/curves';
 *
 * const { generator } = curveParameters('P-256');
 * const double = multiMultiply([[generator, 2n]], { curve: 'P-256' });
 * multiMultiply([[double, 3n], [generator, -6n]], { curve: 'P-256' }); // => null
 * ```
 */
export function multiMultiply(terms: PointTerms, options: MultiMultiplyOptions): { x: bigint; y: bigint } | null;
export function multiMultiply(
  terms: PointTerms,
  options: MultiMultiplyOptions,
  ...surplus: unknown[]
): { x: bigint; y: bigint } | null {
  refuseSurplus(surplus, 'multiMultiply');
  return sumAsCoordinates(terms, options, Object.values(CURVES));
}

/**
 * multiMultiply in SEC 1's form, where infinity is one zero byte, or in RFC 8032's. Take a secret sum from here.
 *
 * @example
 * ```js
 * import { curveParameters, multiMultiplyBytes } from 'splitpow/curves';
 *
 * const { generator } = curveParameters('secp256k1');
 * multiMultiplyBytes([[generator, 7n]], { curve: 'secp256k1', compressed: true }).length; // => 33
 * ```
 */
export function multiMultiplyBytes(terms: PointTerms, options: MultiMultiplyBytesOptions): Bytes;
export function multiMultiplyBytes(
  terms: PointTerms,
  options: MultiMultiplyBytesOptions,
  ...surplus: unknown[]
): Bytes {
  refuseSurplus(surplus, 'multiMultiplyBytes');
  return sumAsBytes(terms, options, Object.values(CURVES));
}

/**
 * A curve's prime, its generator, and that generator's order.
 *
 * @example
 * ```js
 * import { curveParameters } from 'splitpow/curves';
 *
 * curveParameters('Ed25519').p; // => (1n << 255n) - 19n
 * ```
 */
export function curveParameters(curve: CurveName): CurveConstants;
export function curveParameters(curve: CurveName, ...surplus: unknown[]): CurveConstants {
  refuseRest(surplus, 'curveParameters');
  return constantsOf(requireNamed(curve, 'curve', Object.values(CURVE_PARAMETERS)));
}
