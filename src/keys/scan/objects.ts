/** Objects that the scanner meets where every format is read: parsed JSON, a JWK's certificate, and the platform's keys. */
import { isPlainObject } from '../../api/input/options.js';
import { isBytes, tagOf } from '../../api/input/values.js';
import { attempt, SplitpowError } from '../../support/errors.js';
import { MAX_KEY_DEPTH } from '../../support/limits.js';
import type { Key } from '../api.js';
import { parseDer } from '../containers/asn1.js';
import { decodeBase64 } from '../containers/base64.js';
import { isCertificate, readDerKey } from '../containers/der.js';
import { crvOf, jwkMember, ktyOf, type Members, readJwk, readRestrictions } from '../containers/jwk.js';
import { type EncodedKeyType, type KeyFields, type KeyMaterial, typeOf } from '../key-type.js';
import { readObject } from '../read-object.js';
import { checkInputSize, invalidKey, symmetricKey } from '../refusals.js';

/**
 * node:crypto takes its options beside a `key`, and a caller may put splitpow's there too. An object that has one is no
 * document, and reading it as one would drop them.
 */
const OPTION =
  /^(passphrase|padding|saltLength|dsaEncoding|oaep\w+|encoding|format|type|alg|hash|mgf1Hash|scheme|lowS|deterministic)$/;

/** Gives the text of parsed JSON that may have a key somewhere in it, and undefined for any other input. */
export function documentText(input: unknown, types: readonly EncodedKeyType[]): string | undefined {
  if (typeof input !== 'object' || input === null) return undefined;
  const { key, type, n, d } = input as Members;
  // The numbers of a toy key are JSON too.
  const isNumbers = typeof (n ?? d) === 'number' && types.some(({ names }) => names.includes(type as Key['type']));
  if (isNumbers || (key !== undefined && Object.keys(input).some((name) => OPTION.test(name)))) return undefined;
  const text = jsonTextOf(input);
  checkInputSize(text?.length ?? 0);
  return text;
}

/** Gives a value's JSON text, or undefined if it holds anything that JSON.parse cannot make, and the text would lose. */
function jsonTextOf(document: unknown): string | undefined {
  let length = 0;
  const isJson = (value: unknown, depth: number): boolean => {
    // One object may stand in many places, so the walk is bounded by the length of the text that it would give.
    length += typeof value === 'string' ? value.length + 1 : 1;
    checkInputSize(length);
    if (typeof value !== 'object' || value === null) return !/bigint|function|symbol/.test(typeof value);
    if (!(Array.isArray(value) || isPlainObject(value)) || depth > MAX_KEY_DEPTH) return false;
    // An array's iterator gives its holes too, which take room in the text.
    for (const part of Array.isArray(value) ? value : Object.entries(value).flat()) {
      if (!isJson(part, depth + 1)) return false;
    }
    return true;
  };
  return typeof document === 'object' && isJson(document, 1) ? JSON.stringify(document) : undefined;
}

/** A JWK may have a certificate in place of its numbers (RFC 7517, section 4.7). If it has numbers, they are its key. */
export function readJwkOrCertificate(jwk: Members, types: readonly EncodedKeyType[]): KeyFields {
  const { x5c } = jwk;
  const hasNumbers = ['n', 'x', 'y', 'd', 'p', 'k', 'pub'].some((name) => jwkMember(jwk, name) !== undefined);
  if (hasNumbers || !Array.isArray(x5c) || typeof x5c[0] !== 'string') return readJwk(jwk, types);

  checkInputSize(x5c[0].length);
  const der = decodeBase64(x5c[0]);
  if (!der || !isCertificate(parseDer(der))) throw invalidKey("the JWK's x5c must hold certificates in base64");
  const fields: KeyFields & Pick<KeyMaterial, 'curve'> = readDerKey(der, types);
  const kty = typeOf(fields, types).jwk?.kty;
  const curve = fields.curve?.name ?? (fields.type === 'ed25519' ? 'Ed25519' : undefined);
  const name = jwkMember(jwk, 'alg');
  const isSameKind = kty === ktyOf(jwk) && (!jwkMember(jwk, 'crv') || crvOf(jwk) === curve);
  // An RSA-PSS key has parameters of its own, which an alg could contradict.
  if (!kty || !isSameKind || (fields.type === 'rsa-pss' && name !== undefined)) {
    throw invalidKey("the JWK's kty, crv or alg does not fit the key in its x5c; pass the certificate alone");
  }
  return { ...fields, ...readRestrictions(jwk, curve ?? kty, types) };
}

/** Reads an object that is one key, or explains why it is none. */
export function readLoneKey(input: unknown, types: readonly EncodedKeyType[]): KeyFields {
  if (typeof (input as Members | undefined)?.export === 'function') return readKeyObject(input as KeyObject, types);
  if (tagOf(input) === 'CryptoKey') return readCryptoKey(input as WebKey, types);
  const advice = "a JWK has `kty`, and numbers have `type`, as in { type: 'rsa', n, e }";
  return readObject(input, types, 'text, bytes, a JWK, a KeyObject or numbers', advice);
}

interface KeyObject {
  readonly type: unknown;
  export(options: { type: 'pkcs8' | 'spki'; format: 'der' }): unknown;
}

interface WebKey {
  readonly type: unknown;
  readonly extractable: unknown;
  readonly usages?: unknown;
  readonly algorithm?: { readonly name: string; readonly hash?: { readonly name: string } };
}

interface NodeProcess {
  getBuiltinModule?(name: 'node:crypto'): { KeyObject: { from(key: WebKey): KeyObject } };
}

function readKeyObject(key: KeyObject, types: readonly EncodedKeyType[]): KeyFields {
  if (key.type === 'secret') throw symmetricKey();
  const der = attempt(() => key.export({ type: key.type === 'private' ? 'pkcs8' : 'spki', format: 'der' }));
  if (!isBytes(der)) throw invalidKey('this KeyObject cannot be exported as DER; pass the key as PEM or as a JWK');
  return readDerKey(der, types);
}

/** Gives the key that WebCrypto would export as a JWK, so it keeps its usages, and an RSA key its padding and hash. */
function readCryptoKey(key: WebKey, types: readonly EncodedKeyType[]): KeyFields {
  // Node would hand over any key, so its owner's wish is kept here.
  if (key.extractable !== true) {
    const advice = 'make or import it with extractable set to true, or pass what it was imported from';
    throw new SplitpowError('INVALID_ARGUMENT', `this CryptoKey is not extractable; ${advice}`, { field: 'key' });
  }
  const node = (globalThis as { process?: NodeProcess }).process;
  const keyObject = attempt(() => node?.getBuiltinModule?.('node:crypto').KeyObject.from(key));
  if (!keyObject) {
    const message = "only Node can read a CryptoKey at once; pass await crypto.subtle.exportKey('jwk', key)";
    throw new SplitpowError('INVALID_ARGUMENT', message, { field: 'key' });
  }
  const { name, hash } = key.algorithm ?? {};
  const bits = hash?.name.replace('SHA-', '');
  const alg = name === 'RSA-OAEP' ? `${name}-${bits}`.replace(/-1$/, '') : `${name === 'RSA-PSS' ? 'PS' : 'RS'}${bits}`;
  // The public key of ECDH has no usages, so only its algorithm tells that it is not for signatures.
  const jwk = { alg: hash && alg, use: name === 'ECDH' ? 'enc' : undefined, key_ops: key.usages };
  return { ...readKeyObject(keyObject, types), ...readRestrictions(jwk, 'RSA', types) };
}
