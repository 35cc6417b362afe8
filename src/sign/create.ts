/** The public signers and verifiers: what they check and do alike for every scheme. */
import { publicDigest } from '#hash';
import { readKernelName } from '../kernel/names.js';
import { importKey } from '../keys/import.js';
import type { KeyInput } from '../keys/input.js';
import { materialOf } from '../keys/key.js';
import type { HashName } from '../keys/material.js';
import type { KernelName } from '../methods/problem.js';
import { type Budget, readBudget } from '../support/budget.js';
import { type Bytes, isBytes, readBytes } from '../support/bytes.js';
import { type Disposable, disposable, Held } from '../support/disposable.js';
import { kindOf, SplitpowError } from '../support/errors.js';
import { readOptions } from '../support/options.js';
import { refuseSurplus } from '../support/surplus.js';
import { DIGEST_BYTES, type Hash } from './hash/names.js';
import type { Settings } from './scheme.js';
import { schemeFor } from './schemes.js';

export interface VerifierOptions {
  /** SHA-256 by default, or SHA-384 or SHA-512 where the group's order is longer. Not for Ed25519. */
  hash?: Hash | undefined;
  /** A ceiling on all of this object's tables together. Given one, it builds them at once. */
  budget?: Budget | undefined;
  kernel?: KernelName | undefined;
  /** DSA and ECDSA: 'der' by default. */
  dsaEncoding?: 'der' | 'ieee-p1363' | undefined;
  /** ECDSA: give, or accept, only an s in the lower half of its range. */
  lowS?: boolean | undefined;
  /** RSA: 'pkcs1' by default. */
  padding?: 'pkcs1' | 'pss' | undefined;
  /** RSA with PSS: 'digest' by default for a signer, and 'auto' for a verifier unless its JWK's alg binds the salt. */
  saltLength?: number | 'digest' | 'max' | 'auto' | undefined;
}

export interface SignerOptions extends VerifierOptions {
  /** DSA and ECDSA: take nonces from RFC 6979 alone, with no fresh randomness. */
  deterministic?: boolean | undefined;
}

export type Signer = Disposable & {
  /** A string is signed as UTF-8. */
  sign(message: Uint8Array | string): Bytes;
  /** Signs a digest that was made with this signer's hash. Not for Ed25519. */
  signDigest(digest: Uint8Array): Bytes;
};

export type Verifier = Disposable & {
  /** A malformed signature gives false. */
  verify(message: Uint8Array | string, signature: Uint8Array): boolean;
  verifyDigest(digest: Uint8Array, signature: Uint8Array): boolean;
};

/** A signer for a private key, whose type decides the scheme: DSA, ECDSA, Ed25519 or RSA. */
export function createSigner(key: KeyInput, options?: SignerOptions): Signer;
export function createSigner(key: KeyInput, options?: SignerOptions, ...surplus: unknown[]): Signer {
  refuseSurplus(surplus, 'createSigner');
  const material = materialOf(importKey(key));
  const scheme = schemeFor(material);
  const settings = readSettings(options, scheme.signerOptions, `${scheme.title} signer`);
  const signer = new Held('signer', scheme.signer(material, settings), disposeOf);
  const { hash } = signer.get();
  return disposable({
    sign(message: Uint8Array | string, ...rest: unknown[]) {
      refuseSurplus(withoutUtf8(rest), 'sign');
      return signer.get().sign(prepareMessage(message, hash));
    },
    signDigest(given: Uint8Array, ...rest: unknown[]) {
      refuseSurplus(rest, 'signDigest');
      return signer.get().sign(readDigest(given, hash));
    },
    dispose: () => signer.dispose(),
  });
}

/** A verifier for a public key, or for the public half of a private one. */
export function createVerifier(key: KeyInput, options?: VerifierOptions): Verifier;
export function createVerifier(key: KeyInput, options?: VerifierOptions, ...surplus: unknown[]): Verifier {
  refuseSurplus(surplus, 'createVerifier');
  const material = materialOf(importKey(key).publicKey);
  const scheme = schemeFor(material);
  const settings = readSettings(options, scheme.verifierOptions, `${scheme.title} verifier`);
  const verifier = new Held('verifier', scheme.verifier(material, settings), disposeOf);
  const { hash } = verifier.get();
  const verify = (data: Uint8Array | string, signature: Uint8Array): boolean =>
    verifier.get().verify(data, readBytes(signature, 'signature'));
  return disposable({
    verify(message: Uint8Array | string, signature: Uint8Array, ...rest: unknown[]) {
      refuseSurplus(withoutUtf8(rest), 'verify');
      return verify(prepareMessage(message, hash), signature);
    },
    verifyDigest(given: Uint8Array, signature: Uint8Array, ...rest: unknown[]) {
      refuseSurplus(rest, 'verifyDigest');
      return verify(readDigest(given, hash), signature);
    },
    dispose: () => verifier.dispose(),
  });
}

function disposeOf(object: { dispose(): void }): void {
  object.dispose();
}

/** A caller may name the encoding that a string gets anyway. */
function withoutUtf8(surplus: readonly unknown[]): readonly unknown[] {
  const [name] = surplus;
  const isUtf8 = typeof name === 'string' && ['utf8', 'utf-8'].includes(name.toLowerCase());
  return isUtf8 ? surplus.slice(1) : surplus;
}

function readSettings(given: unknown, own: readonly string[], caller: string): Settings {
  const options = readOptions(given, [...own, 'budget', 'kernel'], caller);
  const budget = options.budget === undefined ? undefined : readBudget(options.budget);
  return { budget, kernel: readKernelName(options.kernel), options };
}

function prepareMessage(message: unknown, hash: HashName | undefined): Uint8Array | string {
  if (typeof message !== 'string' && !isBytes(message)) {
    throw new SplitpowError('INVALID_ARGUMENT', `message must be a Uint8Array or a string, not ${kindOf(message)}`);
  }
  return hash ? publicDigest(hash, message) : message;
}

function readDigest(given: unknown, hash: HashName | undefined): Uint8Array {
  if (!hash)
    throw new SplitpowError('INVALID_ARGUMENT', 'Ed25519 takes whole messages, not digests; use sign or verify');
  const bytes = readBytes(given, 'digest');
  // A copy: if another thread changed the digest between a deterministic nonce and its use, the key would leak.
  const copy = bytes.length === DIGEST_BYTES[hash] ? new Uint8Array(bytes) : undefined;
  if (copy?.length === DIGEST_BYTES[hash]) return copy;
  const fault = `a ${hash} digest has ${DIGEST_BYTES[hash]} bytes, not ${bytes.length}`;
  throw new SplitpowError('INVALID_ARGUMENT', `${fault}; set the option hash, or pass a message to sign or verify`);
}
