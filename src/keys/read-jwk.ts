/** Hands each JWK to the key type that its `kty` and `crv` name. */

import { eitherOf, SplitpowError } from '../support/errors.js';
import type { Candidate } from './choose.js';
import { findJwks, jwkMember, type Members } from './containers/jwk.js';
import {
  type JwkForm,
  type KeyAlgorithm,
  type KeyFields,
  type KeyType,
  type Restrictions,
  unsupportedCurve,
  unsupportedType,
} from './key-type.js';
import { invalidKey, shown, symmetricKey } from './refusals.js';
import { readUses } from './restrictions.js';

/**
 * The signature and encryption algorithms of RFC 7518, RFC 8037, RFC 8812, RFC 9864 and WebCrypto for which splitpow has
 * keys. The key types list them too, but an entry point ships only its own types, and must still know the others' names.
 */
const REGISTERED_ALGORITHM =
  /^([RP]S(1|256|384|512)|RSA-OAEP(-(256|384|512))?|ESP?(256|384|512)|ES256K|EdDSA|Ed25519)$/;

export function jwkCandidates<T extends KeyType>(
  document: unknown,
  types: readonly T[],
  read: (jwk: Members, types: readonly T[]) => KeyFields = readJwk,
): Candidate[] {
  return findJwks(document).map((jwk) => ({
    role: jwkMember(jwk, 'd') === undefined ? 'public' : 'private',
    read: () => read(jwk, types),
  }));
}

/** Azure Key Vault adds -HSM to the type of a key that it keeps in hardware. */
export function ktyOf({ kty }: Members): unknown {
  return typeof kty === 'string' ? kty.replace(/-HSM$/, '') : kty;
}

/** Azure Key Vault has names of its own for secp256k1. */
export function crvOf({ crv }: Members): unknown {
  return crv === 'P-256K' || crv === 'SECP256K1' ? 'secp256k1' : crv;
}

export function readJwk(jwk: Members, types: readonly KeyType[]): KeyFields {
  const [kty, crv] = [ktyOf(jwk), crvOf(jwk)];
  if (kty === 'oct') throw symmetricKey();
  if (kty === 'AKP') throw unsupportedType('AKP, such as ML-DSA', types);
  if (kty !== 'RSA' && kty !== 'EC' && kty !== 'OKP')
    throw invalidKey("a JWK's kty must be exactly 'RSA', 'EC' or 'OKP'");
  const type = types.find((known) => known.jwk?.kty === kty);
  if (!type?.jwk) throw unsupportedType(shown(kty), types);

  const curve = type.curves.find(({ name }) => name === crv);
  if (!curve && type.curves.length > 0) {
    const curves = types.flatMap((known) => known.curves);
    if (typeof crv === 'string' && !curves.some(({ name }) => name === crv)) throw unsupportedCurve(shown(crv), curves);
    const pairs = types
      .filter((known) => known.curves.length > 0)
      .map((known) => `${eitherOf(known.curves.map(({ name }) => name))} with kty '${known.jwk?.kty}'`);
    throw invalidKey(`a JWK's crv must be ${pairs.join(', or ')}`);
  }
  return Object.assign(type.jwk.read(jwk, curve), readRestrictions(jwk, curve?.name ?? kty, types));
}

/** `keyKind` is the name of the key's curve, or else its `kty`. */
export function readRestrictions(jwk: Members, keyKind: string, types: readonly KeyType[]): Restrictions {
  const alg = jwkMember(jwk, 'alg');
  return { algorithm: alg === undefined ? undefined : readAlg(alg, keyKind, types), ...readUses(jwk) };
}

function readAlg(name: unknown, keyKind: string, types: readonly KeyType[]): KeyAlgorithm {
  let known: JwkForm<unknown, unknown>['algorithms'][number] | undefined;
  for (const { jwk } of types) known ??= jwk?.algorithms.find((algorithm) => algorithm.name === name);
  if (known?.kind === keyKind) return { name: known.name, hash: known.hash, padding: known.padding };
  if (known || (typeof name === 'string' && REGISTERED_ALGORITHM.test(name))) {
    throw invalidKey(
      `the JWK's alg ${name} is for ${known?.kind ?? 'another kind of key'}, not ${keyKind}; correct or remove it`,
    );
  }
  const message = `the JWK's alg is ${shown(name)}, which is not supported; remove alg to use the key for another purpose`;
  throw new SplitpowError('UNSUPPORTED_KEY', message);
}
