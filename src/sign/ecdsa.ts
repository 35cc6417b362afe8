/** ECDSA on the NIST curves, as in FIPS 186-5, section 6. */
import { CURVES } from '../curves/parameters.js';
import { curveNamed } from '../curves/points.js';
import type { Point } from '../kernel/curve.js';
import { signEcdsa, verifyEcdsa } from '../kernel/curve-ecdsa.js';
import type { EcMaterial } from '../keys/material.js';
import { readFlag } from '../support/options.js';
import { signingTable, verifyingCombination } from './curve-tables.js';
import { orderOf } from './rs/order.js';
import {
  RS_SIGNER_OPTIONS,
  RS_VERIFIER_OPTIONS,
  rsSigner,
  rsVerifier,
  type SignStep,
  type VerifyStep,
} from './rs/scheme.js';
import { requirePrivate, type Scheme, type Settings } from './scheme.js';

export const ecdsa: Scheme<EcMaterial> = {
  title: 'an ECDSA',
  signerOptions: [...RS_SIGNER_OPTIONS, 'lowS'],
  verifierOptions: [...RS_VERIFIER_OPTIONS, 'lowS'],
  signer(key, settings) {
    const order = orderOf(CURVES[key.curve].order);
    return rsSigner(order, requirePrivate(key.d), key.algorithm, settings.options, () => signStep(key, settings));
  },
  verifier(key, settings) {
    const order = orderOf(CURVES[key.curve].order);
    return rsVerifier(order, key.algorithm, settings.options, () => verifyStep(key, settings));
  },
};

/** r is the x of k G, and s = (z + d r) / k, both mod the order. */
function signStep(key: EcMaterial, { budget, options }: Settings): SignStep {
  const lowS = readFlag(options.lowS, 'lowS');
  const curve = curveNamed(key.curve);
  const table = signingTable(curve, budget);
  return {
    machine: curve.machine,
    group: curve.name,
    sign: (d, z, nonce) => signEcdsa(curve, table(), d, z, nonce, lowS),
  };
}

/** Valid if r is the x of (z / s) G + (r / s) Q, mod the order. */
function verifyStep(key: EcMaterial, { budget, options }: Settings): VerifyStep {
  const lowS = readFlag(options.lowS, 'lowS');
  const curve = curveNamed(key.curve);
  const { combine, dispose } = verifyingCombination(curve, curve.point(key.x, key.y) as Point, budget);
  return { verify: (z, pair) => verifyEcdsa(curve, combine, z, pair, lowS), dispose };
}
