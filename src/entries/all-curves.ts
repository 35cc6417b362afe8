/** The lists of all curves. A name in CurveName that either of them lacks is a type error. */

import type { Curve } from '../curves/curve.js';
import { ED25519, ed25519 } from '../curves/ed25519.js';
import { P256, p256 } from '../curves/p256.js';
import { P384, p384 } from '../curves/p384.js';
import { P521, p521 } from '../curves/p521.js';
import type { CurveName, CurveParameters } from '../curves/parameters.js';
import { SECP256K1, secp256k1 } from '../curves/secp256k1.js';

/** The planner takes these, so that it ships no curve's wasm. */
export const CURVE_PARAMETERS: Readonly<Record<CurveName, CurveParameters>> = {
  'P-256': P256,
  'P-384': P384,
  'P-521': P521,
  secp256k1: SECP256K1,
  Ed25519: ED25519,
};

export const CURVES: Readonly<Record<CurveName, Curve>> = {
  'P-256': p256,
  'P-384': p384,
  'P-521': p521,
  secp256k1,
  Ed25519: ed25519,
};
