/** The readers that take a passphrase. They are apart so that a signer's bundle, and a one-curve entry point, load no cipher. */
import { unlock } from '#passphrase';
import type { Key, KeySetEntry } from './api.js';
import { findCandidates, keyAmong } from './import.js';
import type { EncodedKeyType } from './key-type.js';
import { readListed } from './sets/import.js';
import { listKeys } from './sets/list.js';

export function lockedKeyReader(types: readonly EncodedKeyType[]): (input: unknown, passphrase: Uint8Array) => Key {
  return (input, passphrase) => {
    const candidates = unlock(findCandidates(input, types), passphrase, types);
    // Otherwise two copies of one key that cannot be opened would be reported as two keys.
    for (const { role, read } of candidates) if (role === 'private') read();
    return keyAmong(candidates, types);
  };
}

export function keySetReader(
  types: readonly EncodedKeyType[],
): (input: unknown, passphrase?: Uint8Array) => KeySetEntry[] {
  return (input, passphrase) => {
    const places = listKeys(input, types);
    return readListed(passphrase ? unlock(places, passphrase, types) : places, types);
  };
}
