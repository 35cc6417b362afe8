/** exportKey. */
import type {
  ExportedKey,
  Jwk,
  Key,
  KeyFormat,
  KeyInput,
  KeyNumbers,
  PassphraseOptions,
  RawKeyFormat,
} from '../keys/api.js';
import { type KeyWriter, refuseUnsetPassphrase, writeKey } from '../keys/export.js';
import type { KeyReader } from '../keys/import.js';
import type { KeyType } from '../keys/key-type.js';
import type { Bytes } from '../support/bytes.js';
import { optionsIn, refuseRest } from './input/arguments.js';
import { withPassphrase } from './input/passphrase.js';

export interface ExportFunctions {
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
  exportKey(key: KeyInput, format: 'pkcs8-pem' | 'spki-pem' | 'ssh'): string;
  exportKey(key: KeyInput, format: 'pkcs8-der' | 'spki-der' | RawKeyFormat): Bytes;
  exportKey(key: KeyInput, format: 'jwk'): Jwk;
  exportKey(key: KeyInput, format: 'numbers'): KeyNumbers<bigint, Bytes>;
  exportKey(key: KeyInput, format: 'pkcs8-pem', options: PassphraseOptions | undefined): string;
  exportKey(key: KeyInput, format: 'pkcs8-der', options: PassphraseOptions | undefined): Bytes;
  exportKey(key: KeyInput, format: 'pkcs8-pem' | 'pkcs8-der', options: PassphraseOptions | undefined): string | Bytes;
  exportKey(key: KeyInput, format: KeyFormat): string | Bytes | Jwk | KeyNumbers<bigint, Bytes>;
}

/** These write the public half of any key. The raw formats refuse a private one. */
const PUBLIC_FORMATS: readonly KeyFormat[] = ['spki-pem', 'spki-der', 'ssh'];

/** Without `writeLocked`, which writes a key under a passphrase, the function takes no options. Its result's type depends on the format, which only the overloads that an entry point declares can say. */
export function exportKeyFor<T extends KeyType, Declared>(
  read: KeyReader,
  types: readonly T[],
  writers: Readonly<Record<string, KeyWriter<T>>>,
  writeLocked?: (key: Key, format: unknown, passphrase: Uint8Array) => string | Bytes,
): Declared {
  return function exportKey(input: unknown, format: KeyFormat, ...rest: unknown[]): ExportedKey {
    refuseUnsetPassphrase(rest);
    // A PIN in place of the options would pass for an index, and the key would come out in plain text.
    if (!writeLocked) {
      refuseRest(rest, 'exportKey', 'no numbers');
      return writeKey(read(input), format, types, writers, '; for PEM, DER or SSH, use exportKey from splitpow/sign');
    }
    return withPassphrase(optionsIn(rest, 'exportKey', 'no numbers'), 'exportKey', (passphrase) => {
      const key = read(input, PUBLIC_FORMATS.includes(format) ? 'public' : 'any');
      return passphrase ? writeLocked(key, format, passphrase) : writeKey(key, format, types, writers);
    });
  } as Declared;
}
