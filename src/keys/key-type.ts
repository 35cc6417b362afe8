/**
 * What a type of key must provide. A reader finds a key's fields, which may be incomplete, huge or wrong. The type's
 * `check` turns them into material, which is complete and sound, and which a scheme signs with.
 */

import { isBytes } from '../api/input/values.js';
import type { Curve } from '../curves/curve.js';
import type { CommonHashName } from '../hash/names.js';
import { type Bytes, equalBytes } from '../support/bytes.js';
import { eitherOf, SplitpowError } from '../support/errors.js';
import type { Jwk, Key, KeyNumbers, RawKeyFormat } from './api.js';
import type { AlgorithmIdentifier, Node } from './containers/asn1.js';
import { mismatchedHalves } from './refusals.js';

/** What a key's source allows it to do, in the terms of a JWK (RFC 7517, section 4). A missing member restricts nothing. */
export interface Restrictions {
  readonly algorithm?: KeyAlgorithm;
  readonly use?: string;
  readonly keyOps?: readonly string[];
}

export interface KeyFields extends Restrictions {
  readonly type: Key['type'];
}

/**
 * A check calls this before it computes `count` powers of these sizes, and it throws if the call cannot afford them.
 * Work that is done once for many keys, such as the test of a prime, has a `name`, and counts once.
 */
export type Charge = (modulusBits: number, exponentBits: number, count?: number, name?: string) => void;

export interface KeyMaterial extends KeyFields {
  /** The size of the modulus, or of the curve. */
  readonly bits: number;
  readonly curve?: Curve;
  /**
   * All that a private key has beyond its public half. A public key lacks this member. Its numbers are big-endian
   * bytes of public lengths, since engines handle a bigint in a time that depends on its value.
   */
  readonly secret?: object;
}

/** What a JWK's `alg` binds a key to. */
export interface KeyAlgorithm {
  /** The value in the JWK, such as 'PS384' or 'RSA-OAEP-256'. */
  readonly name: string;
  readonly hash?: CommonHashName;
  readonly padding?: 'pkcs1' | 'pss' | 'oaep';
}

/** Reads the members of a caller's object, so that a key type never sees it. An absent member gives undefined. */
export interface MemberReader {
  /** Reads integers, none of which is negative. */
  integers(...names: string[]): (bigint | undefined)[];
  /** Gives a copy, which the key may keep. */
  bytes(name: string): Uint8Array | undefined;
}

export interface NumbersReader extends MemberReader {
  /** Reads integers that the key must have. */
  requiredIntegers(...names: string[]): bigint[];
  /** Gives null if the member is present but is no string, so that the key type can say what it expects. */
  text(name: string): string | null | undefined;
  /** Gives null if the member is present but is no whole `number` of at least 0. */
  count(name: string): number | null | undefined;
}

export interface JwkReader extends MemberReader {
  /** Whether the member is an array that is not empty. */
  hasItems(name: string): boolean;
}

export interface KeyType<F extends KeyFields = KeyFields, M extends KeyMaterial = KeyMaterial> {
  /** The values of `Key.type` that belong to it. */
  readonly names: readonly Key['type'][];
  /** The curves that its keys may be on, if any. */
  readonly curves: readonly Curve[];
  /** What messages call its keys, unless they go by the names of the curves. */
  readonly title?: string;
  /** Reads an object whose `type` is one of `names`. Members that the type does not have are ignored, as in a JWK. */
  readNumbers(numbers: NumbersReader): F;
  /** This is undefined if the type has no JWK form. */
  readonly jwk: JwkForm<F> | undefined;
  /** Completes the numbers that a reader found, and throws unless they are a sound key. The caller adds the restrictions. */
  check(fields: F, charge?: Charge): M;
  /**
   * On a curve, encodes a public key's point as the raw formats do, with no arithmetic and no check. It gives undefined for a
   * private key, and for fields that no encoding could hold.
   */
  encodePoint?(fields: F): Uint8Array | undefined;
  /** Gives values that are equal for any two encodings of one key, without the work of `check`. */
  essentials(fields: F): (string | bigint | boolean | Uint8Array | undefined)[];
}

/** A value of `alg`, with the kind of key that it is for: a curve's name, or else the `kty`. */
export type JwkAlgorithm = KeyAlgorithm & { readonly kind: string };

export interface JwkForm<F> {
  readonly kty: string;
  readonly algorithms: readonly JwkAlgorithm[];
  /** Reads all but the restrictions. If the type has curves, `curve` is the one among them that `crv` names. */
  read(jwk: JwkReader, curve: Curve | undefined): F;
}

/** A key type together with its writers. They are apart so that a bundle which exports no key holds none. */
export interface WritableKeyType<F extends KeyFields = KeyFields, M extends KeyMaterial = KeyMaterial>
  extends KeyType<F, M> {
  writeNumbers(key: M): KeyNumbers<bigint, Bytes>;
  /** Writes all but `kty` and the restrictions that the key came with. A type that has no JWK form lacks this. */
  writeJwk?(key: M): Jwk;
  /** Writes a public key's point, or gives undefined if the type has no such form. */
  writeRaw(key: M, format: RawKeyFormat): Bytes | undefined;
}

/** The same, with its binary encodings. They are apart so that an entry point can ship no ASN.1. */
export interface EncodedKeyType<F extends KeyFields = KeyFields, M extends KeyMaterial = KeyMaterial>
  extends WritableKeyType<F, M> {
  readonly der: DerForm<F, M>;
  readonly ssh: SshReader<F> & { readonly types: readonly string[] };
  /** The lengths of the bare bytes that other libraries give as such a key, so that an error can say what they are. */
  readonly rawLengths: readonly number[];
}

export interface DerForm<F, M extends KeyMaterial> {
  /** The algorithms that name this type in PKCS#8 and SPKI. */
  readonly oids: readonly string[];
  /** Reads the algorithm's parameters, and gives the readers of a key's two halves under them. */
  open(algorithm: AlgorithmIdentifier): { readPublic(bytes: Uint8Array): F; readPrivate(node: Node): F };
  /** The type's formats that have no wrapper, each with a pattern for what `shapeOf` gives. */
  readonly traditional: readonly (readonly [shape: RegExp, read: (node: Node) => F])[];
  writeAlgorithm(key: M): Node;
  writePublic(key: M): Uint8Array;
  writePrivate(key: M, secret: NonNullable<M['secret']>): Node | bigint;
}

/** Reads the data types of SSH (RFC 4251, section 5), one after another. The bytes that it gives are views of its input. */
export interface SshWire {
  bytes(): Uint8Array;
  name(): string;
  integers(count: number): bigint[];
}

/** Reads the members that follow the name of a key's type, whose meaning is that type's own. */
export interface SshReader<F> {
  readPublic(type: string, wire: SshWire): F;
  readPrivate(type: string, wire: SshWire): F;
}

/** A public key's type, and then its members. A bigint stands for an mpint, and the others for strings. */
export type SshMembers = readonly [type: string, ...members: (bigint | string | Uint8Array)[]];

/** Finds a key's type among an entry point's. It throws if the key's type or curve is not among them. */
export function typeOf<T extends KeyType>(key: Pick<KeyMaterial, 'type' | 'curve'>, types: readonly T[]): T {
  const type = types.find(({ names }) => names.includes(key.type));
  if (!type) throw unsupportedType(`'${key.type}'`, types);
  if (key.curve && !type.curves.includes(key.curve)) throw unsupportedCurve(key.curve.name, type.curves);
  return type;
}

/** `name` must be safe to show. */
export function unsupportedType(name: string, types: readonly KeyType[], field = 'key'): SplitpowError {
  const offered = eitherOf(types.flatMap(({ title, curves }) => title ?? curves.map((curve) => curve.name)));
  return new SplitpowError(
    'UNSUPPORTED_KEY',
    `the key's type is ${name}; use ${/^[RE]/.test(offered) ? 'an' : 'a'} ${offered} key`,
    { field, reason: 'key-type', found: `a key whose type is ${name}` },
  );
}

/** `name` must be safe to show. */
export function unsupportedCurve(name: string, curves: readonly Curve[], field = 'key'): SplitpowError {
  const offered = eitherOf(curves.map((curve) => curve.name));
  return new SplitpowError('UNSUPPORTED_KEY', `the key's curve is ${name}; use a key on ${offered}`, {
    field,
    reason: 'key-type',
    found: `a key whose curve is ${name}`,
  });
}

/** Joins two readings of one key, since some formats state its public half twice. It throws if a member differs between them. */
export function joinFields<T extends KeyFields>(first: T, second: KeyFields): T {
  const joined: Record<string, unknown> = { ...(first as KeyFields) };
  for (const [name, value] of Object.entries(second)) {
    joined[name] ??= value;
    const held = joined[name];
    const agree = isBytes(held) && isBytes(value) ? equalBytes(held, value) : held === value;
    if (value !== undefined && !agree) throw mismatchedHalves();
  }
  return joined as T;
}

/** Throws if a number from a key is too long. Call it before any arithmetic: it only compares, so a huge number costs no time. */
export function checkSize(value: bigint, name: string, limit: number, field: string): void {
  const bound = 1n << BigInt(limit);
  if (value < bound && value > -bound) return;
  throw new SplitpowError('LIMIT_EXCEEDED', `${name} is longer than the limit of ${limit} bits`, { field });
}

export interface CurveKeyType<F extends KeyFields = KeyFields, M extends KeyMaterial = KeyMaterial>
  extends KeyType<F, M> {
  /** The members that hold a key's numbers, the private one first. */
  readonly members: readonly string[];
}

/** The values of `alg` for these curves, as a key type lists them. */
export function curveAlgorithms(curves: readonly Curve[]): JwkAlgorithm[] {
  return curves.flatMap(({ name: kind, parameters: { jose } }) =>
    jose.algorithms.map((name) => ({ name, kind, ...(jose.hash && { hash: jose.hash }) })),
  );
}

/** The error for a public key that fails its curve's check. */
export function refusePoint(fault: string): Error {
  return invalidMember('publicKey', `the public key ${fault}; copy the key again from its source`);
}

/** The error for one member, such as 'd', of a key or of the option that `owner` names. */
export function invalidMember(name: string, message: string, owner = 'key'): SplitpowError {
  return new SplitpowError('INVALID_KEY', message, { field: `${owner}.${name}` });
}
