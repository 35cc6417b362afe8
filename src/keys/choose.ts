/** Decides which key is meant, when the input holds several things. */

import type { PemBlock } from '../formats/pem.js';
import { invalidKey } from '../formats/refusals.js';
import { SplitpowError } from '../support/errors.js';
import { type KeyFields, type KeyType, typeOf } from './key-type.js';

/** Something found in the input. It is read only if it may be the key, so that damage to a neighbour does no harm. */
export type Candidate = {
  read(): KeyFields;
  /** The bytes or the block that it was found as, which may be under a passphrase. */
  readonly source?: Uint8Array | PemBlock;
} & (
  | { readonly role: 'private' | 'public' | 'other' }
  | { readonly role: 'certificate'; names(): { subject: string; issuer: string } }
);

/** Reads the one private key, or failing that, the one public key or certificate. */
export function chooseKey(candidates: readonly Candidate[], types: readonly KeyType[]): KeyFields {
  if (candidates.length === 0) throw invalidKey('the key set holds no keys; pass one that has a JWK in it');
  const privateKeys = candidates.filter(({ role }) => role === 'private');
  if (privateKeys.length > 0) return onlyKey(privateKeys, 'private', types);
  const publicKeys = candidates.filter(({ role }) => role !== 'other');
  return publicKeys.length > 0 ? onlyKey(publicKeys, 'public', types) : candidates[0].read();
}

/** One key may stand several times, in several formats. */
function onlyKey(candidates: readonly Candidate[], role: string, types: readonly KeyType[]): KeyFields {
  if (candidates.length > 1) {
    const first = identify(candidates[0], types);
    if (first === undefined || candidates.some((candidate) => identify(candidate, types) !== first)) {
      throw invalidKey(`the input holds ${candidates.length} ${role} keys; pass only the one that you mean`);
    }
  }
  return candidates[0].read();
}

/** Gives text that is equal for two encodings of one key, or undefined if the key cannot be read. */
export function identify(candidate: Candidate, types: readonly KeyType[]): string | undefined {
  try {
    const fields = candidate.read();
    return typeOf(fields, types)
      .essentials(fields)
      .map((value) => (typeof value === 'bigint' ? value.toString(16) : value))
      .join(' ');
  } catch (error) {
    if (error instanceof SplitpowError) return undefined;
    throw error;
  }
}
