/** EMSA-PKCS1-v1_5 (RFC 8017, section 9.2): 00 01, at least eight bytes of ff, 00, and the digest in DER. */

import type { HashFunction } from '../../hash/hashes.js';
import { encode, octets, sequence } from '../../keys/containers/der.js';
import { byteLength, equalBytes } from '../../support/bytes.js';
import { hashAlgorithm } from './der.js';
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
