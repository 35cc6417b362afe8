/** The planner's public face. Nothing here builds a table. */
import { readKernel } from '../kernel/builds.js';
import { readKernelName } from '../kernel/names.js';
import {
  type CurveName,
  choose,
  curveProblem,
  frontierOf,
  type KernelName,
  type Method,
  type MethodName,
  modularProblem,
  type Plan,
  type Problem,
} from '../methods/index.js';
import { type Budget, readBudget } from '../support/budget.js';
import { SplitpowError } from '../support/errors.js';
import { MAX_MODULUS_BITS } from '../support/limits.js';
import { type Options, readChoice, readCount, readFlag, readOptions } from '../support/options.js';
import { refuseSurplus } from '../support/surplus.js';
import { readExponentBits } from './exponent.js';

export type FrontierOptions = ({ modulusBits: number; exponentBits: number } | { curve: CurveName }) & {
  variableTime?: boolean | undefined;
  method?: Method | MethodName | undefined;
  /** Either kernel can be planned for, whether or not this engine can run it. */
  kernel?: KernelName | undefined;
};

export type PlanOptions = FrontierOptions & { budget?: Budget | undefined };

const OPTIONS = ['modulusBits', 'exponentBits', 'curve', 'variableTime', 'method', 'kernel'];

/** The fastest plan that fits the budget: what fixedBase or fixedPoint would build. */
export function plan(options: PlanOptions): Plan;
export function plan(options: PlanOptions, ...surplus: unknown[]): Plan {
  refuseSurplus(surplus, 'plan');
  const given = readOptions(options, [...OPTIONS, 'budget'], 'plan');
  return choose(readProblem(given), readBudget(given.budget), given.method).plan;
}

/** Every plan that some budget gives: bytes rising, cost falling. */
export function frontier(options: FrontierOptions): Plan[];
export function frontier(options: FrontierOptions, ...surplus: unknown[]): Plan[] {
  refuseSurplus(surplus, 'frontier');
  const given = readOptions(options, OPTIONS, 'frontier');
  return frontierOf(readProblem(given), given.method);
}

function readProblem(options: Options): Problem {
  const variableTime = readFlag(options.variableTime, 'variableTime');
  const curve = readChoice<CurveName>(options.curve, 'curve', ['P-256', 'P-384', 'P-521', 'Ed25519']);
  const hasSizes = options.modulusBits !== undefined || options.exponentBits !== undefined;
  if (hasSizes === (curve !== undefined)) {
    throw new SplitpowError('INVALID_OPTION', 'give either curve, or both modulusBits and exponentBits');
  }
  // The curves have one build, which uses no FMA.
  if (curve) return curveProblem({ curve, variableTime, kernel: readKernelName(options.kernel) ?? 'integer' });
  const kernel = readKernel(options.kernel);
  const modulusBits = readCount(options.modulusBits, 'modulusBits', 1, MAX_MODULUS_BITS);
  return modularProblem({ modulusBits, exponentBits: readExponentBits(options.exponentBits), variableTime, kernel });
}
