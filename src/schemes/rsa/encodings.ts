/** RSA keys as numbers, as JWKs (RFC 7518, section 6.3), in SSH (RFC 4253) and in DER (RFC 8017, appendix A). */

import { Null } from 'asn1js';
import { commonHash, type HashFunction } from '../../hash/hashes.js';
import type { CommonHashName } from '../../hash/names.js';
import type { PssParameters } from '../../keys/api.js';
import {
  encode,
  findTagged,
  malformed,
  type Node,
  parseDer,
  readAlgorithm,
  readInteger,
  readSequence,
  sequence,
  tagged,
} from '../../keys/containers/asn1.js';
import { writeJwkMembers } from '../../keys/containers/jwk.js';
import { noJwkForm } from '../../keys/export.js';
import {
  type DerForm,
  type EncodedKeyType,
  invalidMember,
  type KeyAlgorithm,
  type NumbersReader,
  type SshMembers,
} from '../../keys/key-type.js';
import { SplitpowError } from '../../support/errors.js';
import { bigintToBytes, bytesToBigint } from '../../support/integer.js';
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

const PRIVATE_MEMBERS = ['d', 'p', 'q', 'dp', 'dq', 'qi'];

export function rsaKeyType(hashes: readonly HashFunction[]): EncodedKeyType<RsaFields, RsaMaterial> {
  return {
    names: ['rsa', 'rsa-pss'],
    curves: [],
    title: 'RSA',
    readNumbers(key) {
      const type = key.text('type') === 'rsa-pss' ? 'rsa-pss' : 'rsa';
      const pss = type === 'rsa-pss' ? readPss(key, hashes) : undefined;
      const [n, e] = key.requiredIntegers('n', 'e');
      const [d, p, q, dp, dq, qi] = key.integers(...PRIVATE_MEMBERS);
      return { type, n, e, d, p, q, dp, dq, qi, pss };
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
        if (jwk.hasItems('oth')) throw multiPrime();
        const [n, e, d, p, q, dp, dq, qi] = jwk.integers('n', 'e', ...PRIVATE_MEMBERS);
        if (n === undefined || e === undefined)
          throw invalidMember(n === undefined ? 'n' : 'e', 'an RSA JWK needs both n and e');
        return { type: 'rsa', n, e, d, p, q, dp, dq, qi };
      },
    },
    writeJwk({ type, n, e, secret, pss }) {
      // A JWK's integers have no leading zeros.
      const members = Object.entries({ n, e, ...(secret && numbersOf(secret)) }).map(([name, value]) => [
        name,
        bigintToBytes(value),
      ]);
      return {
        ...writeJwkMembers(Object.fromEntries(members)),
        ...(type === 'rsa-pss' && { alg: pssAlgorithm(pss) }),
      };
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

function readPss(key: NumbersReader, hashes: readonly HashFunction[]): PssParameters | undefined {
  const [hash, mgf1Hash = hash, saltLength] = [key.text('hash'), key.text('mgf1Hash'), key.count('saltLength')];
  if (hash === undefined && mgf1Hash === undefined && saltLength === undefined) return undefined;
  const names = hashes.map(({ name }) => name as CommonHashName);
  const refuse = (member: string): never => {
    const message = `an 'rsa-pss' key's parameters need a saltLength in bytes, and a hash among ${names.join(', ')}`;
    throw invalidMember(member, message);
  };
  return {
    hash: names.find((name) => name === hash) ?? refuse('hash'),
    mgf1Hash: names.find((name) => name === mgf1Hash) ?? refuse('mgf1Hash'),
    saltLength: saltLength ?? refuse('saltLength'),
  };
}

/**
 * Finds the `alg` whose signatures are those of an 'rsa-pss' key: JOSE uses one hash throughout, and a salt of
 * its length. Without an `alg`, the JWK would be free for the paddings that the key rules out.
 */
function pssAlgorithm(pss: PssParameters | undefined): string {
  if (pss && pss.hash !== 'sha1' && pss.mgf1Hash === pss.hash && pss.saltLength === commonHash(pss.hash).bytes) {
    const fitting = ALGORITHMS.find(([, hash, padding]) => hash === pss.hash && padding === 'pss');
    if (fitting) return fitting[0];
  }
  throw noJwkForm("an RSA-PSS key that is not bound to SHA-256, -384 or -512 and a salt of the digest's length");
}

export function rsaSshMembers({ n, e }: RsaMaterial): SshMembers {
  return ['ssh-rsa', e, n];
}

const RSA_OID = '1.2.840.113549.1.1.1';
const RSA_PSS_OID = '1.2.840.113549.1.1.10';
const MGF1_OID = '1.2.840.113549.1.1.8';

/** What a member of the parameters means when it is left out, as DER requires for these values. */
const PSS_DEFAULTS: PssParameters = { hash: 'sha1', mgf1Hash: 'sha1', saltLength: 20 };

function rsaDerForm(hashes: readonly HashFunction[]): DerForm<RsaFields, RsaMaterial> {
  return {
    oids: [RSA_OID, RSA_PSS_OID],
    open({ oid, parameters }) {
      const binding = oid === RSA_PSS_OID && ({ type: 'rsa-pss', pss: readPssParameters(parameters, hashes) } as const);
      return {
        readPublic: (bytes) => ({ ...readRsaPublicKey(parseDer(bytes)), ...binding }),
        readPrivate: (node) => ({ ...readRsaPrivateKey(node), ...binding }),
      };
    },
    traditional: [
      [/^I{9}S?$/, readRsaPrivateKey],
      [/^II$/, readRsaPublicKey],
    ],
    writeAlgorithm: writeRsaAlgorithm,
    writePublic: ({ n, e }) => encode(sequence(n, e)),
    writePrivate({ n, e }, secret) {
      const { d, p, q, dp, dq, qi } = numbersOf(secret);
      return sequence(0n, n, e, d, p, q, dp, dq, qi);
    },
  };
}

/** A hash's AlgorithmIdentifier. */
export function hashAlgorithm({ oid }: HashFunction): Node {
  return sequence(oid, new Null());
}

function readRsaPublicKey(node: Node): RsaFields {
  const [n, e] = readSequence(node, /^II$/).map(readInteger);
  return { type: 'rsa', n, e };
}

function readRsaPrivateKey(node: Node): RsaFields {
  const members = readSequence(node, /^I{9}S?$/);
  if (members.length > 9) throw multiPrime();
  // Tools that know only n, e and d write zeros for the rest.
  const [version, n, e, d, ...crt] = members.map(readInteger);
  const [p, q, dp, dq, qi] = crt.map((value) => value || undefined);
  if (version !== 0n) throw malformed();
  return { type: 'rsa', n, e, d, p, q, dp, dq, qi };
}

/** Gives undefined for a key that leaves its parameters open. */
function readPssParameters(node: Node | undefined, hashes: readonly HashFunction[]): PssParameters | undefined {
  if (node === undefined || node instanceof Null) return undefined;
  const members = readSequence(node, /^T{0,4}$/);
  const [hash, mask, salt, trailer] = [0, 1, 2, 3].map((tag) => findTagged(members, tag));
  const mgf = mask && readAlgorithm(mask);
  if ((mgf && mgf.oid !== MGF1_OID) || (trailer && readInteger(trailer) !== 1n)) throw unsupportedPss();
  return {
    hash: hash ? readPssHash(hash, hashes) : PSS_DEFAULTS.hash,
    mgf1Hash: mgf ? readPssHash(mgf.parameters, hashes) : PSS_DEFAULTS.mgf1Hash,
    saltLength: salt ? Number(readInteger(salt)) : PSS_DEFAULTS.saltLength,
  };
}

function readPssHash(node: Node | undefined, hashes: readonly HashFunction[]): CommonHashName {
  const { oid } = readAlgorithm(node);
  const name = hashes.find((hash) => hash.oid === oid)?.name;
  if (!name) throw unsupportedPss();
  return name as CommonHashName;
}

function unsupportedPss(): Error {
  const message = "this RSA-PSS key's parameters are not supported; use MGF1, and SHA-1, -224, -256, -384 or -512";
  return new SplitpowError('UNSUPPORTED_KEY', message, { field: 'key' });
}

function writeRsaAlgorithm({ type, pss }: RsaMaterial): Node {
  if (type === 'rsa') return sequence(RSA_OID, new Null());
  if (!pss) return sequence(RSA_PSS_OID);
  const hash = (name: CommonHashName): Node => hashAlgorithm(commonHash(name));
  const parameters = sequence(
    pss.hash === PSS_DEFAULTS.hash ? undefined : tagged(0, hash(pss.hash)),
    pss.mgf1Hash === PSS_DEFAULTS.mgf1Hash ? undefined : tagged(1, sequence(MGF1_OID, hash(pss.mgf1Hash))),
    pss.saltLength === PSS_DEFAULTS.saltLength ? undefined : tagged(2, BigInt(pss.saltLength)),
  );
  return sequence(RSA_PSS_OID, parameters);
}
