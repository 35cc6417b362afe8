/** splitpow/p384: keys, signatures, tables and sums on P-384 alone. scripts/build/one-curve.ts writes this file. */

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
import { P384, p384 } from '../curves/p384.js';
import { plainKeyForms, plainKeyReader } from '../keys/import-plain.js';
import { ecKeyType, generateEcKey, writableEcKeyType } from '../schemes/ecdsa/key.js';
import { ecdsaScheme, ecdsaStrangers } from '../schemes/ecdsa/scheme.js';
import { PLAIN_WRITERS, SHA_HASHES } from './common.js';

export type * from './one-curve-types.js';
export type SignerOptions = OneCurveOptions<'P-384'>['signer'];
export type VerifierOptions = OneCurveOptions<'P-384'>['verifier'];

const curves = [p384];
const type = /* @__PURE__ */ ecKeyType(curves);
const writable = /* @__PURE__ */ writableEcKeyType(curves);
const read = /* @__PURE__ */ plainKeyReader(type);
const generators = [/* @__PURE__ */ ecGeneratorFor(generateEcKey, curves)];
const offer = { schemes: [ecdsaScheme], readOwnOptions: /* @__PURE__ */ ownOptionsFor(SHA_HASHES) };
const strangers = { forms: /* @__PURE__ */ plainKeyForms(type), offer, onCurves: [ecdsaStrangers] };

export const importKey: OneCurve<'P-384'>['importKey'] = /* @__PURE__ */ importKeyFor(read);
export const exportKey: OneCurve<'P-384'>['exportKey'] = /* @__PURE__ */ exportKeyFor(read, [writable], PLAIN_WRITERS);
export const generateKey: OneCurve<'P-384'>['generateKey'] = /* @__PURE__ */ generateKeyFor(generators);
export const createSigner: OneCurve<'P-384'>['createSigner'] = /* @__PURE__ */ createSignerFor(read, offer);
export const createVerifier: OneCurve<'P-384'>['createVerifier'] = /* @__PURE__ */ createVerifierFor(read, offer);
export const verifyMany: OneCurve<'P-384'>['verifyMany'] = /* @__PURE__ */ verifyManyFor(strangers);
export const verifyManyDigests: OneEcdsaCurve<'P-384'>['verifyManyDigests'] =
  /* @__PURE__ */ verifyManyDigestsFor(strangers);
export const recoverPublicKey: OneEcdsaCurve<'P-384'>['recoverPublicKey'] = /* @__PURE__ */ recoverPublicKeyFor(curves);
export const recoverPublicKeys: OneEcdsaCurve<'P-384'>['recoverPublicKeys'] =
  /* @__PURE__ */ recoverPublicKeysFor(curves);
export const fixedPoint: OneCurve<'P-384'>['fixedPoint'] = /* @__PURE__ */ fixedPointFor(curves);
export const fixedPointAsync: OneCurve<'P-384'>['fixedPointAsync'] = /* @__PURE__ */ fixedPointAsyncFor(curves);
export const multiMultiply: OneCurve<'P-384'>['multiMultiply'] = /* @__PURE__ */ multiMultiplyFor(curves);
export const multiMultiplyBytes: OneCurve<'P-384'>['multiMultiplyBytes'] =
  /* @__PURE__ */ multiMultiplyBytesFor(curves);
export const curveParameters: OneCurve<'P-384'>['curveParameters'] = /* @__PURE__ */ curveParametersFor([P384]);
