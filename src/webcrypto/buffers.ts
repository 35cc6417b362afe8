/**
 * Reads WebCrypto's BufferSource: an ArrayBuffer, or any view of one, from any realm. Like the platform, it asks the
 * built-in getters, and not properties that the value may have of its own.
 */

import { attempt } from '../support/attempt.js';
import type { Bytes } from '../support/bytes.js';

/** Gives a view of the bytes, or undefined if the value is no BufferSource, is shared, or has been detached. */
export function viewOf(source: unknown): Bytes | undefined {
  return attempt(() => {
    if (!ArrayBuffer.isView(source)) return new Uint8Array(source as ArrayBuffer, 0, lengthOf(source));
    const isTypedArray = Reflect.get(Uint8Array.prototype, Symbol.toStringTag, source) !== undefined;
    const getters: ArrayBufferView = isTypedArray ? Uint8Array.prototype : DataView.prototype;
    const buffer = Reflect.get(getters, 'buffer', source) as ArrayBuffer;
    lengthOf(buffer);
    return new Uint8Array(
      buffer,
      Reflect.get(getters, 'byteOffset', source),
      Reflect.get(getters, 'byteLength', source),
    );
  });
}

/** Gives a view only of bytes that all platforms accept. Some refuse a buffer that can be resized. */
export function fixedViewOf(source: unknown): Bytes | undefined {
  const view = viewOf(source);
  return view && !Reflect.get(ArrayBuffer.prototype, 'resizable', view.buffer) ? view : undefined;
}

/** Throws for anything but an ArrayBuffer, and so for a SharedArrayBuffer. */
function lengthOf(buffer: unknown): number {
  return Reflect.get(ArrayBuffer.prototype, 'byteLength', buffer);
}
