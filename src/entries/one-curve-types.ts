/** The types that the functions of every one-curve entry point mention. A library that passes one on names them in its declarations. */
export type { CurveConstants, FixedPoint, Point, PointTerms } from '../api/curves.js';
export type { Budget } from '../api/input/budget.js';
export type { OptionsOrPlace, ProgressOptions } from '../api/input/options.js';
export type { ListItem } from '../api/lists.js';
export type { Signer, Verifier } from '../api/sign.js';
export type { SignedItems } from '../api/strangers.js';
export type { CurveName } from '../curves/parameters.js';
export type { CommonHash, HashName } from '../hash/names.js';
export type { Jwk, JwkInput, Key, KeySetEntry, RawKeyFormat } from '../keys/api.js';
export type { Method, MethodName } from '../methods/fixed-base/registry.js';
export type { Plan } from '../methods/planner.js';
export type { Bytes, BytesInput } from '../support/bytes.js';
export type { Integer } from '../support/integer.js';
export type { KernelName } from '../support/kernel-name.js';
