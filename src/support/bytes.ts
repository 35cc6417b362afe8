import { hasLostItsBytes, kindOf, SplitpowError } from './errors.js';

/** Bytes that the library gives out: WebCrypto, Blob and fetch all accept this type. */
export type Bytes = Uint8Array<ArrayBuffer>;

/** Bytes that the library takes in. */
export type BytesInput = Uint8Array | ArrayBufferLike | DataView;

/** True for a Uint8Array or a Buffer, from any realm, that still has its bytes. */
export function isBytes(value: unknown): value is Uint8Array {
  return (
    ArrayBuffer.isView(value) && (value as Uint8Array)[Symbol.toStringTag] === 'Uint8Array' && !hasLostItsBytes(value)
  );
}

/**
 * Gives a view of a BytesInput from any realm, or undefined for any other value, and for one that has lost its bytes. Other
 * typed arrays are not bytes, since their order in memory depends on the machine.
 */
export function asBytes(value: unknown): Uint8Array | undefined {
  if (isBytes(value)) return value;
  if (typeof value !== 'object' || !/^an? (DataView|(Shared)?ArrayBuffer)$/.test(kindOf(value))) return undefined;
  // Any object can claim such a name, but a DataView is made only of a real buffer.
  const view = ArrayBuffer.isView(value) ? value : new DataView(value as ArrayBuffer);
  return new Uint8Array(view.buffer, view.byteOffset, view.byteLength);
}

const DECODE =
  "decode it first, as by Buffer.from(text, 'base64'), or 'hex', or in a browser Uint8Array.fromBase64(text)";

/** `forText` is the advice for a string. */
export function readBytes(value: unknown, name: string, forText = DECODE): Uint8Array {
  const bytes = asBytes(value);
  if (bytes) return bytes;
  const fault = `${name} must be a Uint8Array, an ArrayBuffer or a DataView, not ${kindOf(value)}`;
  throw new SplitpowError('INVALID_ARGUMENT', typeof value === 'string' ? `${fault}; ${forText}` : fault);
}

export function concatBytes(...parts: readonly Uint8Array[]): Bytes {
  const joined = new Uint8Array(parts.reduce((length, part) => length + part.length, 0));
  let at = 0;
  for (const part of parts) {
    joined.set(part, at);
    at += part.length;
  }
  return joined;
}

/** Reads every byte, wherever the first difference is. */
export function equalBytes(a: Uint8Array, b: Uint8Array): boolean {
  if (a.length !== b.length) return false;
  let difference = 0;
  for (let i = 0; i < a.length; i++) difference |= a[i] ^ b[i];
  return difference === 0;
}

/** The number of bytes that hold this many bits. */
export function byteLength(bits: number): number {
  return (bits + 7) >>> 3;
}
