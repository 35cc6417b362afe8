/** Tables of the multiples of one point. */

import { readBudget } from '../api/input/budget.js';
import { readMethod } from '../api/input/methods.js';
import { type Options, readCurve, readFlag, readKernelName } from '../api/input/options.js';
import { readOperand } from '../api/input/values.js';
import type { CurveGroup } from '../kernel/curve-group.js';
import type { Base } from '../kernel/group.js';
import type { Element } from '../kernel/machine.js';
import { Table } from '../kernel/table.js';
import { type TableMaker, tableHandle } from '../kernel/table-api.js';
import { withOperand } from '../kernel/terms.js';
import { FAMILIES } from '../methods/fixed-base/registry.js';
import { choose } from '../methods/planner.js';
import type { Held } from '../support/disposable.js';
import { SplitpowError } from '../support/errors.js';
import { fitsBits, type Integer, type Operand } from '../support/integer.js';
import type { Task } from '../support/task.js';
import type { FixedPoint } from './api.js';
import type { Curve } from './curve.js';
import { curveProblem } from './parameters.js';
import { checkPoint, encodePoint, readPoint } from './points.js';

/** What a FixedPoint holds. */
export interface PointTable {
  /** The curve on the table's kernel. */
  readonly curve: Curve;
  readonly tables: readonly [Table];
  readonly variableTime: boolean;
}

export const POINT_TABLES: WeakMap<object, Held<PointTable>> = /* @__PURE__ */ new WeakMap();

/** The work of fixedPoint, for an entry point that offers these curves. */
export function fixedPointMaker(curves: readonly Curve[]): TableMaker<FixedPoint> {
  return {
    name: 'fixedPoint',
    options: ['curve', 'point'],
    prepare: (options) => prepare(readCurve(options.curve, curves), options),
  };
}

function prepare(named: Curve, options: Options): Task<FixedPoint> {
  const variableTime = readFlag(options.variableTime, 'variableTime');
  const kernel = readKernelName(options.kernel);
  const budget = readBudget(options.budget);
  const curve = named.on(kernel);
  const problem = curveProblem(curve.parameters, variableTime, curve.group.kernel);
  const choice = choose(
    problem,
    budget,
    options.method === undefined ? undefined : readMethod(options.method, FAMILIES, problem.freeInverse),
  );
  let point: Base<CurveGroup> = curve.generator;
  if (options.point !== undefined) {
    const given = readPoint(curve, options.point, 'INVALID_OPTION', 'a finite point, as { x, y } or bytes');
    checkPoint(curve, given);
    point = curve.base(given);
  }

  return (function* build(): Task<FixedPoint> {
    const state: PointTable = { curve, tables: [yield* Table.build(choice, point)], variableTime };
    return tableHandle(choice.plan, state, METHODS, POINT_TABLES, { multiplyBytes: ['compressed'] });
  })();
}

const METHODS = {
  multiply(table: PointTable, k: Integer) {
    return withMultiple(table, k, (point) => table.curve.coordinatesOf(point));
  },
  multiplyBytes(table: PointTable, k: Integer, options: Options) {
    const compressed = readFlag(options.compressed, 'compressed');
    return withMultiple(table, k, (point) => encodePoint(table.curve, point, compressed));
  },
};

/** Reads k, and only then opens the scope in which its multiple is computed and handed to `finish`. */
function withMultiple<T>(table: PointTable, k: Integer, finish: (point: Element) => T): T {
  const { size, group } = table.curve;
  function read(value: unknown): Operand {
    const operand = readOperand(value, 'k');
    if (!operand.negative && fitsBits(operand.bytes, 8 * size)) return operand;
    const message = `k must be at least 0 and fit ${size} bytes; reduce it by the curve's order`;
    throw new SplitpowError('OUT_OF_RANGE', message);
  }
  return withOperand(k, read, ({ bytes }) => group.machine.scope(() => finish(multipleFrom(table, bytes))));
}

/** The table's multiple by a big-endian k that fits the curve's size, in the current scope of the table's own machine. */
export function multipleFrom({ curve: { group }, tables: [table], variableTime }: PointTable, k: Uint8Array): Element {
  const scalar = group.scalar(k);
  return variableTime ? table.publicPower(group, group.machine.bytesOf(scalar)) : group.secretPower(table, scalar);
}
