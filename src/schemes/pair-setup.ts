/** DSA and ECDSA both sign with a pair (r, s). This is the set-up that they share: their defaults, and how a signer keeps its key and draws its nonces. */

import { commonHash, type HashFunction } from '../hash/hashes.js';
import type { Group, GroupGenerator } from '../kernel/group.js';
import type { KeyMaterial } from '../keys/key-type.js';
import type { Bytes } from '../support/bytes.js';
import { deterministicNonces, hedgedNonces } from './nonces.js';
import type { SchemeSigner, Settings } from './scheme.js';
import { type Order, orderOf, type PairEncoding, pairEncoding } from './signature-pair.js';

export interface PairSetup {
  readonly order: Order;
  readonly hash: HashFunction;
  readonly encoding: PairEncoding;
  readonly deterministic: boolean;
  readonly entropy: Uint8Array | undefined;
}

export function pairSetup(key: Pick<KeyMaterial, 'algorithm'>, orderValue: bigint, settings: Settings): PairSetup {
  const order = orderOf(orderValue);
  // A key's `alg` is one of JOSE's, whose signatures are r and s side by side.
  const {
    hash = commonHash(order.hash),
    dsaEncoding = key.algorithm ? 'ieee-p1363' : 'der',
    deterministic = false,
    entropy,
  } = settings;
  return { order, hash, encoding: pairEncoding(dsaEncoding, order), deterministic, entropy };
}

/**
 * A scheme's equation, for one or more digests under a big-endian private key. `withNonce` hands `load` a big-endian nonce for a
 * digest, which is yet to be reduced. Where a nonce proves unfit, because it or r or s is 0, the signature is undefined.
 */
export type SignPairs = (
  key: Uint8Array,
  digests: readonly Uint8Array[],
  withNonce: <T>(digest: Uint8Array, load: (nonce: Uint8Array) => T) => T,
) => (Bytes | undefined)[];

export function pairSigner(
  secret: Uint8Array,
  generator: GroupGenerator<Group>,
  { order, hash, deterministic, entropy }: PairSetup,
  signPairs: SignPairs,
): SchemeSigner {
  const key = new Uint8Array(secret);
  const nonces = deterministic
    ? deterministicNonces(key, order, hash, generator.machine, entropy)
    : hedgedNonces(key, order, hash, generator.name);
  const sign = (digest: Uint8Array): Bytes =>
    nonces.draw(digest, (nonce) => signPairs(key, [digest], (_, load) => load(nonce))[0]);
  return {
    hash,
    sign,
    // A digest whose first nonce was unfit is signed alone, which draws as many more as it needs.
    signMany: (digests) => signPairs(key, digests, nonces.draw).map((signature, i) => signature ?? sign(digests[i])),
    dispose() {
      key.fill(0);
      nonces.dispose();
    },
  };
}
