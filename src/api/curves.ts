/** The public functions on curves. Each is made for the list of curves that an entry point has. */
import type {
  CurveConstants,
  CurveName,
  FixedPoint,
  FixedPointOptions,
  MultiMultiplyBytesOptions,
  MultiMultiplyOptions,
  PointTerms,
} from '../curves/api.js';
import type { Curve } from '../curves/curve.js';
import { fixedPointMaker } from '../curves/fixed-point.js';
import { sumAsBytes, sumAsCoordinates } from '../curves/multi-multiply.js';
import { type CurveParameters, constantsOf } from '../curves/parameters.js';
import { makeTable, makeTableAsync } from '../kernel/table-api.js';
import type { Bytes } from '../support/bytes.js';
import type { ProgressOptions } from '../support/task.js';
import { optionsIn, refuseRest } from './input/arguments.js';
import { readCurve } from './input/options.js';

export interface CurveFunctions {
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
  fixedPoint(options: FixedPointOptions): FixedPoint;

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
  fixedPointAsync(options: FixedPointOptions & ProgressOptions): Promise<FixedPoint>;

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
  multiMultiply(terms: PointTerms, options: MultiMultiplyOptions): { x: bigint; y: bigint } | null;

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
  multiMultiplyBytes(terms: PointTerms, options: MultiMultiplyBytesOptions): Bytes;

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
  curveParameters(curve: CurveName): CurveConstants;
}

export function fixedPointFor(curves: readonly Curve[]): (options?: unknown) => FixedPoint {
  return function fixedPoint(options, ...surplus: unknown[]) {
    return makeTable(fixedPointMaker(curves), options, surplus);
  };
}

export function fixedPointAsyncFor(curves: readonly Curve[]): (options?: unknown) => Promise<FixedPoint> {
  return function fixedPointAsync(options, ...surplus: unknown[]) {
    return makeTableAsync(fixedPointMaker(curves), options, surplus);
  };
}

export function multiMultiplyFor(
  curves: readonly Curve[],
): (terms: unknown, ...rest: unknown[]) => { x: bigint; y: bigint } | null {
  return function multiMultiply(terms, ...rest) {
    return sumAsCoordinates(terms, optionsIn(rest, 'multiMultiply'), curves);
  };
}

export function multiMultiplyBytesFor(curves: readonly Curve[]): (terms: unknown, ...rest: unknown[]) => Bytes {
  return function multiMultiplyBytes(terms, ...rest) {
    return sumAsBytes(terms, optionsIn(rest, 'multiMultiplyBytes'), curves);
  };
}

export function curveParametersFor(curves: readonly CurveParameters[]): (curve?: unknown) => CurveConstants {
  return function curveParameters(name, ...surplus: unknown[]) {
    refuseRest(surplus, 'curveParameters');
    return constantsOf(readCurve(name, curves));
  };
}
