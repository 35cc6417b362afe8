import type { Options } from '../api/input/options.js';
import { type HashFunction, readHash } from '../hash/hashes.js';
import type { HashName } from '../hash/names.js';
import type { KeyMaterial } from '../keys/key-type.js';
import type { Bytes } from '../support/bytes.js';
import { invalidOption } from '../support/errors.js';
import type { KernelName } from '../support/kernel-name.js';
import type { Alg } from './alg.js';

/** The options of a signer or verifier. Those that every scheme takes have been read; the scheme reads its own. */
export interface Settings {
  /** The budget in bytes, or undefined if none was given. */
  readonly budget: number | undefined;
  readonly kernel: KernelName | undefined;
  readonly options: Options;
}

interface SchemeObject {
  /** With a hash, `data` is a digest of its length. With none, `data` is the message; a string means its UTF-8. */
  readonly hash: HashFunction | undefined;
  /** Wipes and frees what this object alone holds. Nothing else is called after it; it is called again if it throws. */
  dispose(): void;
}

export interface SchemeSigner extends SchemeObject {
  sign(data: Uint8Array | string): Bytes;
}

export interface SchemeVerifier extends SchemeObject {
  /** Gives false for any bytes that are not a valid signature. */
  verify(data: Uint8Array | string, signature: Uint8Array): boolean;
}

/** A signature scheme, as createSigner and createVerifier see it. They have checked the options' names. */
export interface Scheme<M extends KeyMaterial = KeyMaterial> {
  /** What messages call it, such as 'a DSA'. */
  readonly title: string;
  /** The options besides `budget`, `kernel` and `alg`. */
  readonly signerOptions: readonly string[];
  readonly verifierOptions: readonly string[];
  /** The values of the option `alg` that suit a key. A scheme that JOSE lacks has no such option. */
  algs?(key: M): readonly Alg[];
  /** Gives the other scheme for such a key that these options ask for, if they do. They have not been checked yet. */
  other?(options: unknown): Scheme<M> | undefined;
  signer(key: M, settings: Settings): SchemeSigner;
  verifier(key: M, settings: Settings): SchemeVerifier;
}

/** Reads the option `hash`. Without it, the hash is the one that the key's `alg` names, or else `usual`. */
export function readKeyHash(
  value: unknown,
  { algorithm }: KeyMaterial,
  hashes: readonly HashFunction[],
  usual: HashName,
): HashFunction {
  const hash = readHash(value === undefined ? (algorithm?.hash ?? usual) : value, hashes);
  if (!algorithm?.hash || hash.name === algorithm.hash) return hash;
  const message = `this key's alg ${algorithm.name} uses ${algorithm.hash}, not ${hash.name}; leave out the option hash`;
  throw invalidOption('hash', message, 'bound');
}
