/** Finds the encrypted keys in an input, and bounds their work. `#passphrase` leads here on Node. */

import { SplitpowError } from '../../support/errors.js';
import { MAX_ENCRYPTED_KEYS } from '../../support/limits.js';
import { looksLikeDer } from '../containers/der.js';
import { hasCipherHeaders, readPemContent } from '../containers/pem.js';
import { splitSshFile } from '../containers/ssh.js';
import type { EncodedKeyType, KeyFields } from '../key-type.js';
import type { Entry } from '../scan/entry.js';
import type { LockedKey } from './locked-key.js';
import { lockedOpenSsh } from './openssh.js';
import { lockedPem, lockedPkcs8 } from './openssl.js';

export { encryptPkcs8 } from './openssl.js';

/**
 * Gives the entries back, with each encrypted one made to decrypt itself when it is read. It throws at once if
 * together they ask for too much work. The passphrase must not be wiped before they are read.
 */
export function unlock(entries: readonly Entry[], passphrase: Uint8Array, types: readonly EncodedKeyType[]): Entry[] {
  const lockedKeys = findLockedKeys(entries);
  return entries.map((entry, i) => {
    const locked = lockedKeys[i];
    if (!locked) return entry;
    // Choosing among keys reads each of them more than once.
    let fields: KeyFields | undefined;
    return { ...entry, read: () => (fields ??= locked.open(passphrase, types)) };
  });
}

/** Gives the encrypted key that each entry is, if any. It stops as soon as they pass a limit. */
function findLockedKeys(entries: readonly Entry[]): (LockedKey | undefined)[] {
  let [count, work] = [0, 0];
  return entries.map((entry) => {
    const locked = lockedKeyOrFault(entry);
    if (!locked) return undefined;
    work += locked.work;
    if (++count > MAX_ENCRYPTED_KEYS)
      throw tooMuch(`the input holds more than the limit of ${MAX_ENCRYPTED_KEYS} encrypted keys`);
    if (work > 1) throw tooMuch('the encrypted keys together ask for more work than the limit for one input');
    return locked;
  });
}

function tooMuch(fault: string): SplitpowError {
  return new SplitpowError('LIMIT_EXCEEDED', `${fault}; pass them one at a time`, { field: 'key' });
}

/** A fault in one key is put off until that key is read, so that the error can say which key it is. */
function lockedKeyOrFault(entry: Entry): LockedKey | undefined {
  try {
    return findLockedKey(entry);
  } catch (error) {
    if (!(error instanceof SplitpowError) || error.code === 'LIMIT_EXCEEDED') throw error;
    return {
      work: 0,
      open() {
        throw error;
      },
    };
  }
}

function findLockedKey({ role, source }: Entry): LockedKey | undefined {
  if (role !== 'private' || !source) return undefined;
  // The blocks of OpenPGP and ssh.com are refused by their labels, whatever they hold.
  if ('label' in source && /^(PGP|SSH2) /.test(source.label)) return undefined;
  if ('label' in source && source.body && hasCipherHeaders(source.body)) return lockedPem(source.body);
  const bytes = 'label' in source ? readPemContent(source) : source;
  if (looksLikeDer(bytes)) return lockedPkcs8(bytes);
  const file = splitSshFile(bytes);
  return file && file.cipher !== 'none' ? lockedOpenSsh(file) : undefined;
}
