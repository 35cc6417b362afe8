/** Ed25519 keys in DER (RFC 8410) and in SSH (RFC 8709). */

import { ed25519 } from '../../curves/ed25519.js';
import { octets, readOctets, sequence } from '../../keys/containers/asn1.js';
import type { EncodedKeyType, SshMembers } from '../../keys/key-type.js';
import { invalidKey, mismatchedHalves } from '../../keys/refusals.js';
import { equalBytes } from '../../support/bytes.js';
import { ED25519_BYTES, type Ed25519Fields, type Ed25519Material, writableEd25519KeyType } from './key.js';

export function encodedEd25519KeyType(): EncodedKeyType<Ed25519Fields, Ed25519Material> {
  const { oid, ssh } = ed25519.parameters;
  const type = 'ed25519';
  return {
    ...writableEd25519KeyType(),
    der: {
      oids: [oid],
      open({ parameters }) {
        if (parameters)
          throw invalidKey("RFC 8410 allows no parameters after Ed25519's OID; export the key again with another tool");
        return {
          readPublic: (bytes) => ({ type, publicKey: new Uint8Array(bytes) }),
          readPrivate: (node) => ({ type, seed: new Uint8Array(readOctets(node)) }),
        };
      },
      traditional: [],
      writeAlgorithm: () => sequence(oid),
      writePublic: ({ publicKey }) => publicKey,
      writePrivate: (_, seed) => octets(seed),
    },
    ssh: {
      types: [ssh],
      readPublic: (_, wire) => ({ type, publicKey: new Uint8Array(wire.bytes()) }),
      readPrivate(_, wire) {
        // OpenSSH stores the public key, and then the seed with the public key again.
        const [publicKey, pair] = [wire.bytes(), wire.bytes()];
        if (!equalBytes(pair.subarray(ED25519_BYTES), publicKey)) throw mismatchedHalves();
        return { type, publicKey: new Uint8Array(publicKey), seed: new Uint8Array(pair.subarray(0, ED25519_BYTES)) };
      },
    },
    // A seed or a public key, and libsodium's secret key, which is both.
    rawLengths: [ED25519_BYTES, 2 * ED25519_BYTES],
  };
}

export function ed25519SshMembers({ publicKey }: Ed25519Material): SshMembers {
  return [ed25519.parameters.ssh, publicKey];
}
