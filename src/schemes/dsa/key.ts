/** DSA keys (FIPS 186-4), with their check and their making. */

import { type Charge, invalidMember, type KeyFields, type KeyMaterial } from '../../keys/key-type.js';
import { mismatchedHalves } from '../../keys/refusals.js';
import { bestKernel } from '../../modular/kernels.js';
import { secretModPow } from '../../modular/powers.js';
import { byteLength } from '../../support/bytes.js';
import { bigintToBytes, bitLength } from '../../support/integer.js';
import type { KernelName } from '../../support/kernel-name.js';
import { randomBetween } from '../../support/random.js';
import { runTask, type Task, taskPart } from '../../support/task.js';
import { type DsaGroup, type DsaGroupSizes, findDsaGroup, groupCheck, hasOrder } from './group.js';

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
    throw invalidMember('y', 'a DSA key needs x (private) or y (public) beside p, q and g');
  runTask(groupCheck(key, 'key', charge));
  const [bits, exponentBits] = [bitLength(p), bitLength(q)];
  charge?.(bits, exponentBits);
  if (x === undefined) {
    if (y !== undefined && hasOrder(y, q, p)) return { type, bits, p, q, g, y };
    throw invalidMember('y', "the DSA key's y must be between 1 and p, and of order q");
  }
  if (x < 1n || x >= q) throw invalidMember('x', "the DSA key's x must be between 0 and q");
  const secret = bigintToBytes(x, byteLength(exponentBits));
  // This power takes no table, unlike that of a key on a curve. The key picks the group, so strangers' keys could
  // otherwise fill the signing quota of the store.
  const derived = secretModPow(g, secret, bigintToBytes(p), exponentBits);
  if (y !== undefined && y !== derived) throw mismatchedHalves();
  return { type, bits, p, q, g, y: derived, secret };
}

/** A group to share, which need not have been checked, or the sizes of a new one. */
export type DsaKeySettings =
  { readonly group: DsaGroup } | { readonly sizes: DsaGroupSizes; readonly kernel: KernelName | undefined };

export function* generateDsaKey(settings: DsaKeySettings): Task<DsaMaterial> {
  if ('group' in settings) return yield* keyOn(settings.group);
  const group = yield* taskPart(findDsaGroup(settings.sizes, settings.kernel ?? bestKernel()), 0, 0.99);
  return yield* taskPart(keyOn(group), 0.99, 1);
}

/** The key's check would test the group in one long step. So it is tested here in short ones, and then is remembered. */
function* keyOn({ p, q, g }: DsaGroup): Task<DsaMaterial> {
  yield* groupCheck({ p, q, g }, 'group');
  yield 1;
  return checkDsaKey({ type: 'dsa', p, q, g, x: randomBetween(1n, q) });
}
