/** Finds a key in what stands around it: quotes, the name of a variable, or a layer of base64 or hex. */
import { attempt } from '../../support/attempt.js';
import { hexToBytes } from '../../support/integer.js';
import { decodeBase64 } from '../containers/base64.js';

/**
 * What may stand before the digits: `export NAME=`, `$env:NAME =`, `name: |`, `base64:` or a data URL's head. The `=` of
 * base64's padding is told from these by having no text after it.
 */
const LEAD_IN =
  /^(?:data:[\w/+.-]{0,80};base64,|(?:export |set |\$env:)?[A-Za-z_][\w.-]{0,80} ?[=:](?!=|\s*$)(?: [|>][+-]?\n)?)/;

/** Every key has more digits than this, so shorter text is more likely a word or a path. */
const LEAST_DIGITS = 12;

/** Decodes base64 or hex that has no BEGIN line. It may be of DER, of an SSH key, or of a whole PEM file or JWK. */
export function decodeBare(text: string): Uint8Array | undefined {
  const value = text.replace(/["'`]/g, '').trim().replace(LEAD_IN, '').replace(/\s+/g, '');
  if (value.length < LEAST_DIGITS) return undefined;
  const hex = value.replace(/^0x|:/g, '');
  return hex.length % 2 === 0 && /^[0-9a-f]+$/i.test(hex) ? hexToBytes(hex, hex.length / 2) : decodeBase64(value);
}

/**
 * Parses the JSON in a text, which may stand after `NAME=` or in quotes, or gives undefined if there is none. `plain` is
 * the text with its escapes taken off, which opens JSON that was itself put in a string.
 */
export function findJson(text: string, plain: string): unknown {
  const unbroken = plain.replaceAll('\n', '');
  for (const source of [text, unbroken, unbroken.replace(/""|'/g, '"')]) {
    for (const [open, close] of ['{}', '[]']) {
      const value = parseJson(source.slice(source.indexOf(open), source.lastIndexOf(close) + 1));
      // Brackets count only around the braces: otherwise they are a member of a broken JWK.
      const isAround = source.indexOf('[') < source.indexOf('{') && source.lastIndexOf(']') > source.lastIndexOf('}');
      if (value !== undefined && (open === '{' || isAround)) return value;
    }
  }
  return undefined;
}

/** Gives undefined for text that is not JSON. The parser's message quotes the text, so it must not get out. */
export function parseJson(text: string): unknown {
  return attempt(() => JSON.parse(text));
}
