/** The public types of signers and verifiers. */

import type { Budget } from '../api/input/budget.js';
import type { OptionsOrPlace } from '../api/input/options.js';
import type { CurveName } from '../curves/api.js';
import type { Hash, HashName } from '../hash/names.js';
import type { Key } from '../keys/api.js';
import type { Bytes, BytesInput } from '../support/bytes.js';
import type { Disposable } from '../support/disposable.js';
import type { KernelName } from '../support/kernel-name.js';

/** A signature's name in JOSE. It often comes from a JWK, so any string compiles, and is checked when the call runs. */
export type JoseAlg =
  `${'RS' | 'PS' | 'ES' | 'ESP'}${256 | 384 | 512}` | 'ES256K' | 'EdDSA' | 'Ed25519' | (string & {});

export interface VerifierOptions {
  /** Sets the hash, padding, salt length and encoding that a JWS of this `alg` has. It must suit the key. */
  alg?: JoseAlg | undefined;
  /** SHA-256 by default, or SHA-384 or SHA-512 where the group's order is longer. Not for Ed25519 or BIP-340. */
  hash?: Hash | undefined;
  /** A ceiling on all of this object's tables together. Given one, it builds them at once. RSA ignores it. */
  budget?: Budget | undefined;
  kernel?: KernelName | undefined;
  /** For an 'ec' key: 'ecdsa' by default, or on secp256k1 'bip340'. */
  scheme?: 'ecdsa' | 'bip340' | undefined;
  /** DSA and ECDSA: 'der' by default, or 'ieee-p1363' under an `alg`. 'recoverable', for ECDSA, is r, s and a recovery byte from 0 to 3. */
  dsaEncoding?: 'der' | 'ieee-p1363' | 'recoverable' | undefined;
  /** ECDSA: give, or accept, only an s in the lower half of its range. A signer on secp256k1 does by default. */
  lowS?: boolean | undefined;
  /** RSA: 'pkcs1' by default. */
  padding?: 'pkcs1' | 'pss' | undefined;
  /** RSA with PSS: 'digest' by default for a signer, and 'auto' for a verifier unless its JWK's alg binds the salt. */
  saltLength?: number | 'digest' | 'max' | 'auto' | undefined;
}

export interface SignerOptions extends VerifierOptions {
  /** DSA and ECDSA: take nonces from RFC 6979 alone, with no fresh randomness. BIP-340: use zeros for it. */
  deterministic?: boolean | undefined;
}

export interface RecoveryOptions {
  curve: Exclude<CurveName, 'Ed25519'>;
  kernel?: KernelName | undefined;
}

/** A message in pieces: a stream of Node's or any other async iterable of bytes, a ReadableStream, or a Blob. */
export type ByteSource = AsyncIterable<BytesInput> | ReadableStream<BytesInput> | Blob;

export interface StreamOptions {
  /** An abort rejects with `signal.reason`, and ends the source. */
  signal?: AbortSignal | undefined;
}

export type Signer = Disposable & {
  /** The key that verifies this signer's signatures. */
  readonly publicKey: Key;
  /** The hash of its digests, or undefined for Ed25519 and BIP-340, which take whole messages. */
  readonly hash: HashName | undefined;
  /** A string is signed as UTF-8, except that BIP-340 refuses one. */
  sign(message: BytesInput | string): Bytes;
  /** Signs a digest that was made with this signer's hash. Not for Ed25519 or BIP-340. */
  signDigest(digest: BytesInput): Bytes;
  /** Signs all that the source gives, in constant memory. Not for Ed25519 or BIP-340. */
  signStream(source: ByteSource, ...rest: OptionsOrPlace<StreamOptions>): Promise<Bytes>;
};

export type Verifier = Disposable & {
  /** The key that it verifies with, which is never the private one. */
  readonly publicKey: Key;
  /** The hash of its digests, or undefined for Ed25519 and BIP-340, which take whole messages. */
  readonly hash: HashName | undefined;
  /** A malformed signature gives false, but one that is not bytes at all throws. */
  verify(message: BytesInput | string, signature: BytesInput): boolean;
  verifyDigest(digest: BytesInput, signature: BytesInput): boolean;
  /** Verifies all that the source gives, in constant memory. Not for Ed25519 or BIP-340. */
  verifyStream(source: ByteSource, signature: BytesInput, options?: StreamOptions): Promise<boolean>;
};
