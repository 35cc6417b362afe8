/** Keys that are given as a plain object, which every entry point reads. */

import { asBytes, kindOf } from '../api/input/values.js';
import { SplitpowError } from '../support/errors.js';
import type { Key } from './api.js';
import { chooseKey } from './choose.js';
import { type Members, readJwk } from './containers/jwk.js';
import { isKey, materialOf } from './key.js';
import { type Charge, type KeyFields, type KeyMaterial, type KeyType, typeOf } from './key-type.js';
import { readNumbers } from './numbers.js';
import type { Entry } from './scan/entry.js';
import { findJwks } from './scan/jwks.js';

/** Gives a Key itself, the Key of an entry of importKeys, or undefined for any other input. */
export function asKey(input: unknown): Key | undefined {
  if (isKey(input)) return input;
  const key = (input as Members | null | undefined)?.key;
  if (!isKey(key)) return undefined;
  // An entry's alg, use and keyOps only repeat what binds its Key. Any other member may be meant as an option, and an
  // object that has one is not taken for an entry, since the option would be dropped.
  const { algorithm, use, keyOps } = materialOf(key);
  const bound: Members = { alg: algorithm?.name, use, keyOps: keyOps?.join() };
  const fits = ([name, value]: [string, unknown]): boolean => {
    if (value === undefined || ['key', 'kid', 'comment'].includes(name)) return true;
    return Array.isArray(value) ? name === 'options' || value.join() === bound[name] : value === bound[name];
  };
  return Object.entries(input as Members).every(fits) ? key : undefined;
}

export function plainJwks(input: unknown, types: readonly KeyType[]): Entry[] {
  return findJwks(input, (jwk) => readJwk(jwk, types));
}

/** Reads a JWK, a key set or numbers. For a message, `forms` lists all that the entry point takes. */
export function readObject(input: unknown, types: readonly KeyType[], forms: string, usualAdvice: string): KeyFields {
  const notAKey = (advice = usualAdvice): Error =>
    new SplitpowError('INVALID_ARGUMENT', `a key must be ${forms}, not ${kindOf(input)}; ${advice}`, { field: 'key' });
  if (input === undefined) throw notAKey('if it comes from an environment variable, check that the variable is set');
  if (typeof input !== 'object' || input === null) throw notAKey();

  const object = input as Members;
  if (object.kty !== undefined || Array.isArray(object.keys)) return chooseKey(plainJwks(object, types), types);
  const mistake = findMistake(object);
  if (mistake || object.type === undefined) throw notAKey(mistake);
  return readNumbers(object, types);
}

/** Gives the advice for an object that is one step away from a key. */
function findMistake(object: Members): string | undefined {
  if (typeof object.then === 'function') return 'await it first';
  if ('extractable' in object) return "for a CryptoKey, pass await crypto.subtle.exportKey('jwk', key)";
  if ('isPrivate' in object) {
    return 'a Key does not survive cloning, JSON or a move to another copy of this package, so send what exportKey gives';
  }
  if (object.type === 'Buffer') return 'for a Buffer that went through JSON, pass Buffer.from(value)';
  if (isKey(object.key)) return 'pass the key itself, and any options as the next argument';
  if ('key' in object) return 'pass the key itself, and a passphrase as in importKey(key, { passphrase })';
  const half = object.type === undefined && (object.privateKey ?? object.publicKey);
  if (half && !asBytes(half)) return 'pass its privateKey or its publicKey';
  return undefined;
}

/** Turns the fields that a reader has found into material. All but a reader of strangers' keys use `checked`. */
export type Finish = (fields: KeyFields, types: readonly KeyType[]) => KeyMaterial;

export function checked(fields: KeyFields, types: readonly KeyType[], charge?: Charge): KeyMaterial {
  const { algorithm, use, keyOps } = fields;
  return Object.assign(typeOf(fields, types).check(fields, charge), { algorithm, use, keyOps });
}
