/** The formats of exportKey that every entry point has. A format is a function from a key to its written form. */

import { SplitpowError } from '../support/errors.js';
import type { ExportedKey, RawKeyFormat } from './api.js';
import type { KeyMaterial, KeyType, WritableKeyType } from './key-type.js';

export type KeyWriter<T extends KeyType = WritableKeyType> = (key: KeyMaterial, type: T) => ExportedKey;
export type EncryptingWriter<T extends KeyType> = (key: KeyMaterial, type: T, passphrase: Uint8Array) => ExportedKey;

/** The error for a format that cannot hold this kind of key. */
export function unfitFormat(message: string): SplitpowError {
  return new SplitpowError('UNSUPPORTED_KEY', message, { field: 'format' });
}

export const jwkWriter: KeyWriter = (key, { jwk, writeJwk, title }) => {
  if (!jwk || !writeJwk) throw noJwkForm(`a ${title} key`);
  const { algorithm, use, keyOps } = key;
  return {
    kty: jwk.kty,
    ...writeJwk(key),
    ...(algorithm && { alg: algorithm.name }),
    ...(use && { use }),
    // An empty list on a public key restricts nothing here, but other libraries read it as forbidding all.
    ...(keyOps && (key.secret || keyOps.length > 0) && { key_ops: [...keyOps] }),
  };
};

export function noJwkForm(what: string): Error {
  return unfitFormat(`${what} has no JWK form; export it as PKCS#8, SPKI or 'numbers'`);
}

export const numbersWriter: KeyWriter = (key, type) => type.writeNumbers(key);

export function rawWriter(format: RawKeyFormat): KeyWriter {
  return (key, type) => {
    const bytes = type.writeRaw(key, format);
    if (!bytes) {
      const instead = type.writeRaw(key, 'raw') ? "'raw'" : "SPKI or 'numbers'";
      throw unfitFormat(`a key of type '${key.type}' has no '${format}' form; export it as ${instead}`);
    }
    if (key.secret === undefined) return bytes;
    const fault = `'${format}' holds only a public key, and must not be taken for this private one`;
    throw new SplitpowError(
      'INVALID_ARGUMENT',
      `${fault}; pass key.publicKey, or export the secret as 'jwk' or 'numbers'`,
      { field: 'key' },
    );
  };
}
