import { type Bytes, byteLength } from '../../support/bytes.js';
import { bigintToBytes, bitLength } from '../../support/integer.js';

/** The prime order of a DSA or ECDSA group. */
export interface Order {
  readonly value: bigint;
  readonly bits: number;
  /** Big-endian. Its length is that of r, s and the private key. */
  readonly bytes: Uint8Array;
}

export function orderOf(value: bigint): Order {
  return { value, bits: bitLength(value), bytes: bigintToBytes(value) };
}

/** The leftmost bits, as many as the order has, as big-endian bytes: FIPS 186's z, and RFC 6979's bits2int. */
export function leftmostBits(bytes: Uint8Array, { bits }: Order): Uint8Array {
  if (8 * bytes.length <= bits) return bytes;
  const kept: Bytes = new Uint8Array(byteLength(bits));
  const shift = -bits & 7;
  for (let i = 0, above = 0; i < kept.length; above = bytes[i++]) kept[i] = ((above << 8) | bytes[i]) >> shift;
  return kept;
}

/** Whether the number at `start`, of the order's length, is from 1 to order - 1. */
export function isScalar(bytes: Uint8Array, start: number, order: Order): boolean {
  let borrow = 0;
  let any = 0;
  for (let i = order.bytes.length - 1; i >= 0; i--) {
    borrow = (bytes[start + i] - order.bytes[i] - borrow) >>> 31;
    any |= bytes[start + i];
  }
  return (borrow & (-any >>> 31)) === 1;
}
