/** The public functions that tell what the library would do, on moduli and curves alike. Nothing here builds a table. */

import { type CurveName, type CurveParameters, curveProblem } from '../curves/parameters.js';
import { modularProblem } from '../kernel/ring-costs.js';
import type { TableSettings } from '../kernel/table.js';
import { FAMILIES, familyOf, type Method, type MethodName, type Recoded } from '../methods/fixed-base/registry.js';
import { choose, frontierOf, type Plan } from '../methods/planner.js';
import type { Problem } from '../methods/problem.js';
import { bestKernel } from '../modular/kernels.js';
import { invalidOption, SplitpowError } from '../support/errors.js';
import { fitsBits, type Integer } from '../support/integer.js';
import type { KernelName } from '../support/kernel-name.js';
import { MAX_MODULUS_BITS } from '../support/limits.js';
import { refuseRest, refuseSurplus } from './input/arguments.js';
import { type Budget, readBudget } from './input/budget.js';
import { readWholeMethod } from './input/methods.js';
import { type Options, readCount, readOptions, requireNamed } from './input/options.js';
import { readOperand } from './input/values.js';
import { readExponentBits } from './powers.js';
import { readTableSettings } from './tables.js';

export type FrontierOptions = ({ modulusBits: number; exponentBits: number } | { curve: CurveName }) & {
  /** How many powers usually come at once; 1 by default. A plan's cost is for each of them. */
  batch?: number | undefined;
  variableTime?: boolean | undefined;
  method?: Method | MethodName | undefined;
  /** Either kernel can be planned for, whether or not this engine can run it. */
  kernel?: KernelName | undefined;
};

export type PlanOptions = FrontierOptions & { budget?: Budget | undefined };

const OPTIONS = ['modulusBits', 'exponentBits', 'curve', 'batch', 'variableTime', 'method', 'kernel'];

export interface PlanFunctions {
  /**
   * The fastest plan that fits the budget: what fixedBase or fixedPoint would build. It assumes an odd modulus and a base that
   * has an inverse, whereas a table's own `plan` is exact for any.
   *
   * The counts of a power's work are exact in constant time. In variable time their sum is within 2% of the mean from 160 bits up,
   * and rougher for shorter exponents. Compare `cost` only within one problem. To get the same table, pass `method` back.
   *
   * @example
   * ```js
   * import { plan } from 'splitpow';
   *
   * const { bytes, constantTime } = plan({ modulusBits: 2048, exponentBits: 256, budget: '64 KiB' });
   * bytes <= 65_536 && constantTime; // => true
   * ```
   */
  plan(options: PlanOptions): Plan;

  /**
   * Every plan that some budget gives, with bytes rising and cost falling. The last is the most that the planner would use.
   *
   * @example
   * ```js
   * import { frontier } from 'splitpow';
   *
   * const [smallest, next] = frontier({ curve: 'P-256' });
   * smallest.bytes < next.bytes && smallest.cost > next.cost; // => true
   * ```
   */
  frontier(options: FrontierOptions): Plan[];
}

export function planFor(curves: readonly CurveParameters[]): (options?: unknown) => Plan {
  return function plan(options, ...surplus: unknown[]) {
    refuseRest(surplus, 'plan');
    const { problem, budget, method } = readRequest(readOptions(options, [...OPTIONS, 'budget'], 'plan'), curves);
    return choose(problem, budget, method).plan;
  };
}

export function frontierFor(curves: readonly CurveParameters[]): (options?: unknown) => Plan[] {
  return function frontier(options, ...surplus: unknown[]) {
    refuseRest(surplus, 'frontier');
    const { problem, method } = readRequest(readOptions(options, OPTIONS, 'frontier'), curves);
    return frontierOf(problem, method);
  };
}

function readRequest(options: Options, curves: readonly CurveParameters[]): TableSettings & { problem: Problem } {
  const curve = options.curve === undefined ? undefined : requireNamed(options.curve, 'curve', curves);
  const hasSizes = options.modulusBits !== undefined || options.exponentBits !== undefined;
  if (hasSizes === (curve !== undefined)) {
    throw invalidOption('curve', 'give either curve, or both modulusBits and exponentBits');
  }
  const settings = readTableSettings(options, curve !== undefined);
  const { variableTime, batch, kernel = bestKernel() } = settings;
  if (curve) return { ...settings, problem: curveProblem(curve, variableTime, kernel, batch) };
  const modulusBits = readCount(options.modulusBits, 'modulusBits', 1, MAX_MODULUS_BITS);
  const exponentBits = readExponentBits(options.exponentBits);
  return { ...settings, problem: modularProblem({ modulusBits, exponentBits, variableTime, kernel, batch }) };
}

/**
 * The whole number of bytes that a budget stands for, read as every function here reads it.
 *
 * @example
 * ```js
 * import { parseBudget } from 'splitpow';
 *
 * parseBudget('1.5 KiB'); // => 1536
 * ```
 */
export function parseBudget(budget: Budget): number;
export function parseBudget(budget: Budget, ...surplus: unknown[]): number {
  refuseRest(surplus, 'parseBudget', 'no numbers');
  // An absent option has a default, but here the budget is the argument.
  return readBudget(budget ?? null);
}

/**
 * The name of every fixed-base method, as the option `method` takes it.
 *
 * @example
 * ```js
 * import { methodNames } from 'splitpow';
 *
 * methodNames().includes('comb'); // => true
 * ```
 */
export function methodNames(): MethodName[];
export function methodNames(...surplus: unknown[]): MethodName[] {
  refuseSurplus(surplus, 'methodNames');
  return FAMILIES.map(({ name }) => name);
}

/**
 * The digits that a method makes of 0 <= k < 2^exponentBits, lowest first. This is for study and for other
 * implementations: it is not constant time, and a table's `pow` does its own recoding.
 *
 * @example
 * ```js
 * import { recode } from 'splitpow';
 *
 * // 45 = 3 - 1 * 7 + 1 * 49
 * const { digits } = recode(45, { name: 'radix', radix: 7, signed: true }, 6);
 * digits; // => [3, -1, 1]
 * ```
 */
export function recode<M extends Method>(k: Integer, method: M, exponentBits: number): Recoded & { name: M['name'] };
export function recode<M extends Method>(
  k: Integer,
  method: M,
  exponentBits: number,
  ...surplus: unknown[]
): Recoded & { name: M['name'] } {
  refuseSurplus(surplus, 'recode');
  const { negative, bytes } = readOperand(k, 'k');
  const whole = readWholeMethod(method, FAMILIES);
  const bits = readExponentBits(exponentBits);
  if (negative || !fitsBits(bytes, bits)) {
    throw new SplitpowError('OUT_OF_RANGE', `k must be at least 0 and fit exponentBits, which is ${bits}`, {
      field: 'k',
    });
  }
  return familyOf(whole).recode(whole, bytes, bits);
}

/**
 * The best kernel that this engine can run, and so the default. Reading a key always uses it. This throws where neither can run.
 *
 * @example
 * ```js
 * import { kernel } from 'splitpow';
 *
 * ['fma', 'integer'].includes(kernel()); // => true
 * ```
 */
export function kernel(): KernelName;
export function kernel(...surplus: unknown[]): KernelName {
  refuseSurplus(surplus, 'kernel');
  return bestKernel();
}
