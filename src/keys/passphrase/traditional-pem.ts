/** OpenSSL's traditional encryption of PEM, whose cipher and IV stand in headers before the base64 (RFC 1421). */
import { getCipherInfo } from 'node:crypto';
import { decodeBase64 } from '../containers/base64.js';
import { writePem } from '../containers/pem.js';
import { compactBody, removeLostBreaks } from '../pasted/pem-body.js';
import { damaged, shown } from '../refusals.js';
import { hasCipher, type LockedKey, readByOpenSsl, unsupportedEncryption, wrongPassphrase } from './locked-key.js';

/** With the white space gone, a header's space may be left as a form's +, and its line break as a shell's n. */
const HEADERS = /Proc-Type:\+?4,ENCRYPTED(n?)DEK-Info:\+?([\w-]{1,30}),/;

/** OpenSSL parses the plaintext as the label says, and labels are often wrong. Each try costs only a few hashes. */
const LABELS = ['RSA PRIVATE KEY', 'EC PRIVATE KEY', 'DSA PRIVATE KEY', 'PRIVATE KEY'];

export function lockedPem(body: string): LockedKey {
  const { cipher, iv, ciphertext } = readBody(compactBody(body));
  const headers = `Proc-Type: 4,ENCRYPTED\nDEK-Info: ${cipher.toUpperCase()},${iv}\n\n`;
  return {
    work: 0,
    open(passphrase, types) {
      for (const label of LABELS) {
        const key = writePem(label, ciphertext).replace('\n', `\n${headers}`);
        const fields = readByOpenSsl({ key }, passphrase, types);
        if (fields) return fields;
      }
      throw wrongPassphrase();
    },
  };
}

function readBody(text: string): { cipher: string; iv: string; ciphertext: Uint8Array } {
  const match = HEADERS.exec(text);
  if (!match) throw damaged("the PEM block's header");
  const [headers, lostBreak, name] = match;
  const cipher = name.toLowerCase();
  const { ivLength, blockSize = 1 } = (hasCipher(cipher) && getCipherInfo(cipher)) || {};
  if (!ivLength) throw unsupportedEncryption(shown(name));

  // No line break need be left after the IV, so only its length says where it ends.
  const rest = text.slice(match.index + headers.length);
  const [iv, digits] = [rest.slice(0, 2 * ivLength), rest.slice(2 * ivLength)];
  // A ciphertext's base64 may itself start with an n, so the headers must say whether that is a line break.
  const ciphertext = decodeBase64(lostBreak ? removeLostBreaks(digits.slice(1)) : digits);
  if (!/^[0-9a-f]+$/i.test(iv) || !ciphertext?.length || ciphertext.length % blockSize !== 0) {
    throw damaged("the PEM block's base64");
  }
  return { cipher, iv, ciphertext };
}
