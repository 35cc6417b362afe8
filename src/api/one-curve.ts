/** The public types of the entry points that have one curve. `Name` is that curve. */

import type { CurveName } from '../curves/parameters.js';
import type { CommonHash } from '../hash/names.js';
import type { Jwk, JwkInput, Key, KeyNumbers, KeySetEntry, RawKeyFormat } from '../keys/api.js';
import type { Bytes, BytesInput } from '../support/bytes.js';
import type { Integer } from '../support/integer.js';
import type { KernelName } from '../support/kernel-name.js';
import type {
  CurveConstants,
  FixedPoint,
  FixedPointOptions,
  MultiMultiplyBytesOptions,
  MultiMultiplyOptions,
  PointTerms,
} from './curves.js';
import type { OptionsOrPlace, ProgressOptions } from './input/options.js';
import type { ListItem } from './lists.js';
import type { RecoveryOptions } from './recover.js';
import type { Signer, SignerOptions, Verifier, VerifierOptions } from './sign.js';
import type { SignedItems } from './strangers.js';

type TypeOf<Name> = Name extends 'Ed25519' ? 'ed25519' : 'ec';

/** A key's numbers, which need not say their `type` or `curve`. */
type Numbers<Name extends CurveName> = {
  type?: TypeOf<Name> | undefined;
  curve?: Name | undefined;
  publicKey?: BytesInput | undefined;
} & (Name extends 'Ed25519'
  ? { seed?: BytesInput | undefined }
  : { [Member in 'd' | 'x' | 'y']?: Integer | undefined });

/** What exportKey gives as 'numbers'. */
type ExportedNumbers<Name> = Extract<KeyNumbers<bigint, Bytes>, { type: TypeOf<Name> }>;

type OneCurveKeyInput<Name extends CurveName> =
  Key | KeySetEntry | JwkInput | { readonly keys: readonly JwkInput[] } | Numbers<Name> | ExportedNumbers<Name>;

type RawFormat<Name> = Name extends 'Ed25519' ? 'raw' : RawKeyFormat;

/** The same members, as one object. An editor lists them, and a library's declarations need not name their source. */
type Flat<T> = { [Member in keyof T]: T[Member] };

/** No curve has the options of RSA, and Ed25519 has none of its own. */
type OptionsFor<Name, All> = Flat<
  Name extends 'Ed25519'
    ? Pick<VerifierOptions, 'alg' | 'batch' | 'budget' | 'kernel'>
    : Omit<All, 'hash' | 'padding' | 'saltLength' | 'scheme'> & {
        hash?: CommonHash | undefined;
        scheme?: 'ecdsa' | (Name extends 'secp256k1' ? 'bip340' : never) | undefined;
      }
>;

/** What an entry point exports as SignerOptions and VerifierOptions. */
export interface OneCurveOptions<Name extends CurveName> {
  signer: OptionsFor<Name, SignerOptions>;
  verifier: OptionsFor<Name, VerifierOptions>;
}

type ManyOptions<Name> = OptionsOrPlace<Omit<OptionsFor<Name, VerifierOptions>, 'budget' | 'batch'>>;

/** The options of a function of splitpow/curves or splitpow/sign, which need not say their `curve`. */
type OnCurve<Name extends CurveName, All> = Flat<Omit<All, 'curve'> & { curve?: Name | undefined }>;

type NewKeyOptions<Name extends CurveName> = ProgressOptions & {
  type?: TypeOf<Name> | undefined;
  curve?: Name | undefined;
  kernel?: KernelName | undefined;
};

export interface OneCurve<Name extends CurveName> {
  /**
   * Reads and checks a key on this curve: a Key, a JWK, or numbers such as `{ d }`, `{ seed }` and `{ publicKey }`. For
   * PEM or DER, use importKey from splitpow/sign, whose keys work here too.
   *
   * @example
   * ```js
   * import { exportKey, generateKey, importKey } from 'splitpow/p256';
   *
   * const publicKey = exportKey((await generateKey()).publicKey, 'raw');
   * importKey({ publicKey }).isPrivate; // => false
   * ```
   */
  importKey(input: OneCurveKeyInput<Name>): Key;

  /**
   * Writes a key, which may be anything that importKey takes. 'jwk' and 'numbers' hold all that it has. The raw formats
   * hold a public key's point, and refuse a private key.
   *
   * @example
   * ```js
   * import { exportKey, generateKey } from 'splitpow/p256';
   *
   * const key = await generateKey();
   * exportKey(key, 'jwk').crv === key.curve; // => true
   * ```
   */
  exportKey(key: OneCurveKeyInput<Name>, format: 'jwk'): Jwk;
  exportKey(key: OneCurveKeyInput<Name>, format: 'numbers'): ExportedNumbers<Name>;
  exportKey(key: OneCurveKeyInput<Name>, format: RawFormat<Name>): Bytes;
  exportKey(
    key: OneCurveKeyInput<Name>,
    format: 'jwk' | 'numbers' | RawFormat<Name>,
  ): Jwk | ExportedNumbers<Name> | Bytes;

  /**
   * Makes a new private key on this curve.
   *
   * @example
   * ```js
   * import { generateKey } from 'splitpow/p256';
   *
   * const key = await generateKey();
   * key.isPrivate; // => true
   * ```
   */
  generateKey(options?: NewKeyOptions<Name>): Promise<Key>;

  /**
   * Makes a signer for a private key on this curve.
   *
   * @example
   * ```js
   * import { createSigner, generateKey } from 'splitpow/p256';
   *
   * const signer = createSigner(await generateKey());
   * signer.sign('hello') instanceof Uint8Array; // => true
   * ```
   */
  createSigner(key: OneCurveKeyInput<Name>, ...rest: OptionsOrPlace<OptionsFor<Name, SignerOptions>>): Signer;

  /**
   * Makes a verifier for a public key on this curve, or for the public half of a private one.
   *
   * @example
   * ```js
   * import { createSigner, createVerifier, generateKey } from 'splitpow/p256';
   *
   * const signer = createSigner(await generateKey());
   * const verifier = createVerifier(signer.publicKey);
   * verifier.verify('hello', signer.sign('hello')); // => true
   * ```
   */
  createVerifier(key: OneCurveKeyInput<Name>, ...rest: OptionsOrPlace<OptionsFor<Name, VerifierOptions>>): Verifier;

  /**
   * Verifies each `[key, message, signature]`, in order, as createVerifier(key, options) would. A key that is malformed, may not
   * verify, or does not suit the options makes its own item false. A value of the wrong type throws, and
   * here so do text and bare bytes in place of a key.
   *
   * @example
   * ```js
   * import { createSigner, exportKey, generateKey, verifyMany } from 'splitpow/p256';
   *
   * const signer = createSigner(await generateKey());
   * const publicKey = exportKey(signer.publicKey, 'raw');
   * verifyMany([[{ publicKey }, 'hello', signer.sign('hello')]]); // => [true]
   * ```
   */
  verifyMany(items: SignedItems<OneCurveKeyInput<Name>>, ...rest: ManyOptions<Name>): boolean[];

  /**
   * Precomputes the fastest table that fits the budget, for one point on this curve: by default, the generator.
   *
   * @example
   * ```js
   * import { fixedPoint } from 'splitpow/p256';
   *
   * const table = fixedPoint({ budget: '64 KiB' });
   * typeof table.multiply(12345n)?.x; // => 'bigint'
   * ```
   */
  fixedPoint(options?: OnCurve<Name, FixedPointOptions>): FixedPoint;

  /**
   * fixedPoint in short steps, which keeps a page responsive, and can report progress and be cancelled.
   *
   * @example
   * ```js
   * import { fixedPointAsync } from 'splitpow/p256';
   *
   * const table = await fixedPointAsync({ signal: AbortSignal.timeout(10_000) });
   * table.plan.constantTime; // => true
   * ```
   */
  fixedPointAsync(options?: OnCurve<Name, FixedPointOptions> & ProgressOptions): Promise<FixedPoint>;

  /**
   * The sum of the multiples k P. A point may be a table from fixedPoint. The points and the scalars' signs are public; by
   * default the scalars and the sum are secret. null is the point at infinity; Ed25519 gives (0, 1) instead.
   *
   * @example
   * ```js
   * import { curveParameters, multiMultiply } from 'splitpow/p256';
   *
   * const { generator } = curveParameters();
   * multiMultiply([[generator, 3n], [generator, -2n]]); // => generator
   * ```
   */
  multiMultiply(
    terms: PointTerms,
    ...rest: OptionsOrPlace<OnCurve<Name, MultiMultiplyOptions>>
  ): { x: bigint; y: bigint } | null;

  /**
   * multiMultiply in SEC 1's form, where infinity is one zero byte, or in RFC 8032's. Take a secret sum from here.
   *
   * @example
   * ```js
   * import { fixedPoint, multiMultiplyBytes } from 'splitpow/p256';
   *
   * const table = fixedPoint({ budget: '64 KiB' });
   * multiMultiplyBytes([[table.multiplyBytes(6n), 7n]]); // => table.multiplyBytes(42n)
   * ```
   */
  multiMultiplyBytes(terms: PointTerms, ...rest: OptionsOrPlace<OnCurve<Name, MultiMultiplyBytesOptions>>): Bytes;

  /**
   * This curve's prime, its generator, and that generator's order.
   *
   * @example
   * ```js
   * import { curveParameters } from 'splitpow/p256';
   *
   * typeof curveParameters().order; // => 'bigint'
   * ```
   */
  curveParameters(curve?: Name): CurveConstants;
}

/** Only the curves of ECDSA have these functions. */
export interface OneEcdsaCurve<Name extends CurveName> {
  /**
   * verifyMany for items `[key, digest, signature]`. An item is false if its digest is not as long as the hash gives.
   *
   * @example
   * ```js
   * import { createSigner, generateKey, verifyManyDigests } from 'splitpow/p256';
   *
   * const signer = createSigner(await generateKey(), { hash: 'sha256' });
   * const digest = new Uint8Array(32).fill(7);
   * verifyManyDigests([[signer.publicKey, digest, signer.signDigest(digest)]], { hash: 'sha256' }); // => [true]
   * ```
   */
  verifyManyDigests(items: SignedItems<OneCurveKeyInput<Name>>, ...rest: ManyOptions<Name>): boolean[];

  /**
   * Finds the public key under which a recoverable signature is valid for a digest, or gives null if there is none.
   * Nearly any signature gives some key, so compare the result with the one that you expect.
   *
   * @example
   * ```js
   * import { createSigner, exportKey, generateKey, recoverPublicKey } from 'splitpow/p256';
   *
   * const signer = createSigner(await generateKey(), { dsaEncoding: 'recoverable', hash: 'sha256' });
   * const digest = new Uint8Array(32).fill(7);
   * const key = recoverPublicKey(digest, signer.signDigest(digest));
   * key !== null && exportKey(key, 'jwk').x === exportKey(signer.publicKey, 'jwk').x; // => true
   * ```
   */
  recoverPublicKey(digest: BytesInput, signature: BytesInput, options?: OnCurve<Name, RecoveryOptions>): Key | null;

  /**
   * recoverPublicKey for each `[digest, signature]`, in order. Together they take less time. A malformed signature gives null.
   *
   * @example
   * ```js
   * import { createSigner, generateKey, recoverPublicKeys } from 'splitpow/p256';
   *
   * const signer = createSigner(await generateKey(), { dsaEncoding: 'recoverable', hash: 'sha256' });
   * const digest = new Uint8Array(32).fill(7);
   * recoverPublicKeys([[digest, signer.signDigest(digest)], [digest, new Uint8Array(3)]]).indexOf(null); // => 1
   * ```
   */
  recoverPublicKeys(
    pairs: Iterable<ListItem<[digest: BytesInput, signature: BytesInput]>>,
    ...rest: OptionsOrPlace<OnCurve<Name, RecoveryOptions>>
  ): (Key | null)[];
}
