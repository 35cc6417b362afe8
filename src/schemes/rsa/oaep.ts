/**
 * RSAES-OAEP (RFC 8017, section 7.1). In its encoding the seed masks the block, and the masked block then masks the seed:
 *
 *   | 00 | seed | block: hash(label), zeros, 01, message |
 */

import type { HashFunction } from '../../hash/hashes.js';
import type { Pointer } from '../../kernel/machine.js';
import type { ModularExports } from '../../kernel/ring.js';
import { modularMachine } from '../../modular/kernels.js';
import { type Bytes, byteLength } from '../../support/bytes.js';
import { SplitpowError } from '../../support/errors.js';
import type { KernelName } from '../../support/kernel-name.js';
import { randomBytes } from '../../support/random.js';
import { type RsaMaterial, requireKeyBits } from './key.js';
import { applyMask } from './paddings.js';
import { type PrivateRsaMaterial, privateOperation, publicOperation } from './primitives.js';

interface OaepExports extends ModularExports {
  oaep_find_message(encoded: Pointer, length: number, labelHash: Pointer, hashBytes: number): number;
}

export interface OaepSettings {
  readonly hash: HashFunction;
  readonly mgf1Hash: HashFunction;
  readonly label: Uint8Array;
  readonly kernel: KernelName;
}

/** Section 7.1.1. */
export function encryptOaep(
  key: RsaMaterial,
  message: Uint8Array,
  { hash, mgf1Hash, label, kernel }: OaepSettings,
): Bytes {
  const length = encodedLength(key, hash);
  const longest = length - overhead(hash);
  if (message.length > longest) {
    const fault = `this key encrypts at most ${longest} bytes with ${hash.name}, not ${message.length}`;
    throw new SplitpowError('OUT_OF_RANGE', `${fault}; encrypt a symmetric key, and the message under that`, {
      field: 'bytes',
    });
  }
  const encoded = new Uint8Array(length);
  const fresh = randomBytes(hash.bytes);
  try {
    const { seed, block } = partsOf(encoded, hash);
    seed.set(fresh);
    block.set(hash.digest(label));
    block[block.length - message.length - 1] = 0x01;
    block.set(message, block.length - message.length);
    applyMask(block, mgf1Hash, seed);
    applyMask(seed, mgf1Hash, block);
    // An encoding starts with a zero byte, so there is always a result.
    return publicOperation(key, kernel, encoded) as Bytes;
  } finally {
    encoded.fill(0);
    fresh.fill(0);
  }
}

/**
 * Section 7.1.2. Whoever can tell one fault from another, and above all a first byte that is not 0, can decrypt (Manger,
 * "A chosen ciphertext attack on RSA OAEP"). So the single verdict comes from wasm/modular/oaep.c, where the
 * constant-time check sees it.
 */
export function decryptOaep(
  key: PrivateRsaMaterial,
  ciphertext: Uint8Array,
  { hash, mgf1Hash, label, kernel }: OaepSettings,
): Bytes {
  const length = encodedLength(key, hash);
  const encoded = ciphertext.length === length ? privateOperation(key, kernel, ciphertext) : undefined;
  try {
    if (encoded) {
      const { seed, block } = partsOf(encoded, hash);
      applyMask(seed, mgf1Hash, block);
      applyMask(block, mgf1Hash, seed);
      const machine = modularMachine(kernel);
      const wasm = machine.wasm as OaepExports;
      const labelHash = hash.digest(label);
      // Wasm gives where the message starts, or 0 if the encoding is wrong in any way.
      const messageAt = machine.scope(() =>
        wasm.oaep_find_message(machine.bytes(encoded), length, machine.bytes(labelHash), hash.bytes),
      );
      if (messageAt) return encoded.slice(messageAt);
    }
  } finally {
    encoded?.fill(0);
  }
  const advice = "check the ciphertext, the key, the label and the hash, which is 'sha1' by default in node:crypto";
  throw new SplitpowError('DECRYPTION_FAILED', `decryption failed; ${advice}`);
}

/** How much shorter than the modulus the longest message is. */
function overhead(hash: HashFunction): number {
  return 2 * hash.bytes + 2;
}

function partsOf(encoded: Bytes, hash: HashFunction): { seed: Bytes; block: Bytes } {
  const blockAt = 1 + hash.bytes;
  return { seed: encoded.subarray(1, blockAt), block: encoded.subarray(blockAt) };
}

/** The modulus's length in bytes. It throws if that leaves no room even for an empty message. */
function encodedLength({ bits }: RsaMaterial, hash: HashFunction): number {
  requireKeyBits(bits, 8 * overhead(hash) - 7, `OAEP with ${hash.name}`);
  return byteLength(bits);
}
