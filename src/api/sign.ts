/** createSigner, createVerifier and recoverPublicKey. */
import type { WeierstrassCurve } from '../curves/weierstrass.js';
import type { Key, KeyInput } from '../keys/api.js';
import type { KeyReader } from '../keys/import.js';
import type { RecoveryOptions, Signer, SignerOptions, Verifier, VerifierOptions } from '../schemes/api.js';
import { recoverKey } from '../schemes/ecdsa/recover.js';
import type { Scheme } from '../schemes/scheme.js';
import type { BytesInput } from '../support/bytes.js';
import { optionsIn, refuseSurplus } from './input/arguments.js';
import type { OptionsOrPlace } from './input/options.js';
import { makeSigner, makeVerifier } from './signers.js';

export interface SignFunctions {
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
  createSigner(key: KeyInput, ...rest: OptionsOrPlace<SignerOptions>): Signer;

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
  createVerifier(key: KeyInput, ...rest: OptionsOrPlace<VerifierOptions>): Verifier;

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
  recoverPublicKey(digest: BytesInput, signature: BytesInput, options: RecoveryOptions): Key | null;
}

type Schemes = Readonly<Partial<Record<Key['type'], Scheme>>>;

export function createSignerFor(read: KeyReader, schemes: Schemes): (key: unknown, ...rest: unknown[]) => Signer {
  return function createSigner(input, ...rest) {
    const options = optionsIn(rest, 'createSigner');
    const key = read(input);
    return makeSigner(key, options, schemes[key.type] as Scheme);
  };
}

export function createVerifierFor(read: KeyReader, schemes: Schemes): (key: unknown, ...rest: unknown[]) => Verifier {
  return function createVerifier(input, ...rest) {
    const options = optionsIn(rest, 'createVerifier');
    const key = read(input, 'public');
    return makeVerifier(key, options, schemes[key.type] as Scheme);
  };
}

export function recoverPublicKeyFor(
  curves: readonly WeierstrassCurve[],
): (digest: unknown, signature: unknown, options?: unknown) => Key | null {
  return function recoverPublicKey(digest, signature, options, ...surplus: unknown[]) {
    refuseSurplus(surplus, 'recoverPublicKey');
    return recoverKey(digest, signature, options, curves);
  };
}
