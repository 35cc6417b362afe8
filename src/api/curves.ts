/** The public functions on curves. Each is made for the list of curves that an entry point has. */
import type { Coordinates, Curve } from '../curves/curve.js';
import { buildPointTable, computeSum, encodePoint, multiplesFrom, type PointTable } from '../curves/multiples.js';
import type { CurveName, CurveParameters } from '../curves/parameters.js';
import type { AffinePoint } from '../kernel/curve-group.js';
import type { Plan } from '../methods/planner.js';
import type { Bytes, BytesInput } from '../support/bytes.js';
import type { Disposable, Held } from '../support/disposable.js';
import { SplitpowError } from '../support/errors.js';
import { fitsBits, type Integer } from '../support/integer.js';
import type { KernelName } from '../support/kernel-name.js';
import type { Task } from '../support/task.js';
import { curveOptionsIn, refuseRest } from './input/arguments.js';
import type { ProgressOptions } from './input/options.js';
import {
  type Options,
  type OptionsOrPlace,
  readCurve,
  readFlag,
  readKernelName,
  readOptions,
} from './input/options.js';
import { readOperand } from './input/values.js';
import type { ListItem } from './lists.js';
import { mapOperands, type ReadOperand, withOperand, withPairs } from './operands.js';
import { POINT_TABLES, readSum, readTablePoint } from './points.js';
import {
  makeTable,
  makeTableAsync,
  readTableSettings,
  type TableMaker,
  type TableOptions,
  tableHandle,
} from './tables.js';

export interface FixedPointOptions extends TableOptions {
  curve: CurveName;
  /** A public point of the generator's order, as coordinates or in SEC 1 or RFC 8032 form. By default the generator. */
  point?: { readonly x: Integer; readonly y: Integer } | BytesInput | undefined;
}

export type FixedPoint = Disposable & {
  readonly plan: Plan;
  /** k times the point. null is the point at infinity; Ed25519 has (0, 1) instead. As bytes, k is big-endian. */
  multiply(k: Integer): { x: bigint; y: bigint } | null;
  /** The same in SEC 1's uncompressed form, where infinity is one zero byte, or its `compressed` one; or in RFC 8032's. */
  multiplyBytes(k: Integer, options?: { compressed?: boolean | undefined }): Bytes;
  // This overload lets the method be a callback, as in `list.map(table.multiplyBytes)`.
  multiplyBytes(k: Integer): Bytes;
  /** multiplyBytes for each scalar, in order. Together they take less time. */
  multiplyManyBytes(scalars: Iterable<Integer>, ...rest: OptionsOrPlace<{ compressed?: boolean | undefined }>): Bytes[];
};

/** A public point of the generator's order, as coordinates or in SEC 1 or RFC 8032 form; or null for infinity. */
export type Point = { readonly x: Integer; readonly y: Integer } | BytesInput | null;

/**
 * A table may be of either kernel, and one built with `variableTime` needs that option in the sum too. Any other point is checked
 * in every call, whatever its scalar: one in bytes when the work reaches it, and the rest before the work begins. No terms give infinity.
 */
export type PointTerms = readonly ListItem<[point: Point | FixedPoint, k: Integer]>[];

export interface MultiMultiplyOptions {
  curve: CurveName;
  /** Declares the scalars and the sum public. */
  variableTime?: boolean | undefined;
  /** By default it is the best that the engine can run. Asking for one that it cannot run gives UNSUPPORTED_RUNTIME. */
  kernel?: KernelName | undefined;
}

export interface MultiMultiplyBytesOptions extends MultiMultiplyOptions {
  /** Asks for SEC 1's compressed form. Ed25519 has only one form, and ignores this. */
  compressed?: boolean | undefined;
}

/** The prime of a curve's field, the prime order of its generator, and that generator. */
export interface CurveConstants {
  p: bigint;
  order: bigint;
  generator: { x: bigint; y: bigint };
}

export interface CurveFunctions {
  /**
   * Precomputes the fastest table for one point that fits the budget. An entry takes 64 bytes on P-256 and secp256k1, 96 on P-384
   * and Ed25519, and 144 on P-521. The table refuses a negative scalar.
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

function fixedPointMaker(curves: readonly Curve[]): TableMaker<FixedPoint> {
  return {
    name: 'fixedPoint',
    options: ['curve', 'point'],
    prepare: (options) => prepare(readCurve(options.curve, curves), options),
  };
}

function prepare(named: Curve, options: Options): Task<FixedPoint> {
  const settings = readTableSettings(options, true);
  const curve = named.on(settings.kernel);
  const point = options.point === undefined ? undefined : readTablePoint(curve, options.point);
  const task = buildPointTable(curve, point, settings);
  return (function* build(): Task<FixedPoint> {
    return tableHandle(yield* task, METHODS, POINT_TABLES, {
      ofLists: ['multiplyManyBytes'],
      optionsOf: {
        multiplyBytes: ['compressed'],
        multiplyManyBytes: ['compressed'],
      },
    });
  })();
}

const METHODS = {
  multiply(held: Held<PointTable>, k: unknown) {
    const table = held.get();
    return withOperand(
      k,
      readerFor(table),
      ({ bytes }) => finishMultiples(table, [bytes], (point) => table.curve.coordinatesOf(point))[0],
    );
  },
  multiplyBytes(held: Held<PointTable>, k: unknown, options: Options) {
    const table = held.get();
    const encode = encoderFor(table, options);
    return withOperand(k, readerFor(table), ({ bytes }) => finishMultiples(table, [bytes], encode)[0]);
  },
  multiplyManyBytes(held: Held<PointTable>, list: unknown, options: Options) {
    const encode = encoderFor(held.get(), options);
    return mapOperands(list, 'scalars', readerFor(held.get()), (ks) => finishMultiples(held.get(), ks, encode));
  },
};

function readerFor({ curve: { size } }: PointTable): ReadOperand {
  return (value) => {
    const operand = readOperand(value, 'k');
    const { negative, bytes } = operand;
    // Leading zeros past the curve's size are dropped, so that a copy is never long.
    if (!negative && fitsBits(bytes, 8 * size))
      return bytes.length > size ? { negative, bytes: bytes.subarray(-size) } : operand;
    const message = `k must be at least 0 and fit ${size} bytes; reduce it by the curve's order`;
    throw new SplitpowError('OUT_OF_RANGE', message, { field: 'k' });
  };
}

function encoderFor({ curve }: PointTable, options: Options): (point: AffinePoint) => Bytes {
  const compressed = readFlag(options.compressed, 'compressed');
  return (point) => encodePoint(curve, point, compressed);
}

/** Opens the scope in which the multiples are computed and each is handed to `finish`. The scalars must have been read. */
function finishMultiples<T>(table: PointTable, ks: readonly Uint8Array[], finish: (point: AffinePoint) => T): T[] {
  const { group } = table.curve;
  return group.machine.scope(() => group.allAffine(multiplesFrom(table, ks)).map(finish));
}

const SUM_OPTIONS = ['curve', 'variableTime', 'kernel'];

export function multiMultiplyFor(curves: readonly Curve[]): (terms: unknown, ...rest: unknown[]) => Coordinates | null {
  return function multiMultiply(terms, ...rest) {
    const options = readOptions(curveOptionsIn(rest, 'multiMultiply', curves), SUM_OPTIONS, 'multiMultiply');
    return withSum(terms, options, curves, (curve, sum) => curve.coordinatesOf(sum));
  };
}

export function multiMultiplyBytesFor(curves: readonly Curve[]): (terms: unknown, ...rest: unknown[]) => Bytes {
  return function multiMultiplyBytes(terms, ...rest) {
    const options = readOptions(
      curveOptionsIn(rest, 'multiMultiplyBytes', curves),
      [...SUM_OPTIONS, 'compressed'],
      'multiMultiplyBytes',
    );
    const compressed = readFlag(options.compressed, 'compressed');
    return withSum(terms, options, curves, (curve, sum) => encodePoint(curve, sum, compressed));
  };
}

/** Reads every term, and only then opens the scope in which the sum is computed and handed to `finish`. */
function withSum<T>(
  terms: unknown,
  options: Options,
  curves: readonly Curve[],
  finish: (curve: Curve, sum: AffinePoint) => T,
): T {
  const named = readCurve(options.curve, curves);
  const variableTime = readFlag(options.variableTime, 'variableTime');
  const kernel = readKernelName(options.kernel);
  return withPairs(terms, '[point, k]', (points, scalars) => {
    const curve = named.on(kernel);
    const sum = readSum(curve, points, scalars, variableTime);
    return curve.group.machine.scope(() => finish(curve, curve.group.affine(computeSum(sum))));
  });
}

export function curveParametersFor(curves: readonly CurveParameters[]): (curve?: unknown) => CurveConstants {
  return function curveParameters(name, ...surplus: unknown[]) {
    refuseRest(surplus, 'curveParameters');
    const { p, order, gx, gy } = readCurve(name, curves);
    return { p, order, generator: { x: gx, y: gy } };
  };
}
