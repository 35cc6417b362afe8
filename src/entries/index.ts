/** splitpow: arithmetic and powers modulo a number, their tables, and primes. */

import { frontierFor, type PlanFunctions, planFor } from '../api/plan.js';
import { CURVE_PARAMETERS } from './all-curves.js';

export type { Budget } from '../api/input/budget.js';
export type { ProgressOptions } from '../api/input/options.js';
export { type ModuloOptions, modulo, type Residues } from '../api/modulo.js';
export { multiPow, multiPowBytes } from '../api/multi-pow.js';
export { type FrontierOptions, kernel, methodNames, type PlanOptions, parseBudget, recode } from '../api/plan.js';
export {
  type FixedBase,
  type FixedBaseOptions,
  fixedBase,
  fixedBaseAsync,
  type ModPowOptions,
  type MultiPowOptions,
  modInverse,
  modPow,
  modPowBytes,
} from '../api/powers.js';
export { type GeneratePrimeOptions, generatePrime, isProbablePrime } from '../api/primes.js';
export type { CurveName } from '../curves/parameters.js';
export type { Method, MethodName, Recoded } from '../methods/fixed-base/registry.js';
export type { Plan } from '../methods/planner.js';
export type { PowerMethod, PowerMethodName } from '../methods/variable-base/registry.js';
export type { Bytes } from '../support/bytes.js';
export { type ErrorCode, type ErrorReason, SplitpowError } from '../support/errors.js';
export type { Integer } from '../support/integer.js';
export type { KernelName } from '../support/kernel-name.js';

const curves = /* @__PURE__ */ Object.values(CURVE_PARAMETERS);

export const plan: PlanFunctions['plan'] = /* @__PURE__ */ planFor(curves);
export const frontier: PlanFunctions['frontier'] = /* @__PURE__ */ frontierFor(curves);
