/** Bytes that the library gives out: WebCrypto, Blob and fetch all accept this type. */
export type Bytes = Uint8Array<ArrayBuffer>;

/** Bytes that the library takes in. */
export type BytesInput = Uint8Array | ArrayBufferLike | DataView;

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

/** Gives a character for each of a few public bytes, so that they can be a key of a Map. */
export function byteText(bytes: Uint8Array): string {
  return Reflect.apply(String.fromCharCode, undefined, bytes);
}
