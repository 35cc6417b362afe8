/** splitpow/p384: keys, signatures, tables and sums on P-384 alone. */

import { p384 } from '../curves/p384.js';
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

const type = /* @__PURE__ */ ecKeyType([p384]);
const scheme = /* @__PURE__ */ ecdsaScheme(SHA_HASHES);

export const importKey: OneCurve<'P-384'>['importKey'] = /* @__PURE__ */ importKeyFor(type);
export const exportKey: OneCurve<'P-384'>['exportKey'] = /* @__PURE__ */ exportKeyFor<'P-384'>(type);
export const generateKey: OneCurve<'P-384'>['generateKey'] = /* @__PURE__ */ generateKeyFor(
  /* @__PURE__ */ ecKeyGenerator([p384]),
);
export const createSigner: OneCurve<'P-384'>['createSigner'] = /* @__PURE__ */ createSignerFor(type, scheme);
export const createVerifier: OneCurve<'P-384'>['createVerifier'] = /* @__PURE__ */ createVerifierFor(type, scheme);
export const recoverPublicKey: RecoverPublicKey<'P-384'> = /* @__PURE__ */ recoverPublicKeyFor(p384);
export const fixedPoint: OneCurve<'P-384'>['fixedPoint'] = /* @__PURE__ */ fixedPointFor(p384);
export const fixedPointAsync: OneCurve<'P-384'>['fixedPointAsync'] = /* @__PURE__ */ fixedPointAsyncFor(p384);
export const multiMultiply: OneCurve<'P-384'>['multiMultiply'] = /* @__PURE__ */ multiMultiplyFor(p384);
export const multiMultiplyBytes: OneCurve<'P-384'>['multiMultiplyBytes'] = /* @__PURE__ */ multiMultiplyBytesFor(p384);
export const curveParameters: OneCurve<'P-384'>['curveParameters'] = /* @__PURE__ */ curveParametersFor(p384);
