/** JSON Web Keys (RFC 7517). Each is handed to the key type that its `kty` and `crv` name. */

import { asBytes } from '../../api/input/values.js';
import { eitherOf, SplitpowError } from '../../support/errors.js';
import { bytesToBigint } from '../../support/integer.js';
import {
  invalidMember,
  type JwkAlgorithm,
  type JwkReader,
  type KeyAlgorithm,
  type KeyFields,
  type KeyType,
  type Restrictions,
  unsupportedCurve,
  unsupportedType,
} from '../key-type.js';
import { checkInputSize, shown, symmetricKey } from '../refusals.js';
import { decodeBase64, encodeBase64Url } from './base64.js';

/** An object from outside, of which nothing is known yet. */
export type Members = Readonly<Record<string, unknown>>;

/** Serializers of typed languages write null or '' for a member that is not set. */
export function jwkMember(jwk: Members, name: string): unknown {
  return jwk[name] === null || jwk[name] === '' ? undefined : jwk[name];
}

function readJwkBytes(jwk: Members, name: string): Uint8Array | undefined {
  const text = jwkMember(jwk, name);
  if (text === undefined) return undefined;
  // A key vault's client library gives the members already decoded.
  const given = typeof text === 'string' ? text : asBytes(text);
  checkInputSize(given?.length ?? 0);
  const bytes = typeof given === 'string' ? decodeBase64(given) : given && new Uint8Array(given);
  if (!bytes) throw invalidMember(name, `the JWK's ${name} must be base64url text`);
  return bytes;
}

function jwkReader(jwk: Members): JwkReader {
  return {
    integers: (...names) => names.map((name) => readJwkBytes(jwk, name)).map((bytes) => bytes && bytesToBigint(bytes)),
    bytes: (name) => readJwkBytes(jwk, name),
    hasItems(name) {
      const list = jwk[name];
      return Array.isArray(list) && list.length > 0;
    },
  };
}

/** Writes the members that have a value as base64url. */
export function writeJwkMembers(members: Record<string, Uint8Array | undefined>): Record<string, string> {
  const written: Record<string, string> = {};
  for (const [name, bytes] of Object.entries(members)) if (bytes) written[name] = encodeBase64Url(bytes);
  return written;
}

/**
 * The signature and encryption algorithms of RFC 7518, RFC 8037, RFC 8812, RFC 9864 and WebCrypto for which splitpow has
 * keys. The key types list them too, but an entry point ships only its own types, and must still know the others' names.
 */
export const REGISTERED_ALGORITHM =
  /^([RP]S(1|256|384|512)|RSA-OAEP(-(256|384|512))?|ESP?(256|384|512)|ES256K|EdDSA|Ed25519)$/;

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
  if (kty === 'AKP') throw unsupportedType('AKP, such as ML-DSA', types, 'key.kty');
  if (kty !== 'RSA' && kty !== 'EC' && kty !== 'OKP')
    throw invalidMember('kty', "a JWK's kty must be exactly 'RSA', 'EC' or 'OKP'");
  const type = types.find((known) => known.jwk?.kty === kty);
  if (!type?.jwk) throw unsupportedType(shown(kty), types, 'key.kty');

  const curve = type.curves.find(({ name }) => name === crv);
  if (!curve && type.curves.length > 0) {
    const curves = types.flatMap((known) => known.curves);
    if (typeof crv === 'string' && !curves.some(({ name }) => name === crv))
      throw unsupportedCurve(shown(crv), curves, 'key.crv');
    const pairs = types
      .filter((known) => known.curves.length > 0)
      .map((known) => `${eitherOf(known.curves.map(({ name }) => name))} with kty '${known.jwk?.kty}'`);
    throw invalidMember('crv', `a JWK's crv must be ${pairs.join(', or ')}`);
  }
  return Object.assign(type.jwk.read(jwkReader(jwk), curve), readRestrictions(jwk, curve?.name ?? kty, types));
}

/** `keyKind` is the name of the key's curve, or else its `kty`. */
export function readRestrictions(jwk: Members, keyKind: string, types: readonly KeyType[]): Restrictions {
  const alg = jwkMember(jwk, 'alg');
  return { algorithm: alg === undefined ? undefined : readAlg(alg, keyKind, types), ...readUses(jwk) };
}

function readAlg(name: unknown, keyKind: string, types: readonly KeyType[]): KeyAlgorithm {
  let known: JwkAlgorithm | undefined;
  for (const { jwk } of types) known ??= jwk?.algorithms.find((algorithm) => algorithm.name === name);
  if (known?.kind === keyKind) return { name: known.name, hash: known.hash, padding: known.padding };
  if (known || (typeof name === 'string' && REGISTERED_ALGORITHM.test(name))) {
    throw invalidMember(
      'alg',
      `the JWK's alg ${name} is for ${known?.kind ?? 'another kind of key'}, not ${keyKind}; correct or remove it`,
    );
  }
  const message = `the JWK's alg is ${shown(name)}, which is not supported; remove alg to use the key for another purpose`;
  throw new SplitpowError('UNSUPPORTED_KEY', message, { field: 'key.alg' });
}

/** A restriction that cannot be read is an error, since a key without it could do more than was meant. */
export function readUses(jwk: Members): Restrictions {
  const use = jwkMember(jwk, 'use');
  if (use !== undefined && typeof use !== 'string') throw invalidMember('use', "the JWK's use must be a string");
  // A key vault's client library gives the second spelling.
  const given = jwkMember(jwk, 'key_ops') ?? jwkMember(jwk, 'keyOps');
  if (given === undefined) return { use };
  const keyOps = Array.isArray(given) ? [...given] : undefined;
  if (keyOps?.every((name) => typeof name === 'string')) return { use, keyOps };
  throw invalidMember('key_ops', "the JWK's key_ops must be an array of strings");
}
