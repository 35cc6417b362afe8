/** RSAES-OAEP (RFC 8017, section 7.1). */
import { modularMachine, readKernel } from '../../kernel/builds.js';
import type { KeyInput } from '../../keys/input.js';
import type { RsaMaterial } from '../../keys/material.js';
import type { KernelName } from '../../methods/problem.js';
import { type Bytes, byteLength, isBytes, readBytes } from '../../support/bytes.js';
import { kindOf, SplitpowError } from '../../support/errors.js';
import { bitLength } from '../../support/integer.js';
import { readOptions } from '../../support/options.js';
import { refuseSurplus } from '../../support/surplus.js';
import { type Hash, readHash, readKeyHash } from '../hash/names.js';
import { requireKeyBits } from './key-size.js';
import { decodeOaep, encodeOaep, type OaepParameters, oaepOverhead } from './oaep.js';
import { privateOperation, requirePrivateKey } from './private.js';
import { publicOperation } from './public.js';
import { readRsaKey } from './read-key.js';

export interface OaepOptions {
  /** SHA-256 by default, where node:crypto has SHA-1. */
  hash?: Hash | undefined;
  /** The same as `hash` by default. */
  mgf1Hash?: Hash | undefined;
  /** Not encrypted, but decryption fails without the same one. Empty by default. */
  label?: Uint8Array | undefined;
  kernel?: KernelName | undefined;
}

interface OaepSettings extends OaepParameters {
  readonly kernel: KernelName;
  /** The modulus's, in bytes. */
  readonly length: number;
}

/** Encrypts a short message with OAEP. A 2048-bit key with SHA-256 takes up to 190 bytes. */
export function encrypt(key: KeyInput, bytes: Uint8Array, options?: OaepOptions): Bytes;
export function encrypt(key: KeyInput, bytes: Uint8Array, options?: OaepOptions, ...surplus: unknown[]): Bytes {
  refuseSurplus(surplus, 'encrypt');
  const material = readRsaKey(key, 'encrypt');
  const settings = readSettings(material, options, 'encrypt');
  const message = readBytes(bytes, 'the message');
  const longest = settings.length - oaepOverhead(settings.hash);
  if (message.length > longest) {
    const fault = `this key encrypts at most ${longest} bytes with ${settings.hash}, not ${message.length}`;
    throw new SplitpowError('OUT_OF_RANGE', `${fault}; encrypt a symmetric key, and the message under that`);
  }
  const encoded = encodeOaep(settings.length, message, settings);
  try {
    // An encoding starts with a zero byte, so there is always a result.
    return publicOperation(material, settings.kernel, encoded) as Bytes;
  } finally {
    encoded.fill(0);
  }
}

/** Decrypts with OAEP. Every bad ciphertext gives the same error, DECRYPTION_FAILED. */
export function decrypt(key: KeyInput, bytes: Uint8Array, options?: OaepOptions): Bytes;
export function decrypt(key: KeyInput, bytes: Uint8Array, options?: OaepOptions, ...surplus: unknown[]): Bytes {
  refuseSurplus(surplus, 'decrypt');
  const material = requirePrivateKey(readRsaKey(key, 'decrypt'));
  const settings = readSettings(material, options, 'decrypt');
  const ciphertext = readBytes(bytes, 'the ciphertext');
  const encoded =
    ciphertext.length === settings.length ? privateOperation(material, settings.kernel, ciphertext) : undefined;
  try {
    const message = encoded && decodeOaep(modularMachine(settings.kernel), encoded, settings);
    if (message) return message;
  } finally {
    encoded?.fill(0);
  }
  const advice = "check the ciphertext, the key, the label and the hash, which is 'sha1' by default in node:crypto";
  throw new SplitpowError('DECRYPTION_FAILED', `decryption failed; ${advice}`);
}

function readSettings(key: RsaMaterial, given: unknown, caller: string): OaepSettings {
  const options = readOptions(given, ['hash', 'mgf1Hash', 'label', 'kernel'], caller);
  const { type, algorithm } = key;
  if (type === 'rsa-pss' || (algorithm && algorithm.padding !== 'oaep')) {
    const binding = algorithm ? `this key's alg ${algorithm.name}` : "an 'rsa-pss' key";
    throw new SplitpowError('UNSUPPORTED_KEY', `${binding} is for signatures; ${caller} needs an encryption key`);
  }
  const hash = readKeyHash(options.hash, algorithm) ?? 'sha256';
  const mgf1Hash = readHash(options.mgf1Hash, 'mgf1Hash') ?? hash;
  if (algorithm && mgf1Hash !== hash) {
    const message = `this key's alg ${algorithm.name} uses ${hash}, not ${mgf1Hash}; leave out the option mgf1Hash`;
    throw new SplitpowError('INVALID_OPTION', message);
  }
  const { label = new Uint8Array(0) } = options;
  if (!isBytes(label)) throw new SplitpowError('INVALID_OPTION', `label must be a Uint8Array, not ${kindOf(label)}`);
  const bits = bitLength(key.n);
  requireKeyBits(bits, 8 * oaepOverhead(hash) - 7, `OAEP with ${hash}`);
  return { hash, mgf1Hash, label, kernel: readKernel(options.kernel), length: byteLength(bits) };
}
