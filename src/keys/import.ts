/** The work of importKey where every format is read. */

import type { Members } from '../formats/jwk.js';
import { invalidKey, symmetricKey } from '../formats/refusals.js';
import { isBytes } from '../support/bytes.js';
import { kindOf, rethrowIfOutOfStack } from '../support/errors.js';
import type { Key } from './api.js';
import { isKey } from './key.js';
import type { EncodedKeyType, KeyFields } from './key-type.js';
import { readDerKey } from './read-der.js';
import { checkedKey, readObject } from './read-object.js';
import { readEncoded } from './read-text.js';

/** Reads and checks a key of one of these types. A Key comes back as it is, whatever its type. */
export function readAnyKey(input: unknown, types: readonly EncodedKeyType[]): Key {
  return isKey(input) ? input : checkedKey(readInput(input, types), types);
}

function readInput(input: unknown, types: readonly EncodedKeyType[]): KeyFields {
  if (typeof input === 'string' || isBytes(input)) return readEncoded(input, types);
  const kind = kindOf(input);
  if (kind === 'an ArrayBuffer') {
    // A detached buffer is empty, and cannot be viewed.
    return readEncoded((input as ArrayBuffer).byteLength ? new Uint8Array(input as ArrayBuffer) : '', types);
  }
  if (typeof (input as Members | undefined)?.export === 'function') return readKeyObject(input as KeyObject, types);
  const advice = "a JWK has `kty`, and numbers have `type`, as in { type: 'rsa', n, e }";
  return readObject(input, types, 'text, bytes, a JWK, a KeyObject or numbers', advice);
}

interface KeyObject {
  readonly type: unknown;
  export(options: { type: 'pkcs8' | 'spki'; format: 'der' }): unknown;
}

function readKeyObject(key: KeyObject, types: readonly EncodedKeyType[]): KeyFields {
  if (key.type === 'secret') throw symmetricKey();
  let der: unknown;
  try {
    der = key.export({ type: key.type === 'private' ? 'pkcs8' : 'spki', format: 'der' });
  } catch (error) {
    rethrowIfOutOfStack(error);
    // The failure is reported below, without its cause, since that might hold a secret.
  }
  if (!isBytes(der)) throw invalidKey('this KeyObject cannot be exported as DER; pass the key as PEM or as a JWK');
  return readDerKey(der, types);
}
