/** DSA keys as numbers, in DER (RFC 3279, and OpenSSL's traditional private key) and in SSH (RFC 4253). */

import {
  encode,
  malformed,
  type Node,
  parseDer,
  readInteger,
  readSequence,
  sequence,
  shapeOf,
} from '../../keys/containers/asn1.js';
import type { EncodedKeyType, SshMembers } from '../../keys/key-type.js';
import { invalidMember } from '../../keys/key-type.js';
import { bytesToBigint } from '../../support/integer.js';
import { checkDsaKey, type DsaFields, type DsaMaterial } from './key.js';

const DSA_OID = '1.2.840.10040.4.1';

export const dsaKeyType: EncodedKeyType<DsaFields, DsaMaterial> = {
  names: ['dsa'],
  curves: [],
  title: 'DSA',
  readNumbers: (key) => fieldsOf(key.requiredIntegers('p', 'q', 'g'), key.integers('y', 'x')),
  writeNumbers: ({ type, p, q, g, y, secret: x }) => ({ type, p, q, g, y, ...(x && { x: bytesToBigint(x) }) }),
  jwk: undefined,
  writeRaw: () => undefined,
  check: checkDsaKey,
  essentials: ({ type, p, q, g, x, y }) => [type, p, q, g, x ?? y],
  der: {
    oids: [DSA_OID],
    open({ parameters }) {
      if (!shapeOf(parameters)) {
        throw invalidMember(
          'p',
          "this DSA key leaves p, q and g to its issuer; pass them with it, as { type: 'dsa', p, q, g, y }",
        );
      }
      const [p, q, g] = readSequence(parameters, /^III$/).map(readInteger);
      return {
        readPublic: (bytes) => ({ type: 'dsa', p, q, g, y: readInteger(parseDer(bytes)) }),
        readPrivate: (node) => ({ type: 'dsa', p, q, g, x: readInteger(node) }),
      };
    },
    traditional: [[/^I{6}$/, readTraditionalKey]],
    writeAlgorithm: ({ p, q, g }) => sequence(DSA_OID, sequence(p, q, g)),
    writePublic: ({ y }) => encode(y),
    writePrivate: (_, x) => bytesToBigint(x),
  },
  ssh: {
    types: ['ssh-dss'],
    readPublic: (_, wire) => fieldsOf(wire.integers(3), wire.integers(1)),
    readPrivate: (_, wire) => fieldsOf(wire.integers(3), wire.integers(2)),
  },
  rawLengths: [],
};

function readTraditionalKey(node: Node): DsaFields {
  const [version, p, q, g, y, x] = readSequence(node, /^I{6}$/).map(readInteger);
  if (version !== 0n) throw malformed();
  return { type: 'dsa', p, q, g, y, x };
}

function fieldsOf([p, q, g]: readonly bigint[], [y, x]: readonly (bigint | undefined)[]): DsaFields {
  return { type: 'dsa', p, q, g, y, x };
}

export function dsaSshMembers({ p, q, g, y }: DsaMaterial): SshMembers {
  return ['ssh-dss', p, q, g, y];
}
