/**
 * EME-OAEP (RFC 8017, section 7.1). The seed masks the block, and the masked block then masks the seed:
 *
 *   | 00 | seed | block: hash(label), zeros, 01, message |
 */
import { digest } from '#hash';
import { findOaepMessage } from '../../kernel/oaep.js';
import type { ModularMachine } from '../../kernel/ring.js';
import type { HashName } from '../../keys/material.js';
import type { Bytes } from '../../support/bytes.js';
import { fillRandom } from '../../support/random.js';
import { DIGEST_BYTES } from '../hash/names.js';
import { applyMask } from './mgf1.js';

export interface OaepParameters {
  readonly hash: HashName;
  readonly mgf1Hash: HashName;
  readonly label: Uint8Array;
}

/** How much shorter than the modulus the longest message is. */
export function oaepOverhead(hash: HashName): number {
  return 2 * DIGEST_BYTES[hash] + 2;
}

/** The message must fit. */
export function encodeOaep(length: number, message: Uint8Array, { hash, mgf1Hash, label }: OaepParameters): Bytes {
  const encoded = new Uint8Array(length);
  const { seed, block } = partsOf(encoded, hash);
  fillRandom(seed);
  block.set(digest(hash, label));
  block[block.length - message.length - 1] = 0x01;
  block.set(message, block.length - message.length);
  applyMask(block, mgf1Hash, seed);
  applyMask(seed, mgf1Hash, block);
  return encoded;
}

/**
 * The message, or undefined; `encoded` is overwritten. Whoever can tell one fault from another, and above all a first
 * byte that is not 0, can decrypt (Manger, "A chosen ciphertext attack on RSA OAEP"). So the single verdict comes
 * from wasm/modular/oaep.c, where the constant-time check sees it.
 */
export function decodeOaep(
  machine: ModularMachine,
  encoded: Bytes,
  { hash, mgf1Hash, label }: OaepParameters,
): Bytes | undefined {
  const { seed, block } = partsOf(encoded, hash);
  applyMask(seed, mgf1Hash, block);
  applyMask(block, mgf1Hash, seed);

  const start = findOaepMessage(machine, encoded, digest(hash, label));
  return start ? encoded.slice(start) : undefined;
}

function partsOf(encoded: Bytes, hash: HashName): { seed: Bytes; block: Bytes } {
  const blockAt = 1 + DIGEST_BYTES[hash];
  return { seed: encoded.subarray(1, blockAt), block: encoded.subarray(blockAt) };
}
