/** The library's errors tell a programmer which argument to change. These tell a visitor which control. */
import { SplitpowError } from 'splitpow';
import type { Field } from './jobs.js';

export class Refusal extends Error {
  readonly field: Field;

  constructor(field: Field, text: string) {
    super(text);
    this.field = field;
  }
}

const FORMS = 'Paste the whole of a PEM, OpenSSH or JWK key, with its BEGIN and END lines if it has them.';
const KINDS = 'This page takes RSA, DSA, Ed25519, P-256, P-384, P-521 and secp256k1 keys.';

/** The codes are too few to tell these cases apart, so they are known by their messages. The first match is taken. */
const KEY_FAULTS: [RegExp, string][] = [
  [
    /^this is an encrypted/,
    'This key is locked with a password, and this page cannot unlock it. Use a key without one.',
  ],
  [/^this is (a PKCS#12|a Java)/, `This is a locked key store, which this page cannot open. ${FORMS}`],
  [/^this is (a multi-prime RSA key|a symmetric key)/, `This is $1, which this page cannot use. ${KINDS}`],
  [/^this is ([^;,]+)[^`]*(`[^`]+`)/, 'This is $1, which this page cannot use. To get a key that it can, try $2.'],
  [/^this is ([^;,]+)/, `This is $1, which this page cannot use. ${FORMS}`],
  [/^the key's (type|curve) is ([^;]+)/, `This key's $1 is $2. ${KINDS}`],
  [/is for encryption/, 'This key is marked for encryption only. Use a key for signing.'],
  [/^this key may not (\w+)/, 'This key is marked so that it may not $1. Use a key for signing.'],
  [/^the input holds (\d+)/, 'There are $1 keys here. Keep only one.'],
  [/beside a private key/, 'There is a private key here, and the public key of another. Keep only one.'],
  [/commented out/, 'A key here is commented out. Paste only the key that you mean, with no comment mark.'],
  [/cert-authority/, 'This key is marked as a certificate authority. Use a key for signing.'],
  [/file's name/, "This looks like a file's name. Open the file, and paste what is in it."],
  [/raw bytes/, `These bare bytes do not say what kind of key they are. ${FORMS}`],
  [/no key|placeholder|looks like DER|label is/, `No key was found in this text. ${FORMS}`],
  [/damaged|lacks its BEGIN|not valid JSON/, 'This key is damaged or cut short. Copy the whole of it again.'],
  [/use a larger key/, 'This key is too small for a standard signature. Toy keys belong in Lessons.'],
  [/@revoked/, 'This key is marked as revoked. Use another.'],
];

export function refuseKey(error: unknown): unknown {
  if (!(error instanceof SplitpowError)) return error;
  for (const [pattern, text] of KEY_FAULTS) {
    const match = pattern.exec(error.message);
    if (match) return new Refusal('key', text.replace(/\$(\d)/g, (_, at) => match[at]).replaceAll('`', ''));
  }
  if (error.code === 'LIMIT_EXCEEDED') return new Refusal('key', 'This is too large for a key. Paste one key alone.');
  if (error.code === 'UNSUPPORTED_KEY') return new Refusal('key', `This page cannot sign with such a key. ${KINDS}`);
  if (error.code !== 'INVALID_KEY' && error.code !== 'FAULT_DETECTED') return error;
  return new Refusal('key', 'The parts of this key do not make a valid key. Copy it again, or use another.');
}
