/**
 * Undoes what editors, shells and configuration formats do to text. A key's own characters are ASCII, and never a
 * backslash, percent sign or ampersand, so nothing here can change one. Every pattern runs in linear time.
 */

/** UTF-16 without a byte-order mark, and UTF-32, come out with NULs between their letters, which normalizeText drops. */
export function decodeText(bytes: Uint8Array): string {
  const littleEndian = bytes[0] === 0xff && bytes[1] === 0xfe;
  const bigEndian = bytes[0] === 0xfe && bytes[1] === 0xff;
  // TextDecoder refuses shared memory in browsers, and does not know UTF-16BE everywhere.
  const copy = new Uint8Array(bytes);
  if (bigEndian) for (let i = 0; i < copy.length; i++) copy[i] = bytes[i ^ 1];
  return new TextDecoder(littleEndian || bigEndian ? 'utf-16le' : 'utf-8').decode(copy);
}

/** NUL, DOS's end of file, zero-width and direction marks, and byte-order marks read in the right or a wrong encoding. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: they are what is removed
const INVISIBLE = /[\0\x1a\xad\u200b-\u200f\u202a-\u202e\u2060\ufeff\ufffd]|\xef\xbb\xbf|\xff\xfe|\xfe\xff/g;

export function normalizeText(text: string): string {
  return text
    .replace(INVISIBLE, '')
    .replace(/\r\n?|[\x85\u2028\u2029]/g, '\n')
    .replace(/[^\S\n ]/g, ' ')
    .replace(/[\u2010-\u2015\u2212]/g, '-')
    .replace(/[\u2018-\u201b]/g, "'")
    .replace(/[\u201c-\u201f]/g, '"');
}

/** Takes off the escapes of JSON, YAML, shells, Java properties, URLs and HTML, however often they were applied. */
export function unescapeText(text: string): string {
  const unescaped = text
    .replace(/%(?:25){0,4}([0-9a-f]{2})/gi, (_, hex) => character(hex, 16))
    .replace(/\\+(?:u([0-9a-fA-F]{4})|x([0-9a-fA-F]{2})|([nrt]))?/g, (_, wide, narrow, letter) => {
      if (letter) return letter === 't' ? ' ' : '\n';
      return wide || narrow ? character(wide ?? narrow, 16) : '';
    })
    .replace(/&(?:amp;){0,4}(?:#x([0-9a-f]{1,4})|#(\d{1,5})|(quot|nbsp));/gi, (_, hex, decimal, name) => {
      if (name) return name === 'quot' ? '"' : ' ';
      return hex ? character(hex, 16) : character(decimal, 10);
    })
    .replace(/<br ?\/?>|`[nr]/gi, '\n');
  return normalizeText(unescaped);
}

function character(digits: string, radix: number): string {
  return String.fromCharCode(Number.parseInt(digits, radix));
}
