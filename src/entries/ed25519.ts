/** splitpow/ed25519: keys, signatures, tables and sums on Ed25519 alone. */

import { ed25519 } from '../curves/ed25519.js';
import { ed25519KeyGenerator, ed25519KeyType } from '../schemes/ed25519/key.js';
import { ed25519Scheme } from '../schemes/ed25519/scheme.js';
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
} from './one-curve.js';
import type { OneCurve } from './one-curve-api.js';

export type { FixedPoint, Point } from '../curves/api.js';
export type { Jwk, Key } from '../keys/api.js';
export type {
  Signer,
  SignerOptions,
  Verifier,
  VerifierOptions,
} from '../schemes/api.js';

const type = /* @__PURE__ */ ed25519KeyType();

export const importKey: OneCurve<'Ed25519'>['importKey'] = /* @__PURE__ */ importKeyFor(type);
export const exportKey: OneCurve<'Ed25519'>['exportKey'] = /* @__PURE__ */ exportKeyFor<'Ed25519'>(type);
export const generateKey: OneCurve<'Ed25519'>['generateKey'] = /* @__PURE__ */ generateKeyFor(
  /* @__PURE__ */ ed25519KeyGenerator(['curve']),
);
export const createSigner: OneCurve<'Ed25519'>['createSigner'] = /* @__PURE__ */ createSignerFor(type, ed25519Scheme);
export const createVerifier: OneCurve<'Ed25519'>['createVerifier'] = /* @__PURE__ */ createVerifierFor(
  type,
  ed25519Scheme,
);
export const fixedPoint: OneCurve<'Ed25519'>['fixedPoint'] = /* @__PURE__ */ fixedPointFor(ed25519);
export const fixedPointAsync: OneCurve<'Ed25519'>['fixedPointAsync'] = /* @__PURE__ */ fixedPointAsyncFor(ed25519);
export const multiMultiply: OneCurve<'Ed25519'>['multiMultiply'] = /* @__PURE__ */ multiMultiplyFor(ed25519);
export const multiMultiplyBytes: OneCurve<'Ed25519'>['multiMultiplyBytes'] =
  /* @__PURE__ */ multiMultiplyBytesFor(ed25519);
export const curveParameters: OneCurve<'Ed25519'>['curveParameters'] = /* @__PURE__ */ curveParametersFor(ed25519);
