/** `#passphrase` leads here on runtimes without node:crypto, since the library has no ciphers of its own. */
import { SplitpowError } from '../../support/errors.js';
import type * as node from './node.js';

function refuse(): never {
  const message = 'a passphrase needs node:crypto, which this runtime or bundle lacks; use Node, or bundle for it';
  throw new SplitpowError('UNSUPPORTED_RUNTIME', message, { field: 'passphrase' });
}

export const unlock: typeof node.unlock = refuse;
export const encryptPkcs8: typeof node.encryptPkcs8 = refuse;
