/** DSA and ECDSA both sign with a pair (r, s). This is the set-up that they share: their defaults and a signer's secrets. */

import { commonHash, type HashFunction } from '../hash/hashes.js';
import type { Group, GroupGenerator } from '../kernel/group.js';
import type { KeyMaterial } from '../keys/key-type.js';
import { deterministicNonces, hedgedNonces, type NonceSource } from './nonces.js';
import type { Settings } from './scheme.js';
import { type Order, orderOf, type PairEncoding, pairEncoding } from './signature-pair.js';

export interface PairSetup {
  readonly order: Order;
  readonly hash: HashFunction;
  readonly encoding: PairEncoding;
  readonly deterministic: boolean;
}

export function pairSetup(key: KeyMaterial, orderValue: bigint, settings: Settings): PairSetup {
  const order = orderOf(orderValue);
  // A key's `alg` is one of JOSE's, whose signatures are r and s side by side.
  const {
    hash = commonHash(order.hash),
    dsaEncoding = key.algorithm ? 'ieee-p1363' : 'der',
    deterministic = false,
  } = settings;
  return { order, hash, encoding: pairEncoding(dsaEncoding, order), deterministic };
}

export interface PairSecrets {
  /** The private key, big-endian, at the order's length. */
  readonly key: Uint8Array;
  readonly nonces: NonceSource;
  wipe(): void;
}

export function pairSecrets(
  secret: Uint8Array,
  generator: GroupGenerator<Group>,
  { order, hash, deterministic }: PairSetup,
): PairSecrets {
  const key = new Uint8Array(secret);
  const nonces = deterministic
    ? deterministicNonces(key, order, hash, generator.machine)
    : hedgedNonces(key, order, hash, generator.name);
  return {
    key,
    nonces,
    wipe() {
      key.fill(0);
      nonces.dispose();
    },
  };
}
