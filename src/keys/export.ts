import type { Bytes } from '../support/bytes.js';
import { SplitpowError } from '../support/errors.js';
import { refuseSurplus } from '../support/surplus.js';
import { writePkcs8, writeSpki } from './asn1/key-info.js';
import { writeJwk } from './formats/jwk.js';
import { writeNumbers } from './formats/numbers.js';
import type { Jwk, KeyNumbers } from './input.js';
import { type Key, materialOf } from './key.js';
import { writePem } from './text/pem.js';

export type KeyFormat = 'pkcs8-pem' | 'pkcs8-der' | 'spki-pem' | 'spki-der' | 'jwk' | 'numbers';

/** PKCS#8 needs a private key, and SPKI holds the public half. 'jwk' and 'numbers' hold all that the key has. */
export function exportKey(key: Key, format: 'pkcs8-pem' | 'spki-pem'): string;
export function exportKey(key: Key, format: 'pkcs8-der' | 'spki-der'): Bytes;
export function exportKey(key: Key, format: 'jwk'): Jwk;
export function exportKey(key: Key, format: 'numbers'): KeyNumbers<bigint, Bytes>;
export function exportKey(key: Key, format: KeyFormat): string | Bytes | Jwk | KeyNumbers<bigint, Bytes>;
export function exportKey(
  key: Key,
  format: KeyFormat,
  ...surplus: unknown[]
): string | Bytes | Jwk | KeyNumbers<bigint, Bytes> {
  refuseSurplus(surplus, 'exportKey', 'index');
  const material = materialOf(key);
  switch (format) {
    case 'pkcs8-pem':
      return writePem('PRIVATE KEY', writePkcs8(material));
    case 'pkcs8-der':
      return writePkcs8(material);
    case 'spki-pem':
      return writePem('PUBLIC KEY', writeSpki(material));
    case 'spki-der':
      return writeSpki(material);
    case 'jwk':
      return writeJwk(material);
    case 'numbers':
      return writeNumbers(material);
    default: {
      const message = "format must be one of 'pkcs8-pem', 'pkcs8-der', 'spki-pem', 'spki-der', 'jwk', 'numbers'";
      throw new SplitpowError('INVALID_ARGUMENT', message);
    }
  }
}
