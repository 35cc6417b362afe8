import { type Bytes, type BytesInput, byteLength } from './bytes.js';
import { SplitpowError } from './errors.js';

/** A bigint, a safe integer, or big-endian bytes. */
export type Integer = bigint | number | BytesInput;

/** An Integer as a sign and a big-endian magnitude. The sign and the length are public. */
export interface Operand {
  readonly negative: boolean;
  /** May be the caller's own array: never write to it, and never keep it. */
  readonly bytes: Uint8Array;
}

/** A bigint's length is rounded up to 64 bits, zero included, but not past `maxLength` bytes, which it must fit. */
export function operandOf(value: bigint, maxLength = Number.POSITIVE_INFINITY): Operand {
  const hex = (value < 0n ? -value : value).toString(16);
  return { negative: value < 0n, bytes: hexToBytes(hex, Math.min(8 * Math.ceil(hex.length / 16), maxLength)) };
}

export function tooLong(field: string, maxBits: number): SplitpowError {
  return new SplitpowError('LIMIT_EXCEEDED', `${field} is too long; the limit is ${maxBits} bits`, { field });
}

/** Whether big-endian bytes hold a number below 2^bits. Only the answer depends on their values. */
export function fitsBits(bytes: Uint8Array, bits: number): boolean {
  const top = bytes.length - 1 - (bits >> 3);
  if (top < 0) return true;
  let excess = bytes[top] >> (bits & 7);
  for (let i = 0; i < top; i++) excess |= bytes[i];
  return excess === 0;
}

/** The bit length of big-endian bytes, which it reveals. */
export function significantBits(bytes: Uint8Array): number {
  let top = 0;
  while (top < bytes.length && bytes[top] === 0) top++;
  return top === bytes.length ? 0 : 8 * (bytes.length - top) + 24 - Math.clz32(bytes[top]);
}

/** The bit length of x >= 0; 0 for 0. */
export function bitLength(x: bigint): number {
  const hex = x.toString(16);
  return 4 * (hex.length - 1) + 32 - Math.clz32(Number.parseInt(hex[0], 16));
}

/** x > 0 as odd 2^twos. */
export function splitTwos(x: bigint): { odd: bigint; twos: number } {
  const twos = bitLength(x & -x) - 1;
  return { odd: x >> BigInt(twos), twos };
}

/** base^exponent for a whole exponent >= 0. Babel would turn the operator into Math.pow, which takes no bigint. */
export function integerPower(base: bigint, exponent: number): bigint {
  let power = 1n;
  for (const bit of exponent.toString(2)) power *= bit === '1' ? power * base : power;
  return power;
}

/** The square root of x >= 1, rounded down. Newton's iteration falls to it from above. */
export function squareRoot(x: bigint): bigint {
  let root = 1n << BigInt((bitLength(x) + 1) >> 1);
  while (root * root > x) root = (root + x / root) >> 1n;
  return root;
}

/**
 * Big-endian bytes of x >= 0, which must fit. With no length, the shortest form, which for 0 is one byte. With one, x is
 * not turned into text on the way, so give the length for a secret.
 */
export function bigintToBytes(x: bigint, length = byteLength(bitLength(x)) || 1): Bytes {
  const bytes = new Uint8Array(length);
  writeBigint(x, bytes, 0, length);
  return bytes;
}

/** Halves a long range, since shifting a word at a time is quadratic. */
function writeBigint(x: bigint, bytes: Uint8Array, start: number, end: number): void {
  if (end - start > 72) {
    const middle = (start + end) >> 1;
    writeBigint(x >> BigInt(8 * (end - middle)), bytes, start, middle);
    writeBigint(BigInt.asUintN(8 * (end - middle), x), bytes, middle, end);
    return;
  }
  for (let at = end, rest = x; at > start; rest >>= 32n) {
    const word = Number(BigInt.asUintN(32, rest));
    for (let shift = 0; shift < 32 && at > start; shift += 8) bytes[--at] = word >>> shift;
  }
}

export function bytesToBigint(bytes: Uint8Array): bigint {
  // An engine keeps a short array in its own heap. Moving it out, as a view needs, takes longer than reading it.
  if (bytes.length <= 64) {
    let x = 0n;
    for (let at = 0, end = bytes.length % 6 || 6; at < bytes.length; end += 6) {
      let piece = 0;
      while (at < end) piece = 256 * piece + bytes[at++];
      x = (x << 48n) | BigInt(piece);
    }
    return x;
  }
  return viewToBigint(new DataView(bytes.buffer, bytes.byteOffset, bytes.length), 0, bytes.length);
}

/** Halves a long range, since shifting a word at a time is quadratic. */
function viewToBigint(view: DataView, start: number, end: number): bigint {
  if (end - start > 128) {
    const middle = end - 8 * ((end - start) >> 4);
    return (viewToBigint(view, start, middle) << BigInt(8 * (end - middle))) | viewToBigint(view, middle, end);
  }
  let x = 0n;
  let at = start;
  for (; (end - at) % 8; at++) x = (x << 8n) | BigInt(view.getUint8(at));
  for (; at < end; at += 8) x = (x << 64n) | view.getBigUint64(at);
  return x;
}

/** Big-endian bytes from hex digits, which must be valid and fit the length. */
export function hexToBytes(hex: string, length: number): Bytes {
  const bytes = new Uint8Array(length);
  let at = length;
  let i = hex.length;
  for (; i > 1; i -= 2) bytes[--at] = (nibble(hex.charCodeAt(i - 2)) << 4) | nibble(hex.charCodeAt(i - 1));
  if (i === 1) bytes[at - 1] = nibble(hex.charCodeAt(0));
  return bytes;
}

function nibble(code: number): number {
  return (code & 15) + 9 * (code >> 6);
}
