/** The functions of splitpow/sign that read, write and make keys. */

import { writePem } from '../formats/pem.js';
import type {
  ExportedKey,
  GenerateKeyOptions,
  Jwk,
  Key,
  KeyFormat,
  KeyInput,
  KeyNumbers,
  PlainKeyFormat,
  RawKeyFormat,
} from '../keys/api.js';
import { type KeyWriter, writeKey } from '../keys/export.js';
import { pkcs8Writer, spkiWriter } from '../keys/export-der.js';
import { makeKey } from '../keys/generate.js';
import { readAnyKey } from '../keys/import.js';
import type { EncodedKeyType } from '../keys/key-type.js';
import { dsaKeyGenerator } from '../schemes/dsa/generate.js';
import { ecKeyGenerator } from '../schemes/ecdsa/key.js';
import { ed25519KeyGenerator } from '../schemes/ed25519/key.js';
import { rsaKeyGenerator } from '../schemes/rsa/generate.js';
import type { Bytes } from '../support/bytes.js';
import { refuseSurplus } from '../support/surplus.js';
import { EC_CURVES, KEY_TYPES } from './all-keys.js';
import { PLAIN_WRITERS } from './common.js';

export type { GenerateKeyOptions, Jwk, Key, KeyFormat, KeyInput, KeyNumbers } from '../keys/api.js';

const GENERATORS = [
  rsaKeyGenerator,
  dsaKeyGenerator,
  /* @__PURE__ */ ecKeyGenerator(EC_CURVES),
  /* @__PURE__ */ ed25519KeyGenerator(),
];

const DER_WRITERS: Readonly<Record<Exclude<KeyFormat, PlainKeyFormat>, KeyWriter<EncodedKeyType>>> = {
  'pkcs8-pem': (key, type) => writePem('PRIVATE KEY', pkcs8Writer(key, type)),
  'pkcs8-der': pkcs8Writer,
  'spki-pem': (key, type) => writePem('PUBLIC KEY', spkiWriter(key, type)),
  'spki-der': spkiWriter,
};

/**
 * Reads and checks a key: PEM, OpenSSH or JWK text (also as bytes), DER, a JWK, a Node KeyObject, or plain numbers.
 * The format is found from the content. A Key comes back as it is.
 *
 * @example
 * ```js
 * import { importKey } from 'splitpow/sign';
 *
 * const key = importKey('ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAINdamAGCsQq31Uv+08lkBzoO4XLz2qYjJa8CGmj3B1Ea');
 * key.curve; // => 'Ed25519'
 * key.isPrivate; // => false
 * ```
 */
export function importKey(input: KeyInput): Key;
export function importKey(input: KeyInput, ...surplus: unknown[]): Key {
  refuseSurplus(surplus, 'importKey');
  return readAnyKey(input, KEY_TYPES);
}

/**
 * Writes a key. PKCS#8 needs a private key, and SPKI holds the public half. 'jwk' and 'numbers' hold all that the key
 * has. The raw formats hold a public key's point, and refuse a private key.
 *
 * @example
 * ```js
 * import { exportKey, generateKey } from 'splitpow/sign';
 *
 * const key = await generateKey({ type: 'ec', curve: 'P-256' });
 * exportKey(key, 'spki-pem').startsWith('-----BEGIN PUBLIC KEY-----'); // => true
 * exportKey(key.publicKey, 'raw-compressed').length; // => 33
 * ```
 */
export function exportKey(key: Key, format: 'pkcs8-pem' | 'spki-pem'): string;
export function exportKey(key: Key, format: 'pkcs8-der' | 'spki-der' | RawKeyFormat): Bytes;
export function exportKey(key: Key, format: 'jwk'): Jwk;
export function exportKey(key: Key, format: 'numbers'): KeyNumbers<bigint, Bytes>;
export function exportKey(key: Key, format: KeyFormat): string | Bytes | Jwk | KeyNumbers<bigint, Bytes>;
export function exportKey(key: Key, format: KeyFormat, ...surplus: unknown[]): ExportedKey {
  refuseSurplus(surplus, 'exportKey', 'index');
  return writeKey(key, format, KEY_TYPES, { ...DER_WRITERS, ...PLAIN_WRITERS });
}

/**
 * Makes a new private key. The work goes in short steps, between which the event loop runs.
 *
 * @example
 * ```js
 * import { generateKey } from 'splitpow/sign';
 *
 * const key = await generateKey({ type: 'rsa', bits: 2048 });
 * key.publicKey.bits; // => 2048
 * ```
 */
export async function generateKey(options: GenerateKeyOptions): Promise<Key>;
export async function generateKey(options: GenerateKeyOptions, ...surplus: unknown[]): Promise<Key> {
  refuseSurplus(surplus, 'generateKey', 'signal');
  return makeKey(options, GENERATORS);
}
