export type { FixedPoint, FixedPointOptions } from '../curves/fixed-point.js';
export { fixedPoint, fixedPointAsync } from '../curves/fixed-point.js';
export type { CurveName } from '../methods/problem.js';
