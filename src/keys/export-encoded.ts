/** The formats of exportKey that only splitpow/sign has. They are apart from export.ts, since they load ASN.1 and ciphers. */

import { type Bytes, concatBytes } from '../support/bytes.js';
import { SplitpowError } from '../support/errors.js';
import { bigintToBytes, bitLength } from '../support/integer.js';
import { bits, encode, octets, sequence } from './containers/asn1.js';
import { encodeBase64 } from './containers/base64.js';
import type { EncodedKeyType, KeyMaterial, SshMembers } from './key-type.js';

export function spkiWriter(key: KeyMaterial, { der }: EncodedKeyType): Bytes {
  return encode(sequence(der.writeAlgorithm(key), bits(der.writePublic(key))));
}

export function pkcs8Writer(key: KeyMaterial, { der }: EncodedKeyType): Bytes {
  const { secret } = key;
  if (secret !== undefined)
    return encode(sequence(0n, der.writeAlgorithm(key), octets(encode(der.writePrivate(key, secret)))));
  const message = "PKCS#8 holds a private key, and this key is public; export it as 'spki-pem' or 'spki-der'";
  throw new SplitpowError('PRIVATE_KEY_REQUIRED', message);
}

/** `members` is undefined if SSH has no name for the key's type. */
export function writeSshLine({ type, curve }: KeyMaterial, members: SshMembers | undefined): string {
  if (members) return `${members[0]} ${encodeBase64(concatBytes(...members.map(writeMember)))}\n`;
  const message = `SSH has no form for ${curve ? `a key on ${curve.name}` : `a key of type '${type}'`}; export it as SPKI`;
  throw new SplitpowError('UNSUPPORTED_KEY', message);
}

function writeMember(member: SshMembers[number]): Uint8Array {
  if (typeof member === 'string') return writeMember(new TextEncoder().encode(member));
  // An mpint is signed, so it needs room for one more bit.
  if (typeof member === 'bigint') return writeMember(bigintToBytes(member, (bitLength(member) >> 3) + 1));
  return concatBytes(bigintToBytes(BigInt(member.length), 4), member);
}
