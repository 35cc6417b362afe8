/** The format 'ssh' of exportKey: the line of a .pub file (RFC 4253, section 6.6). */

import { concatBytes } from '../support/bytes.js';
import { SplitpowError } from '../support/errors.js';
import { bigintToBytes, bitLength } from '../support/integer.js';
import { encodeBase64 } from './containers/base64.js';
import type { KeyMaterial } from './key-type.js';

/** A public key's type, and then its members. A bigint stands for an mpint, and the others for strings. */
export type SshMembers = readonly [type: string, ...members: (bigint | string | Uint8Array)[]];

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
