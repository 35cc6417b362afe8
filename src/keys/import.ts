import { isBytes } from '../support/bytes.js';
import { kindOf, rethrowIfOutOfStack, SplitpowError } from '../support/errors.js';
import { refuseSurplus } from '../support/surplus.js';
import { readDerKey } from './asn1/read.js';
import { checkKey } from './check/key.js';
import { chooseKey } from './choose.js';
import type { KeyFields } from './fields.js';
import { findJwks } from './formats/jwk.js';
import { readNumbers } from './formats/numbers.js';
import type { KeyInput } from './input.js';
import { isKey, type Key, keyFrom } from './key.js';
import { readEncoded } from './read.js';
import { invalidKey, refuse } from './refusals.js';

/**
 * Reads and checks a key: PEM, OpenSSH or JWK text (also as bytes), DER, a JWK, a Node KeyObject, or plain numbers.
 * The format is found from the content. A Key comes back as it is.
 */
export function importKey(input: KeyInput): Key;
export function importKey(input: KeyInput, ...surplus: unknown[]): Key {
  refuseSurplus(surplus, 'importKey');
  return isKey(input) ? input : keyFrom(checkKey(readInput(input)));
}

type Members = Readonly<Record<string, unknown>>;

function readInput(input: unknown): KeyFields {
  if (typeof input === 'string' || isBytes(input)) return readEncoded(input);
  const kind = kindOf(input);
  if (kind === 'an ArrayBuffer') {
    // A detached buffer is empty, and cannot be viewed.
    return readEncoded((input as ArrayBuffer).byteLength ? new Uint8Array(input as ArrayBuffer) : '');
  }
  if (typeof input !== 'object' || input === null) throw notAKey(kind, input === undefined ? UNSET : undefined);

  const object = input as Members;
  if (typeof object.export === 'function') return readKeyObject(object as unknown as KeyObject);
  if (object.kty !== undefined || Array.isArray(object.keys)) return chooseKey(findJwks(object));
  const mistake = findMistake(object);
  if (mistake || object.type === undefined) throw notAKey(kind, mistake);
  return readNumbers(object);
}

interface KeyObject {
  readonly type: unknown;
  export(options: { type: 'pkcs8' | 'spki'; format: 'der' }): unknown;
}

function readKeyObject(key: KeyObject): KeyFields {
  if (key.type === 'secret') throw refuse('secretKey');
  let der: unknown;
  try {
    der = key.export({ type: key.type === 'private' ? 'pkcs8' : 'spki', format: 'der' });
  } catch (error) {
    rethrowIfOutOfStack(error);
    // Reported below, without the cause: nothing is known of what it holds.
  }
  if (!isBytes(der)) throw invalidKey('this KeyObject cannot be exported as DER; pass the key as PEM or as a JWK');
  return readDerKey(der);
}

const UNSET = 'if it comes from an environment variable, check that the variable is set';

/** Objects that are one step away from a key. */
function findMistake(object: Members): string | undefined {
  if (typeof object.then === 'function') return 'await it first';
  if ('extractable' in object) return "for a CryptoKey, pass await crypto.subtle.exportKey('jwk', key)";
  if ('isPrivate' in object) {
    return 'a Key does not survive cloning, JSON or a move to another copy of this package, so send what exportKey gives';
  }
  if (object.type === 'Buffer') return 'for a Buffer that went through JSON, pass Buffer.from(value)';
  if ('key' in object) return 'pass the key itself, or in Node createPrivateKey({ key, passphrase })';
  if (object.type === undefined && ('privateKey' in object || 'publicKey' in object)) {
    return 'pass its privateKey or its publicKey';
  }
  return undefined;
}

function notAKey(
  kind: string,
  advice = "a JWK has `kty`, and numbers have `type`, as in { type: 'rsa', n, e }",
): Error {
  const message = `a key must be text, bytes, a JWK, a KeyObject or numbers, not ${kind}; ${advice}`;
  return new SplitpowError('INVALID_ARGUMENT', message);
}
