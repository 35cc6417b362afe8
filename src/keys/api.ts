/** The public types of keys, and of what importKey takes and exportKey gives. */

import type { ProgressOptions } from '../api/input/options.js';
import type { CurveName } from '../curves/parameters.js';
import type { CommonHashName } from '../hash/names.js';
import type { Bytes, BytesInput } from '../support/bytes.js';
import type { ErrorCode } from '../support/errors.js';
import type { Integer } from '../support/integer.js';
import type { KernelName } from '../support/kernel-name.js';

/** A checked, immutable key. Logging it or turning it into JSON shows only `type`, `bits`, `curve` and `isPrivate`. */
export interface Key {
  readonly type: 'dsa' | 'rsa' | 'rsa-pss' | 'ec' | 'ed25519';
  /** The size of the modulus, or of the curve. */
  readonly bits: number;
  readonly curve?: CurveName;
  readonly isPrivate: boolean;
  /** The public half. A public key gives itself. */
  readonly publicKey: Key;
}

/** What an RSASSA-PSS key's parameters bind it to. */
export type PssParameters = {
  readonly hash: CommonHashName;
  readonly mgf1Hash: CommonHashName;
  /** The least salt length, in bytes. */
  readonly saltLength: number;
};

/** A JSON Web Key. It is an alias, so that node:crypto's and WebCrypto's own types accept it. */
export type Jwk = {
  kty?: string;
  alg?: string;
  crv?: string;
  n?: string;
  e?: string;
  d?: string;
  p?: string;
  q?: string;
  dp?: string;
  dq?: string;
  qi?: string;
  x?: string;
  y?: string;
  kid?: string;
  use?: string;
  key_ops?: string[];
  ext?: boolean;
};

/** In an input, an optional member that is undefined counts as absent. `exactOptionalPropertyTypes` needs this to be said. */
type OrUndefined<T> = { [Member in keyof T]: T[Member] | (undefined extends T[Member] ? undefined : never) };

/** The other members that the standards give to a JWK. Libraries declare them in many ways. */
type OtherJwkMembers = { [Member in 'k' | 'oth' | 'x5c' | 'x5t' | 'x5t#S256' | 'x5u']?: unknown };

export type JwkInput = OrUndefined<Omit<Jwk, 'key_ops'> & { key_ops?: readonly string[] } & OtherJwkMembers>;

/**
 * A KeyObject of node:crypto, or a CryptoKey of WebCrypto, which must be extractable and is read only on Node. jose
 * declares a KeyObject by its `type` alone. So the other things that have a `type` are kept out by their members: a key's
 * incomplete numbers, a Blob and a Response.
 */
type PlatformKey = { readonly type: string } & {
  readonly [Member in 'bits' | 'curve' | 'd' | 'e' | 'n' | 'p' | 'publicKey' | 'seed' | 'size' | 'body']?: never;
};

/** A key as plain numbers. exportKey gives them as bigint. */
export type KeyNumbers<N = Integer, B = Uint8Array> =
  | { type: 'dsa'; p: N; q: N; g: N; y?: N; x?: N }
  | { type: 'rsa'; n: N; e: N; d?: N; p?: N; q?: N }
  | ({ type: 'rsa-pss'; n: N; e: N; d?: N; p?: N; q?: N } & Partial<PssParameters>)
  | { type: 'ec'; curve: Exclude<CurveName, 'Ed25519'>; d?: N; x?: N; y?: N; publicKey?: B }
  | { type: 'ed25519'; seed?: B; publicKey?: B };

export type KeyInput =
  | Key
  | KeySetEntry
  | string
  | BytesInput
  | JwkInput
  | { readonly keys: readonly JwkInput[] }
  | { readonly private_key: string }
  | PlatformKey
  | OrUndefined<KeyNumbers<Integer, BytesInput>>;

/** What importKeys takes: all that importKey does, lists of JWKs or of lines, and an object with a certificate under each `kid`. */
export type KeySetInput = KeyInput | readonly JwkInput[] | readonly string[] | Readonly<Record<string, string>>;

/**
 * A key from a set, with what the set says about it. Its `alg`, `use`, `keyOps` and `cert-authority` bind the Key. The entry
 * serves wherever a key does, and so does a copy of it. An object with any further member, or with an `alg`, `use` or `keyOps`
 * that is not its key's, gives INVALID_ARGUMENT, since that member would have no effect.
 */
export interface KeySetEntry {
  key: Key;
  /** A JWK's `kid`, or a certificate's name in a JSON object of certificates. Of a chain, only the first has the name. */
  kid?: string;
  alg?: string;
  use?: string;
  /** A JWK's `key_ops`. */
  keyOps?: string[];
  /** What follows the key in its SSH line. */
  comment?: string;
  /**
   * What precedes it there: a marker without its @, and each option, host pattern or principal as it is written, quotes and all.
   * They share a list because a host's name cannot be told from an option. OpenSSH ignores the case of an option's name.
   */
  options?: string[];
}

/** An entry of a set that gave no key, since it is malformed, unsupported or revoked. */
export interface SkippedKey {
  /** Its place among all the set's entries, from 0. */
  index: number;
  /** Its line in an SSH file, from 1. */
  line?: number;
  code: ErrorCode;
  message: string;
}

/** The usable keys of a set, in order. `skipped` is not enumerable. */
export type KeySet = KeySetEntry[] & { readonly skipped: SkippedKey[] };

export interface PassphraseOptions {
  /**
   * A string stands for its UTF-8, and is neither normalised nor trimmed. It needs node:crypto. Reading ignores it for a key that
   * is not encrypted, such as one from `ssh-keygen -Z none`.
   */
  passphrase?: string | BytesInput | undefined;
}

/** The formats that need no ASN.1, which every entry point writes. */
export type PlainKeyFormat = 'jwk' | 'numbers' | RawKeyFormat;

/** A public point: uncompressed, or on Ed25519 its 32 bytes; compressed; or its x alone. */
export type RawKeyFormat = 'raw' | 'raw-compressed' | 'raw-x';

export type KeyFormat = 'pkcs8-pem' | 'pkcs8-der' | 'spki-pem' | 'spki-der' | 'ssh' | PlainKeyFormat;

export type ExportedKey = string | Bytes | Jwk | KeyNumbers<bigint, Bytes>;

interface RsaKeyOptions {
  type: 'rsa';
  /** 2048 by default. */
  bits?: number | undefined;
  /** 65537 by default. */
  e?: Integer | undefined;
}

interface DsaKeyOptions {
  type: 'dsa';
  /** Numbers, a group from splitpow/groups, or a DSA key whose group to share. Without one, a new group is made. */
  group?:
    | { p: Integer; q: Integer; g: Integer }
    | { p: Integer; g: Integer; order: Integer }
    | Key
    | KeySetEntry
    | undefined;
  /** A new group's p: 2048 by default. */
  bits?: number | undefined;
  /** A new group's q: 256 by default, or 160 if p has fewer than 2048 bits. */
  orderBits?: number | undefined;
}

type CurveKeyOptions = { type: 'ec'; curve: Exclude<CurveName, 'Ed25519'> } | { type: 'ed25519' };

export type GenerateKeyOptions = (RsaKeyOptions | DsaKeyOptions | CurveKeyOptions) &
  ProgressOptions & { kernel?: KernelName | undefined };
