/** splitpow/p521: keys, signatures, tables and sums on P-521 alone. */

import { p521 } from '../curves/p521.js';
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

const type = /* @__PURE__ */ ecKeyType([p521]);
const scheme = /* @__PURE__ */ ecdsaScheme(SHA_HASHES);

export const importKey: OneCurve<'P-521'>['importKey'] = /* @__PURE__ */ importKeyFor(type);
export const exportKey: OneCurve<'P-521'>['exportKey'] = /* @__PURE__ */ exportKeyFor<'P-521'>(type);
export const generateKey: OneCurve<'P-521'>['generateKey'] = /* @__PURE__ */ generateKeyFor(
  /* @__PURE__ */ ecKeyGenerator([p521]),
);
export const createSigner: OneCurve<'P-521'>['createSigner'] = /* @__PURE__ */ createSignerFor(type, scheme);
export const createVerifier: OneCurve<'P-521'>['createVerifier'] = /* @__PURE__ */ createVerifierFor(type, scheme);
export const recoverPublicKey: RecoverPublicKey<'P-521'> = /* @__PURE__ */ recoverPublicKeyFor(p521);
export const fixedPoint: OneCurve<'P-521'>['fixedPoint'] = /* @__PURE__ */ fixedPointFor(p521);
export const fixedPointAsync: OneCurve<'P-521'>['fixedPointAsync'] = /* @__PURE__ */ fixedPointAsyncFor(p521);
export const multiMultiply: OneCurve<'P-521'>['multiMultiply'] = /* @__PURE__ */ multiMultiplyFor(p521);
export const multiMultiplyBytes: OneCurve<'P-521'>['multiMultiplyBytes'] = /* @__PURE__ */ multiMultiplyBytesFor(p521);
export const curveParameters: OneCurve<'P-521'>['curveParameters'] = /* @__PURE__ */ curveParametersFor(p521);
