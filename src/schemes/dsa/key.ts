/** DSA keys (FIPS 186-4), and their check. */

import type { Charge, KeyFields, KeyMaterial } from '../../keys/key-type.js';
import { invalidKey, mismatchedHalves } from '../../keys/refusals.js';
import { secretModPow } from '../../modular/powers.js';
import { byteLength } from '../../support/bytes.js';
import { bigintToBytes, bitLength } from '../../support/integer.js';
import { runTask } from '../../support/task.js';
import { type DsaGroup, groupCheck, hasOrder } from './group.js';

export interface DsaFields extends KeyFields, DsaGroup {
  readonly type: 'dsa';
  readonly y?: bigint;
  readonly x?: bigint;
}

export interface DsaMaterial extends KeyMaterial, DsaGroup {
  readonly type: 'dsa';
  readonly y: bigint;
  /** The exponent x, at the length of q. */
  readonly secret?: Uint8Array;
}

export function checkDsaKey(key: DsaFields, charge?: Charge): DsaMaterial {
  const { type, p, q, g, y, x } = key;
  if (x === undefined && y === undefined)
    throw invalidKey('a DSA key needs x (private) or y (public) beside p, q and g');
  runTask(groupCheck(key, 'quick', charge));
  const [bits, exponentBits] = [bitLength(p), bitLength(q)];
  charge?.(bits, exponentBits);
  if (x === undefined) {
    if (y !== undefined && hasOrder(y, q, p)) return { type, bits, p, q, g, y };
    throw invalidKey("the DSA key's y must be between 1 and p, and of order q");
  }
  if (x < 1n || x >= q) throw invalidKey("the DSA key's x must be between 0 and q");
  const secret = bigintToBytes(x, byteLength(exponentBits));
  const derived = secretModPow(g, secret, bigintToBytes(p), exponentBits);
  if (y !== undefined && y !== derived) throw mismatchedHalves();
  return { type, bits, p, q, g, y: derived, secret };
}
