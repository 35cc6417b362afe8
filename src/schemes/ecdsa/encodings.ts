/** Keys on the Weierstrass curves in DER (SEC 1, appendix C, and RFC 5480) and in SSH (RFC 5656). */
import type { WeierstrassCurve } from '../../curves/weierstrass.js';
import {
  bits,
  findTagged,
  isOid,
  malformed,
  type Node,
  octets,
  readAlgorithm,
  readBits,
  readInteger,
  readOctets,
  readOid,
  readSequence,
  sequence,
  tagged,
} from '../../keys/containers/asn1.js';
import { malformedSsh } from '../../keys/containers/ssh.js';
import type { SshMembers } from '../../keys/key-type.js';
import { type EncodedKeyType, invalidMember, joinFields, type SshWire, unsupportedCurve } from '../../keys/key-type.js';
import { bytesToBigint } from '../../support/integer.js';
import { type EcFields, type EcMaterial, readEcPoint, wholePoint, writableEcKeyType } from './key.js';

const EC_OID = '1.2.840.10045.2.1';
const PRIME_FIELD_OID = '1.2.840.10045.1.1';

/** This list only puts a name in the error for a curve that is not offered. */
const OTHER_CURVES: Readonly<Record<string, string>> = {
  '1.2.840.10045.3.1.1': 'P-192',
  '1.3.132.0.33': 'P-224',
  '1.3.36.3.3.2.8.1.1.7': 'brainpoolP256r1',
  '1.3.36.3.3.2.8.1.1.11': 'brainpoolP384r1',
  '1.3.36.3.3.2.8.1.1.13': 'brainpoolP512r1',
  '1.2.156.10197.1.301': 'SM2',
};

export function encodedEcKeyType(curves: readonly WeierstrassCurve[]): EncodedKeyType<EcFields, EcMaterial> {
  return {
    ...writableEcKeyType(curves),
    der: {
      oids: [EC_OID],
      open({ parameters }) {
        const curve = readDomain(parameters, curves);
        return {
          readPublic: (bytes) => readEcPoint(curve, bytes),
          readPrivate: (node) => readSec1Key(node, curves, curve),
        };
      },
      traditional: [[/^IOT*$/, (node) => readSec1Key(node, curves)]],
      writeAlgorithm: ({ curve }) => sequence(EC_OID, curve.parameters.oid),
      writePublic: (key) => key.curve.encodePublic(wholePoint(key)),
      writePrivate: (key, d) => sequence(1n, octets(d), tagged(1, bits(key.curve.encodePublic(key)))),
    },
    ssh: {
      types: curves.flatMap(({ parameters }) => parameters.ssh ?? []),
      readPublic: (type, wire) => readSshPoint(type, wire, curves),
      readPrivate: (type, wire) => ({ ...readSshPoint(type, wire, curves), d: wire.integers(1)[0] }),
    },
    // A scalar, a compressed point and a whole one.
    rawLengths: curves.flatMap(({ size }) => [size, 1 + size, 1 + 2 * size]),
  };
}

function readDomain(node: Node | undefined, curves: readonly WeierstrassCurve[]): WeierstrassCurve {
  if (!isOid(node)) return readExplicitDomain(node, curves);
  const oid = readOid(node);
  const curve = curves.find(({ parameters }) => parameters.oid === oid);
  if (!curve) throw unsupportedCurve(OTHER_CURVES[oid] ?? `the one with OID ${oid}`, curves);
  return curve;
}

/**
 * Finds the supported curve that has exactly these parameters. Its generator must match too, since whoever chooses the
 * generator can make a private key for anybody's public key.
 */
function readExplicitDomain(node: Node | undefined, curves: readonly WeierstrassCurve[]): WeierstrassCurve {
  const [, fieldId, equation, generator, order, cofactor] = readSequence(node, /^ISSOII?$/);
  const field = readAlgorithm(fieldId);
  const prime = field.oid === PRIME_FIELD_OID && readInteger(field.parameters);
  const curve = curves.find(({ parameters }) => parameters.p === prime);
  if (curve) {
    const known = curve.parameters;
    const [a, b] = readSequence(equation, /^OOB?$/);
    const { x, y = known.gy, yIsOdd } = readEcPoint(curve, readOctets(generator));
    const sameEquation =
      bytesToBigint(readOctets(a)) === (known.p + known.a) % known.p && bytesToBigint(readOctets(b)) === known.b;
    const sameGenerator = x === known.gx && y === known.gy && yIsOdd === (known.gy % 2n === 1n);
    const sameOrder = readInteger(order) === known.order && (!cofactor || readInteger(cofactor) === 1n);
    if (sameEquation && sameGenerator && sameOrder) return curve;
  }
  throw unsupportedCurve('given by parameters that match no supported one', curves);
}

/** `outer` is the curve that a PKCS#8 wrapper names. */
function readSec1Key(node: Node, curves: readonly WeierstrassCurve[], outer?: WeierstrassCurve): EcFields {
  const members = readSequence(node, /^IOT{0,2}$/);
  if (readInteger(members[0]) !== 1n) throw malformed();
  const [parameters, point] = [findTagged(members, 0), findTagged(members, 1)];
  // Only the point shows whether d is damaged. A member under another tag may be that point, so it must not be passed over.
  if (members.length !== 2 + [parameters, point].filter(Boolean).length) throw malformed();
  const curve = parameters ? readDomain(parameters, curves) : outer;
  if (!curve)
    throw invalidMember('curve', "this SEC1 key names no curve; pass its PKCS#8 form, or { type: 'ec', curve, d }");
  if (outer && curve !== outer) throw invalidMember('curve', 'the key names two different curves; export it again');
  const key: EcFields = { type: 'ec', curve, d: bytesToBigint(readOctets(members[1])) };
  return point ? joinFields(key, readEcPoint(curve, readBits(point))) : key;
}

/** The curve's name stands in the key's type, and again before the point. */
function readSshPoint(type: string, wire: SshWire, curves: readonly WeierstrassCurve[]): EcFields {
  const curve = curves.find(({ parameters }) => parameters.ssh === type);
  if (!curve || type !== `ecdsa-sha2-${wire.name()}`) throw malformedSsh();
  return readEcPoint(curve, wire.bytes());
}

/** Gives undefined on a curve that SSH has no name for. */
export function ecSshMembers(key: EcMaterial): SshMembers | undefined {
  const { ssh } = key.curve.parameters;
  return ssh ? [ssh, ssh.replace('ecdsa-sha2-', ''), key.curve.encodePublic(key)] : undefined;
}
