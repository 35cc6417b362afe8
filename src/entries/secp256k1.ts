/** splitpow/secp256k1: keys, signatures, tables and sums on secp256k1 alone. scripts/build/one-curve.ts writes this file. */

import {
  curveParametersFor,
  fixedPointAsyncFor,
  fixedPointFor,
  multiMultiplyBytesFor,
  multiMultiplyFor,
} from '../api/curves.js';
import { exportKeyFor } from '../api/export-key.js';
import { ecGeneratorFor, generateKeyFor } from '../api/generate-key.js';
import { importKeyFor } from '../api/import-key.js';
import type { OneCurve, OneCurveOptions, OneEcdsaCurve } from '../api/one-curve.js';
import { recoverPublicKeyFor, recoverPublicKeysFor } from '../api/recover.js';
import { createSignerFor, createVerifierFor } from '../api/sign.js';
import { ownOptionsFor } from '../api/signer-settings.js';
import { verifyManyDigestsFor, verifyManyFor } from '../api/strangers.js';
import { SECP256K1, secp256k1 } from '../curves/secp256k1.js';
import { plainKeyForms, plainKeyReader } from '../keys/import-plain.js';
import { bip340Scheme, bip340Strangers } from '../schemes/bip340.js';
import { ecKeyType, generateEcKey, writableEcKeyType } from '../schemes/ecdsa/key.js';
import { ecdsaScheme, ecdsaStrangers } from '../schemes/ecdsa/scheme.js';
import { PLAIN_WRITERS, SHA_HASHES } from './common.js';

export type * from './one-curve-types.js';
export type SignerOptions = OneCurveOptions<'secp256k1'>['signer'];
export type VerifierOptions = OneCurveOptions<'secp256k1'>['verifier'];

const curves = [secp256k1];
const type = /* @__PURE__ */ ecKeyType(curves);
const writable = /* @__PURE__ */ writableEcKeyType(curves);
const read = /* @__PURE__ */ plainKeyReader(type);
const generators = [/* @__PURE__ */ ecGeneratorFor(generateEcKey, curves)];
const offer = { schemes: [ecdsaScheme, bip340Scheme], readOwnOptions: /* @__PURE__ */ ownOptionsFor(SHA_HASHES) };
const strangers = { forms: /* @__PURE__ */ plainKeyForms(type), offer, onCurves: [ecdsaStrangers, bip340Strangers] };

export const importKey: OneCurve<'secp256k1'>['importKey'] = /* @__PURE__ */ importKeyFor(read);
export const exportKey: OneCurve<'secp256k1'>['exportKey'] = /* @__PURE__ */ exportKeyFor(
  read,
  [writable],
  PLAIN_WRITERS,
);
export const generateKey: OneCurve<'secp256k1'>['generateKey'] = /* @__PURE__ */ generateKeyFor(generators);
export const createSigner: OneCurve<'secp256k1'>['createSigner'] = /* @__PURE__ */ createSignerFor(read, offer);
export const createVerifier: OneCurve<'secp256k1'>['createVerifier'] = /* @__PURE__ */ createVerifierFor(read, offer);
export const verifyMany: OneCurve<'secp256k1'>['verifyMany'] = /* @__PURE__ */ verifyManyFor(strangers);
export const verifyManyDigests: OneEcdsaCurve<'secp256k1'>['verifyManyDigests'] =
  /* @__PURE__ */ verifyManyDigestsFor(strangers);
export const recoverPublicKey: OneEcdsaCurve<'secp256k1'>['recoverPublicKey'] =
  /* @__PURE__ */ recoverPublicKeyFor(curves);
export const recoverPublicKeys: OneEcdsaCurve<'secp256k1'>['recoverPublicKeys'] =
  /* @__PURE__ */ recoverPublicKeysFor(curves);
export const fixedPoint: OneCurve<'secp256k1'>['fixedPoint'] = /* @__PURE__ */ fixedPointFor(curves);
export const fixedPointAsync: OneCurve<'secp256k1'>['fixedPointAsync'] = /* @__PURE__ */ fixedPointAsyncFor(curves);
export const multiMultiply: OneCurve<'secp256k1'>['multiMultiply'] = /* @__PURE__ */ multiMultiplyFor(curves);
export const multiMultiplyBytes: OneCurve<'secp256k1'>['multiMultiplyBytes'] =
  /* @__PURE__ */ multiMultiplyBytesFor(curves);
export const curveParameters: OneCurve<'secp256k1'>['curveParameters'] = /* @__PURE__ */ curveParametersFor([
  SECP256K1,
]);
