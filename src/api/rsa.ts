/** The functions of splitpow/rsa. */
import { type HashFunction, sha256 } from '../hash/hashes.js';
import type { CommonHash } from '../hash/names.js';
import type { KeyInput } from '../keys/api.js';
import type { KeyReader, Need } from '../keys/import.js';
import { materialOf, type Operation, requireUse } from '../keys/key.js';
import { bestKernel } from '../modular/kernels.js';
import type { RsaMaterial } from '../schemes/rsa/key.js';
import { decryptOaep, encryptOaep, type OaepSettings } from '../schemes/rsa/oaep.js';
import { privateOperation, publicOperation, requirePrivateKey } from '../schemes/rsa/primitives.js';
import type { Bytes, BytesInput } from '../support/bytes.js';
import { invalidOption, SplitpowError } from '../support/errors.js';
import type { KernelName } from '../support/kernel-name.js';
import { refuseSurplus } from './input/arguments.js';
import { readHash, readKernelName, readOptions } from './input/options.js';
import { asBytes, kindOf, readBytes } from './input/values.js';
import { boundHash } from './signer-settings.js';

export interface OaepOptions {
  /** SHA-1, -224, -256, -384 or -512. It is SHA-256 by default, where node:crypto has SHA-1. */
  hash?: CommonHash | undefined;
  /** The same as `hash` by default. */
  mgf1Hash?: CommonHash | undefined;
  /** Not encrypted, but decryption fails without the same one. Empty by default. */
  label?: BytesInput | undefined;
  kernel?: KernelName | undefined;
}

export interface RsaFunctions {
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
  encrypt(key: KeyInput, bytes: BytesInput, options?: OaepOptions): Bytes;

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
  decrypt(key: KeyInput, bytes: BytesInput, options?: OaepOptions): Bytes;

  /**
   * x^e mod n, for a big-endian x below n. The result has the modulus's length.
   *
   * @example
   * ```js
   * import { rsaPublic } from 'splitpow/rsa';
   *
   * rsaPublic({ type: 'rsa', n: 3233n, e: 17n }, Uint8Array.of(65)); // => Uint8Array.of(0x0a, 0xe6)
   * ```
   */
  rsaPublic(key: KeyInput, bytes: BytesInput): Bytes;

  /**
   * x^d mod n, for a big-endian x below n. The result has the modulus's length.
   *
   * @example
   * ```js
   * import { rsaPrivate } from 'splitpow/rsa';
   *
   * rsaPrivate({ type: 'rsa', n: 3233n, e: 17n, d: 2753n }, Uint8Array.of(0x0a, 0xe6)); // => Uint8Array.of(0, 65)
   * ```
   */
  rsaPrivate(key: KeyInput, bytes: BytesInput): Bytes;
}

export function encryptFor(read: KeyReader, hashes: readonly HashFunction[]): RsaFunctions['encrypt'] {
  return function encrypt(input, bytes, options, ...surplus: unknown[]) {
    refuseSurplus(surplus, 'encrypt');
    const key = readRsaKey(read, input, 'encrypt', 'public', ['encrypt']);
    const settings = readOaepSettings(options, key, hashes, 'encrypt');
    return encryptOaep(key, readBytes(bytes, 'bytes', 'pass new TextEncoder().encode(text)'), settings);
  };
}

export function decryptFor(read: KeyReader, hashes: readonly HashFunction[]): RsaFunctions['decrypt'] {
  return function decrypt(input, bytes, options, ...surplus: unknown[]) {
    refuseSurplus(surplus, 'decrypt');
    const key = requirePrivateKey(readRsaKey(read, input, 'decrypt', 'any', ['decrypt']));
    const settings = readOaepSettings(options, key, hashes, 'decrypt');
    return decryptOaep(key, readBytes(bytes, 'bytes'), settings);
  };
}

/** Raw RSA cannot tell what it is used for. */
const ANY_OPERATION: readonly Operation[] = ['sign', 'verify', 'encrypt', 'decrypt'];

export function rsaPublicFor(read: KeyReader): RsaFunctions['rsaPublic'] {
  return function rsaPublic(input, bytes, ...surplus: unknown[]) {
    refuseSurplus(surplus, 'rsaPublic');
    const key = readRsaKey(read, input, 'rsaPublic', 'public', ANY_OPERATION);
    return publicOperation(key, bestKernel(), readBytes(bytes, 'bytes')) ?? refuseInput();
  };
}

export function rsaPrivateFor(read: KeyReader): RsaFunctions['rsaPrivate'] {
  return function rsaPrivate(input, bytes, ...surplus: unknown[]) {
    refuseSurplus(surplus, 'rsaPrivate');
    const key = requirePrivateKey(readRsaKey(read, input, 'rsaPrivate', 'any', ANY_OPERATION));
    return privateOperation(key, bestKernel(), readBytes(bytes, 'bytes')) ?? refuseInput();
  };
}

function refuseInput(): never {
  throw new SplitpowError('OUT_OF_RANGE', "the input, read as a big-endian number, must be below the key's n", {
    field: 'bytes',
  });
}

/** Gives a key that may do one of these operations. */
function readRsaKey(
  read: KeyReader,
  input: unknown,
  caller: string,
  need: Need,
  operations: readonly Operation[],
): RsaMaterial {
  const key = read(input, need);
  if (key.type !== 'rsa' && key.type !== 'rsa-pss') {
    throw new SplitpowError('UNSUPPORTED_KEY', `${caller} needs an RSA key, not one of type '${key.type}'`, {
      reason: 'key-type',
      found: `a key whose type is '${key.type}'`,
    });
  }
  const material = need === 'public' ? materialOf(key.publicKey) : requirePrivateKey(materialOf(key) as RsaMaterial);
  requireUse(material, operations, `be used by ${caller}`);
  return material as RsaMaterial;
}

function readOaepSettings(
  given: unknown,
  key: RsaMaterial,
  hashes: readonly HashFunction[],
  caller: string,
): OaepSettings {
  const options = readOptions(given, ['hash', 'mgf1Hash', 'label', 'kernel'], caller);
  const { type, algorithm } = key;
  if (type === 'rsa-pss' || (algorithm && algorithm.padding !== 'oaep')) {
    const binding = algorithm ? `this key's alg ${algorithm.name}` : "an 'rsa-pss' key";
    throw new SplitpowError('UNSUPPORTED_KEY', `${binding} is for signatures; ${caller} needs an encryption key`, {
      reason: 'not-permitted',
    });
  }
  const hashAt = (field: string): HashFunction | undefined =>
    options[field] === undefined ? undefined : readHash(options[field], hashes, field);
  const hash = boundHash(key, hashAt('hash'), hashes) ?? sha256;
  const mgf1Hash = hashAt('mgf1Hash') ?? hash;
  if (algorithm && mgf1Hash !== hash) {
    const message = `this key's alg ${algorithm.name} uses ${hash.name}, not ${mgf1Hash.name}; leave out the option mgf1Hash`;
    throw invalidOption('mgf1Hash', message, 'bound');
  }
  const label = options.label === undefined ? new Uint8Array(0) : asBytes(options.label);
  if (!label) throw invalidOption('label', `label must be bytes, as in a Uint8Array, not ${kindOf(options.label)}`);
  return { hash, mgf1Hash, label, kernel: readKernelName(options.kernel) ?? bestKernel() };
}
