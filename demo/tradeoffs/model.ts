/** What the chart plots: for each method, the tables that no smaller one beats. */
import { type ErrorCode, frontier, type Method, type MethodName, plan, SplitpowError } from 'splitpow';
import { describeParameters, METHOD_NAMES, methodLabel } from '../ui/methods.js';
import type { Problem } from './problems.js';

export interface Point {
  readonly method: Method;
  readonly bytes: number;
  readonly cost: number;
}

export interface Series {
  readonly name: MethodName;
  /** Bytes rising, cost falling. */
  readonly points: readonly Point[];
}

export interface Model {
  readonly series: readonly Series[];
  /** In a model of batches, the best table of any method for single calls, at each size. */
  readonly singles?: readonly Point[] | undefined;
  /** What `cost` counts, in the singular. */
  readonly unit: string;
  /** The cheapest table within a budget, if any fits. */
  best(budget: number): Point | undefined;
}

/** Models the tables by the costs that the library plans with. */
export function libraryModel(problem: Problem, variableTime: boolean, batch: number): Model {
  const options = { ...problem, variableTime, batch };
  return {
    // A method that cannot be constant time is refused without variableTime, and then gets no curve.
    series: METHOD_NAMES.flatMap((name) => {
      const points = unlessRefused('INVALID_OPTION', () => frontier({ ...options, method: name }));
      return points ? { name, points } : [];
    }),
    singles: batch > 1 ? frontier({ ...problem, variableTime }) : undefined,
    unit: 'curve' in problem ? 'point addition' : 'multiplication',
    best: (budget) => unlessRefused('BUDGET_TOO_SMALL', () => plan({ ...options, budget })),
  };
}

/** Returns what the call returns, or undefined if the library refuses it with this code. */
export function unlessRefused<T>(code: ErrorCode, call: () => T): T | undefined {
  try {
    return call();
  } catch (error) {
    if (error instanceof SplitpowError && error.code === code) return undefined;
    throw error;
  }
}

/** The sizes worth showing, in whole doublings: from a table of a few entries to past the largest that helps. */
export function sizesOf({ series }: Model): { min: number; max: number } {
  const doublings = series.flatMap(({ points }) => points.map(({ bytes }) => Math.log2(bytes)));
  const least = Math.floor(Math.min(...doublings)) + 4;
  return { min: 2 ** least, max: 2 ** Math.max(21, Math.min(least + 14, Math.ceil(Math.max(...doublings)) + 1)) };
}

/** Names a table in full, such as 'Comb (teeth = 8, blocks = 3)'. */
export function describeMethod(method: Method): string {
  return `${methodLabel(method.name)} (${describeParameters(method)})`;
}

/** Each method's cheapest table within a budget, cheapest first. */
export function contenders(series: readonly Series[], budget: number): Point[] {
  return series
    .flatMap(({ points }) => points.findLast(({ bytes }) => bytes <= budget) ?? [])
    .sort((a, b) => a.cost - b.cost || a.bytes - b.bytes);
}
