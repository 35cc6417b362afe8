/**
 * Multiples of points that a user names: from a table, in sums, and as bytes. Signers need none of this, and a bundler
 * never drops a method, so it is kept out of the curves' classes.
 */

import { type AffinePoint, negate, pointFrom, secretSum, sumByBuckets } from '../kernel/curve-group.js';
import type { Element, List } from '../kernel/machine.js';
import { batchesOf, inBatches, multiply, publicProduct } from '../kernel/products.js';
import { Table, type TableSettings } from '../kernel/table.js';
import { choose, type Plan } from '../methods/planner.js';
import { MAX_TERMS } from '../methods/variable-base/chain.js';
import { type Bytes, concatBytes } from '../support/bytes.js';
import type { Task } from '../support/task.js';
import type { Coordinates, Curve } from './curve.js';
import type { EdwardsCurve } from './edwards.js';
import { curveProblem } from './parameters.js';
import { EVEN_Y, UNCOMPRESSED } from './weierstrass.js';

/** What a FixedPoint holds. */
export interface PointTable {
  readonly plan: Plan;
  /** The curve on the table's kernel. */
  readonly curve: Curve;
  readonly tables: readonly [Table];
  readonly variableTime: boolean;
}

/**
 * Plans a table at once, and gives the task that builds it on the curve's own kernel. The point must have passed the
 * curve's check, and by default is the generator.
 */
export function buildPointTable(
  curve: Curve,
  point: Coordinates | undefined,
  settings: TableSettings,
): Task<PointTable> {
  const { variableTime, budget, batch, method } = settings;
  const choice = choose(curveProblem(curve.parameters, variableTime, curve.group.kernel, batch), budget, method);
  const base = point ? curve.base(point) : curve.generator;
  return (function* build(): Task<PointTable> {
    return { plan: choice.plan, curve, tables: [yield* Table.build(choice, base)], variableTime };
  })();
}

/** The table's multiple by each big-endian k, which must fit the curve's size, in the current scope of the table's own machine. */
export function multiplesFrom(
  { curve: { group }, tables: [table], variableTime }: PointTable,
  ks: readonly Uint8Array[],
): List<Element> {
  const scalars = ks.map((k) => group.scalar(k));
  return variableTime ? table.publicPowers(group, scalars) : group.secretPowers(table, scalars);
}

/**
 * The terms of a sum, which have been checked. A term is named by its place in the caller's list. Each function converts a
 * part of one term, and may be called in a scope.
 */
export interface Sum {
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

/** Fewer public terms than this are quicker on one chain. */
const FEWEST_IN_BUCKETS = 12;
/** The terms that go into affine buckets together. On P-521 they and the buckets then take two thirds of the working memory. */
const AFFINE_BUCKET_TERMS = 2048;

/** Computes the sum, in the current scope of its curve's machine. */
export function computeSum(sum: Sum): Element {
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
      const multiple = pointFrom(table.curve.group, () => multiplesFrom(table, [scalar(term)])[0], group);
      return [signed(multiple, term)];
    })[0];
  }

  function sumOfPlain(): Element {
    if (variableTime && curve.parameters.form === 'weierstrass' && plain.length >= FEWEST_IN_BUCKETS) {
      // Buckets cost less per term in a larger batch, so the batches are made equal.
      const size = Math.ceil(plain.length / Math.ceil(plain.length / AFFINE_BUCKET_TERMS));
      return inBatches([group], batchesOf(plain, size), (batch) => {
        const ks = batch.map((term) => group.scalar(scalar(term)));
        return [sumByBuckets(group, batch.map(signedPoint), ks)];
      })[0];
    }
    if (variableTime) {
      const base = (term: number): Element[] => [signedPoint(term)];
      return publicProduct([group], plain, {
        base,
        exponent: scalar,
        timings: problem.timings,
        chainTerms: MAX_TERMS,
      })[0];
    }
    return inBatches([group], batchesOf(plain, MAX_TERMS), (batch) => {
      const scalars = batch.map((term) => group.scalar(scalar(term)));
      return [secretSum(group, problem, batch.map(signedPoint), scalars)];
    })[0];
  }

  if (plain.length === 0) return sumOfTabled();
  return tabled.length === 0 ? sumOfPlain() : multiply(group, sumOfTabled(), sumOfPlain());
}

/**
 * Encodes a point, and reveals only whether it is the point at infinity.
 * RFC 8032 has one encoding, so an Edwards curve ignores `compressed`.
 */
export function encodePoint(curve: Curve, point: AffinePoint, compressed: boolean): Bytes {
  if (curve.parameters.form === 'edwards') return (curve as EdwardsCurve).encode(point);
  const { group, size } = curve;
  const [x, y] = group.coordinates(point);
  try {
    // No point of odd order has y = 0, so that is how wasm reports the point at infinity. SEC 1 makes it one zero byte.
    if (group.machine.isZero(group.number(y))) return new Uint8Array(1);
    if (compressed) return concatBytes(Uint8Array.of(EVEN_Y | (y[size - 1] & 1)), x);
    return concatBytes(Uint8Array.of(UNCOMPRESSED), x, y);
  } finally {
    x.fill(0);
    y.fill(0);
  }
}
