/** splitpow: arithmetic and powers modulo a number, their tables, and primes. */

import { refuseSurplus } from '../api/input/arguments.js';
import { bestKernel } from '../modular/kernels.js';
import type { KernelName } from '../support/kernel-name.js';

export type { Budget } from '../api/input/budget.js';
export { type GeneratePrimeOptions, generatePrime, isProbablePrime } from '../api/primes.js';
export type { CurveName } from '../curves/api.js';
export type { Method, MethodName, Recoded } from '../methods/fixed-base/registry.js';
export type { Plan } from '../methods/planner.js';
export { recode } from '../methods/recode.js';
export type { PowerMethod, PowerMethodName } from '../methods/variable-base/index.js';
export { type FixedBase, type FixedBaseOptions, fixedBase, fixedBaseAsync } from '../modular/fixed-base.js';
export { modInverse } from '../modular/mod-inverse.js';
export {
  type ModPowOptions,
  type MultiPowOptions,
  modPow,
  modPowBytes,
  multiPow,
  multiPowBytes,
} from '../modular/mod-pow.js';
export { type ModuloOptions, modulo, type Residues } from '../modular/modulo.js';
export { type ErrorCode, type ErrorReason, SplitpowError } from '../support/errors.js';
export type { Integer } from '../support/integer.js';
export type { KernelName } from '../support/kernel-name.js';
export type { ProgressOptions } from '../support/task.js';
export { type FrontierOptions, frontier, methodNames, type PlanOptions, parseBudget, plan } from './plan.js';

/**
 * The best kernel that this engine can run, and so the default.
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
