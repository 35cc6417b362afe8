/** PEM (RFC 7468) and its SSH cousin (RFC 4716), read from text that has lost or changed its line breaks. */

import { damaged, invalidKey, refuse } from '../refusals.js';
import { decodeBase64, encodeBase64 } from './base64.js';

export interface PemBlock {
  readonly label: string;
  /** Where it starts in its text. */
  readonly at: number;
  /** What stands between the BEGIN and END lines, or undefined if one of them is missing. */
  readonly body: string | undefined;
}

/** Word processors merge the dashes, and a form's encoding turns the spaces into plus signs. Two blocks may touch. */
const BOUNDARY = /- ?(BEGIN|END)[\s+]{1,80}([A-Z][A-Z0-9\s+.#]{0,120}?) ?(?:-(?! ?BEGIN)){1,10}/g;

export function findPemBlocks(text: string): PemBlock[] {
  const blocks: PemBlock[] = [];
  let open: { label: string; at: number; start: number; margin: string } | undefined;
  for (const match of text.matchAll(BOUNDARY)) {
    const label = match[2].replace(/[\s+]+/g, ' ').trim();
    const edge = startOfDashes(text, match.index);
    if (match[1] === 'BEGIN') {
      if (open) blocks.push({ label: open.label, at: open.at, body: undefined });
      open = { label, at: edge, start: match.index + match[0].length, margin: marginBefore(text, edge) };
    } else {
      blocks.push({
        label,
        at: open?.at ?? edge,
        body: open && removeMargin(text.slice(open.start, edge), open.margin),
      });
      open = undefined;
    }
  }
  if (open) blocks.push({ label: open.label, at: open.at, body: undefined });
  // Base64 that has lost both lines is found later, but the headers of an encrypted key are not base64.
  return blocks.length === 0 && /^\W*Proc-Type:/.test(text) ? [{ label: 'PRIVATE KEY', at: 0, body: text }] : blocks;
}

function startOfDashes(text: string, last: number): number {
  let at = last;
  while (text[at - 1] === '-') at--;
  return at;
}

/** A margin is the marks of a comment, a quoted mail or a diff that stand before the BEGIN line. */
function marginBefore(text: string, edge: number): string {
  return /[#>/*+;|! ]*$/.exec(text.slice(Math.max(0, edge - 16), edge))?.[0].trim() ?? '';
}

/** '/' and '+' are base64 too, so a margin is one only if the END line has it as well. */
function removeMargin(body: string, margin: string): string {
  const lines = body.split('\n').map((line) => line.trim());
  if (!margin || lines.at(-1) !== margin) return body;
  return lines.map((line) => (line.startsWith(margin) ? line.slice(margin.length) : line)).join('\n');
}

/** OpenSSL's traditional encryption names its cipher in headers before the base64. */
export function hasCipherHeaders(body: string): boolean {
  return /Proc-Type:|DEK-Info:/.test(body);
}

/** Gives the bytes that a block holds, or throws if it is incomplete, encrypted or damaged. */
export function readPemContent({ label, body }: PemBlock): Uint8Array {
  if (body === undefined) {
    throw invalidKey(
      'the PEM block lacks its BEGIN or END line; copy the whole key, and in a .env file or a shell put it in quotes',
      'damaged',
    );
  }
  if (hasCipherHeaders(body)) throw refuse('encryptedPem');
  // RFC 4716's headers may run over several lines, but the key always starts with a small 32-bit length.
  const start = label.startsWith('SSH2') ? Math.max(0, body.search(/(?<=\s)AAAA[A-Za-z0-9+/]{11}/)) : 0;
  const digits = compactBody(body.slice(start));
  // No plain key's base64 starts with an n, so that letter is what a shell has left of a line break.
  const content = decodeBase64(digits.startsWith('n') ? removeLostBreaks(digits) : digits);
  if (!content) throw damaged("the PEM block's base64");
  return content;
}

/** Takes out white space, quotes, and the operators with which source code joins string literals. */
export function compactBody(body: string): string {
  return body.replace(/["'`]\s{0,200}(?:[+.,&]|\|\|)\s{0,200}["'`]/g, '').replace(/["'`\s]+/g, '');
}

/**
 * A shell that reads \n outside quotes leaves the letter n. Such a body has an n before each of its lines, which are of
 * one width, and after the last.
 */
export function removeLostBreaks(digits: string): string {
  for (const width of [64, 70, 76, digits.length]) {
    const lines = digits.slice(0, -1).match(new RegExp(`.{1,${width + 1}}`, 'g')) ?? [];
    if (digits.endsWith('n') && lines.every((line) => line[0] === 'n')) return lines.map((l) => l.slice(1)).join('');
  }
  return digits;
}

export function writePem(label: string, der: Uint8Array): string {
  return `-----BEGIN ${label}-----\n${encodeBase64(der).replace(/.{1,64}/g, '$&\n')}-----END ${label}-----\n`;
}
