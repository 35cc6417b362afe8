/** Reads a caller's points: the one that a table is built on, and those in the terms of a sum, with their scalars. */

import type { Coordinates, Curve } from '../curves/curve.js';
import type { PointTable, Sum } from '../curves/multiples.js';
import type { Element } from '../kernel/machine.js';
import type { Held } from '../support/disposable.js';
import { type ErrorCode, SplitpowError } from '../support/errors.js';
import type { Options } from './input/options.js';
import { asBytes, isBuffer, kindOf, readBigint, readBytes, readOperand } from './input/values.js';
import {
  Column,
  checkTableTiming,
  checkTerms,
  type ReadOperand,
  refuseForeignTable,
  tableOf,
  termsOfKind,
} from './operands.js';

/** What each FixedPoint holds, so that multiMultiply can take one as a point. */
export const POINT_TABLES: WeakMap<object, Held<PointTable>> = /* @__PURE__ */ new WeakMap();

interface GivenPoint extends Coordinates {
  /** The values that the caller's x and y held, unless the point was encoded. */
  readonly members?: readonly [x: unknown, y: unknown];
}

/** Reads coordinates or an encoding, and does not check them. The error for any other value has `code`, and lists `forms`. */
function readPoint(curve: Curve, given: unknown, code: ErrorCode, forms: string): GivenPoint {
  if (ArrayBuffer.isView(given) || isBuffer(given)) {
    const decoded = curve.decode(readBytes(given, 'point'));
    if (decoded) return decoded;
    throw new SplitpowError(code, `an encoded point on ${curve.name} must be ${curve.encodings}`, { field: 'point' });
  }
  if (typeof given !== 'object' || given === null) {
    throw new SplitpowError(code, `point must be ${forms}, not ${kindOf(given)}`, { field: 'point' });
  }
  const { x, y } = given as Options;
  return { x: readBigint(x, 'point.x'), y: readBigint(y, 'point.y'), members: [x, y] };
}

/** Throws unless the point has the generator's order. */
function checkPoint(curve: Curve, point: Coordinates): void {
  curve.check(point, (fault) => new SplitpowError('OUT_OF_RANGE', `point ${fault}`, { field: 'point' }));
}

/** Reads and checks fixedPoint's option `point`. */
export function readTablePoint(curve: Curve, given: unknown): Coordinates {
  const point = readPoint(curve, given, 'INVALID_OPTION', 'a finite point, as { x, y } or bytes');
  checkPoint(curve, point);
  return point;
}

/** The kinds of term. */
const AT_INFINITY = 0;
const PLAIN = 1;
const TABLED = 2;

const FORMS = '{ x, y }, bytes, a table from fixedPoint, or null for infinity';

/** Checks the terms of a sum. It can run the caller's code, so it must be called outside any scope. */
export function readSum(curve: Curve, points: Column, scalars: Column, variableTime: boolean): Sum {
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
 * between `xs` and `ys`. A point of two bigints is checked here. Bytes can change, so only a copy is worth checking, and a
 * million copies would take up to 132 MiB. So `loadPoint` copies and checks each such point when the work reaches it.
 *
 * The result of one sum must serve as a point in the next. On an Edwards curve the identity comes out as the coordinates
 * (0, 1), so those are accepted here. Its encoding is refused, since encoded points are what an untrusted peer sends.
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
