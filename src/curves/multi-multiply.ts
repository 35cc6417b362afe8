/** Sums of multiples of points, some of which may have tables. */

import { negate, pointAt, pointFrom, pointIfOnCurve, secretSum } from '../kernel/curve-sums.js';
import type { Element } from '../kernel/machine.js';
import { batchesOf, inBatches, multiply, publicProduct } from '../kernel/products.js';
import {
  type Column,
  checkTableTiming,
  checkTerms,
  inTerm,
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
import { bigintToBytes, readOperand } from '../support/integer.js';
import { readKernelName } from '../support/kernel-name.js';
import { type Options, readFlag, readOptions } from '../support/options.js';
import { type Coordinates, type Curve, readCurve } from './curve.js';
import { multipleFrom, POINT_TABLES, type PointTable } from './fixed-point.js';
import { checkPoint, encodePoint, readPoint } from './points.js';

/** A call's checked inputs. The functions convert a part of one term, and may be called in a scope. */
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

/** The most that is kept of a point, unless it is a single coordinate. At the limit on terms, that makes 64 MiB. */
const KEPT_BYTES = 64;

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

/** Checks every term, and only then opens the scope in which the sum is computed and handed to `finish`. */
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
  const checked = new CheckedPoints(curve, points);
  const kinds = new Uint8Array(points.values.length);
  checkTerms(kinds.length, (term) => {
    const held = POINT_TABLES.get(points.values[term] as object);
    if (held) points.values[term] = held;
    kinds[term] = held ? TABLED : checked.add(term);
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
    point: (term) => checked.load(term),
    table: (term) => tableOf(points, term),
    scalar: (term) => scalars.operand(term, readScalar).bytes,
    isNegative: (term) => scalars.isNegative(term),
  };
}

/**
 * The points that have no table, from their check until their use.
 *
 * Coordinates that are bigints cannot change, so they are only referred to. A point that came as bytes can change, and is
 * slow to decode and to check, so its coordinates are kept in one array. On P-384 and P-521 both would take too much
 * memory. There only y is kept; x is read again, and the point is checked again by the curve's equation. That is enough
 * only on a Weierstrass curve, where every point has the generator's order.
 */
class CheckedPoints {
  readonly #curve: Curve;
  /** For each term, its x, or else its encoding. */
  readonly #xs: Column;
  /** For each term, its y, or else the form in which the point came as bytes. */
  readonly #ys: (bigint | 'encoding' | 'coordinates')[];
  readonly #keepsX: boolean;
  /** For each term that came as bytes, its y, and after that its x if there is room. */
  #kept: Uint8Array | undefined;
  readonly #stride: number;
  #prime: Uint8Array | undefined;

  constructor(curve: Curve, points: Column) {
    this.#curve = curve;
    this.#xs = points;
    this.#ys = new Array(points.values.length);
    this.#keepsX = 2 * curve.size <= KEPT_BYTES || curve.parameters.form !== 'weierstrass';
    this.#stride = this.#keepsX ? 2 * curve.size : curve.size;
  }

  /**
   * Reads and checks a term's point, and gives the term's kind. A result must serve as a point in the next call, so the
   * identity is also taken as an Edwards curve gives it, by the coordinates (0, 1). No encoding stands for it, since a
   * peer sends those.
   */
  add(term: number): number {
    const curve = this.#curve;
    const { values } = this.#xs;
    if (values[term] === null) return AT_INFINITY;
    refuseForeignTable(values[term], 'fixedPoint');
    const point = readPoint(curve, values[term], 'INVALID_ARGUMENT', FORMS);
    const { x, y, members } = point;
    if (members && x === 0n && y === 1n && curve.parameters.form === 'edwards') return AT_INFINITY;
    checkPoint(curve, point);

    if (members && typeof members[0] !== 'object' && typeof members[1] !== 'object') {
      values[term] = x;
      this.#ys[term] = y;
      return PLAIN;
    }
    if (members) values[term] = members[0];
    this.#ys[term] = members ? 'coordinates' : 'encoding';
    this.#kept ??= new Uint8Array(values.length * this.#stride);
    this.#kept.set(bigintToBytes(y, curve.size), term * this.#stride);
    if (this.#keepsX) this.#kept.set(bigintToBytes(x, curve.size), term * this.#stride + curve.size);
    return PLAIN;
  }

  /** Loads a point in the current scope. */
  load(term: number): Element {
    const { group, size, parameters } = this.#curve;
    const yOrForm = this.#ys[term];
    if (typeof yOrForm === 'bigint') return group.point(this.#xs.values[term] as bigint, yOrForm);

    const kept = this.#kept as Uint8Array;
    const at = term * this.#stride;
    const y = kept.subarray(at, at + size);
    if (this.#keepsX) return pointAt(group, kept.subarray(at + size, at + 2 * size), y);

    const x =
      yOrForm === 'encoding'
        ? this.#xs.bytes(term).subarray(1, 1 + size)
        : this.#xs.operand(term, (value) => readOperand(value, 'point.x', 8 * size, hasChanged)).bytes;
    this.#prime ??= bigintToBytes(parameters.p);
    const point = pointIfOnCurve(group, x, y, this.#prime);
    if (point === undefined) throw inTerm(term, hasChanged());
    return point;
  }
}

function hasChanged(): SplitpowError {
  return new SplitpowError('OUT_OF_RANGE', 'point changed during the call; finish writing its bytes first');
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
