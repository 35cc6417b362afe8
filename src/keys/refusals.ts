/** The errors of reading a key. None may quote the input, except through `shown`. */
import { amended, type ErrorReason, SplitpowError } from '../support/errors.js';
import { MAX_KEY_BYTES, MAX_KEY_DEPTH, MAX_SET_ENTRIES } from '../support/limits.js';

export function invalidKey(message: string, reason?: ErrorReason): SplitpowError {
  return new SplitpowError('INVALID_KEY', message, { field: 'key', reason });
}

/** A key may be inside any of countless formats. None of them is read, and all get the same advice. */
export function noKeyFound(
  fault = 'no key was found in the input; pass PEM, DER, an OpenSSH key, a certificate or a JWK',
): SplitpowError {
  const advice =
    'if the key is inside another format, such as XML, YAML, CBOR or a DNS record, pass the PEM or base64 value from inside it';
  return invalidKey(`${fault}; ${advice}`, 'no-key');
}

/** Gives undefined if the call refuses a key. */
export function ifReadable<T>(call: () => T): T | undefined {
  try {
    return call();
  } catch (error) {
    if (error instanceof SplitpowError) return undefined;
    throw error;
  }
}

export function damaged(what: string): SplitpowError {
  return invalidKey(`${what} is damaged or cut short; copy the whole key again from its source`, 'damaged');
}

export function mismatchedHalves(): SplitpowError {
  return invalidKey("the key's public half does not match its private half; copy the key again from its source");
}

export function checkInputSize(length: number): void {
  if (length <= MAX_KEY_BYTES) return;
  const message = `the key input is larger than the limit of ${MAX_KEY_BYTES / 2 ** 20} MiB; pass only the key`;
  throw new SplitpowError('LIMIT_EXCEEDED', message, { field: 'key' });
}

export function checkEntryCount(count: number): void {
  if (count <= MAX_SET_ENTRIES) return;
  const message = `the set has more than the limit of ${MAX_SET_ENTRIES} entries; pass only its keys`;
  throw new SplitpowError('LIMIT_EXCEEDED', message, { field: 'key' });
}

export function nestedTooDeep(): SplitpowError {
  const message = `the key input is nested deeper than the limit of ${MAX_KEY_DEPTH}; pass only the key`;
  return new SplitpowError('LIMIT_EXCEEDED', message, { field: 'key' });
}

/** Quotes a name from the input, provided that it is too short to be a misplaced secret. */
export function shown(name: unknown): string {
  return typeof name === 'string' && /^[\w +.-]{1,20}$/.test(name) ? `'${name}'` : 'unknown';
}

/** Refuses a key that is recognised, but is of a kind that is not read, or with the reason 'format', in such a wrapper. */
export function unsupportedKey(
  found: string,
  wayOut: string,
  reason: 'key-type' | 'format' = 'key-type',
): SplitpowError {
  return new SplitpowError('UNSUPPORTED_KEY', `this is ${found}; ${wayOut}`, { field: 'key', reason, found });
}

export function symmetricKey(): SplitpowError {
  return unsupportedKey('a symmetric key', 'pass a private or public key');
}

const GIVE_PASSPHRASE = "on Node, read it with splitpow/sign's importKey(input, { passphrase })";

/** Each has its error's code, what it is, and the way out. No way out leaves a key on disk without its passphrase. */
const REFUSALS = {
  encryptedPem: ['ENCRYPTED_KEY', 'an encrypted PEM key', GIVE_PASSPHRASE],
  encryptedPkcs8: ['ENCRYPTED_KEY', 'an encrypted PKCS#8 key', GIVE_PASSPHRASE],
  encryptedOpenSsh: ['ENCRYPTED_KEY', 'an encrypted OpenSSH key', GIVE_PASSPHRASE],
  pkcs12: [
    'ENCRYPTED_KEY',
    'a PKCS#12 (.p12, .pfx) file',
    'take the key out with `openssl pkcs12 -in key.p12 -nocerts -out key.pem`, adding -legacy for an old file, ' +
      'and give importKey the passphrase that you choose',
  ],
  javaKeyStore: [
    'ENCRYPTED_KEY',
    'a Java key store',
    'convert it with `keytool -importkeystore -srckeystore key.jks -destkeystore key.p12 -deststoretype pkcs12`, ' +
      'then `openssl pkcs12 -in key.p12 -nocerts -out key.pem`, and give importKey the passphrase that you choose',
  ],
  putty: [
    'UNSUPPORTED_KEY',
    'a PuTTY (.ppk) key',
    'convert it with `puttygen key.ppk -O private-openssh-new -o key`, which keeps any passphrase for importKey',
  ],
  sshCom: [
    'UNSUPPORTED_KEY',
    'an ssh.com (SSH2) private key',
    'convert it with `puttygen key.ssh2 -O private-openssh-new -o key`, which keeps any passphrase for importKey',
  ],
  sshCertificate: ['UNSUPPORTED_KEY', 'an OpenSSH certificate', 'pass the .pub file of the key that it certifies'],
  securityKey: [
    'UNSUPPORTED_KEY',
    'an OpenSSH security (FIDO) key, which signs only on its device',
    'make an ordinary key with `ssh-keygen -t ed25519`',
  ],
  pgp: [
    'UNSUPPORTED_KEY',
    'OpenPGP data',
    "for a key's public half, pass what `gpg --export-ssh-key 'FINGERPRINT!'` prints; to sign, use a key in another format",
  ],
  xml: [
    'UNSUPPORTED_KEY',
    'an XML (.NET) key',
    "decode its base64 values and pass them as { type: 'rsa', n: Modulus, e: Exponent, d: D } or " +
      "{ type: 'dsa', p: P, q: Q, g: G, y: Y, x: X }",
  ],
  request: [
    'UNSUPPORTED_KEY',
    'a certificate request',
    'take the public key out with `openssl req -in request.csr -noout -pubkey`, adding -inform DER for a binary file',
  ],
  pkcs7: [
    'UNSUPPORTED_KEY',
    'a PKCS#7 (.p7b) bundle',
    'take the certificates out with `openssl pkcs7 -in bundle.p7b -print_certs`, adding -inform DER for a binary file',
  ],
  parameters: [
    'INVALID_KEY',
    'a set of parameters with no key',
    'make a key from them with `openssl genpkey -paramfile parameters.pem -out key.pem`',
  ],
} as const;

export type Refusal = keyof typeof REFUSALS;

/** These are kinds of key, or of none. All the rest are wrappers, whose key may well be of a supported kind. */
const REASONS: Partial<Record<Refusal, ErrorReason>> = {
  sshCertificate: 'key-type',
  securityKey: 'key-type',
  parameters: 'no-key',
};

/** Refuses a kind of file that is recognised but not read. */
export function refuse(kind: Refusal): SplitpowError {
  const [code, found, wayOut] = REFUSALS[kind];
  const details = { field: 'key', reason: REASONS[kind] ?? 'format', found, command: wayOut.split('`')[1] };
  return new SplitpowError(code, `this is ${found}; ${wayOut}`, details);
}

/** `name` is that of the cipher or the key derivation, and must be safe to show. */
export function unreadEncryption(what: string, name: string, command: string): SplitpowError {
  const found = `${what} under encryption that is not read (${name})`;
  const error = unsupportedKey(found, `encrypt it again with \`${command}\``, 'format');
  return amended(error, error.message, { command });
}
