/** splitpow/sign: every type of key in every format, and every signature scheme. */

import { optionsIn, refuseSurplus } from '../api/input/arguments.js';
import type { OptionsOrPlace } from '../api/input/options.js';
import type { Key, KeyInput } from '../keys/api.js';
import { readAnyKey } from '../keys/import.js';
import type { RecoveryOptions, Signer, SignerOptions, Verifier, VerifierOptions } from '../schemes/api.js';
import { bip340Scheme } from '../schemes/bip340/scheme.js';
import { makeSigner, makeVerifier } from '../schemes/create.js';
import { dsaScheme } from '../schemes/dsa/scheme.js';
import { recoverKey } from '../schemes/ecdsa/recover.js';
import { ecdsaScheme } from '../schemes/ecdsa/scheme.js';
import { ed25519Scheme } from '../schemes/ed25519/scheme.js';
import { rsaScheme } from '../schemes/rsa/scheme.js';
import type { Scheme } from '../schemes/scheme.js';
import type { BytesInput } from '../support/bytes.js';
import { ALL_HASHES, EC_CURVES, KEY_TYPES } from './all-keys.js';

export type { Hash } from '../hash/names.js';
export type {
  RecoveryOptions,
  Signer,
  SignerOptions,
  Verifier,
  VerifierOptions,
} from '../schemes/api.js';
export * from './key-functions.js';

/** A key's type decides its scheme. */
const SCHEMES: Readonly<Record<Key['type'], Scheme>> = {
  rsa: /* @__PURE__ */ rsaScheme(ALL_HASHES),
  'rsa-pss': /* @__PURE__ */ rsaScheme(ALL_HASHES),
  dsa: /* @__PURE__ */ dsaScheme(ALL_HASHES),
  ec: /* @__PURE__ */ ecdsaScheme(ALL_HASHES, bip340Scheme),
  ed25519: ed25519Scheme,
};

/**
 * Makes a signer for a private key, whose type decides the scheme: DSA, ECDSA, Ed25519 or RSA. On secp256k1, the
 * option `scheme` can ask for BIP-340.
 *
 * @example
 * ```js
 * import { createSigner, generateKey } from 'splitpow/sign';
 *
 * const signer = createSigner(await generateKey({ type: 'ec', curve: 'P-256' }), { dsaEncoding: 'ieee-p1363' });
 * signer.sign('hello').length; // => 64
 * ```
 */
export function createSigner(key: KeyInput, ...rest: OptionsOrPlace<SignerOptions>): Signer;
export function createSigner(input: KeyInput, ...rest: unknown[]): Signer {
  const options = optionsIn(rest, 'createSigner');
  const key = readAnyKey(input, KEY_TYPES);
  return makeSigner(key, options, SCHEMES[key.type]);
}

/**
 * Makes a verifier for a public key, or for the public half of a private one.
 *
 * @example
 * ```js
 * import { createSigner, createVerifier, generateKey } from 'splitpow/sign';
 *
 * const signer = createSigner(await generateKey({ type: 'ed25519' }));
 * const verifier = createVerifier(signer.publicKey);
 * verifier.verify('hello', signer.sign('hello')); // => true
 * ```
 */
export function createVerifier(key: KeyInput, ...rest: OptionsOrPlace<VerifierOptions>): Verifier;
export function createVerifier(input: KeyInput, ...rest: unknown[]): Verifier {
  const options = optionsIn(rest, 'createVerifier');
  const key = readAnyKey(input, KEY_TYPES, 'public');
  return makeVerifier(key, options, SCHEMES[key.type]);
}

/**
 * Finds the public key under which a recoverable ECDSA signature is valid for a digest, or gives null if there is none.
 * Nearly any signature gives some key, so compare the result with the one that you expect.
 *
 * @example
 * ```js
 * import { createSigner, exportKey, generateKey, recoverPublicKey } from 'splitpow/sign';
 *
 * const signer = createSigner(await generateKey({ type: 'ec', curve: 'secp256k1' }), { dsaEncoding: 'recoverable' });
 * const digest = new Uint8Array(32).fill(7);
 * const key = recoverPublicKey(digest, signer.signDigest(digest), { curve: 'secp256k1' });
 * exportKey(key, 'jwk').x === exportKey(signer.publicKey, 'jwk').x; // => true
 * ```
 */
export function recoverPublicKey(digest: BytesInput, signature: BytesInput, options: RecoveryOptions): Key | null;
export function recoverPublicKey(
  digest: BytesInput,
  signature: BytesInput,
  options: RecoveryOptions,
  ...surplus: unknown[]
): Key | null {
  refuseSurplus(surplus, 'recoverPublicKey');
  return recoverKey(digest, signature, options, EC_CURVES);
}
