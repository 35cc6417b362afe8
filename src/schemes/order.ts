import type { HashName } from '../hash/names.js';
import { type Bytes, byteLength } from '../support/bytes.js';
import { bigintToBytes, bitLength } from '../support/integer.js';

/** The prime order of a DSA or ECDSA group. */
export interface Order {
  readonly value: bigint;
  readonly bits: number;
  /** The order, big-endian. Its length is also that of r, s and the private key. */
  readonly bytes: Uint8Array;
  /** The hash whose length suits the order, which is the default. */
  readonly hash: HashName;
}

export function orderOf(value: bigint): Order {
  const bits = bitLength(value);
  return { value, bits, bytes: bigintToBytes(value), hash: bits > 384 ? 'sha512' : bits > 256 ? 'sha384' : 'sha256' };
}

/** Keeps as many of the leftmost bits as the order has, as big-endian bytes: FIPS 186's z, and RFC 6979's bits2int. */
export function leftmostBits(bytes: Uint8Array, { bits }: Order): Uint8Array {
  if (8 * bytes.length <= bits) return bytes;
  const kept: Bytes = new Uint8Array(byteLength(bits));
  const shift = -bits & 7;
  for (let i = 0, above = 0; i < kept.length; above = bytes[i++]) kept[i] = ((above << 8) | bytes[i]) >> shift;
  return kept;
}
