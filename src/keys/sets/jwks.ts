/** A JWK Set (RFC 7517, section 5), or any other JSON that has JWKs in it. */

import type { KeySetEntry } from '../api.js';
import { findJwks, jwkMember, ktyOf, type Members, readUses } from '../containers/jwk.js';
import { type EncodedKeyType, type KeyFields, unsupportedType } from '../key-type.js';
import { readJwkOrCertificate } from '../read-x5c.js';
import { invalidKey, shown } from '../refusals.js';
import { faulty, type Listed } from './listed.js';

/** Gives undefined for a document that has no JWK, unless it is an empty set. */
export function listJwks(document: unknown, types: readonly EncodedKeyType[]): Listed[] | undefined {
  const set = Array.isArray(document) ? document : (document as Members | null)?.keys;
  // The members of a set are taken as they stand, so that one which has lost its kty is not passed over.
  const isSet = Array.isArray(set) && !isJwk(document) && (set.length === 0 || set.some(isJwk));
  const jwks: unknown[] = isSet ? Array.from(set) : findJwks(document);
  if (!isSet && jwks.length === 0) return undefined;
  return jwks.map((jwk) =>
    isJwk(jwk)
      ? { role: 'other', read: () => readMember(jwk, types), details: () => readDetails(jwk) }
      : faulty('a JWK must be an object that has a kty'),
  );
}

function isJwk(value: unknown): value is Members {
  return (value as Members | null | undefined)?.kty !== undefined;
}

/** A set may hold types that are newer than its reader. A known one in the wrong case, or one that is no name, is a mistake. */
function readMember(jwk: Members, types: readonly EncodedKeyType[]): KeyFields {
  const kty = ktyOf(jwk);
  if (typeof kty === 'string' && /^(?!(RSA|EC|OKP)$)[\w-]+$/i.test(kty)) throw unsupportedType(shown(kty), types);
  // An alg that is not even a name would otherwise pass for one that is not supported.
  if (typeof (jwkMember(jwk, 'alg') ?? '') !== 'string') throw invalidKey("the JWK's alg must be a string");
  return readJwkOrCertificate(jwk, types);
}

function readDetails(jwk: Members): Omit<KeySetEntry, 'key'> {
  const details: Record<string, string> = {};
  for (const name of ['kid', 'alg', 'use']) {
    const value = jwkMember(jwk, name);
    if (typeof value === 'string') details[name] = value;
    else if (value !== undefined) throw invalidKey(`the JWK's ${name} must be a string`);
  }
  const { keyOps } = readUses(jwk);
  return keyOps ? { ...details, keyOps: [...keyOps] } : details;
}
