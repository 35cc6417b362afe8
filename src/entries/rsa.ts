/** splitpow/rsa: encryption with OAEP, and RSA's two operations with no padding. It reads only RSA keys. */

import { refuseSurplus } from '../api/input/arguments.js';
import { readBytes } from '../api/input/values.js';
import type { CommonHash } from '../hash/names.js';
import type { KeyInput } from '../keys/api.js';
import { anyKeyReader, type Need } from '../keys/import.js';
import { materialOf } from '../keys/key.js';
import { type Operation, requireUse } from '../keys/restrictions.js';
import { bestKernel } from '../modular/kernels.js';
import { rsaKeyType } from '../schemes/rsa/encodings.js';
import type { RsaMaterial } from '../schemes/rsa/key.js';
import { decryptOaep, encryptOaep } from '../schemes/rsa/oaep.js';
import { privateOperation, publicOperation, requirePrivateKey } from '../schemes/rsa/primitives.js';
import type { Bytes, BytesInput } from '../support/bytes.js';
import { SplitpowError } from '../support/errors.js';
import type { KernelName } from '../support/kernel-name.js';
import { SHA_HASHES } from './common.js';

export interface OaepOptions {
  /** SHA-1, -224, -256, -384 or -512. It is SHA-256 by default, where node:crypto has SHA-1. */
  hash?: CommonHash | undefined;
  /** The same as `hash` by default. */
  mgf1Hash?: CommonHash | undefined;
  /** Not encrypted, but decryption fails without the same one. Empty by default. */
  label?: BytesInput | undefined;
  kernel?: KernelName | undefined;
}

const read = /* @__PURE__ */ anyKeyReader([/* @__PURE__ */ rsaKeyType(SHA_HASHES)]);
/** Raw RSA cannot tell what it is used for. */
const ANY_OPERATION: readonly Operation[] = ['sign', 'verify', 'encrypt', 'decrypt'];

/** Gives a key that may do one of these operations. */
function readRsaKey(input: KeyInput, caller: string, need: Need, operations: readonly Operation[]): RsaMaterial {
  const key = read(input, need);
  if (key.type !== 'rsa' && key.type !== 'rsa-pss') {
    throw new SplitpowError('UNSUPPORTED_KEY', `${caller} needs an RSA key, not one of type '${key.type}'`);
  }
  const material = need === 'public' ? materialOf(key.publicKey) : requirePrivateKey(materialOf(key) as RsaMaterial);
  requireUse(material, operations, `be used by ${caller}`);
  return material as RsaMaterial;
}

/**
 * Encrypts a short message with OAEP. A 2048-bit key with SHA-256 takes up to 190 bytes.
 *
 * @example
 * ```js
 * import { encrypt } from 'splitpow/rsa';
 * import { generateKey } from 'splitpow/sign';
 *
 * const { publicKey } = await generateKey({ type: 'rsa' });
 * encrypt(publicKey, Uint8Array.of(1, 2, 3)).length; // => 256
 * ```
 */
export function encrypt(key: KeyInput, bytes: BytesInput, options?: OaepOptions): Bytes;
export function encrypt(key: KeyInput, bytes: BytesInput, options?: OaepOptions, ...surplus: unknown[]): Bytes {
  refuseSurplus(surplus, 'encrypt');
  return encryptOaep(readRsaKey(key, 'encrypt', 'public', ['encrypt']), bytes, options, SHA_HASHES);
}

/**
 * Decrypts with OAEP. Every bad ciphertext gives the same error, DECRYPTION_FAILED.
 *
 * @example
 * ```js
 * import { decrypt, encrypt } from 'splitpow/rsa';
 * import { generateKey } from 'splitpow/sign';
 *
 * const key = await generateKey({ type: 'rsa' });
 * decrypt(key, encrypt(key.publicKey, Uint8Array.of(1, 2, 3))); // => Uint8Array.of(1, 2, 3)
 * ```
 */
export function decrypt(key: KeyInput, bytes: BytesInput, options?: OaepOptions): Bytes;
export function decrypt(key: KeyInput, bytes: BytesInput, options?: OaepOptions, ...surplus: unknown[]): Bytes {
  refuseSurplus(surplus, 'decrypt');
  return decryptOaep(requirePrivateKey(readRsaKey(key, 'decrypt', 'any', ['decrypt'])), bytes, options, SHA_HASHES);
}

/**
 * x^e mod n, for a big-endian x below n. The result has the modulus's length.
 *
 * @example
 * ```js
 * import { rsaPublic } from 'splitpow/rsa';
 *
 * const key = { type: 'rsa', n: 3233n, e: 17n };
 * rsaPublic(key, Uint8Array.of(65)); // => Uint8Array.of(0x0a, 0xe6)
 * ```
 */
export function rsaPublic(key: KeyInput, bytes: BytesInput): Bytes;
export function rsaPublic(key: KeyInput, bytes: BytesInput, ...surplus: unknown[]): Bytes {
  refuseSurplus(surplus, 'rsaPublic');
  const material = readRsaKey(key, 'rsaPublic', 'public', ANY_OPERATION);
  return publicOperation(material, bestKernel(), readBytes(bytes, 'the input')) ?? refuseInput();
}

/**
 * x^d mod n, for a big-endian x below n. The result has the modulus's length.
 *
 * @example
 * ```js
 * import { rsaPrivate } from 'splitpow/rsa';
 *
 * const key = { type: 'rsa', n: 3233n, e: 17n, d: 2753n };
 * rsaPrivate(key, Uint8Array.of(0x0a, 0xe6)); // => Uint8Array.of(0, 65)
 * ```
 */
export function rsaPrivate(key: KeyInput, bytes: BytesInput): Bytes;
export function rsaPrivate(key: KeyInput, bytes: BytesInput, ...surplus: unknown[]): Bytes {
  refuseSurplus(surplus, 'rsaPrivate');
  const material = requirePrivateKey(readRsaKey(key, 'rsaPrivate', 'any', ANY_OPERATION));
  return privateOperation(material, bestKernel(), readBytes(bytes, 'the input')) ?? refuseInput();
}

function refuseInput(): never {
  throw new SplitpowError('OUT_OF_RANGE', "the input, read as a big-endian number, must be below the key's n");
}
