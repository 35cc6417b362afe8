/** The work of importKeys, once a set's places are listed. */
import { isUnreadFormat } from '../../formats/unread.js';
import { SplitpowError } from '../../support/errors.js';
import type { KeySetEntry } from '../api.js';
import { publicName, publicNameOf } from '../choose.js';
import { materialOf } from '../key.js';
import type { KeyType } from '../key-type.js';
import { checkedKey } from '../read-object.js';
import type { Listed } from './listed.js';

/** Reads and checks each key that is of a supported kind, and is not revoked. */
export function readListed(places: readonly Listed[], types: readonly KeyType[]): KeySetEntry[] {
  // As in OpenSSH, a revoked key stays so although another line lists it. So do its private key and its certificates.
  const revoked = new Set(places.filter(({ isRevoked }) => isRevoked).map(publicNameOf));
  return places.flatMap((place, index) => {
    try {
      const fields = place.read();
      if (place.isRevoked) return [];
      const key = checkedKey(fields, types);
      return revoked.size > 0 && revoked.has(publicName(materialOf(key))) ? [] : { key, ...place.details?.() };
    } catch (error) {
      if (!(error instanceof SplitpowError)) throw error;
      if (error.code === 'UNSUPPORTED_KEY' && !isUnreadFormat(error)) return [];
      const line = place.line === undefined ? '' : ` (line ${place.line})`;
      throw new SplitpowError(error.code, `the key at index ${index}${line}: ${error.message}`);
    }
  });
}
