/** RSA keys as numbers, as JWKs (RFC 7518, section 6.3) and in SSH (RFC 4253). der.ts has their DER. */

import { readHash } from '../../api/input/options.js';
import type { HashFunction } from '../../hash/hashes.js';
import type { CommonHashName } from '../../hash/names.js';
import type { PssParameters } from '../../keys/api.js';
import { type Members, readJwkIntegers, writeJwkMembers } from '../../keys/containers/jwk.js';
import { noJwkForm } from '../../keys/export.js';
import type { SshMembers } from '../../keys/export-ssh.js';
import type { EncodedKeyType, KeyAlgorithm } from '../../keys/key-type.js';
import { optionalNumbers, requiredNumbers } from '../../keys/numbers.js';
import { invalidKey } from '../../keys/refusals.js';
import { bigintToBytes, bytesToBigint } from '../../support/integer.js';
import { rsaDerForm } from './der.js';
import { checkRsaKey, multiPrime, numbersOf, type RsaFields, type RsaMaterial } from './key.js';

/** The values of a JWK's `alg`, from RFC 7518 and WebCrypto, and what each binds a key to. */
const ALGORITHMS: readonly (readonly [name: string, hash: CommonHashName, padding: KeyAlgorithm['padding']])[] = [
  ['RS1', 'sha1', 'pkcs1'],
  ['RS256', 'sha256', 'pkcs1'],
  ['RS384', 'sha384', 'pkcs1'],
  ['RS512', 'sha512', 'pkcs1'],
  ['PS1', 'sha1', 'pss'],
  ['PS256', 'sha256', 'pss'],
  ['PS384', 'sha384', 'pss'],
  ['PS512', 'sha512', 'pss'],
  ['RSA-OAEP', 'sha1', 'oaep'],
  ['RSA-OAEP-256', 'sha256', 'oaep'],
  ['RSA-OAEP-384', 'sha384', 'oaep'],
  ['RSA-OAEP-512', 'sha512', 'oaep'],
];

export function rsaKeyType(hashes: readonly HashFunction[]): EncodedKeyType<RsaFields, RsaMaterial> {
  return {
    names: ['rsa', 'rsa-pss'],
    curves: [],
    title: 'RSA',
    readNumbers(key) {
      const type = key.type === 'rsa-pss' ? 'rsa-pss' : 'rsa';
      const pss = type === 'rsa-pss' ? readPss(key, hashes) : undefined;
      return { type, ...requiredNumbers(key, 'n', 'e'), ...optionalNumbers(key, 'd', 'p', 'q', 'dp', 'dq', 'qi'), pss };
    },
    writeNumbers: ({ type, n, e, secret, pss }) => ({
      type,
      n,
      e,
      ...(secret && { d: bytesToBigint(secret.d), p: bytesToBigint(secret.p), q: bytesToBigint(secret.q) }),
      ...pss,
    }),
    jwk: {
      kty: 'RSA',
      algorithms: ALGORITHMS.map(([name, hash, padding]) => ({ name, hash, padding, kind: 'RSA' })),
      read(jwk) {
        const { oth } = jwk;
        if (Array.isArray(oth) && oth.length > 0) throw multiPrime();
        const [n, e, d, p, q, dp, dq, qi] = readJwkIntegers(jwk, 'n', 'e', 'd', 'p', 'q', 'dp', 'dq', 'qi');
        if (n === undefined || e === undefined) throw invalidKey('an RSA JWK needs both n and e');
        return { type: 'rsa', n, e, d, p, q, dp, dq, qi };
      },
      write({ type, n, e, secret, pss }) {
        // A JWK's integers have no leading zeros.
        const members = Object.entries({ n, e, ...(secret && numbersOf(secret)) }).map(([name, value]) => [
          name,
          bigintToBytes(value),
        ]);
        return {
          ...writeJwkMembers(Object.fromEntries(members)),
          ...(type === 'rsa-pss' && { alg: pssAlgorithm(pss, hashes) }),
        };
      },
    },
    writeRaw: () => undefined,
    check: checkRsaKey,
    essentials: ({ type, n, e, algorithm, pss }) => [type, n, e, algorithm?.name, JSON.stringify(pss)],
    der: rsaDerForm(hashes),
    ssh: {
      types: ['ssh-rsa'],
      readPublic(_, wire) {
        const [e, n] = wire.integers(2);
        return { type: 'rsa', n, e };
      },
      readPrivate(_, wire) {
        const [n, e, d, qi, p, q] = wire.integers(6);
        return { type: 'rsa', n, e, d, p, q, qi };
      },
    },
    rawLengths: [],
  };
}

function readPss(
  { hash, mgf1Hash = hash, saltLength }: Members,
  hashes: readonly HashFunction[],
): PssParameters | undefined {
  if (hash === undefined && mgf1Hash === undefined && saltLength === undefined) return undefined;
  const names: unknown[] = hashes.map(({ name }) => name);
  if (!names.includes(hash) || !names.includes(mgf1Hash) || !Number.isInteger(saltLength) || Number(saltLength) < 0) {
    throw invalidKey(`an 'rsa-pss' key's parameters need a saltLength in bytes, and a hash among ${names.join(', ')}`);
  }
  return { hash: hash as CommonHashName, mgf1Hash: mgf1Hash as CommonHashName, saltLength: saltLength as number };
}

/**
 * Finds the `alg` whose signatures are those of an 'rsa-pss' key: JOSE uses one hash throughout, and a salt of
 * its length. Without an `alg`, the JWK would be free for the paddings that the key rules out.
 */
function pssAlgorithm(pss: PssParameters | undefined, hashes: readonly HashFunction[]): string {
  if (pss && pss.hash !== 'sha1' && pss.mgf1Hash === pss.hash && pss.saltLength === readHash(pss.hash, hashes).bytes) {
    const fitting = ALGORITHMS.find(([, hash, padding]) => hash === pss.hash && padding === 'pss');
    if (fitting) return fitting[0];
  }
  throw noJwkForm("an RSA-PSS key that is not bound to SHA-256, -384 or -512 and a salt of the digest's length");
}

export function rsaSshMembers({ n, e }: RsaMaterial): SshMembers {
  return ['ssh-rsa', e, n];
}
