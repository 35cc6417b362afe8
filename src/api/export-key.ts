/** exportKey. */
import type {
  ExportedKey,
  Jwk,
  KeyFormat,
  KeyInput,
  KeyNumbers,
  PassphraseOptions,
  RawKeyFormat,
} from '../keys/api.js';
import type { EncryptingWriter, KeyWriter } from '../keys/export.js';
import type { KeyReader } from '../keys/import.js';
import { materialOf } from '../keys/key.js';
import { type KeyType, typeOf } from '../keys/key-type.js';
import type { Bytes } from '../support/bytes.js';
import { invalidOption, SplitpowError } from '../support/errors.js';
import { optionsIn, refuseRest } from './input/arguments.js';
import { isOptionsObject } from './input/options.js';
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
const PUBLIC_FORMATS: readonly unknown[] = ['spki-pem', 'spki-der', 'ssh'] satisfies KeyFormat[];

type ByFormat<Writer> = Readonly<Record<string, Writer>>;

/**
 * For an entry point that writes no encrypted key. Its function takes no options. The type of its result depends on the
 * format, so each entry point passes the overloads that it offers as `Declared`.
 */
export function exportKeyFor<T extends KeyType, Declared>(
  read: KeyReader,
  types: readonly T[],
  writers: ByFormat<KeyWriter<T>>,
): Declared {
  return function exportKey(input: unknown, format: unknown, ...rest: unknown[]): ExportedKey {
    refuseUnsetPassphrase(rest);
    refuseRest(rest, 'exportKey', 'no numbers');
    const key = materialOf(read(input));
    const write = readFormat(format, writers, '; for PEM, DER or SSH, use exportKey from splitpow/sign');
    return write(key, typeOf(key, types));
  } as Declared;
}

export function exportLockedKeyFor<T extends KeyType>(
  read: KeyReader,
  types: readonly T[],
  writers: ByFormat<KeyWriter<T>>,
  encryptingWriters: ByFormat<EncryptingWriter<T>>,
): ExportFunctions['exportKey'] {
  return function exportKey(input: unknown, format: unknown, ...rest: unknown[]): ExportedKey {
    refuseUnsetPassphrase(rest);
    // A lone number is refused. A PIN in place of the options would otherwise pass for the index that `map` gives to a
    // callback, and the key would be written in plain text.
    return withPassphrase(optionsIn(rest, 'exportKey', 'no numbers'), 'exportKey', (passphrase) => {
      const key = materialOf(read(input, PUBLIC_FORMATS.includes(format) ? 'public' : 'any'));
      if (!passphrase) return readFormat(format, writers)(key, typeOf(key, types));
      const write = writerOf(format, encryptingWriters);
      if (write && passphrase.length > 0) return write(key, typeOf(key, types), passphrase);
      const message = write
        ? 'passphrase is empty, and would protect nothing; check where it comes from'
        : `only ${namesOf(encryptingWriters).join(' and ')} can have a passphrase; use one of them, or leave it out`;
      throw invalidOption('passphrase', message);
    });
  } as ExportFunctions['exportKey'];
}

function readFormat<Writer>(format: unknown, writers: ByFormat<Writer>, advice = ''): Writer {
  const write = writerOf(format, writers);
  if (write) return write;
  const message = `format must be one of ${namesOf(writers).join(', ')}${advice}`;
  throw new SplitpowError('INVALID_ARGUMENT', message, { field: 'format' });
}

function writerOf<Writer>(format: unknown, writers: ByFormat<Writer>): Writer | undefined {
  return typeof format === 'string' && Object.hasOwn(writers, format) ? writers[format] : undefined;
}

function namesOf(writers: object): string[] {
  return Object.keys(writers).map((name) => `'${name}'`);
}

/**
 * Elsewhere an option that is undefined counts as absent. Here that would write a key in plain text whenever the variable
 * that should hold its passphrase is not set. `rest` is all the arguments after the format.
 */
function refuseUnsetPassphrase(rest: readonly unknown[]): void {
  if (!rest.some((given) => isOptionsObject(given) && 'passphrase' in given && given.passphrase === undefined)) return;
  const message = 'passphrase is undefined; check where it comes from, or to write plain text, leave the option out';
  throw invalidOption('passphrase', message);
}
