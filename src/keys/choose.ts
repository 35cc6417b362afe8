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

/** More certificates than this are a list of authorities, which is not worth parsing. */
const LONGEST_CHAIN = 10;

/** Reads the one private key, or failing that, the one public key. */
export function chooseKey(candidates: readonly Candidate[], types: readonly KeyType[]): KeyFields {
  if (candidates.length === 0) throw invalidKey('the key set holds no keys; pass one that has a JWK in it');
  const privateKeys = candidates.filter(({ role }) => role === 'private');
  if (privateKeys.length > 0) return onlyKey(privateKeys, 'private', types);
  const publicKeys = [...candidates.filter(({ role }) => role === 'public'), ...leafCertificates(candidates)];
  return publicKeys.length > 0 ? onlyKey(publicKeys, 'public', types) : candidates[0].read();
}

/** A chain stands for the key of the certificate that issued none of the others, in whatever order they come. */
function leafCertificates(candidates: readonly Candidate[]): Candidate[] {
  const certificates = candidates.filter((candidate) => candidate.role === 'certificate');
  if (certificates.length < 2 || certificates.length > LONGEST_CHAIN) return certificates;
  const names = certificates.map((certificate) => certificate.names());
  const issuers = new Set(names.filter(({ subject, issuer }) => subject !== issuer).map(({ issuer }) => issuer));
  const leaves = certificates.filter((_, i) => !issuers.has(names[i].subject));
  return leaves.length > 0 ? leaves : certificates;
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
