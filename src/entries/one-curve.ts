/**
 * Makes the functions of an entry point that has one curve. Each is made by a call of its own, so that a bundler can
 * drop those that a program does not import.
 */

import { optionsIn, refuseRest, refuseSurplus } from '../api/input/arguments.js';
import { readCurve } from '../api/input/options.js';
import type { CurveName } from '../curves/api.js';
import type { Curve } from '../curves/curve.js';
import { fixedPointMaker } from '../curves/fixed-point.js';
import { sumAsBytes, sumAsCoordinates } from '../curves/multi-multiply.js';
import { constantsOf } from '../curves/parameters.js';
import type { WeierstrassCurve } from '../curves/weierstrass.js';
import { makeTable, makeTableAsync } from '../kernel/table-api.js';
import type { CurveKeyType } from '../keys/curve-keys.js';
import { refuseUnsetPassphrase, writeKey } from '../keys/export.js';
import { type KeyGenerator, makeKey } from '../keys/generate.js';
import { readPlainKey, readPlainPublicKey } from '../keys/import-plain.js';
import { makeSigner, makeVerifier } from '../schemes/create.js';
import { recoverKey } from '../schemes/ecdsa/recover.js';
import type { Scheme } from '../schemes/scheme.js';
import { PLAIN_WRITERS } from './common.js';
import type { OneCurve, RecoverPublicKey } from './one-curve-api.js';

type Functions = OneCurve<CurveName>;

export function importKeyFor(type: CurveKeyType): Functions['importKey'] {
  return function importKey(input, ...surplus: unknown[]) {
    refuseRest(surplus, 'importKey');
    return readPlainKey(input, type);
  };
}

export function exportKeyFor<Name extends CurveName>(type: CurveKeyType): OneCurve<Name>['exportKey'] {
  return function exportKey(key: unknown, format: unknown, ...surplus: unknown[]) {
    refuseUnsetPassphrase(surplus);
    refuseRest(surplus, 'exportKey', 'no numbers');
    const otherwise = '; for PEM, DER or SSH, use exportKey from splitpow/sign';
    return writeKey(readPlainKey(key, type), format, [type], PLAIN_WRITERS, otherwise);
  } as OneCurve<Name>['exportKey'];
}

export function generateKeyFor(generator: KeyGenerator): Functions['generateKey'] {
  return async function generateKey(options, ...surplus: unknown[]) {
    return makeKey(options, surplus, [generator]);
  };
}

export function createSignerFor(type: CurveKeyType, scheme: Scheme): Functions['createSigner'] {
  return function createSigner(key, ...rest: unknown[]) {
    const options = optionsIn(rest, 'createSigner');
    return makeSigner(readPlainKey(key, type), options, scheme);
  };
}

export function createVerifierFor(type: CurveKeyType, scheme: Scheme): Functions['createVerifier'] {
  return function createVerifier(key, ...rest: unknown[]) {
    const options = optionsIn(rest, 'createVerifier');
    return makeVerifier(readPlainPublicKey(key, type), options, scheme);
  };
}

export function recoverPublicKeyFor(curve: WeierstrassCurve): RecoverPublicKey<WeierstrassCurve['name']> {
  return function recoverPublicKey(digest, signature, options, ...surplus: unknown[]) {
    refuseSurplus(surplus, 'recoverPublicKey');
    return recoverKey(digest, signature, options, [curve]);
  };
}

export function fixedPointFor(curve: Curve): Functions['fixedPoint'] {
  return function fixedPoint(options, ...surplus: unknown[]) {
    return makeTable(fixedPointMaker([curve]), options, surplus);
  };
}

export function fixedPointAsyncFor(curve: Curve): Functions['fixedPointAsync'] {
  return function fixedPointAsync(options, ...surplus: unknown[]) {
    return makeTableAsync(fixedPointMaker([curve]), options, surplus);
  };
}

export function multiMultiplyFor(curve: Curve): Functions['multiMultiply'] {
  return function multiMultiply(terms, ...rest: unknown[]) {
    const options = optionsIn(rest, 'multiMultiply');
    return sumAsCoordinates(terms, options, [curve]);
  };
}

export function multiMultiplyBytesFor(curve: Curve): Functions['multiMultiplyBytes'] {
  return function multiMultiplyBytes(terms, ...rest: unknown[]) {
    const options = optionsIn(rest, 'multiMultiplyBytes');
    return sumAsBytes(terms, options, [curve]);
  };
}

export function curveParametersFor(curve: Curve): Functions['curveParameters'] {
  return function curveParameters(name, ...surplus: unknown[]) {
    refuseRest(surplus, 'curveParameters');
    return constantsOf(readCurve(name, [curve]).parameters);
  };
}
