/** The formats of exportKey that only splitpow/sign has. They are apart from export.ts, since they load ASN.1 and ciphers. */

import { encryptPkcs8 } from '#passphrase';
import { type Bytes, concatBytes } from '../support/bytes.js';
import { SplitpowError } from '../support/errors.js';
import { bigintToBytes, bitLength } from '../support/integer.js';
import type { Key } from './api.js';
import { bits, encode, octets, sequence } from './containers/asn1.js';
import { encodeBase64 } from './containers/base64.js';
import { writePem } from './containers/pem.js';
import { type KeyWriter, unfitFormat } from './export.js';
import type { EncodedKeyType, KeyMaterial, SshMembers } from './key-type.js';

export function spkiDerWriter(key: KeyMaterial, { der }: EncodedKeyType): Bytes {
  return encode(sequence(der.writeAlgorithm(key), bits(der.writePublic(key))));
}

export function spkiPemWriter(key: KeyMaterial, type: EncodedKeyType): string {
  return writePem('PUBLIC KEY', spkiDerWriter(key, type));
}

export function pkcs8DerWriter(key: KeyMaterial, { der }: EncodedKeyType): Bytes {
  const { secret } = key;
  if (secret) return encode(sequence(0n, der.writeAlgorithm(key), octets(encode(der.writePrivate(key, secret)))));
  const message = "PKCS#8 holds a private key, and this key is public; export it as 'spki-pem' or 'spki-der'";
  throw new SplitpowError('PRIVATE_KEY_REQUIRED', message, { field: 'key' });
}

export function pkcs8PemWriter(key: KeyMaterial, type: EncodedKeyType): string {
  return writePem('PRIVATE KEY', pkcs8DerWriter(key, type));
}

export function encryptedDerWriter(key: KeyMaterial, type: EncodedKeyType, passphrase: Uint8Array): Bytes {
  const plain = pkcs8DerWriter(key, type);
  try {
    return encryptPkcs8(plain, passphrase);
  } finally {
    plain.fill(0);
  }
}

export function encryptedPemWriter(key: KeyMaterial, type: EncodedKeyType, passphrase: Uint8Array): string {
  return writePem('ENCRYPTED PRIVATE KEY', encryptedDerWriter(key, type, passphrase));
}

/** For each type of key, the function that lists its members in SSH. Undefined means that SSH has no name for the key. */
export type SshForms = Readonly<Record<Key['type'], ((key: never) => SshMembers | undefined) | undefined>>;

/** Writes the line of a .pub file (RFC 4253, section 6.6). */
export function sshWriter(forms: SshForms): KeyWriter {
  return (key) => {
    const members = forms[key.type]?.(key as never);
    if (members) return `${members[0]} ${encodeBase64(concatBytes(...members.map(writeMember)))}\n`;
    const what = key.curve ? `a key on ${key.curve.name}` : `a key of type '${key.type}'`;
    throw unfitFormat(`SSH has no form for ${what}; export it as SPKI`);
  };
}

function writeMember(member: SshMembers[number]): Uint8Array {
  if (typeof member === 'string') return writeMember(new TextEncoder().encode(member));
  // An mpint is signed, so it needs room for one more bit.
  if (typeof member === 'bigint') return writeMember(bigintToBytes(member, (bitLength(member) >> 3) + 1));
  return concatBytes(bigintToBytes(BigInt(member.length), 4), member);
}
