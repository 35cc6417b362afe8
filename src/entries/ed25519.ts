/** splitpow/ed25519: keys, signatures and tables on Ed25519 alone. */

import { ed25519 } from '../curves/ed25519.js';
import { ed25519KeyGenerator, ed25519KeyType } from '../schemes/ed25519/key.js';
import { ed25519Scheme } from '../schemes/ed25519/scheme.js';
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

type Api = OneCurve<'Ed25519'>;

const type = /* @__PURE__ */ ed25519KeyType();

export const importKey: Api['importKey'] = /* @__PURE__ */ importKeyFor(type);
export const exportKey: Api['exportKey'] = /* @__PURE__ */ exportKeyFor(type);
export const generateKey: Api['generateKey'] = /* @__PURE__ */ generateKeyFor(ed25519KeyGenerator);
export const createSigner: Api['createSigner'] = /* @__PURE__ */ createSignerFor(type, ed25519Scheme);
export const createVerifier: Api['createVerifier'] = /* @__PURE__ */ createVerifierFor(type, ed25519Scheme);
export const fixedPoint: Api['fixedPoint'] = /* @__PURE__ */ fixedPointFor(ed25519);
export const fixedPointAsync: Api['fixedPointAsync'] = /* @__PURE__ */ fixedPointAsyncFor(ed25519);
