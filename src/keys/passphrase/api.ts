/** What `#passphrase` provides, on a runtime that has node:crypto and on one that has not. */

import type { Bytes } from '../../support/bytes.js';
import type { Candidate } from '../choose.js';
import type { EncodedKeyType } from '../key-type.js';

/**
 * Gives the candidates back, with each encrypted one made to decrypt itself when it is read. It throws at once if
 * together they ask for too much work. The passphrase must not be wiped before they are read.
 */
export type Unlock = <C extends Candidate>(
  candidates: readonly C[],
  passphrase: Uint8Array,
  types: readonly EncodedKeyType[],
) => C[];

/** Wraps a PrivateKeyInfo in an EncryptedPrivateKeyInfo. */
export type EncryptPkcs8 = (plain: Uint8Array, passphrase: Uint8Array) => Bytes;
