/** The formats of exportKey that are written in DER. */

import type { Bytes } from '../support/bytes.js';
import { SplitpowError } from '../support/errors.js';
import { writePkcs8, writeSpki } from './containers/key-info.js';
import type { EncodedKeyType, KeyMaterial } from './key-type.js';

export function spkiWriter(key: KeyMaterial, { der }: EncodedKeyType): Bytes {
  return writeSpki(der.writeAlgorithm(key), der.writePublic(key));
}

export function pkcs8Writer(key: KeyMaterial, { der }: EncodedKeyType): Bytes {
  const { secret } = key;
  if (secret !== undefined) return writePkcs8(der.writeAlgorithm(key), der.writePrivate(key, secret));
  const message = "PKCS#8 holds a private key, and this key is public; export it as 'spki-pem' or 'spki-der'";
  throw new SplitpowError('PRIVATE_KEY_REQUIRED', message);
}
