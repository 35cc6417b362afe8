/** Decides which key is meant, when the input holds several things. */

import { SplitpowError } from '../support/errors.js';
import type { PemBlock } from './containers/pem.js';
import { type KeyFields, type KeyMaterial, type KeyType, typeOf } from './key-type.js';
import { invalidKey } from './refusals.js';

/** Something found in the input. It is read only if it may be the key, so that damage to a neighbour does no harm. */
export type Candidate = {
  read(): KeyFields;
  /** The bytes or the block that it was found as, which may be under a passphrase. */
  readonly source?: Uint8Array | PemBlock;
  /** If the input forbids the use of this public key, as `@revoked` does, this makes the error that says so. */
  readonly objection?: (() => Error) | undefined;
} & (
  | { readonly role: 'private' | 'public' | 'other' }
  | { readonly role: 'certificate'; names(): { subject: string; issuer: string } }
);

/** Reads the one private key, or failing that, the one public key or certificate. */
export function chooseKey(candidates: readonly Candidate[], types: readonly KeyType[]): KeyFields {
  if (candidates.length === 0) throw invalidKey('the key set holds no keys; pass one that has a JWK in it', 'no-key');
  const privateKeys = candidates.filter(({ role }) => role === 'private');
  if (privateKeys.length > 0) return onlyKey(privateKeys, 'private', types);
  const publicKeys = candidates.filter(({ role }) => role !== 'other');
  return publicKeys.length > 0 ? onlyKey(publicKeys, 'public', types) : candidates[0].read();
}

/** A caller that needs a public key may have meant one that stood beside the chosen key, so each must be the same key. */
export function refuseOtherPublicKeys(candidates: readonly Candidate[], chosen: KeyMaterial): void {
  const own = publicName(chosen);
  if (candidates.some((candidate) => candidate.role !== 'private' && publicNameOf(candidate) !== own)) {
    throw invalidKey(
      'a public key or certificate beside a private key does not match it; pass only the one that you mean',
      'other-public-key',
    );
  }
}

/** One key may stand several times, in several formats. A copy with restrictions speaks for those that have none. */
function onlyKey(candidates: readonly Candidate[], role: string, types: readonly KeyType[]): KeyFields {
  if (candidates.length === 1) return candidates[0].read();
  const first = identify(candidates[0], types);
  if (first === undefined || candidates.some((candidate) => identify(candidate, types) !== first)) {
    throw invalidKey(
      `the input holds ${candidates.length} ${role} keys; pass only the one that you mean`,
      'several-keys',
    );
  }
  const copies = candidates.map(({ read }) => read());
  const restricted = copies.filter(({ algorithm, use, keyOps }) => algorithm ?? use ?? keyOps);
  if (new Set(restricted.map(({ algorithm, use, keyOps }) => `${algorithm?.name} ${use} ${keyOps}`)).size > 1) {
    throw invalidKey(
      `the input holds ${copies.length} copies of a key that differ in alg, use or key_ops; pass one`,
      'several-keys',
    );
  }
  return restricted[0] ?? copies[0];
}

/** Gives text that is equal for two encodings of one key, or undefined if the key cannot be read. */
function identify(candidate: Candidate, types: readonly KeyType[]): string | undefined {
  return ifReadable(() => {
    const fields = candidate.read();
    return textOf(typeOf(fields, types).essentials(fields));
  });
}

/**
 * Gives text that is equal for a private key and its public half, whatever algorithm either is bound to. It takes the
 * fields of a public key or the material of any key, since a private key's fields may lack that half.
 */
export function publicName(key: KeyFields): string {
  const { curve, n, e, p, q, g, x, y = 0n, yIsOdd = y % 2n === 1n, publicKey } = key as PublicMembers;
  return textOf(key.type === 'ec' ? [curve?.name, x, yIsOdd] : [n, e, p, q, g, y, publicKey]);
}

/** Gives undefined if the public key or certificate cannot be read. */
export function publicNameOf({ read }: Candidate): string | undefined {
  return ifReadable(() => publicName(read()));
}

type PublicMembers = Partial<KeyMaterial> &
  Partial<Record<'n' | 'e' | 'p' | 'q' | 'g' | 'x' | 'y', bigint>> & { yIsOdd?: boolean; publicKey?: Uint8Array };

function textOf(values: readonly unknown[]): string {
  return values.map((value) => (typeof value === 'bigint' ? value.toString(16) : value)).join(' ');
}

/** Gives undefined if the call refuses a key. */
export function ifReadable<T>(call: () => T): T | undefined {
  try {
    return call();
  } catch (error) {
    if (error instanceof SplitpowError) return undefined;
    throw error;
  }
}
