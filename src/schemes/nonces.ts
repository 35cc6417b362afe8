/** Nonces for DSA and ECDSA. */

import { type HashFunction, sha512 } from '../hash/hashes.js';
import type { Machine } from '../kernel/machine.js';
import type { Bytes } from '../support/bytes.js';
import { bigintToBytes, bytesToBigint } from '../support/integer.js';
import { drawUntilFit, fillHedge } from '../support/random.js';
import { leftmostBits, type Order } from './signature-pair.js';

export interface NonceSource {
  /**
   * Offers big-endian nonces, to be reduced modulo the order, until `use` gives a result. It must refuse 0.
   * Each is wiped after use.
   */
  draw<T>(digest: Uint8Array, use: (nonce: Uint8Array) => T | undefined): T;
  /** Wipes its copy of the key, and any nonce that a killed call has left. */
  dispose(): void;
}

/** This text is short, so that with a 256-bit key and digest the seed is one block of SHA-512. */
const DOMAIN = 'splitpow nonce';
const GROUP_DOMAIN = 'splitpow group';
const FRESH_BYTES = 32;
const BLOCK_BYTES = 64;

/** Gives the bytes of an ASCII label, followed by `room` zeros. */
function labelled(label: string, room: number): Bytes {
  const bytes = new Uint8Array(label.length + room);
  for (let i = 0; i < label.length; i++) bytes[i] = label.charCodeAt(i);
  return bytes;
}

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
  const seed = labelled(DOMAIN, freshAt + FRESH_BYTES - counterAt);
  const named = labelled(`${GROUP_DOMAIN} ${group}\0`, key.length);
  let nonceKey: Uint8Array | undefined;
  try {
    named.set(key, named.length - key.length);
    nonceKey = sha512.digest(named);
    for (let i = 0; i < nonceKeyBytes; i++) seed[counterAt + 1 + i] = nonceKey[i];
  } finally {
    named.fill(0);
    nonceKey?.fill(0);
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
          fillHedge(seed, freshAt);
          expand();
          return use(nonce);
        });
      } finally {
        nonce.fill(0);
        seed.fill(0, digestAt);
      }
    },
    dispose() {
      seed.fill(0);
      nonce.fill(0);
    },
  };
}

/**
 * The nonces of RFC 6979, section 3.2, with the extra entropy of section 3.6. This reads `key` and `entropy` in place. Allocating is slow beside
 * hashing, so one array, which is wiped after each use, holds K, the candidate T, and HMAC's input: V, a separator, the key, the digest and the entropy.
 */
export function deterministicNonces(
  key: Uint8Array,
  order: Order,
  hash: HashFunction,
  machine: Machine,
  entropy: Uint8Array | undefined,
): NonceSource {
  const size = hash.bytes;
  const inputAt = size + size * Math.ceil(key.length / size);
  const state = new Uint8Array(inputAt + size + 1 + 2 * key.length + (entropy?.length ?? 0));
  const [k, t, input] = [state.subarray(0, size), state.subarray(size, inputAt), state.subarray(inputAt)];
  const [v, shortInput] = [input.subarray(0, size), input.subarray(0, size + 1)];

  function hmacInto(out: Uint8Array, data: Uint8Array): void {
    const mac = hash.hmac(k, data);
    for (let i = 0; i < size; i++) {
      out[i] = mac[i];
      mac[i] = 0;
    }
  }

  function reseed(separator: number, data: Uint8Array): void {
    input[size] = separator;
    hmacInto(k, data);
    hmacInto(v, v);
  }

  return {
    draw(digest, use) {
      try {
        k.fill(0);
        v.fill(1);
        input.set(key, size + 1);
        input.set(reducedDigest(digest, order), size + 1 + key.length);
        if (entropy) input.set(entropy, size + 1 + 2 * key.length);
        reseed(0, input);
        reseed(1, input);
        return drawUntilFit('nonce', (failures) => {
          if (failures) reseed(0, shortInput);
          for (let at = 0; at < t.length; at += size) {
            hmacInto(v, v);
            t.set(v, at);
          }
          const nonce = leftmostBits(t, order);
          try {
            const fits = machine.scope(() => machine.isBelow(machine.natural(nonce), machine.natural(order.bytes)));
            return fits ? use(nonce) : undefined;
          } finally {
            nonce.fill(0);
          }
        });
      } finally {
        state.fill(0);
      }
    },
    dispose: () => void state.fill(0),
  };
}

/** RFC 6979's bits2octets. A digest is public, and one whose first byte is below the order's needs no reducing. */
function reducedDigest(digest: Uint8Array, order: Order): Uint8Array {
  const z = leftmostBits(digest, order);
  const { length } = order.bytes;
  return z.length === length && z[0] < order.bytes[0] ? z : bigintToBytes(bytesToBigint(z) % order.value, length);
}
