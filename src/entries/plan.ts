/** The planner's public functions, which serve both moduli and curves. Nothing here builds a table. */

import { refuseRest, refuseSurplus } from '../api/input/arguments.js';
import { type Budget, readBudget } from '../api/input/budget.js';
import { readMethod } from '../api/input/methods.js';
import { type Options, readCount, readFlag, readOptions, requireNamed } from '../api/input/options.js';
import type { CurveName } from '../curves/api.js';
import { curveProblem } from '../curves/parameters.js';
import { modularProblem } from '../kernel/ring-costs.js';
import { FAMILIES, type Method, type MethodName } from '../methods/fixed-base/registry.js';
import { choose, frontierOf, type Plan } from '../methods/planner.js';
import type { Problem } from '../methods/problem.js';
import { readExponentBits } from '../modular/exponent.js';
import { readKernel } from '../modular/kernels.js';
import { SplitpowError } from '../support/errors.js';
import type { KernelName } from '../support/kernel-name.js';
import { MAX_MODULUS_BITS } from '../support/limits.js';
import { CURVE_PARAMETERS } from './all-curves.js';

export type FrontierOptions = ({ modulusBits: number; exponentBits: number } | { curve: CurveName }) & {
  variableTime?: boolean | undefined;
  method?: Method | MethodName | undefined;
  /** Either kernel can be planned for, whether or not this engine can run it. */
  kernel?: KernelName | undefined;
};

export type PlanOptions = FrontierOptions & { budget?: Budget | undefined };

const OPTIONS = ['modulusBits', 'exponentBits', 'curve', 'variableTime', 'method', 'kernel'];

/**
 * The fastest plan that fits the budget: what fixedBase or fixedPoint would build.
 *
 * @example
 * ```js
 * import { plan } from 'splitpow';
 *
 * const { bytes, constantTime } = plan({ modulusBits: 2048, exponentBits: 256, budget: '64 KiB' });
 * bytes <= 65_536 && constantTime; // => true
 * ```
 */
export function plan(options: PlanOptions): Plan;
export function plan(options: PlanOptions, ...surplus: unknown[]): Plan {
  refuseRest(surplus, 'plan');
  const given = readOptions(options, [...OPTIONS, 'budget'], 'plan');
  const problem = readProblem(given);
  return choose(problem, readBudget(given.budget), readTableMethod(given, problem)).plan;
}

/**
 * Every plan that some budget gives, with bytes rising and cost falling.
 *
 * @example
 * ```js
 * import { frontier } from 'splitpow';
 *
 * const [smallest, next] = frontier({ curve: 'P-256' });
 * smallest.bytes < next.bytes && smallest.cost > next.cost; // => true
 * ```
 */
export function frontier(options: FrontierOptions): Plan[];
export function frontier(options: FrontierOptions, ...surplus: unknown[]): Plan[] {
  refuseRest(surplus, 'frontier');
  const given = readOptions(options, OPTIONS, 'frontier');
  const problem = readProblem(given);
  return frontierOf(problem, readTableMethod(given, problem));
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

function readProblem(options: Options): Problem {
  const variableTime = readFlag(options.variableTime, 'variableTime');
  const curve =
    options.curve === undefined ? undefined : requireNamed(options.curve, 'curve', Object.values(CURVE_PARAMETERS));
  const hasSizes = options.modulusBits !== undefined || options.exponentBits !== undefined;
  if (hasSizes === (curve !== undefined)) {
    throw new SplitpowError('INVALID_OPTION', 'give either curve, or both modulusBits and exponentBits');
  }
  const kernel = readKernel(options.kernel);
  if (curve) return curveProblem(curve, variableTime, kernel);
  const modulusBits = readCount(options.modulusBits, 'modulusBits', 1, MAX_MODULUS_BITS);
  return modularProblem({ modulusBits, exponentBits: readExponentBits(options.exponentBits), variableTime, kernel });
}

function readTableMethod({ method }: Options, problem: Problem): Method | MethodName | undefined {
  return method === undefined ? undefined : readMethod(method, FAMILIES, problem.freeInverse);
}
