/** The two wrappers that name a key's algorithm: PKCS#8 (RFC 5958) and SubjectPublicKeyInfo (RFC 5280). */

import type { Bytes } from '../../support/bytes.js';
import {
  bits,
  encode,
  findTagged,
  malformed,
  type Node,
  octets,
  readAlgorithm,
  readInteger,
  readSequence,
  sequence,
} from './der.js';

/** What a wrapper holds. The meaning of the parameters and of each half is the algorithm's own. */
export interface KeyInfo {
  readonly algorithm: { readonly oid: string; readonly parameters: Node | undefined };
  /** A BIT STRING. */
  readonly publicKey: Node | undefined;
  /** An OCTET STRING that holds DER. */
  readonly privateKey?: Node;
}

export function readSpki(node: Node): KeyInfo {
  const [algorithm, publicKey] = readSequence(node, /^SB$/);
  return { algorithm: readAlgorithm(algorithm), publicKey };
}

export function readPkcs8(node: Node): KeyInfo {
  const [version, algorithm, privateKey, ...optional] = readSequence(node, /^ISOT{0,2}$/);
  if (readInteger(version) > 1n) throw malformed();
  return { algorithm: readAlgorithm(algorithm), privateKey, publicKey: findTagged(optional, 1) };
}

export function writeSpki(algorithm: Node, publicKey: Uint8Array): Bytes {
  return encode(sequence(algorithm, bits(publicKey)));
}

export function writePkcs8(algorithm: Node, privateKey: Node | bigint): Bytes {
  return encode(sequence(0n, algorithm, octets(encode(privateKey))));
}
