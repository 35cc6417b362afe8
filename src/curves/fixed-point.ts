import type { Curve, Point } from '../kernel/curve.js';
import { encodeEd25519 } from '../kernel/curve-ed25519.js';
import type { Element } from '../kernel/group.js';
import { readKernelName } from '../kernel/names.js';
import type { Powers } from '../kernel/powers.js';
import type { CurveName, KernelName, Method, MethodName, Plan } from '../methods/index.js';
import { choose, curveProblem } from '../methods/index.js';
import { type Budget, readBudget } from '../support/budget.js';
import { type Bytes, isBytes, readBytes } from '../support/bytes.js';
import { type Disposable, disposable, Held } from '../support/disposable.js';
import { kindOf, SplitpowError } from '../support/errors.js';
import { bytesToBigint, fitsBits, type Integer, readBigint, readOperand } from '../support/integer.js';
import { type Options, readFlag, readOptions, requireChoice } from '../support/options.js';
import { refuseSurplus } from '../support/surplus.js';
import { PROGRESS_OPTIONS, type ProgressOptions, runTask, runTaskAsync, type Task } from '../support/task.js';
import { ED25519_BYTES, readSec1, sec1Forms, writeSec1 } from './encoding.js';
import { CURVES } from './parameters.js';
import { type Coordinates, checkPoint, curveNamed, decodeEd25519, missingCoordinate } from './points.js';

export interface FixedPointOptions {
  curve: CurveName;
  /** A public point of the generator's order, as coordinates or in SEC 1 or RFC 8032 form. By default the generator. */
  point?: { readonly x: Integer; readonly y: Integer } | Uint8Array | undefined;
  /** The most that the table may occupy; 1 MiB by default. */
  budget?: Budget | undefined;
  /** Declares the scalars public. */
  variableTime?: boolean | undefined;
  /** A whole method, or a name to have its parameters planned. By default the fastest that fits. */
  method?: Method | MethodName | undefined;
  /** A curve has one build, which either value gets. */
  kernel?: KernelName | undefined;
}

export type FixedPoint = Disposable & {
  readonly plan: Plan;
  /** k times the point. null is the point at infinity; Ed25519 has (0, 1) instead. As bytes, k is big-endian. */
  multiply(k: Integer): { x: bigint; y: bigint } | null;
  /** The same in SEC 1's uncompressed form, where infinity is one zero byte, or in RFC 8032's. */
  multiplyBytes(k: Integer): Bytes;
};

const OPTIONS = ['curve', 'point', 'budget', 'variableTime', 'method', 'kernel'];

/** Precomputes the fastest table for one point that fits the budget. */
export function fixedPoint(options: FixedPointOptions): FixedPoint;
export function fixedPoint(options: FixedPointOptions, ...surplus: unknown[]): FixedPoint {
  refuseSurplus(surplus, 'fixedPoint', 'signal');
  return runTask(prepare(readOptions(options, OPTIONS, 'fixedPoint')));
}

/** fixedPoint in short steps, which keeps a page responsive, and can report progress and be cancelled. */
export async function fixedPointAsync(options: FixedPointOptions & ProgressOptions): Promise<FixedPoint>;
export async function fixedPointAsync(
  options: FixedPointOptions & ProgressOptions,
  ...surplus: unknown[]
): Promise<FixedPoint> {
  refuseSurplus(surplus, 'fixedPointAsync', 'signal');
  const given = readOptions(options, [...OPTIONS, ...PROGRESS_OPTIONS], 'fixedPointAsync');
  return runTaskAsync(prepare(given), given);
}

/** Reads every input at once, as the caller may change them while the table is being built. */
function prepare(options: Options): Task<FixedPoint> {
  const name = requireChoice(options.curve, 'curve', Object.keys(CURVES) as CurveName[]);
  const variableTime = readFlag(options.variableTime, 'variableTime');
  const kernel = readKernelName(options.kernel) ?? 'integer';
  const problem = curveProblem({ curve: name, variableTime, kernel });
  const { plan, layout } = choose(problem, readBudget(options.budget), options.method);
  const curve = curveNamed(name);
  const point = readPoint(curve, options.point);
  return (function* build(): Task<FixedPoint> {
    const table = yield* curve.buildTable(layout, point);
    return handle(curve, new Held('table', table, (powers) => powers.release()), plan);
  })();
}

function readPoint(curve: Curve, given: unknown): Point {
  if (given === undefined) return curve.generator;
  const refuse = (fault: string): Error => new SplitpowError('OUT_OF_RANGE', `point ${fault}`);
  return checkPoint(curve, isBytes(given) ? decode(curve, given) : readCoordinates(given), refuse);
}

function readCoordinates(given: unknown): Coordinates {
  if (ArrayBuffer.isView(given)) readBytes(given, 'point');
  if (typeof given !== 'object' || given === null) {
    throw new SplitpowError(
      'INVALID_OPTION',
      `point must be a finite point, as { x, y } or bytes, not ${kindOf(given)}`,
    );
  }
  const { x, y } = given as Options;
  return { x: readBigint(x, 'point.x'), y: readBigint(y, 'point.y') };
}

function decode(curve: Curve, bytes: Uint8Array): Coordinates {
  const isEdwards = curve.name === 'Ed25519';
  if (isEdwards && bytes.length === ED25519_BYTES) return decodeEd25519(curve, bytes);
  const said = !isEdwards && readSec1(bytes, curve.size);
  if (said) return { x: said.x, y: said.y ?? missingCoordinate(curve, said.x, said.yIsOdd) };
  const forms = isEdwards ? `${ED25519_BYTES} bytes` : sec1Forms(curve.size);
  throw new SplitpowError('INVALID_OPTION', `an encoded point on ${curve.name} must be ${forms}`);
}

function readScalar(k: unknown, size: number): Uint8Array {
  const { negative, bytes } = readOperand(k, 'k');
  if (!negative && fitsBits(bytes, 8 * size)) return bytes;
  throw new SplitpowError('OUT_OF_RANGE', `k must be at least 0 and fit ${size} bytes; reduce it by the curve's order`);
}

function handle(curve: Curve, held: Held<Powers>, plan: Plan): FixedPoint {
  const { machine } = curve;
  const isEdwards = curve.name === 'Ed25519';

  function withMultiple<T>(k: Integer, read: (multiple: Element) => T): T {
    const table = held.get();
    const bytes = readScalar(k, curve.size);
    return machine.scope(() => {
      const scalar = curve.scalar(bytes);
      return read(
        plan.constantTime ? curve.secretMultiple(table, scalar) : table.publicPower(curve, machine.bytesOf(scalar)),
      );
    });
  }

  // Only the point at infinity comes out of a NIST curve with y = 0.
  return disposable({
    plan,
    multiply(k: Integer, ...surplus: unknown[]) {
      refuseSurplus(surplus, 'multiply');
      const [x, y] = withMultiple(k, (multiple) => curve.coordinates(multiple)).map(bytesToBigint);
      return y === 0n && !isEdwards ? null : { x, y };
    },
    multiplyBytes(k: Integer, ...surplus: unknown[]) {
      refuseSurplus(surplus, 'multiplyBytes');
      if (isEdwards) return withMultiple(k, (multiple) => encodeEd25519(curve, multiple));
      return withMultiple(k, (multiple) => {
        const [x, y] = curve.coordinates(multiple);
        return machine.isZero(curve.number(y)) ? new Uint8Array(1) : writeSec1(x, y);
      });
    },
    dispose: () => held.dispose(),
  });
}
