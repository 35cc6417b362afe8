/** Hashing by node:crypto, which is many times faster than JavaScript on long messages. portable.ts is its twin. */
import { createHash, createHmac, hash } from 'node:crypto';
import type { HashName } from '../keys/material.js';
import type { RunningDigest } from '../sign/hash/names.js';

/** `update` refuses 2 GiB or more at once. */
const UPDATE_BYTES = 2 ** 30;

/** A string is hashed as UTF-8. */
export function digest(name: HashName, data: Uint8Array | string): Uint8Array {
  return hash(name, data, 'buffer');
}

/** The same, for a digest that need not be wiped: it passes through a string, which costs half of what a Buffer does. */
export function publicDigest(name: HashName, data: Uint8Array | string): Uint8Array {
  const text = hash(name, data, 'binary');
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

/** The digest of the parts laid end to end, without copying them. */
export function digestParts(name: HashName, parts: readonly (Uint8Array | string)[]): Uint8Array {
  const state = createHash(name);
  for (const part of parts) {
    if (typeof part === 'string') state.update(part);
    else for (let at = 0; at < part.length; at += UPDATE_BYTES) state.update(part.subarray(at, at + UPDATE_BYTES));
  }
  return state.digest();
}

/** A digest that is fed piece by piece, each below 2 GiB. */
export function startDigest(name: HashName): RunningDigest {
  return createHash(name);
}

export function hmac(name: HashName, key: Uint8Array, data: Uint8Array): Uint8Array {
  return createHmac(name, key).update(data).digest();
}
