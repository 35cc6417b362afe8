/** Finds SSH public keys wherever they stand in a text, with the markers that stand before them. */
import { rethrowIfOutOfStack } from '../../support/errors.js';
import { decodeBase64 } from '../containers/base64.js';
import { readSshPublic, sshReader } from '../containers/ssh.js';
import type { EncodedKeyType, KeyFields } from '../key-type.js';
import { invalidKey } from '../refusals.js';
import type { Entry } from './entry.js';

/** A key's type and its base64, as in a .pub, authorized_keys or known_hosts file. */
const SSH_KEY = /\b((?:ssh|ecdsa|(?:webauthn-)?sk|rsa-sha2)-[\w@.-]{1,60})\s{1,80}(AAAA[A-Za-z0-9+/=]*)/g;
/** This is a marker or an option, but not part of a host's name. OpenSSH ignores an option's case. */
const AUTHORITY = /(?<![\w.-])cert-authority[\s,]/i;
/** An @ and a word at the start of the key's line, with at most one field between it and the key. */
const ANY_MARKER = /(?:^|\n)[ "'>]*@[\w-]+ +(?:\S+ +)?$/;
const FREE_TEXT_OPTION = /\b(?:command|environment|principals)="[^"]*"/g;
/** The lines of base64 that follow a key which a mail or a terminal has wrapped. */
const WRAPPED_LINES = /^(?: *\n *[A-Za-z0-9+/=]+(?![^\s"']))+/;

export interface SshEntry extends Entry {
  readonly at: number;
  readonly end: number;
  readonly base64: string;
}

/** Pasting can move a line break, so all that stands between two keys counts as the options of the second. */
export function findSshKeys(text: string, types: readonly EncodedKeyType[]): SshEntry[] {
  let lastEnd = 0;
  return Array.from(text.matchAll(SSH_KEY), ({ 0: whole, 1: type, 2: base64, index: at }) => {
    const marker = markerIn(text.slice(lastEnd, at));
    const end = at + whole.length;
    lastEnd = end;
    return { role: 'public', at, end, base64, marker, read: () => readKey(type, base64, text.slice(end), types) };
  });
}

function markerIn(options: string): Entry['marker'] {
  if (/@revoked\s/i.test(options)) return 'revoked';
  if (AUTHORITY.test(options.replace(FREE_TEXT_OPTION, ''))) return 'cert-authority';
  return ANY_MARKER.test(options) ? 'unknown' : undefined;
}

/** If the key is not whole, it may go on in the text `after` it. */
function readKey(type: string, base64: string, after: string, types: readonly EncodedKeyType[]): KeyFields {
  const read = (digits: string): KeyFields =>
    readSshPublic(decodeBase64(digits) ?? new Uint8Array(0), sshReader(types), type);
  try {
    return read(base64);
  } catch (error) {
    rethrowIfOutOfStack(error);
    const wrapped = WRAPPED_LINES.exec(after);
    if (!wrapped) throw error;
    return read(base64 + wrapped[0]);
  }
}

/** The error for a marked line where one key is asked for, since a Key alone would lose the marker. */
export function refuseMarker(marker: NonNullable<Entry['marker']>): Error {
  if (marker === 'unknown') {
    return invalidKey('an SSH line has an unknown @ marker; remove it, or correct it and use importKeys');
  }
  if (marker === 'revoked') {
    return invalidKey('an SSH line is marked @revoked; pass a key that is not, or use importKeys', 'revoked');
  }
  return invalidKey(
    'an SSH line is marked cert-authority, so its key only vouches for certificates; read it with importKeys, which keeps the mark',
    'authority',
  );
}
