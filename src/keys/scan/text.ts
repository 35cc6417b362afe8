/**
 * Undoes what editors, shells and configuration formats do to text. A key's own characters are ASCII, and never a
 * backslash, percent sign or ampersand, so nothing here can change one. Every pattern runs in linear time.
 */
import { legacyHookDecode } from '@exodus/bytes/encoding-browser.js';
import { hexToBytes } from '../../support/integer.js';
import { decodeBase64 } from '../containers/base64.js';

/**
 * Bytes are UTF-8, unless a byte-order mark says UTF-16. UTF-16 without that mark, and UTF-32, come out with NULs between
 * their letters, which normalizeText drops. Browsers cannot decode shared memory, so the bytes must be a copy.
 */
export function decodeText(input: string | Uint8Array): string {
  return typeof input === 'string' ? input : legacyHookDecode(input);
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

/** These look like ordinary text in an editor, so a person who is only told that the text is damaged would not find them. */
const LOOK_ALIKES: readonly (readonly [RegExp, string])[] = [
  [/\0/, 'NUL characters, as UTF-16 does if it is read as UTF-8'],
  [/\r(?!\n)/, 'a carriage return with no line feed'],
  [/\ufffd/, 'bytes that are not UTF-8'],
  [/[\xa0\u202f]/, 'a no-break space'],
  [/[\u2018-\u201f]/, 'curly quotes'],
  [/[\xad\u200b-\u200f\u2060]/, 'an invisible character'],
];

/** For a message about text that must be read as it is written. Gives a remark such as ' (it has curly quotes)', or ''. */
export function remarkOnCharacters(written: string): string {
  const found = LOOK_ALIKES.find(([pattern]) => pattern.test(written));
  return found ? ` (it has ${found[1]})` : '';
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

/**
 * What may stand before the digits: `export NAME=`, `$env:NAME =`, `name: |`, `base64:` or a data URL's head. The `=` of
 * base64's padding is told from these by having no text after it.
 */
const LEAD_IN =
  /^(?:data:[\w/+.-]{0,80};base64,|(?:export |set |\$env:)?[A-Za-z_][\w.-]{0,80} ?[=:](?!=|\s*$)(?: [|>][+-]?\n)?)/;

/** The line that opens a Markdown fence may name a language, whose letters would pass for base64. */
const FENCE = /^\s*```\w{1,12} *\n/;

/** Hex may have 0x before it or before each byte, and its bytes may be parted as by OpenSSL (:), .NET (-) or C (,). */
const HEX_MARKS = /(?<=^|,)0x|:|(?<=(?:^|[,x-])[0-9a-f]{2})[,-]/gi;

/** Every key has more digits than this, so shorter text is more likely a word or a path. */
const LEAST_DIGITS = 12;

/** Decodes base64 or hex that has no BEGIN line. It may be of DER, of an SSH key, or of a whole PEM file or JWK. */
export function decodeBare(text: string): Uint8Array | undefined {
  const value = text.replace(FENCE, '').replace(/["'`]/g, '').trim().replace(LEAD_IN, '').replace(/\s+/g, '');
  if (value.length < LEAST_DIGITS) return undefined;
  const hex = value.replace(HEX_MARKS, '');
  return hex.length % 2 === 0 && /^[0-9a-f]+$/i.test(hex) ? hexToBytes(hex, hex.length / 2) : decodeBase64(value);
}
