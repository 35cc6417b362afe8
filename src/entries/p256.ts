/** splitpow/p256: keys, signatures, tables and sums on P-256 alone. */

import { p256 } from '../curves/p256.js';
import { ecKeyGenerator, ecKeyType } from '../schemes/ecdsa/key.js';
import { ecdsaScheme } from '../schemes/ecdsa/scheme.js';
import { SHA_HASHES } from './common.js';
import {
  createSignerFor,
  createVerifierFor,
  curveParametersFor,
  exportKeyFor,
  fixedPointAsyncFor,
  fixedPointFor,
  generateKeyFor,
  importKeyFor,
  multiMultiplyBytesFor,
  multiMultiplyFor,
  recoverPublicKeyFor,
} from './one-curve.js';
import type { OneCurve, RecoverPublicKey } from './one-curve-api.js';

export type { FixedPoint, Point } from '../curves/api.js';
export type { Jwk, Key } from '../keys/api.js';
export type {
  Signer,
  SignerOptions,
  Verifier,
  VerifierOptions,
} from '../schemes/api.js';

const type = /* @__PURE__ */ ecKeyType([p256]);
const scheme = /* @__PURE__ */ ecdsaScheme(SHA_HASHES);

export const importKey: OneCurve<'P-256'>['importKey'] = /* @__PURE__ */ importKeyFor(type);
export const exportKey: OneCurve<'P-256'>['exportKey'] = /* @__PURE__ */ exportKeyFor<'P-256'>(type);
export const generateKey: OneCurve<'P-256'>['generateKey'] = /* @__PURE__ */ generateKeyFor(
  /* @__PURE__ */ ecKeyGenerator([p256]),
);
export const createSigner: OneCurve<'P-256'>['createSigner'] = /* @__PURE__ */ createSignerFor(type, scheme);
export const createVerifier: OneCurve<'P-256'>['createVerifier'] = /* @__PURE__ */ createVerifierFor(type, scheme);
export const recoverPublicKey: RecoverPublicKey<'P-256'> = /* @__PURE__ */ recoverPublicKeyFor(p256);
export const fixedPoint: OneCurve<'P-256'>['fixedPoint'] = /* @__PURE__ */ fixedPointFor(p256);
export const fixedPointAsync: OneCurve<'P-256'>['fixedPointAsync'] = /* @__PURE__ */ fixedPointAsyncFor(p256);
export const multiMultiply: OneCurve<'P-256'>['multiMultiply'] = /* @__PURE__ */ multiMultiplyFor(p256);
export const multiMultiplyBytes: OneCurve<'P-256'>['multiMultiplyBytes'] = /* @__PURE__ */ multiMultiplyBytesFor(p256);
export const curveParameters: OneCurve<'P-256'>['curveParameters'] = /* @__PURE__ */ curveParametersFor(p256);
