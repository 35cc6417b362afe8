/** The kinds of file that are recognised but not read. */
import { SplitpowError } from '../support/errors.js';

/** Each has its error's code, what it is, and the way out. */
const REFUSALS = {
  encryptedPem: [
    'ENCRYPTED_KEY',
    'an encrypted PEM key',
    'decrypt it with `openssl pkey -in key.pem -out plain.pem`, or in Node pass createPrivateKey({ key, passphrase })',
  ],
  encryptedPkcs8: [
    'ENCRYPTED_KEY',
    'an encrypted PKCS#8 key',
    'decrypt it with `openssl pkey -in key.p8 -out plain.pem`, or in Node pass createPrivateKey({ key, passphrase }), ' +
      "adding format: 'der' and type: 'pkcs8' for DER",
  ],
  encryptedOpenSsh: [
    'ENCRYPTED_KEY',
    'an encrypted OpenSSH key',
    'copy the file, and take the passphrase off the copy with `ssh-keygen -p -f copy`, leaving the new one empty',
  ],
  pkcs12: [
    'ENCRYPTED_KEY',
    'a PKCS#12 (.p12, .pfx) file',
    'take the key out with `openssl pkcs12 -in key.p12 -nocerts -nodes -out plain.pem`, adding -legacy for an old file',
  ],
  javaKeyStore: [
    'ENCRYPTED_KEY',
    'a Java key store',
    'convert it with `keytool -importkeystore -srckeystore key.jks -destkeystore key.p12 -deststoretype pkcs12`, ' +
      'then `openssl pkcs12 -in key.p12 -nocerts -nodes -out plain.pem`',
  ],
  putty: [
    'UNSUPPORTED_KEY',
    'a PuTTY (.ppk) key',
    'convert it with `puttygen key.ppk -P -O private-openssh -o plain`, leaving the new passphrase empty',
  ],
  sshCom: [
    'UNSUPPORTED_KEY',
    'an ssh.com (SSH2) private key',
    'convert it with `puttygen key -P -O private-openssh -o plain`, leaving the new passphrase empty',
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

export function refuse(kind: Refusal): SplitpowError {
  const [code, what, wayOut] = REFUSALS[kind];
  return new SplitpowError(code, `this is ${what}; ${wayOut}`);
}
