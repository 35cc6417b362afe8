/** Nonces for DSA and ECDSA. */

import { type HashFunction, sha512 } from '../hash/hashes.js';
import type { Machine } from '../kernel/machine.js';
import { type Bytes, concatBytes } from '../support/bytes.js';
import { bigintToBytes, bytesToBigint } from '../support/integer.js';
import { fillRandom } from '../support/random.js';
import { drawUntilFit } from '../support/retry.js';
import { leftmostBits, type Order } from './order.js';

export interface NonceSource {
  /**
   * Offers big-endian nonces, to be reduced modulo the order, until `use` gives a result. It must refuse 0.
   * Each is wiped after use.
   */
  draw<T>(digest: Uint8Array, use: (nonce: Uint8Array) => T | undefined): T;
  /** Wipes its copy of the key. */
  dispose(): void;
}

/** This text is short, so that with a 256-bit key and digest the seed is one block of SHA-512. */
const DOMAIN = 'splitpow nonce';
const GROUP_DOMAIN = 'splitpow group';
const FRESH_BYTES = 32;
const BLOCK_BYTES = 64;

/**
 * A hedged nonce is SHA-512(domain, counter, nonce key, digest, fresh bytes), for as many counters as give 64 bits more
 * than the order has, so once reduced it is within 2^-64 of uniform. It stays secret if the random source fails, and
 * fresh under a fault. The nonce key is a hash of the group's full name and the private key, so one key in two groups
 * shares no nonce.
 */
export function hedgedNonces(key: Uint8Array, order: Order, hash: HashFunction, group: string): NonceSource {
  const counterAt = DOMAIN.length;
  const nonceKeyBytes = key.length > 32 ? BLOCK_BYTES : 32;
  const digestAt = counterAt + 1 + nonceKeyBytes;
  const freshAt = digestAt + hash.bytes;
  const seed: Bytes = new Uint8Array(freshAt + FRESH_BYTES);
  for (let i = 0; i < DOMAIN.length; i++) seed[i] = DOMAIN.charCodeAt(i);
  const nonceKey = sha512.digestParts([`${GROUP_DOMAIN} ${group}\0`, key]);
  try {
    seed.set(nonceKey.subarray(0, nonceKeyBytes), counterAt + 1);
  } finally {
    nonceKey.fill(0);
  }
  const nonce = new Uint8Array(order.bytes.length + 8);

  function expand(): void {
    for (let at = 0; at < nonce.length; at += BLOCK_BYTES) {
      seed[counterAt] = at / BLOCK_BYTES;
      const block = sha512.digest(seed);
      for (let i = 0; i < BLOCK_BYTES; i++) {
        if (at + i < nonce.length) nonce[at + i] = block[i];
        block[i] = 0;
      }
    }
  }

  return {
    draw(digest, use) {
      seed.set(digest, digestAt);
      try {
        return drawUntilFit('nonce', () => {
          fillRandom(seed, freshAt);
          expand();
          return use(nonce);
        });
      } finally {
        nonce.fill(0);
        seed.fill(0, digestAt);
      }
    },
    dispose: () => void seed.fill(0),
  };
}

/** The nonces of RFC 6979, section 3.2. This reads `key` in place, and keeps no copy. */
export function deterministicNonces(key: Uint8Array, order: Order, hash: HashFunction, machine: Machine): NonceSource {
  const isBelowOrder = (nonce: Uint8Array): boolean =>
    machine.scope(() => machine.isBelow(machine.natural(nonce), machine.natural(order.bytes)));
  return {
    draw(digest, use) {
      const secrets: Uint8Array[] = [];
      const secret = (bytes: Uint8Array): Uint8Array => {
        secrets.push(bytes);
        return bytes;
      };
      let k: Uint8Array = new Uint8Array(hash.bytes);
      let v: Uint8Array = new Uint8Array(hash.bytes).fill(1);
      const step = (): Uint8Array => {
        v = secret(hash.hmac(k, v));
        return v;
      };
      const reseed = (separator: number, ...extra: Uint8Array[]): void => {
        k = secret(hash.hmac(k, secret(concatBytes(v, Uint8Array.of(separator), ...extra))));
        step();
      };
      try {
        const reduced = bigintToBytes(bytesToBigint(leftmostBits(digest, order)) % order.value, key.length);
        reseed(0, key, reduced);
        reseed(1, key, reduced);
        return drawUntilFit('nonce', (failures) => {
          if (failures) reseed(0);
          const blocks = Array.from({ length: Math.ceil(key.length / v.length) }, step);
          const nonce = secret(leftmostBits(secret(concatBytes(...blocks)), order));
          return isBelowOrder(nonce) ? use(nonce) : undefined;
        });
      } finally {
        for (const bytes of secrets) bytes.fill(0);
      }
    },
    dispose() {},
  };
}
