/** importKey and importKeys. */
import type { Key, KeyInput, KeySet, KeySetInput, PassphraseOptions } from '../keys/api.js';
import type { KeyReader } from '../keys/import.js';
import { optionsIn, refuseRest } from './input/arguments.js';
import { withPassphrase } from './input/passphrase.js';

export interface ImportFunctions {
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
  importKey(input: KeyInput, options: PassphraseOptions | undefined): Key;
  /**
   * Reads and checks a key: PEM, OpenSSH or JWK text (also as bytes), DER, a JWK, plain numbers, or on Node a KeyObject or
   * an extractable CryptoKey. The format is found from the content. A Key comes back as it is, and an
   * entry of importKeys gives its Key.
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
  importKey(input: KeyInput): Key;

  /** Reads a set whose encrypted keys all have this passphrase. */
  importKeys(input: KeySetInput, options: PassphraseOptions | undefined): KeySet;
  /**
   * Reads and checks every usable key of a JWK Set, an SSH file such as known_hosts, or a PEM bundle. The result's `skipped`
   * lists each entry that is malformed, unsupported or revoked. It is for the caller to heed an SSH line's hosts and options.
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
  importKeys(input: KeySetInput): KeySet;
}

/** For an entry point that reads no encrypted key. Its function takes no options, and ships no reader of a passphrase. */
export function importKeyFor(read: KeyReader): (input: unknown, ...rest: unknown[]) => Key {
  return function importKey(input, ...rest) {
    refuseRest(rest, 'importKey');
    return read(input);
  };
}

export function importLockedKeyFor(
  read: KeyReader,
  readLocked: (input: unknown, passphrase: Uint8Array) => Key,
): ImportFunctions['importKey'] {
  return function importKey(input: unknown, ...rest: unknown[]) {
    return withPassphrase(optionsIn(rest, 'importKey'), 'importKey', (passphrase) =>
      passphrase ? readLocked(input, passphrase) : read(input),
    );
  };
}

export function importKeysFor(
  readSet: (input: unknown, passphrase?: Uint8Array) => KeySet,
): ImportFunctions['importKeys'] {
  return function importKeys(input: unknown, ...rest: unknown[]) {
    return withPassphrase(optionsIn(rest, 'importKeys'), 'importKeys', (passphrase) => readSet(input, passphrase));
  };
}
