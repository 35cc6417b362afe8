/** The work of importKeys, once a set's places are listed. */
import { amended, SplitpowError } from '../../support/errors.js';
import { MAX_CHECK_WORK } from '../../support/limits.js';
import type { KeySetEntry } from '../api.js';
import { publicName, publicNameOf } from '../choose.js';
import { materialOf } from '../key.js';
import type { Charge, KeyFields, KeyType } from '../key-type.js';
import { checkedKey } from '../read-object.js';
import type { Listed } from './listed.js';

/** Reads and checks each key that is of a supported kind, and is not revoked. */
export function readListed(places: readonly Listed[], types: readonly KeyType[]): KeySetEntry[] {
  // As in OpenSSH, a revoked key stays so although another line lists it. So do its private key and its certificates.
  const revoked = new Set(places.filter(({ isRevoked }) => isRevoked).map(publicNameOf));
  const chargeFor = limitWork();
  return places.flatMap((place, index) => {
    try {
      const fields = place.read();
      if (place.isRevoked) return [];
      const key = checkedKey(fields, types, chargeFor(fields));
      return revoked.size > 0 && revoked.has(publicName(materialOf(key))) ? [] : { key, ...place.details?.() };
    } catch (error) {
      if (!(error instanceof SplitpowError)) throw error;
      if (error.code === 'UNSUPPORTED_KEY' && error.reason !== 'format') return [];
      const line = place.line === undefined ? '' : ` (line ${place.line})`;
      throw amended(error, `the key at index ${index}${line}: ${error.message}`, { index });
    }
  });
}

/** What a short power costs beyond its products, in the units of MAX_CHECK_WORK. */
const POWER_OVERHEAD = 2 ** 26;

/**
 * Counts the work of one call's checks. For each type, the first key that needs any is free, with its group, so that a
 * set of one key opens whenever that key would open alone.
 */
function limitWork(): (key: KeyFields) => Charge {
  const free = new Map<string, KeyFields>();
  const counted = new Set<string>();
  let spent = 0;
  return (key) =>
    (modulusBits, exponentBits, count = 1, name) => {
      if (!free.has(key.type)) free.set(key.type, key);
      if (name && counted.has(name)) return;
      if (name) counted.add(name);
      if (free.get(key.type) !== key) spent += count * (modulusBits ** 2 * exponentBits + POWER_OVERHEAD);
      if (spent <= MAX_CHECK_WORK) return;
      const fault = 'checking this key and those before it would take more than a few seconds';
      throw new SplitpowError('LIMIT_EXCEEDED', `${fault}; import the set in parts`);
    };
}
