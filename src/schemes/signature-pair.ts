/**
 * The numbers of DSA and ECDSA, which all lie below the group's order. A "pair" is r and s side by side at the order's length, which is the IEEE P1363 form.
 * Their DER is SEQUENCE { INTEGER r, INTEGER s }, whose shape is so fixed that it needs no ASN.1 library.
 */
import type { CommonHashName } from '../hash/names.js';
import { type Bytes, byteLength, concatBytes } from '../support/bytes.js';
import { BoundedCache } from '../support/cache.js';
import { bigintToBytes, bitLength } from '../support/integer.js';

/** The prime order of a DSA or ECDSA group. */
export interface Order {
  readonly value: bigint;
  readonly bits: number;
  /** The order, big-endian. Its length is also that of r, s and the private key. */
  readonly bytes: Uint8Array;
  /** The hash whose length suits the order, which is the default. */
  readonly hash: CommonHashName;
}

/** A verifier that is used once would spend a fiftieth of its time on working out its order. */
const orders = /* @__PURE__ */ new BoundedCache<bigint, Order>(8);

export function orderOf(value: bigint): Order {
  return orders.obtain(value, () => {
    const bits = bitLength(value);
    return { value, bits, bytes: bigintToBytes(value), hash: bits > 384 ? 'sha512' : bits > 256 ? 'sha384' : 'sha256' };
  });
}

/** Keeps as many of the leftmost bits as the order has, as big-endian bytes: FIPS 186's z, and RFC 6979's bits2int. */
export function leftmostBits(bytes: Uint8Array, { bits }: Order): Uint8Array {
  if (8 * bytes.length <= bits) return bytes;
  const kept: Bytes = new Uint8Array(byteLength(bits));
  const shift = -bits & 7;
  for (let i = 0, above = 0; i < kept.length; above = bytes[i++]) kept[i] = ((above << 8) | bytes[i]) >> shift;
  return kept;
}

const SEQUENCE = 0x30;
const INTEGER = 0x02;
const LONG_FORM = 0x80;

/** Room to encode a pair again while checking it; a new array of this size costs half a microsecond. */
let spare: Uint8Array | undefined;

export interface PairEncoding {
  /** `recovery` is ECDSA's recovery byte, which only the encoding 'recoverable' keeps. */
  encode(pair: Bytes, recovery?: number): Bytes;
  /**
   * Gives the pair, followed by the recovery byte if the encoding has one. It gives undefined unless the bytes have this
   * encoding and both r and s are from 1 to order - 1.
   */
  decode(signature: Uint8Array): Bytes | undefined;
}

export type PairEncodingName = 'der' | 'ieee-p1363' | 'recoverable';

export function pairEncoding(name: PairEncodingName, order: Order): PairEncoding {
  const size = order.bytes.length;
  const length = 2 * size + (name === 'recoverable' ? 1 : 0);
  return {
    encode(pair, recovery = 0) {
      if (name === 'der') return pairToDer(pair);
      return length > pair.length ? concatBytes(pair, Uint8Array.of(recovery)) : pair;
    },
    decode(signature) {
      // Either way the pair is a copy, so that the numbers that are used are those whose range was checked.
      const pair = name === 'der' ? derToPair(signature, size) : new Uint8Array(signature.subarray(0, length + 1));
      return pair?.length === length && isInRange(pair, 0, order.bytes) && isInRange(pair, size, order.bytes)
        ? pair
        : undefined;
    },
  };
}

/** Whether the big-endian number at `start`, of the limit's length, is from 1 to limit - 1. */
export function isInRange(bytes: Uint8Array, start: number, limit: Uint8Array): boolean {
  let borrow = 0;
  let any = 0;
  for (let i = limit.length - 1; i >= 0; i--) {
    borrow = (bytes[start + i] - limit[i] - borrow) >>> 31;
    any |= bytes[start + i];
  }
  return (borrow & (-any >>> 31)) === 1;
}

export function pairToDer(pair: Uint8Array): Bytes {
  const der = new Uint8Array(derLength(pair));
  writeDer(der, pair);
  return der;
}

function derLength(pair: Uint8Array): number {
  const body = bodyLength(pair);
  return headerLength(body) + body;
}

function bodyLength(pair: Uint8Array): number {
  const rLength = integerLength(pair, 0, pair.length / 2);
  const sLength = integerLength(pair, pair.length / 2, pair.length);
  return headerLength(rLength) + rLength + headerLength(sLength) + sLength;
}

function writeDer(der: Uint8Array, pair: Uint8Array): void {
  const size = pair.length / 2;
  let at = writeHeader(der, 0, SEQUENCE, bodyLength(pair));
  for (let end = size; end <= pair.length; end += size) {
    const length = integerLength(pair, end - size, end);
    at = writeHeader(der, at, INTEGER, length);
    der[at] = 0;
    at += length;
    copyTail(der, at, pair, end, Math.min(length, size));
  }
}

/**
 * Gives the pair, if these bytes are exactly its DER. It takes the numbers from where they would be, and encodes them again
 * to compare, which refuses every other encoding at once: padded, negative, oversized, or with bytes after it.
 */
export function derToPair(der: Uint8Array, size: number): Bytes | undefined {
  const pair = new Uint8Array(2 * size);
  let at = contentStart(der, 0);
  for (let end = size; end <= pair.length; end += size) {
    const start = contentStart(der, at);
    const length = contentLength(der, at, start);
    at = start + length;
    if (!(at <= der.length)) return undefined;
    copyTail(pair, end, der, at, Math.min(length, size));
  }
  if (derLength(pair) !== der.length) return undefined;
  if (!spare || spare.length < der.length) spare = new Uint8Array(der.length);
  writeDer(spare, pair);
  for (let i = 0; i < der.length; i++) if (spare[i] !== der[i]) return undefined;
  return pair;
}

/** An INTEGER has no leading zeros, but for one that keeps its top bit clear. */
function integerLength(bytes: Uint8Array, start: number, end: number): number {
  let first = start;
  while (first < end - 1 && bytes[first] === 0) first++;
  return end - first + (bytes[first] >> 7);
}

function headerLength(length: number): number {
  return length < LONG_FORM ? 2 : length < 256 ? 3 : 4;
}

function writeHeader(der: Uint8Array, at: number, tag: number, length: number): number {
  const extra = headerLength(length) - 2;
  der[at] = tag;
  der[at + 1] = extra ? LONG_FORM | extra : length;
  for (let i = 0; i < extra; i++) der[at + 1 + extra - i] = length >> (8 * i);
  return at + 2 + extra;
}

function contentStart(der: Uint8Array, at: number): number {
  return at + 2 + (der[at + 1] & LONG_FORM ? der[at + 1] - LONG_FORM : 0);
}

/** Gives NaN or undefined if the header runs past the end. */
function contentLength(der: Uint8Array, at: number, start: number): number {
  let length = start === at + 2 ? der[at + 1] : 0;
  for (let i = at + 2; i < start; i++) length = 256 * length + der[i];
  return length;
}

/** Copies the `count` bytes that end at `fromEnd` so that they end at `toEnd`. */
function copyTail(to: Uint8Array, toEnd: number, from: Uint8Array, fromEnd: number, count: number): void {
  for (let i = 1; i <= count; i++) to[toEnd - i] = from[fromEnd - i];
}
