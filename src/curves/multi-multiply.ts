/** Sums of multiples of points, some of which may have tables. */

import { type Options, readCurve, readFlag, readKernelName, readOptions } from '../api/input/options.js';
import { asBytes, readOperand } from '../api/input/values.js';
import { negate, pointFrom, secretSum } from '../kernel/curve-sums.js';
import type { Element } from '../kernel/machine.js';
import { batchesOf, inBatches, multiply, publicProduct } from '../kernel/products.js';
import {
  Column,
  checkTableTiming,
  checkTerms,
  type ReadOperand,
  refuseForeignTable,
  tableOf,
  termsOfKind,
  withPairs,
} from '../kernel/terms.js';
import { MAX_TERMS } from '../methods/variable-base/chain.js';
import type { Bytes } from '../support/bytes.js';
import type { Held } from '../support/disposable.js';
import { SplitpowError } from '../support/errors.js';
import type { Coordinates, Curve } from './curve.js';
import { multipleFrom, POINT_TABLES, type PointTable } from './fixed-point.js';
import { checkPoint, encodePoint, readPoint } from './points.js';

/** A call's inputs. The functions convert a part of one term, and may be called in a scope. */
interface Sum {
  readonly curve: Curve;
  readonly variableTime: boolean;
  /** The places of the terms of each kind. Those whose point is at infinity add nothing, and are in neither list. */
  readonly plain: Int32Array;
  readonly tabled: Int32Array;
  point(term: number): Element;
  table(term: number): PointTable;
  /** The scalar's magnitude, in big-endian bytes that are good until the next call. */
  scalar(term: number): Uint8Array;
  isNegative(term: number): boolean;
}

/** The kinds of term. */
const AT_INFINITY = 0;
const PLAIN = 1;
const TABLED = 2;

const OPTIONS = ['curve', 'variableTime', 'kernel'];
const FORMS = '{ x, y }, bytes, a table from fixedPoint, or null for infinity';

/** The work of multiMultiply, for an entry point that offers these curves. */
export function sumAsCoordinates(terms: unknown, options: unknown, curves: readonly Curve[]): Coordinates | null {
  return withSum(terms, readOptions(options, OPTIONS, 'multiMultiply'), curves, (curve, sum) =>
    curve.coordinatesOf(sum),
  );
}

/** The work of multiMultiplyBytes. */
export function sumAsBytes(terms: unknown, options: unknown, curves: readonly Curve[]): Bytes {
  const given = readOptions(options, [...OPTIONS, 'compressed'], 'multiMultiplyBytes');
  const compressed = readFlag(given.compressed, 'compressed');
  return withSum(terms, given, curves, (curve, sum) => encodePoint(curve, sum, compressed));
}

/** Reads every term, and only then opens the scope in which the sum is computed and handed to `finish`. */
function withSum<T>(
  terms: unknown,
  options: Options,
  curves: readonly Curve[],
  finish: (curve: Curve, sum: Element) => T,
): T {
  const named = readCurve(options.curve, curves);
  const variableTime = readFlag(options.variableTime, 'variableTime');
  const kernel = readKernelName(options.kernel);
  return withPairs(terms, '[point, k]', (points, scalars) => {
    const curve = named.on(kernel);
    const sum = readSum(curve, points, scalars, variableTime);
    return curve.group.machine.scope(() => finish(curve, compute(sum)));
  });
}

function readSum(curve: Curve, points: Column, scalars: Column, variableTime: boolean): Sum {
  const ys = new Column(points.values.length);
  const kinds = new Uint8Array(points.values.length);
  checkTerms(kinds.length, (term) => {
    const held = POINT_TABLES.get(points.values[term] as object);
    if (held) points.values[term] = held;
    kinds[term] = held ? TABLED : readPlainPoint(curve, points, ys, term);
  });

  // A point's getters could change a scalar or dispose of a table, so those are not looked at until all points are read.
  const bits = 8 * curve.size;
  const readScalar: ReadOperand = (value) => readOperand(value, 'k', bits, doesNotFit);
  checkTerms(kinds.length, (term) => {
    scalars.check(term, bits, readScalar);
    if (kinds[term] === TABLED) checkTable((points.values[term] as Held<PointTable>).get(), curve, variableTime);
  });
  return {
    curve,
    variableTime,
    plain: termsOfKind(kinds, PLAIN),
    tabled: termsOfKind(kinds, TABLED),
    point: (term) => loadPoint(curve, points, ys, term),
    table: (term) => tableOf(points, term),
    scalar: (term) => scalars.read(term, readScalar).bytes,
    isNegative: (term) => scalars.isNegative(term),
  };
}

/**
 * Reads a term's point that has no table, and gives the term's kind. An encoding stays in `xs`, and coordinates are split
 * between `xs` and `ys`. Bigints are checked here. Bytes can change, and a million copies of them would take up to 132 MiB,
 * so `loadPoint` checks those.
 *
 * A result must serve as a point in the next call, so the identity is also taken as an Edwards curve gives it, by the
 * coordinates (0, 1). No encoding stands for it, since a peer sends those.
 */
function readPlainPoint(curve: Curve, xs: Column, ys: Column, term: number): number {
  const given = xs.values[term];
  if (given === null) return AT_INFINITY;
  refuseForeignTable(given, 'fixedPoint');
  const point = asBytes(given) ? undefined : readPoint(curve, given, 'INVALID_ARGUMENT', FORMS);
  if (!point?.members) return PLAIN;
  if (point.x === 0n && point.y === 1n && curve.parameters.form === 'edwards') return AT_INFINITY;
  [xs.values[term], ys.values[term]] = point.members;
  if (point.members.every((member) => typeof member === 'bigint')) checkPoint(curve, point);
  return PLAIN;
}

/** Loads a point that `readPlainPoint` has read, in the current scope. */
function loadPoint(curve: Curve, xs: Column, ys: Column, term: number): Element {
  return xs.read(term, (x) => {
    const y = ys.stableValue(term);
    if (typeof x === 'bigint' && typeof y === 'bigint') return curve.group.point(x, y);
    const point = readPoint(curve, y === undefined ? x : { x, y }, 'INVALID_ARGUMENT', FORMS);
    checkPoint(curve, point);
    return curve.group.point(point.x, point.y);
  });
}

function doesNotFit(bits: number): SplitpowError {
  return new SplitpowError('OUT_OF_RANGE', `k must fit ${bits / 8} bytes; reduce it by the curve's order`);
}

function checkTable(table: PointTable, { name }: Curve, variableTime: boolean): void {
  if (table.curve.name !== name) {
    throw new SplitpowError('INVALID_ARGUMENT', `this table is for ${table.curve.name}, and the sum is on ${name}`);
  }
  checkTableTiming(table, variableTime);
}

function compute(sum: Sum): Element {
  const { curve, variableTime, plain, tabled, scalar } = sum;
  const { group } = curve;
  const problem = curve.generator.problem(variableTime);

  function signed(point: Element, term: number): Element {
    if (sum.isNegative(term)) negate(group, point);
    return point;
  }
  const signedPoint = (term: number): Element => signed(sum.point(term), term);

  function sumOfTabled(): Element {
    return inBatches([group], tabled, (term) => {
      const table = sum.table(term);
      const multiple = pointFrom(table.curve.group, () => multipleFrom(table, scalar(term)), group);
      return [signed(multiple, term)];
    })[0];
  }

  function sumOfPlain(): Element {
    if (variableTime) {
      // An endomorphism splits each term of a chain in two.
      const chainTerms = 'endomorphism' in curve.parameters ? MAX_TERMS / 2 : MAX_TERMS;
      const base = (term: number): Element[] => [signedPoint(term)];
      return publicProduct([group], plain, { base, exponent: scalar, timings: problem.timings, chainTerms })[0];
    }
    return inBatches([group], batchesOf(plain, MAX_TERMS), (batch) => {
      const scalars = batch.map((term) => group.scalar(scalar(term)));
      return [secretSum(group, problem, batch.map(signedPoint), scalars)];
    })[0];
  }

  if (plain.length === 0) return sumOfTabled();
  return tabled.length === 0 ? sumOfPlain() : multiply(group, sumOfTabled(), sumOfPlain());
}
