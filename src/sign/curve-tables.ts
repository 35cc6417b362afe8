/** The tables of the two curve schemes, under the policy of tables.ts. */

import { CURVES } from '../curves/parameters.js';
import type { Curve, Point, PublicCombination } from '../kernel/curve.js';
import type { Powers } from '../kernel/powers.js';
import { curveProblem } from '../methods/problem.js';
import { concatBytes, equalBytes } from '../support/bytes.js';
import { runTask } from '../support/task.js';
import { type GeneratorSpec, generatorTable, verifierTables } from './tables.js';

function generatorOf(curve: Curve, variableTime: boolean): GeneratorSpec {
  return {
    name: curve.name,
    problem: curveProblem({ curve: curve.name, variableTime, kernel: 'integer' }),
    order: CURVES[curve.name].order,
    build: (layout) => runTask(curve.buildTable(layout, curve.generator)),
    agrees: (table, k) =>
      curve.machine.scope(() => {
        const multiples = [curve.secretMultiple(table, curve.scalar(k)), curve.publicSum([curve.generator], [k])];
        const [found, expected] = multiples.map((multiple) => concatBytes(...curve.coordinates(multiple)));
        return equalBytes(found, expected);
      }),
  };
}

/** Gives the generator's table at each use, once it has one. */
export function signingTable(curve: Curve, budget: number | undefined): () => Powers | undefined {
  return generatorTable(generatorOf(curve, false), budget);
}

/** A verifier's way to combine the generator with its key: two tables if it has a budget, else a sliding window. */
export function verifyingCombination(
  curve: Curve,
  key: Point,
  budget: number | undefined,
): { combine: PublicCombination; dispose(): void } {
  if (budget === undefined) return { combine: (u, v) => curve.publicSum([curve.generator, key], [u, v]), dispose() {} };
  const tables = verifierTables(generatorOf(curve, true), budget, (layout) => runTask(curve.buildTable(layout, key)));
  return {
    combine: (u, v) => tables.generator.publicProduct(curve, u, tables.key, v),
    dispose: () => tables.key.release(),
  };
}
