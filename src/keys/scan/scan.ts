/**
 * The scanner, which turns any input into a list of entries for importKey and importKeys.
 *
 * Text and bytes lose one layer of encoding at a time, until a layer has keys in it. Parsed JSON is scanned as its text
 * would be. Nothing is checked here, and no key is read until its entry is.
 */
import { adviceOn0x, asBytes, isBuffer } from '../../api/input/values.js';
import { MAX_KEY_DEPTH } from '../../support/limits.js';
import { looksLikeDer } from '../containers/der.js';
import type { EncodedKeyType } from '../key-type.js';
import { checkInputSize, invalidKey, nestedTooDeep, noKeyFound, refuse } from '../refusals.js';
import { withoutComments } from './comments.js';
import type { Entry } from './entry.js';
import { findJwks, isJwk, isJwkSet } from './jwks.js';
import { documentText, readJwkOrCertificate, readLoneKey } from './objects.js';
import { isBinaryKey, parseJson, readBinaryKey, searchPasted } from './pasted.js';
import { decodeBare, decodeText, normalizeText } from './text.js';

type Types = readonly EncodedKeyType[];
type Layer = string | Uint8Array;

/**
 * Cuts a file that has a place for each key, such as known_hosts, into those places. `document` is the text's parsed JSON,
 * if it has any. Gives undefined for text of any other kind.
 */
export type Splitter = (text: string, document: unknown, types: Types) => Entry[] | undefined;

/**
 * Scans any input but a Key. A caller that hands on what the input says about each key passes `split`. JSON and SSH lines
 * are then read as they are written, since a repair could change a `kid` or an option.
 */
export function scan(input: unknown, types: Types, split?: Splitter): Entry[] {
  // A detached buffer is empty, and cannot be viewed.
  const given = typeof input === 'string' ? input : isBuffer(input) && !input.byteLength ? '' : asBytes(input);
  if (given !== undefined) {
    checkInputSize(given.length);
    // The readers work on views, and the caller's memory may be shared with another thread.
    const encoded = typeof given === 'string' ? given : new Uint8Array(given);
    return scanLayers(encoded, types, split, (innermost) => {
      throw explainNonKey(encoded, innermost, types);
    });
  }
  const asLoneKey = (): Entry[] => [{ role: 'private', read: () => readLoneKey(input, types) }];
  // A JWK that a program has made may hold bytes, which JSON cannot.
  if (isJwk(input) || (isJwkSet(input) && !split)) return jwksIn(input, types);
  const text = documentText(input, types);
  if (text) return scanLayers(text, types, split, asLoneKey);
  return isJwkSet(input) || (Array.isArray(input) && Object.values(input).some(isJwk))
    ? jwksIn(input, types)
    : asLoneKey();
}

function jwksIn(document: unknown, types: Types): Entry[] {
  return findJwks(document, (jwk) => readJwkOrCertificate(jwk, types));
}

/** A layer is base64, hex, a JSON string or a JSON array of lines. `otherwise` gets the last layer, if it has no key. */
function scanLayers(
  input: Layer,
  types: Types,
  split: Splitter | undefined,
  otherwise: (innermost: Layer) => Entry[],
): Entry[] {
  let next: Layer | undefined = input;
  for (let depth = 0; depth <= MAX_KEY_DEPTH; depth++) {
    const layer: Layer = next;
    if (typeof layer !== 'string' && isBinaryKey(layer)) {
      return [{ role: 'private', source: layer, read: () => readBinaryKey(layer, types) }];
    }
    const text = decodeText(layer);
    const document = parseJson((split ? text : normalizeText(text)).trim());
    if (typeof document === 'string') next = document;
    else if (Array.isArray(document) && document.every((line) => typeof line === 'string')) next = document.join('\n');
    else {
      const entries = scanText(text, document, types, split);
      if (entries) return entries;
      next = decodeBare(withoutComments(normalizeText(text)).plain);
      if (!next) return otherwise(layer);
    }
  }
  throw nestedTooDeep();
}

/** Gives undefined to have the next layer tried. */
function scanText(text: string, document: unknown, types: Types, split: Splitter | undefined): Entry[] | undefined {
  const jwks = document === undefined ? undefined : jwksIn(document, types);
  if (jwks?.length || isJwkSet(document)) {
    // A PEM block or an SSH line in a JWK's member is no more than that JWK's comment.
    const rest =
      JSON.stringify(document, (_, value) => (isJwk(value) ? undefined : split ? withoutStrays(value) : value)) ?? '';
    const entries = searchPasted(rest, { types, jwks, written: split && rest });
    if (!isJwkSet(document)) return entries;
    return entries.map((entry, i) => (i < (jwks?.length ?? 0) ? entry : { ...entry, flaw: 'aside' }));
  }
  const places = split?.(text, document, types);
  if (places) return places;
  const entries = searchPasted(text, { types, jwks, written: split && text });
  return entries.length > 0 ? entries : undefined;
}

/** A string in a list of JWKs has an entry already, which a set will skip. Only a revocation must still be found in it. */
function withoutStrays(value: unknown): unknown {
  if (!Array.isArray(value) || !value.some(isJwk)) return value;
  return value.filter((member) => typeof member !== 'string' || /revoked/i.test(member));
}

const PLACEHOLDER = /^["']?(undefined|null|\$\{?\w+\}?|%\w+%)?["']?$/;
const FILE_NAME = /^[^{]{1,300}\.[a-z][a-z0-9]{1,4}["']?$|^["']?(~|\.{1,2}|[A-Z]:)[/\\]|^\/[\w./-]{1,40}$|\bid_[a-z]/;
/** A document may mention a file, but a file's name has none of a document's punctuation. */
const DOCUMENT = /[\n;<]|: /;

/** Says what input with no key in it most likely is. `innermost` is what remained when its layers had been taken off. */
function explainNonKey(input: Layer, innermost: Layer, types: Types): Error {
  const text = normalizeText(decodeText(input)).trim();
  if (PLACEHOLDER.test(text)) {
    return invalidKey(
      'the key is empty, or a placeholder; check that its variable is set, or that its file is not empty',
      'no-key',
    );
  }
  if (/<(\w{1,20}:)?[RD]SAKeyValue/.test(text)) return refuse('xml');
  if (text.startsWith('{')) return noKeyFound('this JSON holds no key; it needs PEM text, or a JWK with its kty');
  if (looksLikeDer(new TextEncoder().encode(text.slice(0, 16)))) {
    return invalidKey(
      'this looks like DER that was read or saved as text; read the file as bytes, with no encoding, ' +
        "and write it with OpenSSL's -out, not PowerShell's >",
      'no-key',
    );
  }
  if (FILE_NAME.test(text) && !DOCUMENT.test(text)) {
    return invalidKey("this looks like a file's name; read the file, and pass its contents", 'file-name');
  }
  if (typeof innermost !== 'string' && types.some(({ rawLengths }) => rawLengths.includes(innermost.length))) {
    return invalidKey(
      `${innermost.length} raw bytes do not say what key they are; pass them as { type: 'ed25519', seed }, ` +
        `{ type: 'ed25519', publicKey }, { type: 'ec', curve, d } or { type: 'ec', curve, publicKey }${adviceOn0x(text)}`,
      'bare-bytes',
    );
  }
  return noKeyFound();
}
