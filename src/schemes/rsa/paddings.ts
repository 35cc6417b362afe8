/** The encodings that turn a digest into a number below n (RFC 8017, section 9), and the mask that PSS shares with OAEP. */

import type { HashFunction } from '../../hash/hashes.js';
import { encode, octets, sequence } from '../../keys/containers/asn1.js';
import { byteLength, concatBytes, equalBytes } from '../../support/bytes.js';
import { fitsBits } from '../../support/integer.js';
import { randomBytes } from '../../support/random.js';
import { hashAlgorithm } from './encodings.js';
import { requireKeyBits } from './key.js';

/** How a signature scheme turns a digest into a number below n, for one size of key. */
export interface SignatureEncoding {
  readonly hash: HashFunction;
  /** The result has the modulus's length, and the next call may overwrite it. */
  encode(digest: Uint8Array): Uint8Array;
  /** Whether `encoded`, which has the modulus's length and may be overwritten, is an encoding of the digest. */
  matches(digest: Uint8Array, encoded: Uint8Array): boolean;
}

const LEAST_PADDING_BYTES = 11;

const prefixes = /* @__PURE__ */ new WeakMap<HashFunction, Uint8Array>();

/** The DER of a DigestInfo, up to the digest itself. It is kept, as writing it takes longer than verifying does. */
function prefixOf(hash: HashFunction): Uint8Array {
  const prefix =
    prefixes.get(hash) ??
    encode(sequence(hashAlgorithm(hash), octets(new Uint8Array(hash.bytes)))).subarray(0, -hash.bytes);
  prefixes.set(hash, prefix);
  return prefix;
}

/** EMSA-PKCS1-v1_5 (section 9.2): 00 01, at least eight bytes of ff, 00, and the digest in DER. */
export function pkcs1Encoding(bits: number, hash: HashFunction): SignatureEncoding {
  const prefix = prefixOf(hash);
  const leastBytes = LEAST_PADDING_BYTES + prefix.length + hash.bytes;
  requireKeyBits(bits, 8 * leastBytes - 7, `PKCS#1 v1.5 with ${hash.name}`);

  const encoded = new Uint8Array(byteLength(bits));
  const digestAt = encoded.length - hash.bytes;
  const prefixAt = digestAt - prefix.length;
  encoded[1] = 0x01;
  encoded.fill(0xff, 2, prefixAt - 1).set(prefix, prefixAt);
  const encodeDigest = (digest: Uint8Array): Uint8Array => {
    encoded.set(digest, digestAt);
    return encoded;
  };
  // A verifier encodes and compares, because a parser might leave some slack for a forger.
  return { hash, encode: encodeDigest, matches: (digest, given) => equalBytes(encodeDigest(digest), given) };
}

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

/**
 * EMSA-PSS (section 9.1), in one bit less than the modulus:
 *
 *   | zeros, 01, salt: masked by H | H = hash(8 zeros, digest, salt) | bc |
 */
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

/** Flips the bits of `target` by the mask that MGF1 makes from the seed (RFC 8017, appendix B.2.1). */
export function applyMask(target: Uint8Array, hash: HashFunction, seed: Uint8Array): void {
  const input = new Uint8Array(seed.length + 4);
  input.set(seed);
  try {
    for (let at = 0, counter = 0; at < target.length; counter++) {
      for (let i = 0; i < 4; i++) input[seed.length + i] = counter >>> (24 - 8 * i);
      const block = hash.digest(input);
      for (let i = 0; i < block.length && at < target.length; i++) target[at++] ^= block[i];
      block.fill(0);
    }
  } finally {
    input.fill(0);
  }
}
