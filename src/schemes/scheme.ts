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

/** Has `judge` give a verdict on each item that is there, if any is. A missing one was malformed, and is false. */
export function judgeWellFormed<T>(
  items: readonly (T | undefined)[],
  judge: (wellFormed: readonly T[]) => boolean[],
): boolean[] {
  const wellFormed = items.filter((item) => item !== undefined);
  const verdicts = wellFormed.length ? judge(wellFormed) : [];
  let next = 0;
  return items.map((item) => item !== undefined && verdicts[next++]);
}
