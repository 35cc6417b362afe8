/**
 * EMSA-PSS (RFC 8017, section 9.1), in one bit less than the modulus:
 *
 *   | zeros, 01, salt: masked by H | H = hash(8 zeros, digest, salt) | bc |
 */
import type { HashFunction } from '../../hash/hashes.js';
import { byteLength, concatBytes, equalBytes } from '../../support/bytes.js';
import { fitsBits } from '../../support/integer.js';
import { randomBytes } from '../../support/random.js';
import { requireKeyBits } from './key.js';
import { applyMask } from './mgf1.js';
import type { SignatureEncoding } from './pkcs1.js';

export interface PssHashes {
  readonly hash: HashFunction;
  readonly mgf1Hash: HashFunction;
}

/** The salt lengths that a verifier accepts. A signer takes the longest. */
export interface SaltRange {
  readonly least: number;
  readonly most: number;
}

const TRAILER = 0xbc;

export function longestSalt(bits: number, hash: HashFunction): number {
  requireKeyBits(bits, 8 * hash.bytes + 10, `PSS with ${hash.name}`);
  return byteLength(bits - 1) - hash.bytes - 2;
}

export function pssEncoding(bits: number, hashes: PssHashes, salts: SaltRange): SignatureEncoding {
  return {
    hash: hashes.hash,
    encode: (digest) => encodePss(bits, hashes, digest, randomBytes(salts.most)),
    matches(digest, encoded) {
      if (encoded[encoded.length - 1] !== TRAILER || !fitsBits(encoded, bits - 1)) return false;
      const { block, seed } = partsOf(encoded, bits, hashes.hash);
      maskBlock(block, bits, hashes.mgf1Hash, seed);
      const marker = block.findIndex((byte) => byte !== 0);
      const salt = block.subarray(marker + 1);
      if (block[marker] !== 0x01 || salt.length < salts.least || salt.length > salts.most) return false;
      return equalBytes(seed, saltedHash(hashes.hash, digest, salt));
    },
  };
}

/** The salt must fit. */
export function encodePss(bits: number, hashes: PssHashes, digest: Uint8Array, salt: Uint8Array): Uint8Array {
  const encoded = new Uint8Array(byteLength(bits));
  const { block, seed } = partsOf(encoded, bits, hashes.hash);
  block[block.length - salt.length - 1] = 0x01;
  block.set(salt, block.length - salt.length);
  seed.set(saltedHash(hashes.hash, digest, salt));
  maskBlock(block, bits, hashes.mgf1Hash, seed);
  encoded[encoded.length - 1] = TRAILER;
  return encoded;
}

/** With a modulus of 8 k + 1 bits, the first byte belongs to neither part. */
function partsOf(encoded: Uint8Array, bits: number, hash: HashFunction): { block: Uint8Array; seed: Uint8Array } {
  const seedAt = encoded.length - 1 - hash.bytes;
  return { block: encoded.subarray(encoded.length - byteLength(bits - 1), seedAt), seed: encoded.subarray(seedAt, -1) };
}

function maskBlock(block: Uint8Array, bits: number, mgf1Hash: HashFunction, seed: Uint8Array): void {
  applyMask(block, mgf1Hash, seed);
  block[0] &= 0xff >> (8 * byteLength(bits - 1) - (bits - 1));
}

function saltedHash(hash: HashFunction, digest: Uint8Array, salt: Uint8Array): Uint8Array {
  return hash.digest(concatBytes(new Uint8Array(8), digest, salt));
}
