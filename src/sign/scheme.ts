import type { HashName, KeyMaterial } from '../keys/material.js';
import type { KernelName } from '../methods/problem.js';
import type { Bytes } from '../support/bytes.js';
import { SplitpowError } from '../support/errors.js';
import type { Options } from '../support/options.js';

/** The options of a signer or verifier: those that every scheme takes, read, and the scheme's own, unread. */
export interface Settings {
  /** In bytes, or undefined if none was given. */
  readonly budget: number | undefined;
  readonly kernel: KernelName | undefined;
  readonly options: Options;
}

interface SchemeObject {
  /** With a hash, `data` is a digest of its length. With none, `data` is the message; a string means its UTF-8. */
  readonly hash: HashName | undefined;
  /** Wipes and frees what this object alone holds. Nothing else is called after it; it is called again if it throws. */
  dispose(): void;
}

export interface SchemeSigner extends SchemeObject {
  sign(data: Uint8Array | string): Bytes;
}

export interface SchemeVerifier extends SchemeObject {
  /** False for any bytes that are not a valid signature. */
  verify(data: Uint8Array | string, signature: Uint8Array): boolean;
}

/** A signature scheme, as createSigner and createVerifier see it. They have checked the options' names. */
export interface Scheme<M extends KeyMaterial> {
  /** For messages, such as 'a DSA'. */
  readonly title: string;
  /** The options besides `budget` and `kernel`. */
  readonly signerOptions: readonly string[];
  readonly verifierOptions: readonly string[];
  signer(key: M, settings: Settings): SchemeSigner;
  verifier(key: M, settings: Settings): SchemeVerifier;
}

/** A key's private part, if it has one. */
export function requirePrivate<T>(secret: T | undefined): T {
  if (secret !== undefined) return secret;
  const message = 'this is a public key, which can only verify or encrypt; give the private key instead';
  throw new SplitpowError('PRIVATE_KEY_REQUIRED', message);
}
