/** The functions of splitpow/sign that read, write and make keys. */

import { encryptPkcs8, unlock } from '#passphrase';
import { optionsIn } from '../api/input/arguments.js';
import type {
  ExportedKey,
  GenerateKeyOptions,
  Jwk,
  Key,
  KeyFormat,
  KeyInput,
  KeyNumbers,
  KeySetEntry,
  KeySetInput,
  PassphraseOptions,
  PlainKeyFormat,
  RawKeyFormat,
} from '../keys/api.js';
import { writePem } from '../keys/containers/pem.js';
import { type KeyWriter, refuseUnsetPassphrase, writeKey } from '../keys/export.js';
import { pkcs8Writer, spkiWriter } from '../keys/export-der.js';
import { type SshMembers, writeSshLine } from '../keys/export-ssh.js';
import { makeKey } from '../keys/generate.js';
import { findCandidates, keyAmong, readAnyKey } from '../keys/import.js';
import { isKey } from '../keys/key.js';
import type { EncodedKeyType } from '../keys/key-type.js';
import { withPassphrase } from '../keys/passphrase-option.js';
import { readListed } from '../keys/sets/import.js';
import { listKeys } from '../keys/sets/list.js';
import { dsaSshMembers } from '../schemes/dsa/encodings.js';
import { dsaKeyGenerator } from '../schemes/dsa/generate.js';
import { ecSshMembers } from '../schemes/ecdsa/encodings.js';
import { ecKeyGenerator } from '../schemes/ecdsa/key.js';
import { ed25519SshMembers } from '../schemes/ed25519/encodings.js';
import { ed25519KeyGenerator } from '../schemes/ed25519/key.js';
import { rsaSshMembers } from '../schemes/rsa/encodings.js';
import { rsaKeyGenerator } from '../schemes/rsa/generate.js';
import type { Bytes } from '../support/bytes.js';
import { SplitpowError } from '../support/errors.js';
import { EC_CURVES, KEY_TYPES } from './all-keys.js';
import { PLAIN_WRITERS } from './common.js';

export type {
  GenerateKeyOptions,
  Jwk,
  Key,
  KeyFormat,
  KeyInput,
  KeyNumbers,
  KeySetEntry,
  KeySetInput,
  PassphraseOptions,
} from '../keys/api.js';

const GENERATORS = [
  rsaKeyGenerator,
  dsaKeyGenerator,
  /* @__PURE__ */ ecKeyGenerator(EC_CURVES),
  /* @__PURE__ */ ed25519KeyGenerator(),
];

/** These are not part of the key types, since every signer ships those. */
const SSH_MEMBERS: Readonly<Record<Key['type'], ((key: never) => SshMembers | undefined) | undefined>> = {
  rsa: rsaSshMembers,
  'rsa-pss': undefined,
  dsa: dsaSshMembers,
  ec: ecSshMembers,
  ed25519: ed25519SshMembers,
};

const ENCODED_WRITERS: Readonly<Record<Exclude<KeyFormat, PlainKeyFormat>, KeyWriter<EncodedKeyType>>> = {
  'pkcs8-pem': (key, type) => writePem('PRIVATE KEY', pkcs8Writer(key, type)),
  'pkcs8-der': pkcs8Writer,
  'spki-pem': (key, type) => writePem('PUBLIC KEY', spkiWriter(key, type)),
  'spki-der': spkiWriter,
  ssh: (key) => writeSshLine(key, SSH_MEMBERS[key.type]?.(key as never)),
};

/** These write the public half of any key. The raw formats refuse a private one. */
const PUBLIC_FORMATS: readonly KeyFormat[] = ['spki-pem', 'spki-der', 'ssh'];

/**
 * Reads a key that may be encrypted: PKCS#8, traditional PEM or OpenSSH. A wrong passphrase gives ENCRYPTED_KEY.
 *
 * @example
 * ```js
 * import { exportKey, generateKey, importKey } from 'splitpow/sign';
 *
 * const pem = exportKey(await generateKey({ type: 'ed25519' }), 'pkcs8-pem', { passphrase: 'open sesame' });
 * importKey(pem, { passphrase: 'open sesame' }).isPrivate; // => true
 * ```
 */
export function importKey(input: KeyInput, options: PassphraseOptions | undefined): Key;
/**
 * Reads and checks a key: PEM, OpenSSH or JWK text (also as bytes), DER, a JWK, plain numbers, or on Node a KeyObject or
 * an extractable CryptoKey. The format is found from the content. A Key comes back as it is.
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
export function importKey(input: KeyInput, ...rest: unknown[]): Key {
  return withPassphrase(optionsIn(rest, 'importKey'), 'importKey', (passphrase) => {
    if (!passphrase || isKey(input)) return readAnyKey(input, KEY_TYPES);
    const candidates = unlock(findCandidates(input, KEY_TYPES), passphrase, KEY_TYPES);
    // Otherwise two copies of one key that cannot be opened would be reported as two keys.
    for (const { role, read } of candidates) if (role === 'private') read();
    return keyAmong(candidates, KEY_TYPES);
  });
}

/** Reads a set whose encrypted keys all have this passphrase. */
export function importKeys(input: KeySetInput, options: PassphraseOptions | undefined): KeySetEntry[];
/**
 * Reads and checks every key of a JWK Set, an authorized_keys or known_hosts file, or a PEM bundle. Keys of other kinds,
 * and those that are disabled or revoked, are left out. It is for the caller to heed an SSH line's hosts and options.
 *
 * @example
 * ```js
 * import { importKeys } from 'splitpow/sign';
 *
 * const [{ key, options, comment }] = importKeys(
 *   'restrict,from="10.0.0.1" ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAINdamAGCsQq31Uv+08lkBzoO4XLz2qYjJa8CGmj3B1Ea backup',
 * );
 * key.curve; // => 'Ed25519'
 * options; // => ['restrict', 'from="10.0.0.1"']
 * comment; // => 'backup'
 * ```
 */
export function importKeys(input: KeySetInput): KeySetEntry[];
export function importKeys(input: KeySetInput, ...rest: unknown[]): KeySetEntry[] {
  return withPassphrase(optionsIn(rest, 'importKeys'), 'importKeys', (passphrase) => {
    if (isKey(input)) return [{ key: input }];
    const places = listKeys(input, KEY_TYPES);
    return readListed(passphrase ? unlock(places, passphrase, KEY_TYPES) : places, KEY_TYPES);
  });
}

/**
 * Writes a key, which may be anything that importKey takes. PKCS#8 needs a private key, and alone can have a passphrase.
 * SPKI and 'ssh' hold the public half. 'jwk' and 'numbers' hold all that the key has. The raw formats hold a public
 * key's point, and refuse a private key.
 *
 * @example
 * ```js
 * import { exportKey, generateKey } from 'splitpow/sign';
 *
 * const key = await generateKey({ type: 'ec', curve: 'P-256' });
 * exportKey(key, 'spki-pem').startsWith('-----BEGIN PUBLIC KEY-----'); // => true
 * exportKey(key, 'ssh').startsWith('ecdsa-sha2-nistp256 AAAA'); // => true
 * exportKey(key.publicKey, 'raw-compressed').length; // => 33
 * ```
 */
export function exportKey(key: KeyInput, format: 'pkcs8-pem' | 'spki-pem' | 'ssh'): string;
export function exportKey(key: KeyInput, format: 'pkcs8-der' | 'spki-der' | RawKeyFormat): Bytes;
export function exportKey(key: KeyInput, format: 'jwk'): Jwk;
export function exportKey(key: KeyInput, format: 'numbers'): KeyNumbers<bigint, Bytes>;
export function exportKey(key: KeyInput, format: 'pkcs8-pem', options: PassphraseOptions | undefined): string;
export function exportKey(key: KeyInput, format: 'pkcs8-der', options: PassphraseOptions | undefined): Bytes;
export function exportKey(
  key: KeyInput,
  format: 'pkcs8-pem' | 'pkcs8-der',
  options: PassphraseOptions | undefined,
): string | Bytes;
export function exportKey(key: KeyInput, format: KeyFormat): string | Bytes | Jwk | KeyNumbers<bigint, Bytes>;
export function exportKey(input: KeyInput, format: KeyFormat, ...rest: unknown[]): ExportedKey {
  refuseUnsetPassphrase(rest);
  // A PIN in place of the options would pass for an index, and the key would come out in plain text.
  return withPassphrase(optionsIn(rest, 'exportKey', 'no numbers'), 'exportKey', (passphrase) => {
    const key = readAnyKey(input, KEY_TYPES, PUBLIC_FORMATS.includes(format) ? 'public' : 'any');
    if (passphrase) return writeEncrypted(key, format, passphrase);
    return writeKey(key, format, KEY_TYPES, { ...ENCODED_WRITERS, ...PLAIN_WRITERS });
  });
}

function writeEncrypted(key: Key, format: unknown, passphrase: Uint8Array): string | Bytes {
  if (format !== 'pkcs8-pem' && format !== 'pkcs8-der') {
    const message = "only 'pkcs8-pem' and 'pkcs8-der' can have a passphrase; use one of them, or leave it out";
    throw new SplitpowError('INVALID_OPTION', message);
  }
  if (passphrase.length === 0) {
    throw new SplitpowError(
      'INVALID_OPTION',
      'passphrase is empty, and would protect nothing; check where it comes from',
    );
  }
  const plain = writeKey(key, 'pkcs8-der', KEY_TYPES, ENCODED_WRITERS) as Bytes;
  try {
    const der = encryptPkcs8(plain, passphrase);
    return format === 'pkcs8-der' ? der : writePem('ENCRYPTED PRIVATE KEY', der);
  } finally {
    plain.fill(0);
  }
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
  return makeKey(options, surplus, GENERATORS);
}
