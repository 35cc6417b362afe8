/**
 * Reads WebCrypto's argument `algorithm`. Platforms differ in how often they run its getters, and in what order. So this
 * runs none, and a call that has one is left to the platform.
 */
import type { HashFunction } from '../hash/hashes.js';
import type { CurveKeyType } from '../keys/curve-keys.js';
import type { Scheme } from '../schemes/scheme.js';
import { attempt } from '../support/attempt.js';
import { isObject } from './hook.js';

/** A WebCrypto algorithm that splitpow can take on. */
export interface SignatureAlgorithm {
  /** As a CryptoKey spells it. */
  readonly name: string;
  readonly type: CurveKeyType;
  readonly scheme: Scheme;
  /** If it has a member `hash`, these are the ones that splitpow has, by their WebCrypto names in lower case. */
  readonly hashes?: ReadonlyMap<string, HashFunction>;
}

/** All that an `algorithm` argument says about a signature. */
export interface Form {
  readonly algorithm: SignatureAlgorithm;
  readonly hash?: HashFunction;
}

/** Gives the algorithm that is named, 'other' for a name that is not in the list, or 'unread' if only code could tell. */
export function findAlgorithm(
  identifier: unknown,
  algorithms: readonly SignatureAlgorithm[],
): SignatureAlgorithm | 'other' | 'unread' {
  const wanted = nameOf(identifier);
  return wanted === undefined ? 'unread' : (algorithms.find(({ name }) => name.toLowerCase() === wanted) ?? 'other');
}

/** Reads the rest of an identifier that names this algorithm. Gives undefined if splitpow does not take it on. */
export function readForm(identifier: unknown, algorithm: SignatureAlgorithm): Form | undefined {
  if (!algorithm.hashes) return { algorithm };
  const hash = algorithm.hashes.get(nameOf(plainMember(identifier, 'hash')) ?? '');
  return hash && { algorithm, hash };
}

function nameOf(identifier: unknown): string | undefined {
  const name = isObject(identifier) ? plainMember(identifier, 'name') : identifier;
  return typeof name === 'string' ? name.toLowerCase() : undefined;
}

/** Gives a member that the object holds itself, as data. A Proxy cannot be told apart, so its `get` has the last word. */
function plainMember(object: unknown, name: string): unknown {
  return attempt(() => {
    const isData = isObject(object) && 'value' in (Object.getOwnPropertyDescriptor(object, name) ?? {});
    return isData ? Reflect.get(object, name) : undefined;
  });
}
