/** RSA keys and RSASSA-PSS parameters in DER, from RFC 8017, appendix A. */
import { Null } from 'asn1js';
import { readHash } from '../../api/input/options.js';
import type { HashFunction } from '../../hash/hashes.js';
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
} from '../../keys/containers/der.js';
import type { DerForm } from '../../keys/key-type.js';
import { SplitpowError } from '../../support/errors.js';
import { multiPrime, numbersOf, type RsaFields, type RsaMaterial } from './key.js';

const RSA_OID = '1.2.840.113549.1.1.1';
const RSA_PSS_OID = '1.2.840.113549.1.1.10';
const MGF1_OID = '1.2.840.113549.1.1.8';

/** What a member of the parameters means when it is left out, as DER requires for these values. */
const PSS_DEFAULTS: PssParameters = { hash: 'sha1', mgf1Hash: 'sha1', saltLength: 20 };

export function rsaDerForm(hashes: readonly HashFunction[]): DerForm<RsaFields, RsaMaterial> {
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
    writeAlgorithm: (key) => writeRsaAlgorithm(key, hashes),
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
  return new SplitpowError('UNSUPPORTED_KEY', message);
}

function writeRsaAlgorithm({ type, pss }: RsaMaterial, hashes: readonly HashFunction[]): Node {
  if (type === 'rsa') return sequence(RSA_OID, new Null());
  if (!pss) return sequence(RSA_PSS_OID);
  const hash = (name: CommonHashName): Node => hashAlgorithm(readHash(name, hashes));
  const parameters = sequence(
    pss.hash === PSS_DEFAULTS.hash ? undefined : tagged(0, hash(pss.hash)),
    pss.mgf1Hash === PSS_DEFAULTS.mgf1Hash ? undefined : tagged(1, sequence(MGF1_OID, hash(pss.mgf1Hash))),
    pss.saltLength === PSS_DEFAULTS.saltLength ? undefined : tagged(2, BigInt(pss.saltLength)),
  );
  return sequence(RSA_PSS_OID, parameters);
}
