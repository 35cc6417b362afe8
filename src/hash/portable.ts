/** Hashing by @noble/hashes, for runtimes without node:crypto. node.ts is its twin. */
import { hmac as nobleHmac } from '@noble/hashes/hmac.js';
import { sha1 } from '@noble/hashes/legacy.js';
import { sha224, sha256, sha384, sha512 } from '@noble/hashes/sha2.js';
import type { HashName } from '../keys/material.js';
import type { RunningDigest } from '../sign/hash/names.js';

const HASHES = { sha1, sha224, sha256, sha384, sha512 };

/** A string is hashed as UTF-8. */
export function digest(name: HashName, data: Uint8Array | string): Uint8Array {
  return digestParts(name, [data]);
}

export { digest as publicDigest };

/** The digest of the parts laid end to end, without copying them. */
export function digestParts(name: HashName, parts: readonly (Uint8Array | string)[]): Uint8Array {
  const state = HASHES[name].create();
  for (const part of parts) state.update(typeof part === 'string' ? new TextEncoder().encode(part) : plainBytes(part));
  return state.digest();
}

/** A digest that is fed piece by piece. */
export function startDigest(name: HashName): RunningDigest {
  return HASHES[name].create();
}

export function hmac(name: HashName, key: Uint8Array, data: Uint8Array): Uint8Array {
  return nobleHmac(HASHES[name], key, data);
}

/** @noble/hashes refuses a subclass from another realm, such as a Buffer under jsdom. */
function plainBytes(bytes: Uint8Array): Uint8Array {
  const foreign: boolean = !(bytes instanceof Uint8Array);
  return foreign ? new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.length) : bytes;
}
