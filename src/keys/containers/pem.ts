/** PEM (RFC 7468) and its SSH cousin (RFC 4716), read from text that has lost or changed its line breaks. */

import { decodePemBody, marginBefore, removeMargin } from '../pasted/pem-body.js';
import { damaged, invalidKey, refuse } from '../refusals.js';
import { encodeBase64 } from './base64.js';

export interface PemBlock {
  readonly label: string;
  /** What stands between the BEGIN and END lines, or undefined if one of them is missing. */
  readonly body: string | undefined;
}

/** Word processors merge the dashes, and a form's encoding turns the spaces into plus signs. Two blocks may touch. */
const BOUNDARY = /- ?(BEGIN|END)[\s+]{1,80}([A-Z][A-Z0-9\s+.#]{0,120}?) ?(?:-(?! ?BEGIN)){1,10}/g;

export function findPemBlocks(text: string): PemBlock[] {
  const blocks: PemBlock[] = [];
  let open: { label: string; start: number; margin: string } | undefined;
  for (const match of text.matchAll(BOUNDARY)) {
    const label = match[2].replace(/[\s+]+/g, ' ').trim();
    const edge = startOfDashes(text, match.index);
    if (match[1] === 'BEGIN') {
      if (open) blocks.push({ label: open.label, body: undefined });
      open = { label, start: match.index + match[0].length, margin: marginBefore(text, edge) };
    } else {
      blocks.push({ label, body: open && removeMargin(text.slice(open.start, edge), open.margin) });
      open = undefined;
    }
  }
  if (open) blocks.push({ label: open.label, body: undefined });
  // Base64 that has lost both lines is found later, but the headers of an encrypted key are not base64.
  return blocks.length === 0 && /^\W*Proc-Type:/.test(text) ? [{ label: 'PRIVATE KEY', body: text }] : blocks;
}

function startOfDashes(text: string, last: number): number {
  let at = last;
  while (text[at - 1] === '-') at--;
  return at;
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
  const content = decodePemBody(body.slice(start));
  if (!content) throw damaged("the PEM block's base64");
  return content;
}

export function writePem(label: string, der: Uint8Array): string {
  return `-----BEGIN ${label}-----\n${encodeBase64(der).replace(/.{1,64}/g, '$&\n')}-----END ${label}-----\n`;
}
