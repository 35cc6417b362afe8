/** The platform's own key objects: node:crypto's KeyObject, and on Node WebCrypto's CryptoKey. */

import { isBytes } from '../api/input/values.js';
import { attempt } from '../support/attempt.js';
import { SplitpowError } from '../support/errors.js';
import { readDerKey } from './containers/der.js';
import { readRestrictions } from './containers/jwk.js';
import type { EncodedKeyType, KeyFields } from './key-type.js';
import { invalidKey, symmetricKey } from './refusals.js';

export interface KeyObject {
  readonly type: unknown;
  export(options: { type: 'pkcs8' | 'spki'; format: 'der' }): unknown;
}

export interface WebKey {
  readonly type: unknown;
  readonly extractable: unknown;
  readonly usages?: unknown;
  readonly algorithm?: { readonly name: string; readonly hash?: { readonly name: string } };
}

interface NodeProcess {
  getBuiltinModule?(name: 'node:crypto'): { KeyObject: { from(key: WebKey): KeyObject } };
}

export function readKeyObject(key: KeyObject, types: readonly EncodedKeyType[]): KeyFields {
  if (key.type === 'secret') throw symmetricKey();
  const der = attempt(() => key.export({ type: key.type === 'private' ? 'pkcs8' : 'spki', format: 'der' }));
  if (!isBytes(der)) throw invalidKey('this KeyObject cannot be exported as DER; pass the key as PEM or as a JWK');
  return readDerKey(der, types);
}

/** Gives the key that WebCrypto would export as a JWK, so it keeps its usages, and an RSA key its padding and hash. */
export function readCryptoKey(key: WebKey, types: readonly EncodedKeyType[]): KeyFields {
  // Node would hand over any key, so its owner's wish is kept here.
  if (key.extractable !== true) {
    const advice = 'make or import it with extractable set to true, or pass what it was imported from';
    throw new SplitpowError('INVALID_ARGUMENT', `this CryptoKey is not extractable; ${advice}`);
  }
  const node = (globalThis as { process?: NodeProcess }).process;
  const keyObject = attempt(() => node?.getBuiltinModule?.('node:crypto').KeyObject.from(key));
  if (!keyObject) {
    const message = "only Node can read a CryptoKey at once; pass await crypto.subtle.exportKey('jwk', key)";
    throw new SplitpowError('INVALID_ARGUMENT', message);
  }
  const { name, hash } = key.algorithm ?? {};
  const bits = hash?.name.replace('SHA-', '');
  const alg = name === 'RSA-OAEP' ? `${name}-${bits}`.replace(/-1$/, '') : `${name === 'RSA-PSS' ? 'PS' : 'RS'}${bits}`;
  // The public key of ECDH has no usages, so only its algorithm tells that it is not for signatures.
  const jwk = { alg: hash && alg, use: name === 'ECDH' ? 'enc' : undefined, key_ops: key.usages };
  return { ...readKeyObject(keyObject, types), ...readRestrictions(jwk, 'RSA', types) };
}
