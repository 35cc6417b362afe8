/** A JWK that has a certificate in place of its numbers (RFC 7517, section 4.7). */

import { parseDer } from './containers/asn1.js';
import { decodeBase64 } from './containers/base64.js';
import { isCertificate, readDerKey } from './containers/der.js';
import { crvOf, jwkMember, ktyOf, type Members, readJwk, readRestrictions } from './containers/jwk.js';
import { type EncodedKeyType, type KeyFields, type KeyMaterial, typeOf } from './key-type.js';
import { checkInputSize, invalidKey } from './refusals.js';

/** Where a JWK has numbers, they are its key, and its certificates are not read. */
export function readJwkOrCertificate(jwk: Members, types: readonly EncodedKeyType[]): KeyFields {
  const { x5c } = jwk;
  const hasNumbers = ['n', 'x', 'y', 'd', 'p', 'k', 'pub'].some((name) => jwkMember(jwk, name) !== undefined);
  if (hasNumbers || !Array.isArray(x5c) || typeof x5c[0] !== 'string') return readJwk(jwk, types);

  checkInputSize(x5c[0].length);
  const der = decodeBase64(x5c[0]);
  if (!der || !isCertificate(parseDer(der))) throw invalidKey("the JWK's x5c must hold certificates in base64");
  const fields: KeyFields & Pick<KeyMaterial, 'curve'> = readDerKey(der, types);
  const kty = typeOf(fields, types).jwk?.kty;
  const curve = fields.curve?.name ?? (fields.type === 'ed25519' ? 'Ed25519' : undefined);
  const name = jwkMember(jwk, 'alg');
  const isSameKind = kty === ktyOf(jwk) && (!jwkMember(jwk, 'crv') || crvOf(jwk) === curve);
  // An RSA-PSS key has parameters of its own, which an alg could contradict.
  if (!kty || !isSameKind || (fields.type === 'rsa-pss' && name !== undefined)) {
    throw invalidKey("the JWK's kty, crv or alg does not fit the key in its x5c; pass the certificate alone");
  }
  return { ...fields, ...readRestrictions(jwk, curve ?? kty, types) };
}
