/** What a signature scheme must provide, the settings that it is given, and the step that all its verifiers begin with. */
import type { HashFunction } from '../hash/hashes.js';
import type { KeyMaterial } from '../keys/key-type.js';
import type { Bytes } from '../support/bytes.js';
import type { KernelName } from '../support/kernel-name.js';
import type { PairEncodingName } from './signature-pair.js';

/**
 * The options of a signer or verifier, each of the right type and under its own name. One that the caller left out is
 * undefined, and the scheme chooses its default. The scheme also checks that the values suit the key.
 */
export interface Settings {
  /** In bytes. */
  readonly budget?: number | undefined;
  readonly batch?: number | undefined;
  readonly kernel?: KernelName | undefined;
  /** The name of one of the scheme's `algs`. The settings that it stands for are filled in. */
  readonly alg?: string | undefined;
  /** If the key's own `alg` names a hash, it is that one. */
  readonly hash?: HashFunction | undefined;
  readonly dsaEncoding?: PairEncodingName | undefined;
  readonly deterministic?: boolean | undefined;
  /** Extra bytes for a deterministic nonce: RFC 6979's k', or BIP-340's 32 auxiliary bytes. No option of a signer sets them. */
  readonly entropy?: Uint8Array | undefined;
  readonly lowS?: boolean | undefined;
  readonly padding?: 'pkcs1' | 'pss' | undefined;
  readonly saltLength?: number | 'digest' | 'max' | 'auto' | undefined;
}

/** A signature's name in JOSE (RFC 7518), and the settings that it stands for. */
export type Alg = Settings & { readonly alg: string };

interface SchemeObject {
  /** With a hash, `data` is a digest of its length. With none, `data` is the message; a string means its UTF-8. */
  readonly hash: HashFunction | undefined;
  /** Wipes and frees what this object alone holds. Nothing else is called after it; it is called again if it throws. */
  dispose(): void;
}

export interface SchemeSigner extends SchemeObject {
  sign(data: Uint8Array | string): Bytes;
  /** Signs one or more. Unlike that of `sign`, this data must be a copy that cannot change. */
  signMany(data: readonly Uint8Array[]): Bytes[];
}

export interface SchemeVerifier extends SchemeObject {
  /** Judges each signature with the data in the same place. It gives false for any bytes that are not a valid signature. */
  verifyMany(data: readonly (Uint8Array | string)[], signatures: readonly Uint8Array[]): boolean[];
}

export interface Scheme<M extends KeyMaterial = KeyMaterial> {
  /** Its value of the option `scheme`. */
  readonly name: string;
  /** What messages call it, such as 'a DSA'. */
  readonly title: string;
  /** Set if what it signs is usually an id that people write in hex, whose text would be signed in its place. */
  readonly refusesText?: true;
  /** The types of key that it takes. Of two schemes for one type, the first in an entry point's list is the default. */
  readonly keyTypes: readonly M['type'][];
  /** Its options besides `budget`, `batch`, `kernel` and `alg`. A verifier has all of them but `deterministic`. */
  readonly options: readonly (keyof Settings | 'scheme')[];
  /** The values of its option `dsaEncoding`. */
  readonly encodings?: readonly PairEncodingName[];
  /** The values of the option `alg` that suit a key. A scheme that JOSE lacks has no such option. */
  algs?(key: M): readonly Alg[];
  signer(key: M, settings: Settings): SchemeSigner;
  verifier(key: M, settings: Settings): SchemeVerifier;
}

/** Makes a verifier's `verifyMany`. `read` gives what `judge` needs of a signature, or undefined if that is malformed. */
export function verifyManyBy<Data, Claim>(
  read: (data: Data, signature: Uint8Array) => Claim | undefined,
  judge: (claims: readonly Claim[]) => boolean[],
): (data: readonly Data[], signatures: readonly Uint8Array[]) => boolean[] {
  return (data, signatures) => {
    const claims = signatures.map((signature, i) => read(data[i], signature));
    return mapPresent(claims, judge, false);
  };
}

/** Has `work` give a result for each item that is there, if any is. The others get `otherwise`. */
export function mapPresent<T, R>(
  items: readonly (T | undefined)[],
  work: (present: readonly T[]) => readonly R[],
  otherwise: R,
): R[] {
  const present = items.filter((item) => item !== undefined);
  const results = present.length ? work(present) : [];
  let next = 0;
  return items.map((item) => (item === undefined ? otherwise : results[next++]));
}

/**
 * The verifying of a scheme on a curve, for signatures that each come with their own key. It is apart from the scheme, so that a
 * bundle can leave it out.
 */
export interface StrangersScheme<M extends KeyMaterial = KeyMaterial> {
  readonly scheme: Scheme<M>;
  /** `kind` says all that the keys have in common, and has no point. */
  verifier(kind: Pick<M, keyof KeyMaterial & keyof M>, settings: Settings): StrangersVerifier;
}

export interface StrangersVerifier {
  readonly hash: HashFunction | undefined;
  /** As a verifier's, under the public key in each place. That is encoded as in the raw formats, is not checked, and must not change. */
  verifyMany(
    data: readonly (Uint8Array | string)[],
    signatures: readonly Uint8Array[],
    keys: readonly Uint8Array[],
  ): boolean[];
}
