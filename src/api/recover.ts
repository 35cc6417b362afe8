/** recoverPublicKey and recoverPublicKeys. */
import type { CurveName } from '../curves/parameters.js';
import type { WeierstrassCurve } from '../curves/weierstrass.js';
import type { Key } from '../keys/api.js';
import { keyFrom } from '../keys/key.js';
import { recoverKeys } from '../schemes/ecdsa/scheme.js';
import type { BytesInput } from '../support/bytes.js';
import { SplitpowError } from '../support/errors.js';
import type { KernelName } from '../support/kernel-name.js';
import { curveOptionsIn, refuseSurplus } from './input/arguments.js';
import { readCurve, readKernelName, readOptions } from './input/options.js';
import { readBytes } from './input/values.js';
import { everyNth, type ListItem, mapList, membersOf } from './lists.js';
import { copyBytes, readAnyDigest } from './signed-data.js';

export interface RecoveryOptions {
  curve: Exclude<CurveName, 'Ed25519'>;
  kernel?: KernelName | undefined;
}

export interface RecoverFunctions {
  /**
   * Finds the public key under which a recoverable ECDSA signature is valid for a digest, or gives null if there is none.
   * Nearly any signature gives some key, so compare the result with the one that you expect. The digest has 20, 28, 32, 48 or 64
   * bytes, and s may be low or high. A signature of the wrong length, or whose last byte is above 3, throws.
   *
   * @example
   * ```js
   * import { createSigner, exportKey, generateKey, recoverPublicKey } from 'splitpow/sign';
   *
   * const signer = createSigner(await generateKey({ type: 'ec', curve: 'secp256k1' }), { dsaEncoding: 'recoverable' });
   * const digest = new Uint8Array(32).fill(7);
   * const key = recoverPublicKey(digest, signer.signDigest(digest), { curve: 'secp256k1' });
   * key !== null && exportKey(key, 'jwk').x === exportKey(signer.publicKey, 'jwk').x; // => true
   * ```
   */
  recoverPublicKey(digest: BytesInput, signature: BytesInput, options: RecoveryOptions): Key | null;

  /**
   * recoverPublicKey for each `[digest, signature]`, in order. Together they take less time. A malformed signature gives null.
   *
   * @example
   * ```js
   * import { createSigner, generateKey, recoverPublicKeys } from 'splitpow/sign';
   *
   * const signer = createSigner(await generateKey({ type: 'ec', curve: 'secp256k1' }), { dsaEncoding: 'recoverable' });
   * const digest = new Uint8Array(32).fill(7);
   * const pairs = [[digest, signer.signDigest(digest)], [digest, new Uint8Array(3)]];
   * recoverPublicKeys(pairs, { curve: 'secp256k1' }).map((key) => key?.curve); // => ['secp256k1', undefined]
   * ```
   */
  recoverPublicKeys(
    pairs: Iterable<ListItem<[digest: BytesInput, signature: BytesInput]>>,
    options: RecoveryOptions,
  ): (Key | null)[];
}

/** Reads the options, and gives the curve and the work that they ask for. */
function recoveryBy(
  given: unknown,
  caller: string,
  curves: readonly WeierstrassCurve[],
): [WeierstrassCurve, (digests: readonly Uint8Array[], signatures: readonly Uint8Array[]) => (Key | null)[]] {
  const options = readOptions(given, ['curve', 'kernel'], caller);
  const curve = readCurve(options.curve, curves);
  const kernel = readKernelName(options.kernel);
  return [
    curve,
    (digests, signatures) =>
      recoverKeys(
        curve,
        kernel,
        digests.map((digest, i) => [digest, signatures[i]]),
      ).map((key) => key && keyFrom(key)),
  ];
}

export function recoverPublicKeyFor(
  curves: readonly WeierstrassCurve[],
): (digest: unknown, signature: unknown, options?: unknown) => Key | null {
  return function recoverPublicKey(digest, signature, options, ...surplus: unknown[]) {
    refuseSurplus(surplus, 'recoverPublicKey');
    const [curve, recover] = recoveryBy(options, 'recoverPublicKey', curves);
    return recover([readAnyDigest(digest)], [readRecoverable(signature, curve)])[0];
  };
}

export function recoverPublicKeysFor(
  curves: readonly WeierstrassCurve[],
): (pairs: unknown, ...rest: unknown[]) => (Key | null)[] {
  return function recoverPublicKeys(pairs, ...rest) {
    const options = curveOptionsIn(rest, 'recoverPublicKeys', curves);
    const [{ size }, recover] = recoveryBy(options, 'recoverPublicKeys', curves);
    function readPair(item: unknown): [digest: Uint8Array, signature: Uint8Array] {
      const pair = membersOf(item, 'a pair', ['digest', 'signature']);
      return [readAnyDigest(pair[0]), readBytes(pair[1], 'signature')];
    }
    return mapList<Key | null>(pairs, 'pairs', {
      check: readPair,
      read(item, keep) {
        const [digest, signature] = readPair(item);
        if (signature.length !== 2 * size + 1) return null;
        keep(digest);
        return void keep(signature);
      },
      work: (parts) => recover(everyNth(parts, 2, 0), everyNth(parts, 2, 1)),
    });
  };
}

function readRecoverable(given: unknown, { name, size }: WeierstrassCurve): Uint8Array {
  const signature = copyBytes(given, 'signature', [2 * size + 1], (length) => {
    const advice = `on ${name}, pass r, s and then the recovery byte, as dsaEncoding 'recoverable' gives them`;
    return `the signature must have ${2 * size + 1} bytes, not ${length}; ${advice}`;
  });
  const recovery = signature[2 * size];
  if (recovery <= 3) return signature;
  const fault = `the signature's last byte is the recovery byte, and must be 0, 1, 2 or 3, not ${recovery}`;
  const advice = "for Ethereum's v of 27 or 28 pass v - 27, and for one of 35 or more, (v - 35) % 2";
  const message = `${fault}; ${advice}; if the byte comes first, move it to the end`;
  throw new SplitpowError('INVALID_ARGUMENT', message, { field: 'signature' });
}
