/** `#passphrase` leads here on runtimes without node:crypto, since the library has no ciphers of its own. */
import { SplitpowError } from '../../support/errors.js';
import type { EncryptPkcs8, Unlock } from './api.js';

function refuse(): never {
  const message = 'a passphrase needs node:crypto, which this runtime or bundle lacks; use Node, or bundle for it';
  throw new SplitpowError('UNSUPPORTED_RUNTIME', message);
}

export const unlock: Unlock = refuse;
export const encryptPkcs8: EncryptPkcs8 = refuse;
