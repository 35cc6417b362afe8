/** splitpow/curves: tables of the multiples of a point, and sums of multiples, on every curve. */
import {
  type CurveFunctions,
  curveParametersFor,
  fixedPointAsyncFor,
  fixedPointFor,
  multiMultiplyBytesFor,
  multiMultiplyFor,
} from '../api/curves.js';
import { CURVE_PARAMETERS, CURVES } from './all-curves.js';

// Every type that these functions mention is exported, since a library that passes one on names them in its declarations.
export type {
  CurveConstants,
  FixedPoint,
  FixedPointOptions,
  MultiMultiplyBytesOptions,
  MultiMultiplyOptions,
  Point,
  PointTerms,
} from '../api/curves.js';
export type { OptionsOrPlace, ProgressOptions } from '../api/input/options.js';
export type { CurveName } from '../curves/parameters.js';
export type { Method } from '../methods/fixed-base/registry.js';
export type { Plan } from '../methods/planner.js';
export type { Bytes } from '../support/bytes.js';
export type { Integer } from '../support/integer.js';
export type { KernelName } from '../support/kernel-name.js';

const curves = /* @__PURE__ */ Object.values(CURVES);
const parameters = /* @__PURE__ */ Object.values(CURVE_PARAMETERS);

export const fixedPoint: CurveFunctions['fixedPoint'] = /* @__PURE__ */ fixedPointFor(curves);
export const fixedPointAsync: CurveFunctions['fixedPointAsync'] = /* @__PURE__ */ fixedPointAsyncFor(curves);
export const multiMultiply: CurveFunctions['multiMultiply'] = /* @__PURE__ */ multiMultiplyFor(curves);
export const multiMultiplyBytes: CurveFunctions['multiMultiplyBytes'] = /* @__PURE__ */ multiMultiplyBytesFor(curves);
export const curveParameters: CurveFunctions['curveParameters'] = /* @__PURE__ */ curveParametersFor(parameters);
