/** The work of exportKey, and the formats that need no ASN.1. A format is a function from a key to its written form. */

import { isOptionsObject } from '../api/input/options.js';
import { SplitpowError } from '../support/errors.js';
import type { ExportedKey, Key, RawKeyFormat } from './api.js';
import { materialOf } from './key.js';
import { type KeyMaterial, type KeyType, typeOf } from './key-type.js';

export type KeyWriter<T extends KeyType = KeyType> = (key: KeyMaterial, type: T) => ExportedKey;

export function writeKey<T extends KeyType>(
  key: Key,
  format: unknown,
  types: readonly T[],
  writers: Readonly<Record<string, KeyWriter<T>>>,
  otherwise = '',
): ExportedKey {
  const material = materialOf(key);
  if (typeof format === 'string' && Object.hasOwn(writers, format))
    return writers[format](material, typeOf(material, types));
  const formats = Object.keys(writers).map((name) => `'${name}'`);
  throw new SplitpowError('INVALID_ARGUMENT', `format must be one of ${formats.join(', ')}${otherwise}`);
}

/**
 * Elsewhere an option that is undefined counts as absent. Here that would write a key in plain text whenever the variable
 * that should hold its passphrase is not set. `rest` is all the arguments after the format.
 */
export function refuseUnsetPassphrase(rest: readonly unknown[]): void {
  if (!rest.some((given) => isOptionsObject(given) && 'passphrase' in given && given.passphrase === undefined)) return;
  const message = 'passphrase is undefined; check where it comes from, or to write plain text, leave the option out';
  throw new SplitpowError('INVALID_OPTION', message);
}

export const jwkWriter: KeyWriter = (key, { jwk, title }) => {
  if (!jwk) throw noJwkForm(`a ${title} key`);
  const { algorithm, use, keyOps } = key;
  return {
    kty: jwk.kty,
    ...jwk.write(key),
    ...(algorithm && { alg: algorithm.name }),
    ...(use && { use }),
    // An empty list on a public key restricts nothing here, but other libraries read it as forbidding all.
    ...(keyOps && (key.secret || keyOps.length > 0) && { key_ops: [...keyOps] }),
  };
};

export function noJwkForm(what: string): Error {
  return new SplitpowError('UNSUPPORTED_KEY', `${what} has no JWK form; export it as PKCS#8, SPKI or 'numbers'`);
}

export const numbersWriter: KeyWriter = (key, type) => type.writeNumbers(key);

export function rawWriter(format: RawKeyFormat): KeyWriter {
  return (key, type) => {
    const bytes = type.writeRaw(key, format);
    if (!bytes) {
      const instead = type.writeRaw(key, 'raw') ? "'raw'" : "SPKI or 'numbers'";
      throw new SplitpowError(
        'UNSUPPORTED_KEY',
        `a key of type '${key.type}' has no '${format}' form; export it as ${instead}`,
      );
    }
    if (key.secret === undefined) return bytes;
    const fault = `'${format}' holds only a public key, and must not be taken for this private one`;
    throw new SplitpowError(
      'INVALID_ARGUMENT',
      `${fault}; pass key.publicKey, or export the secret as 'jwk' or 'numbers'`,
    );
  };
}
