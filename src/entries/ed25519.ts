/** splitpow/ed25519: keys, signatures, tables and sums on Ed25519 alone. scripts/build/one-curve.ts writes this file. */

import {
  curveParametersFor,
  fixedPointAsyncFor,
  fixedPointFor,
  multiMultiplyBytesFor,
  multiMultiplyFor,
} from '../api/curves.js';
import { exportKeyFor } from '../api/export-key.js';
import { ed25519GeneratorFor, generateKeyFor } from '../api/generate-key.js';
import { importKeyFor } from '../api/import-key.js';
import type { OneCurve, OneCurveOptions } from '../api/one-curve.js';
import { createSignerFor, createVerifierFor } from '../api/sign.js';
import { verifyManyFor } from '../api/strangers.js';
import { ED25519, ed25519 } from '../curves/ed25519.js';
import { plainKeyForms, plainKeyReader } from '../keys/import-plain.js';
import { ed25519KeyType, generateEd25519Key, writableEd25519KeyType } from '../schemes/ed25519/key.js';
import { ed25519Scheme, ed25519Strangers } from '../schemes/ed25519/scheme.js';
import { PLAIN_WRITERS } from './common.js';

export type * from './one-curve-types.js';
export type SignerOptions = OneCurveOptions<'Ed25519'>['signer'];
export type VerifierOptions = OneCurveOptions<'Ed25519'>['verifier'];

const curves = [ed25519];
const type = /* @__PURE__ */ ed25519KeyType();
const writable = /* @__PURE__ */ writableEd25519KeyType();
const read = /* @__PURE__ */ plainKeyReader(type);
const generators = [/* @__PURE__ */ ed25519GeneratorFor(generateEd25519Key, curves)];
const offer = { schemes: [ed25519Scheme] };
const strangers = { forms: /* @__PURE__ */ plainKeyForms(type), offer, onCurves: [ed25519Strangers] };

export const importKey: OneCurve<'Ed25519'>['importKey'] = /* @__PURE__ */ importKeyFor(read);
export const exportKey: OneCurve<'Ed25519'>['exportKey'] = /* @__PURE__ */ exportKeyFor(
  read,
  [writable],
  PLAIN_WRITERS,
);
export const generateKey: OneCurve<'Ed25519'>['generateKey'] = /* @__PURE__ */ generateKeyFor(generators);
export const createSigner: OneCurve<'Ed25519'>['createSigner'] = /* @__PURE__ */ createSignerFor(read, offer);
export const createVerifier: OneCurve<'Ed25519'>['createVerifier'] = /* @__PURE__ */ createVerifierFor(read, offer);
export const verifyMany: OneCurve<'Ed25519'>['verifyMany'] = /* @__PURE__ */ verifyManyFor(strangers);
export const fixedPoint: OneCurve<'Ed25519'>['fixedPoint'] = /* @__PURE__ */ fixedPointFor(curves);
export const fixedPointAsync: OneCurve<'Ed25519'>['fixedPointAsync'] = /* @__PURE__ */ fixedPointAsyncFor(curves);
export const multiMultiply: OneCurve<'Ed25519'>['multiMultiply'] = /* @__PURE__ */ multiMultiplyFor(curves);
export const multiMultiplyBytes: OneCurve<'Ed25519'>['multiMultiplyBytes'] =
  /* @__PURE__ */ multiMultiplyBytesFor(curves);
export const curveParameters: OneCurve<'Ed25519'>['curveParameters'] = /* @__PURE__ */ curveParametersFor([ED25519]);
