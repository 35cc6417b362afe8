/** Tables of the multiples of one point. */

import type { Element } from '../kernel/machine.js';
import { Table } from '../kernel/table.js';
import { type TableMaker, tableHandle } from '../kernel/table-api.js';
import { choose } from '../methods/planner.js';
import { readBudget } from '../support/budget.js';
import { readBytes } from '../support/bytes.js';
import { kindOf, SplitpowError } from '../support/errors.js';
import { fitsBits, type Integer, readBigint, readOperand } from '../support/integer.js';
import { readKernelName } from '../support/kernel-name.js';
import { type Options, readFlag } from '../support/options.js';
import type { Task } from '../support/task.js';
import type { FixedPoint } from './api.js';
import { type Coordinates, type Curve, readCurve } from './curve.js';
import { curveProblem } from './parameters.js';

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
  const problem = curveProblem(curve.parameters, variableTime, kernel ?? curve.group.kernel);
  const choice = choose(problem, budget, options.method);
  const given = options.point === undefined ? undefined : readPoint(curve, options.point);
  if (given) curve.check(given, (fault) => new SplitpowError('OUT_OF_RANGE', `point ${fault}`));
  const point = given ? curve.base(given) : curve.generator;
  const { group, size } = curve;
  const { machine } = group;

  function multiple(table: Table, k: Integer): Element {
    const { negative, bytes } = readOperand(k, 'k');
    if (negative || !fitsBits(bytes, 8 * size)) {
      throw new SplitpowError(
        'OUT_OF_RANGE',
        `k must be at least 0 and fit ${size} bytes; reduce it by the curve's order`,
      );
    }
    const scalar = group.scalar(bytes);
    return variableTime ? table.publicPower(group, machine.bytesOf(scalar)) : group.secretPower(table, scalar);
  }

  return (function* build(): Task<FixedPoint> {
    return tableHandle(
      choice.plan,
      { tables: [yield* Table.build(choice, point)] },
      {
        multiply: ({ tables }, k) => machine.scope(() => curve.coordinatesOf(multiple(tables[0], k))),
        multiplyBytes: ({ tables }, k) => machine.scope(() => curve.encode(multiple(tables[0], k))),
      },
    );
  })();
}

function readPoint(curve: Curve, given: unknown): Coordinates {
  if (ArrayBuffer.isView(given) || kindOf(given).endsWith('ArrayBuffer')) {
    const decoded = curve.decode(readBytes(given, 'point'));
    if (decoded) return decoded;
    throw new SplitpowError('INVALID_OPTION', `an encoded point on ${curve.name} must be ${curve.encodings}`);
  }
  if (typeof given !== 'object' || given === null) {
    throw new SplitpowError(
      'INVALID_OPTION',
      `point must be a finite point, as { x, y } or bytes, not ${kindOf(given)}`,
    );
  }
  const { x, y } = given as Options;
  return { x: readBigint(x, 'point.x'), y: readBigint(y, 'point.y') };
}
