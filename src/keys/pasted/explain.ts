/** Says what input with no key in it most likely is. */
import { looksLikeDer } from '../containers/der.js';
import { invalidKey, refuse } from '../refusals.js';
import { decodeText, normalizeText } from './normalize.js';

/** A key may be inside any of countless formats. None of them is read, and all get this advice. */
const LOOK_INSIDE =
  'if the key is inside another format, such as XML, YAML, CBOR or a DNS record, pass the PEM or base64 value from inside it';

const FILE_NAME = /^[^{]{1,300}\.[a-z][a-z0-9]{1,4}["']?$|^["']?(~|\.{1,2}|[A-Z]:)[/\\]|^\/[\w./-]{1,40}$|\bid_[a-z]/;
/** A document may mention a file, but a file's name has none of a document's punctuation. */
const DOCUMENT = /[\n;<]|: /;

export function noKeyFound(): Error {
  return invalidKey(
    `no key was found in the input; pass PEM, DER, an OpenSSH key, a certificate or a JWK; ${LOOK_INSIDE}`,
    'no-key',
  );
}

/**
 * `innermost` is what remained of the input when its base64 or hex had been taken off. `rawLengths` are those of the
 * bare bytes that other libraries give as a key.
 */
export function explainNonKey(
  input: string | Uint8Array,
  innermost: string | Uint8Array,
  rawLengths: readonly number[],
): Error {
  const text = normalizeText(typeof input === 'string' ? input : decodeText(input)).trim();
  if (/^["']?(undefined|null|\$\{?\w+\}?|%\w+%)?["']?$/.test(text)) {
    return invalidKey(
      'the key is empty, or a placeholder; check that its variable is set, or that its file is not empty',
      'no-key',
    );
  }
  if (/<(\w{1,20}:)?[RD]SAKeyValue/.test(text)) return refuse('xml');
  if (text.startsWith('{'))
    return invalidKey(`this JSON holds no key; it needs PEM text, or a JWK with its kty; ${LOOK_INSIDE}`, 'no-key');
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
  if (typeof innermost !== 'string' && rawLengths.includes(innermost.length)) {
    return invalidKey(
      `${innermost.length} raw bytes do not say what key they are; pass them as { type: 'ed25519', seed }, ` +
        "{ type: 'ed25519', publicKey }, { type: 'ec', curve, d } or { type: 'ec', curve, publicKey }",
      'bare-bytes',
    );
  }
  return noKeyFound();
}
