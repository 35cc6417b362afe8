/** Finds SSH public keys wherever they stand in a text. It keeps none of what a line says about its key. */
import { rethrowIfOutOfStack } from '../../support/errors.js';
import { decodeBase64 } from '../base64.js';
import { invalidKey } from '../refusals.js';
import { readSshPublic, type SshReader } from '../ssh.js';

/** A public key's line has its type and its base64, as in a .pub, authorized_keys or known_hosts file. */
const PUBLIC_LINE = /\b((?:ssh|ecdsa|sk)-[\w@.-]{1,60})\s{1,80}(AAAA[A-Za-z0-9+/=]*)/g;

/** Blanks the lines that start with #, which may stand in a string or in a quoted mail. */
export function withoutDisabledLines(text: string): string {
  return text.replace(/^[ "'>]*#.*/gm, '');
}

/** Finds the lines that hold a public key, and gives a function to read each. */
export function findSshLines<T>(text: string, reader: SshReader<T>): (() => T)[] {
  const reads = Array.from(
    text.matchAll(PUBLIC_LINE),
    (match) => () => readPublicLine(match[1], match[2], text.slice(match.index + match[0].length), reader),
  );
  return reads.length > 0 && marksAKey(withoutDisabledLines(text)) ? [refuseRevoked] : reads;
}

/** Pasting can move a line break, so a marker is not tied to one key: it spoils them all. After the last, it is a comment. */
function marksAKey(text: string): boolean {
  const at = text.search(/@revoked\s/);
  return at >= 0 && text.slice(at).search(PUBLIC_LINE) >= 0;
}

function refuseRevoked(): never {
  throw invalidKey('an SSH line is marked @revoked; pass a key that is not, or use importKeys');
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
