/** Decides which key is meant, when the input holds several things. */

import { type KeyFields, type KeyMaterial, type KeyType, typeOf } from './key-type.js';
import { ifReadable, invalidKey } from './refusals.js';
import type { Entry } from './scan/entry.js';

/** Reads the one private key, or failing that, the one public key or certificate. */
export function chooseKey(entries: readonly Entry[], types: readonly KeyType[]): KeyFields {
  if (entries.length === 0) throw invalidKey('this JSON holds no keys; pass a key set that has a JWK in it', 'no-key');
  const privateKeys = entries.filter(({ role }) => role === 'private');
  if (privateKeys.length > 0) return onlyKey(privateKeys, 'private', types);
  const publicKeys = entries.filter(({ role }) => role !== 'other');
  return publicKeys.length > 0 ? onlyKey(publicKeys, 'public', types) : entries[0].read();
}

/**
 * A caller that needs a public key may have meant one that stood beside the chosen key, so each must be the same key. Base64 or
 * hex with no BEGIN line is never among the entries here, since it counts as a key only when the input has no other.
 */
export function refuseOtherPublicKeys(entries: readonly Entry[], chosen: KeyMaterial): void {
  const own = publicName(chosen);
  if (entries.some((entry) => entry.role !== 'private' && publicNameOf(entry) !== own)) {
    throw invalidKey(
      'a public key or certificate beside a private key does not match it; pass only the one that you mean',
      'other-public-key',
    );
  }
}

/** One key may stand several times, in several formats. A copy with restrictions speaks for those that have none. */
function onlyKey(entries: readonly Entry[], role: string, types: readonly KeyType[]): KeyFields {
  if (entries.length === 1) return entries[0].read();
  const first = identify(entries[0], types);
  if (first === undefined || entries.some((entry) => identify(entry, types) !== first)) {
    throw invalidKey(`the input holds ${entries.length} ${role} keys; pass only the one that you mean`, 'several-keys');
  }
  const copies = entries.map(({ read }) => read());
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
function identify(entry: Entry, types: readonly KeyType[]): string | undefined {
  return ifReadable(() => {
    const fields = entry.read();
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
export function publicNameOf({ read }: Entry): string | undefined {
  return ifReadable(() => publicName(read()));
}

type PublicMembers = Partial<KeyMaterial> &
  Partial<Record<'n' | 'e' | 'p' | 'q' | 'g' | 'x' | 'y', bigint>> & { yIsOdd?: boolean; publicKey?: Uint8Array };

function textOf(values: readonly unknown[]): string {
  return values.map((value) => (typeof value === 'bigint' ? value.toString(16) : value)).join(' ');
}
