/**
 * Finds which kind of set an input is. What a set says about its keys must arrive as it was written, so JSON and SSH lines
 * are read from the text as it is. Only layers that lose nothing are taken off: base64, hex and a JSON string's quotes.
 */

import { MAX_KEY_DEPTH } from '../../support/limits.js';
import type { Members } from '../containers/jwk.js';
import { parseSshLine } from '../containers/ssh-key-list.js';
import { asEncoded, documentText, readLoneKey } from '../import.js';
import type { EncodedKeyType } from '../key-type.js';
import { hidesRevocation, KEY_START, revokesAKey, withoutComments } from '../pasted/comments.js';
import { normalizeText } from '../pasted/normalize.js';
import { parseJson } from '../pasted/unwrap.js';
import { brokenJwk, mentionsJwk, searchLayers } from '../read-text.js';
import { invalidKey, nestedTooDeep, refuse } from '../refusals.js';
import { listJwks } from './jwks.js';
import type { Listed } from './listed.js';
import { listPemBlocks } from './pem-bundle.js';
import { listSshFile } from './ssh-file.js';

/** The line break of an old Mac, or an escaped one. */
const LOST_BREAK = /\r|\\n|`n|%0A/i;

/** Lists the places in any input but a Key. */
export function listKeys(input: unknown, types: readonly EncodedKeyType[]): Listed[] {
  const encoded = asEncoded(input);
  if (encoded !== undefined) return searchLayers(encoded, types, listText);
  const { kty, keys } = (input ?? {}) as Members;
  // A JWK that a program has made may hold bytes, which JSON cannot.
  const jwks = kty !== undefined || Array.isArray(keys) || Array.isArray(input) ? listJwks(input, types) : undefined;
  if (jwks) return jwks;
  const text = documentText(input, types);
  return (text && listText(text, types)) || [{ role: 'other', read: () => readLoneKey(input, types) }];
}

/** `depth` counts the JSON strings that the text was inside. */
function listText(text: string, types: readonly EncodedKeyType[], depth = 0): Listed[] | undefined {
  if (depth > MAX_KEY_DEPTH) throw nestedTooDeep();
  const document = parseJson(text.trim());
  if (typeof document === 'string') return searchLayers(document, types, (inner) => listText(inner, types, depth + 1));
  if (Array.isArray(document) && document.every((item) => typeof item === 'string')) {
    return listLines(document.join('\n'), types);
  }
  return listJwks(document, types) ?? listLines(text, types);
}

function listLines(text: string, types: readonly EncodedKeyType[]): Listed[] | undefined {
  const lines = liveLines(text);
  const live = lines.join('\n');
  if (live.trim() === '') return [];
  // PuTTY's first line names an SSH type, so it would be reported as a damaged line.
  if (live.startsWith('PuTTY-User-Key-File-')) throw refuse('putty');
  const sshFile = listSshFile(lines, types);
  if (sshFile) return sshFile;
  const blocks = listPemBlocks(text, types);
  const { plain } = withoutComments(normalizeText(text));
  if (!mentionsJwk(plain)) return blocks.length > 0 ? blocks : undefined;

  // JSON may stand after a variable's name or in a shell's quotes. A block inside it is no more than a JWK's comment.
  const [start, end] = [live.indexOf('{'), live.lastIndexOf('}') + 1];
  const jwks = listJwks(parseJson(live.slice(start, end)), types);
  if (!jwks) throw brokenJwk(plain);
  return [...listPemBlocks(live.slice(0, start), types), ...jwks, ...listPemBlocks(live.slice(end), types)];
}

/** Gives the lines trimmed, with those that are disabled blank. As in OpenSSH, only a line feed ends one. */
function liveLines(text: string): string[] {
  const lines = text.split('\n').map((line) => line.trim());
  const isOneLine = !text.trim().includes('\n');
  if (lines.some((line) => hasLostBreaks(line, isOneLine))) {
    throw invalidKey(
      'a comment holds a further key or an @revoked line, so the line breaks may be lost, escaped, or carriage returns ' +
        'alone; put line feeds back, or delete the comment',
      'commented-out',
    );
  }
  return lines.map((line) => (line.startsWith('#') ? '' : line));
}

/**
 * A file that has lost its line feeds looks like one line with a long comment, and the keys in that would go missing.
 * Where there are other lines, a comment may quote a key, but must still not hide a revocation.
 */
function hasLostBreaks(line: string, isOneLine: boolean): boolean {
  if (!isOneLine && !/revoked/i.test(line)) return false;
  if (!line.startsWith('#')) {
    const comment = parseSshLine(line)?.comment ?? '';
    return revokesAKey(comment) || (isOneLine && KEY_START.test(comment));
  }
  // A disabled line has a key of its own, which comes before any break.
  const at = line.search(LOST_BREAK);
  const hidesKey = line.split(KEY_START).length > 2 || (at >= 0 && KEY_START.test(line.slice(at)));
  return hidesRevocation(line) || (isOneLine && hidesKey);
}
