/** DSA and ECDSA both sign with a pair (r, s). This is the set-up that they share: their options and a signer's secrets. */

import { type Options, readChoice, readFlag } from '../api/input/options.js';
import type { HashFunction } from '../hash/hashes.js';
import type { Group, GroupGenerator } from '../kernel/group.js';
import type { KeyMaterial } from '../keys/key-type.js';
import { deterministicNonces, hedgedNonces, type NonceSource } from './nonces.js';
import { type Order, orderOf } from './order.js';
import { readKeyHash } from './scheme.js';
import { type PairEncoding, type PairEncodingName, pairEncoding } from './signature-pair.js';

export const PAIR_VERIFIER_OPTIONS = ['hash', 'dsaEncoding'];
export const PAIR_SIGNER_OPTIONS = ['hash', 'dsaEncoding', 'deterministic'];

export interface PairSettings {
  readonly order: Order;
  readonly hash: HashFunction;
  readonly encoding: PairEncoding;
  readonly deterministic: boolean;
}

export function readPairSettings(
  key: KeyMaterial,
  orderValue: bigint,
  options: Options,
  hashes: readonly HashFunction[],
  encodings: readonly PairEncodingName[] = ['der', 'ieee-p1363'],
): PairSettings {
  const order = orderOf(orderValue);
  // A key's `alg` is one of JOSE's, whose signatures are r and s side by side.
  const usualEncoding = key.algorithm ? 'ieee-p1363' : 'der';
  return {
    order,
    hash: readKeyHash(options.hash, key, hashes, order.hash),
    encoding: pairEncoding(readChoice(options.dsaEncoding, 'dsaEncoding', encodings) ?? usualEncoding, order),
    deterministic: readFlag(options.deterministic, 'deterministic'),
  };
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
  { order, hash, deterministic }: PairSettings,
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
