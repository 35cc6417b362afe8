/** splitpow/secp256k1: keys, signatures, tables and sums on secp256k1 alone. */

import { secp256k1 } from '../curves/secp256k1.js';
import { bip340Scheme } from '../schemes/bip340/scheme.js';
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

const type = /* @__PURE__ */ ecKeyType([secp256k1]);
const scheme = /* @__PURE__ */ ecdsaScheme(SHA_HASHES, bip340Scheme);

export const importKey: OneCurve<'secp256k1'>['importKey'] = /* @__PURE__ */ importKeyFor(type);
export const exportKey: OneCurve<'secp256k1'>['exportKey'] = /* @__PURE__ */ exportKeyFor<'secp256k1'>(type);
export const generateKey: OneCurve<'secp256k1'>['generateKey'] = /* @__PURE__ */ generateKeyFor(
  /* @__PURE__ */ ecKeyGenerator([secp256k1]),
);
export const createSigner: OneCurve<'secp256k1'>['createSigner'] = /* @__PURE__ */ createSignerFor(type, scheme);
export const createVerifier: OneCurve<'secp256k1'>['createVerifier'] = /* @__PURE__ */ createVerifierFor(type, scheme);
export const recoverPublicKey: RecoverPublicKey<'secp256k1'> = /* @__PURE__ */ recoverPublicKeyFor(secp256k1);
export const fixedPoint: OneCurve<'secp256k1'>['fixedPoint'] = /* @__PURE__ */ fixedPointFor(secp256k1);
export const fixedPointAsync: OneCurve<'secp256k1'>['fixedPointAsync'] = /* @__PURE__ */ fixedPointAsyncFor(secp256k1);
export const multiMultiply: OneCurve<'secp256k1'>['multiMultiply'] = /* @__PURE__ */ multiMultiplyFor(secp256k1);
export const multiMultiplyBytes: OneCurve<'secp256k1'>['multiMultiplyBytes'] =
  /* @__PURE__ */ multiMultiplyBytesFor(secp256k1);
export const curveParameters: OneCurve<'secp256k1'>['curveParameters'] = /* @__PURE__ */ curveParametersFor(secp256k1);
