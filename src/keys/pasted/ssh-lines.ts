/** Finds SSH public keys wherever they stand in a text. Of what a line says about its key, it keeps only the markers. */
import { rethrowIfOutOfStack } from '../../support/errors.js';
import { decodeBase64 } from '../containers/base64.js';
import { readSshPublic } from '../containers/ssh.js';
import type { SshReader } from '../key-type.js';
import { invalidKey } from '../refusals.js';
import { revokesAKey } from './comments.js';

/** A public key's line has its type and its base64, as in a .pub, authorized_keys or known_hosts file. */
const PUBLIC_LINE = /\b((?:ssh|ecdsa|sk|rsa-sha2)-[\w@.-]{1,60})\s{1,80}(AAAA[A-Za-z0-9+/=]*)/g;
/** This is a marker or an option, but not part of a host's name. OpenSSH ignores an option's case. */
const AUTHORITY = /(?<![\w.-])cert-authority[\s,]/i;
/** OpenSSH ignores a line whose marker it does not know. Such a marker may be a misspelt @revoked. */
const ANY_MARKER = /(?:^|\n)[ "'>]*@[\w-]+ +(?:\S+ +)?$/;
const FREE_TEXT_OPTION = /\b(?:command|environment|principals)="[^"]*"/g;

export interface FoundSshLine<T> {
  read(): T;
  /** If the line forbids the use of its key as an ordinary one, this makes the error that says so. */
  readonly objection: (() => Error) | undefined;
}

/** Pasting can move a line break, so all that stands between two keys counts as the options of the second. */
export function findSshLines<T>(text: string, reader: SshReader<T>): FoundSshLine<T>[] {
  let end = 0;
  const lines = Array.from(text.matchAll(PUBLIC_LINE), (match) => {
    const options = text.slice(end, match.index);
    end = match.index + match[0].length;
    const after = text.slice(end);
    return { read: () => readPublicLine(match[1], match[2], after, reader), objection: objectionTo(options) };
  });
  // A marker whose key cannot be found may be meant for any key of the input.
  const rest = text.slice(end);
  if (/(?:^|-)[ "'>]*@revoked/im.test(rest) || revokesAKey(rest)) throw revoked();
  return lines;
}

function objectionTo(options: string): (() => Error) | undefined {
  if (/@revoked\s/i.test(options)) return revoked;
  if (AUTHORITY.test(options.replace(FREE_TEXT_OPTION, ''))) return authority;
  return ANY_MARKER.test(options) ? unknownMarker : undefined;
}

function revoked(): Error {
  return invalidKey('an SSH line is marked @revoked; pass a key that is not, or use importKeys', 'revoked');
}

function authority(): Error {
  return invalidKey(
    'an SSH line is marked cert-authority, so its key only vouches for certificates; read it with importKeys, which keeps the mark',
    'authority',
  );
}

function unknownMarker(): Error {
  return invalidKey('an SSH line has an unknown @ marker; remove it, or correct it and use importKeys');
}

/** A mail or a terminal may have wrapped the line. If the key is not whole, it goes on in the lines that follow. */
function readPublicLine<T>(type: string, digits: string, after: string, reader: SshReader<T>): T {
  const read = (base64: string): T => readSshPublic(decodeBase64(base64) ?? new Uint8Array(0), reader, type);
  try {
    return read(digits);
  } catch (error) {
    rethrowIfOutOfStack(error);
    const wrapped = /^(?: *\n *[A-Za-z0-9+/=]+(?![^\s"']))+/.exec(after);
    if (!wrapped) throw error;
    return read(digits + wrapped[0]);
  }
}
