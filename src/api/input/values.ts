/** Reads a caller's bytes and integers, which may come from any realm. `field` names the value, in errors and their messages. */
import { byteLength } from '../../support/bytes.js';
import { type ErrorCode, rethrowIfOutOfStack, SplitpowError } from '../../support/errors.js';
import { bytesToBigint, fitsBits, type Operand, operandOf, tooLong } from '../../support/integer.js';
import { MAX_OPERAND_BYTES } from '../../support/limits.js';

/** The name that a value gives for its class, such as 'Map' or 'CryptoKey'. Unlike `instanceof`, it works across realms. */
export function tagOf(value: unknown): string {
  return Object.prototype.toString.call(value).slice(8, -1);
}

/** Whether a value calls itself an ArrayBuffer or a SharedArrayBuffer. It may be detached. */
export function isBuffer(value: unknown): value is ArrayBufferLike {
  const tag = tagOf(value);
  return tag === 'ArrayBuffer' || tag === 'SharedArrayBuffer';
}

/** Names the kind of a value for a message. It never shows the value, which may be a secret. */
export function kindOf(value: unknown): string {
  if (value === null || value === undefined) return String(value);
  if (ArrayBuffer.isView(value) && hasLostItsBytes(value))
    return 'a view of a detached buffer, or of one that has shrunk';
  const kind = typeof value === 'object' ? tagOf(value) : typeof value;
  if (kind === 'ArrayBuffer' && hasLostItsBytes(value as ArrayBuffer)) return 'a detached ArrayBuffer';
  return `${/^[aeio]/i.test(kind) ? 'an' : 'a'} ${kind === 'Object' ? 'object' : kind}`;
}

/** Whether a buffer was transferred away, or has shrunk past the end of this view. Either way it would pass for empty. */
function hasLostItsBytes(bytes: ArrayBufferView | ArrayBufferLike): boolean {
  try {
    // A DataView throws at once, a typed array when it is read, and a buffer when it is viewed.
    if (bytes.byteLength) return false;
    if (ArrayBuffer.isView(bytes)) (bytes as Partial<Uint8Array>).at?.(0);
    else new DataView(bytes);
    return false;
  } catch (error) {
    rethrowIfOutOfStack(error);
    return true;
  }
}

/** True for a Uint8Array or a Buffer that still has its bytes. */
export function isBytes(value: unknown): value is Uint8Array {
  return (
    ArrayBuffer.isView(value) && (value as Uint8Array)[Symbol.toStringTag] === 'Uint8Array' && !hasLostItsBytes(value)
  );
}

/**
 * Gives a view of a BytesInput, or undefined for any other value, and for one that has lost its bytes. Other typed arrays
 * are not bytes, since their order in memory depends on the machine.
 */
export function asBytes(value: unknown): Uint8Array | undefined {
  if (isBytes(value)) return value;
  if (typeof value !== 'object' || !(isBuffer(value) || tagOf(value) === 'DataView')) return undefined;
  if (hasLostItsBytes(value as ArrayBuffer)) return undefined;
  // Any object can claim such a name, but a DataView is made only of a real buffer.
  const view = ArrayBuffer.isView(value) ? value : new DataView(value as ArrayBuffer);
  return new Uint8Array(view.buffer, view.byteOffset, view.byteLength);
}

/** Gives a view of the caller's bytes. `forText` is the advice for a string, in place of how to decode it. */
export function readBytes(value: unknown, field: string, forText?: string): Uint8Array {
  const bytes = asBytes(value);
  if (bytes) return bytes;
  const fault = `${field} must be a Uint8Array, an ArrayBuffer or a DataView, not ${kindOf(value)}`;
  const advice = forText ? `; ${forText}` : adviceOn0x(value) || HOW_TO_DECODE;
  const message = typeof value === 'string' ? fault + advice : fault;
  throw new SplitpowError('INVALID_ARGUMENT', message, { field });
}

const HOW_TO_DECODE =
  "; decode it first, as by Buffer.from(text, 'base64'), or 'hex', or in a browser Uint8Array.fromBase64(text)";

/** Buffer.from stops at the x of 0x without an error, and gives no bytes. For such hex, this gives the end of a message. */
export function adviceOn0x(value: unknown, before = ''): string {
  const has0x = typeof value === 'string' && /^0x[\da-f]*$/i.test(value.trim());
  return has0x ? `; ${before}drop the 0x and decode the rest, as by Buffer.from(text.slice(2), 'hex')` : '';
}

/**
 * Bytes keep their length, and a bigint's or a number's is rounded up as `operandOf` does. Either is cut to the length of
 * `maxBits`. A magnitude that needs more bits than that is refused, by `refuse` if it is given.
 */
export function readOperand(
  value: unknown,
  field: string,
  maxBits = 8 * MAX_OPERAND_BYTES,
  refuse?: (maxBits: number) => SplitpowError,
): Operand {
  const maxLength = byteLength(maxBits);
  const bytes = asBytes(value);
  if (bytes) {
    const excess = bytes.length - maxLength;
    if (fitsBits(bytes, maxBits)) return { negative: false, bytes: excess > 0 ? bytes.subarray(excess) : bytes };
  } else {
    const signed = readBigint(value, field);
    const magnitude = signed < 0n ? -signed : signed;
    if (BigInt.asUintN(maxBits, magnitude) === magnitude) return operandOf(signed, maxLength);
  }
  throw refuse?.(maxBits) ?? tooLong(field, maxBits);
}

/** `code` is that of the error for a value that is no Integer. */
export function readBigint(value: unknown, field: string, code: ErrorCode = 'INVALID_ARGUMENT'): bigint {
  if (typeof value === 'bigint') return value;
  if (Number.isSafeInteger(value)) return BigInt(value as number);
  const bytes = asBytes(value);
  if (bytes) return bytesToBigint(readOperand(bytes, field).bytes);
  const given = typeof value === 'number' ? 'a number that is fractional or beyond 2^53' : kindOf(value);
  const message = `${field} must be a bigint, a safe integer or big-endian bytes, as in a Uint8Array, not ${given}`;
  // Buffer.from also drops an odd last digit without an error.
  const advice = adviceOn0x(value, 'pass BigInt(text), or if its digits are even in number, ');
  throw new SplitpowError(code, message + advice, { field });
}
