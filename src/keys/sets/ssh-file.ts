/** An authorized_keys or known_hosts file, which may have PEM blocks between its lines. */

import { attempt } from '../../support/attempt.js';
import { decodeBase64 } from '../containers/base64.js';
import { readSshPublic, sshReader, Wire } from '../containers/ssh.js';
import { isVersion1Line, parseSshLine, type SshLine } from '../containers/ssh-key-list.js';
import { AUTHORITY } from '../key.js';
import { type EncodedKeyType, type KeyFields, unsupportedType } from '../key-type.js';
import { shown } from '../refusals.js';
import { faulty, type Listed } from './listed.js';
import { listPemBlocks } from './pem-bundle.js';

const BEGIN_LINE = /^-{4,5} ?BEGIN [^-]*-{4,5}$/;
const END_LINE = /^-{4,5} ?END [^-]*-{4,5}$/;
/** This shows that a line was meant as an SSH key's, even if it is too damaged to be read as one. */
const SSH_TYPE = /\b(ssh-(rsa|dss|ed25519)|ecdsa-sha2-nistp\d{3})\b/;

const NOT_A_LINE =
  'this is not a line of authorized_keys or known_hosts; pass the file unchanged, in UTF-8, with each key on one line';

/** A line outside any PEM block, or a whole block. */
interface Piece {
  readonly line: number;
  readonly text: string;
  readonly isBlock: boolean;
}

/** Gives undefined if the lines are not SSH's. They must be trimmed, and those that are disabled blank. */
export function listSshFile(lines: readonly string[], types: readonly EncodedKeyType[]): Listed[] | undefined {
  const pieces = gatherBlocks(lines);
  if (!pieces.some(({ text, isBlock }) => !isBlock && (SSH_TYPE.test(text) || parseSshLine(text)))) return undefined;

  const places: Listed[] = [];
  for (const { line, text, isBlock } of pieces) {
    const parsed = isBlock ? undefined : parseSshLine(text);
    if (parsed) places.push(listLine(parsed, line, types));
    else if (isBlock) for (const block of listPemBlocks(text, types)) places.push({ ...block, line });
    // A line that is not understood may be the options of the next, which a mail has wrapped.
    else if (!isVersion1Line(text)) return [...places, { ...faulty(NOT_A_LINE), line }];
  }
  return places;
}

function gatherBlocks(lines: readonly string[]): Piece[] {
  const pieces: Piece[] = [];
  for (let start = 0, end = 0; start < lines.length; start = end) {
    const isBlock = BEGIN_LINE.test(lines[start]);
    end++;
    while (isBlock && end < lines.length && !END_LINE.test(lines[end - 1])) end++;
    const text = lines.slice(start, end).join('\n');
    if (text) pieces.push({ line: start + 1, text, isBlock });
  }
  return pieces;
}

function listLine(parsed: SshLine, line: number, types: readonly EncodedKeyType[]): Listed {
  const { isRevoked, options, comment } = parsed;
  // OpenSSH ignores the case of an option's name.
  const isAuthority = options.some((option) => option.toLowerCase() === AUTHORITY);
  return {
    role: 'public',
    line,
    isRevoked,
    read: () => ({ ...readLine(parsed, types), ...(isAuthority && { use: AUTHORITY }) }),
    details: () => ({ ...(comment && { comment }), ...(options.length > 0 && { options }) }),
  };
}

function readLine({ type, base64 }: SshLine, types: readonly EncodedKeyType[]): KeyFields {
  const bytes = decodeBase64(base64) ?? new Uint8Array(0);
  const names = [type, attempt(() => new Wire(bytes).name()) ?? ''];
  // A key of another kind is left out whether it is sound or not.
  if (!types.some(({ ssh }) => names.some((name) => ssh.types.includes(name))))
    throw unsupportedType(shown(type), types);
  return readSshPublic(bytes, sshReader(types), type);
}
