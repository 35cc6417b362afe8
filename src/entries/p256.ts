/** splitpow/p256: keys, signatures and tables on P-256 alone. */

import { p256 } from '../curves/p256.js';
import { ecKeyGenerator, ecKeyType } from '../schemes/ecdsa/key.js';
import { ecdsaScheme } from '../schemes/ecdsa/scheme.js';
import { SHA_HASHES } from './common.js';
import {
  createSignerFor,
  createVerifierFor,
  exportKeyFor,
  fixedPointAsyncFor,
  fixedPointFor,
  generateKeyFor,
  importKeyFor,
} from './one-curve.js';
import type { OneCurve } from './one-curve-api.js';

export type { FixedPoint } from '../curves/api.js';
export type { Jwk, Key } from '../keys/api.js';
export type { SignerOptions, SplitpowSigner, SplitpowVerifier, VerifierOptions } from '../schemes/api.js';

type Api = OneCurve<'P-256'>;

const type = /* @__PURE__ */ ecKeyType([p256]);
const scheme = /* @__PURE__ */ ecdsaScheme(SHA_HASHES);

export const importKey: Api['importKey'] = /* @__PURE__ */ importKeyFor(type);
export const exportKey: Api['exportKey'] = /* @__PURE__ */ exportKeyFor(type);
export const generateKey: Api['generateKey'] = /* @__PURE__ */ generateKeyFor(/* @__PURE__ */ ecKeyGenerator([p256]));
export const createSigner: Api['createSigner'] = /* @__PURE__ */ createSignerFor(type, scheme);
export const createVerifier: Api['createVerifier'] = /* @__PURE__ */ createVerifierFor(type, scheme);
export const fixedPoint: Api['fixedPoint'] = /* @__PURE__ */ fixedPointFor(p256);
export const fixedPointAsync: Api['fixedPointAsync'] = /* @__PURE__ */ fixedPointAsyncFor(p256);
