/** Encrypted PKCS#8 (RFC 5958, section 3), and its schemes from before PBES2 (RFC 8018, section 6.1, and RFC 7292). */

import { MAX_PBKDF_ITERATIONS } from '../../support/limits.js';
import {
  encode,
  malformed,
  type Node,
  octets,
  parseContainer,
  readAlgorithm,
  readInteger,
  readOctets,
  readSequence,
  sequence,
  shapeOf,
} from '../containers/der.js';
import { requireNoMore } from '../read-der.js';
import {
  hasCipher,
  type LockedKey,
  readByOpenSsl,
  shareOf,
  unsupportedEncryption,
  wrongPassphrase,
} from './locked-key.js';
import { lockedPbes2, PBES2_OID } from './pbes2.js';

/** Each old scheme's cipher. */
const OLD_SCHEMES: Readonly<Record<string, string>> = {
  '1.2.840.113549.1.5.3': 'des-cbc',
  '1.2.840.113549.1.5.6': 'rc2-64-cbc',
  '1.2.840.113549.1.5.10': 'des-cbc',
  '1.2.840.113549.1.5.11': 'rc2-64-cbc',
  '1.2.840.113549.1.12.1.1': 'rc4',
  '1.2.840.113549.1.12.1.2': 'rc4-40',
  '1.2.840.113549.1.12.1.3': 'des-ede3-cbc',
  '1.2.840.113549.1.12.1.4': 'des-ede-cbc',
  '1.2.840.113549.1.12.1.5': 'rc2-cbc',
  '1.2.840.113549.1.12.1.6': 'rc2-40-cbc',
};

/** Gives undefined for DER that is anything else. */
export function lockedPkcs8(bytes: Uint8Array): LockedKey | undefined {
  const { node, rest } = parseContainer(bytes);
  if (shapeOf(node) !== 'SO') return undefined;
  requireNoMore(rest);
  const [algorithm, content] = readSequence(node, /^SO$/);
  const { oid, parameters } = readAlgorithm(algorithm);
  const ciphertext = readOctets(content);
  return oid === PBES2_OID ? lockedPbes2(parameters, ciphertext) : lockedByOldScheme(oid, parameters, ciphertext);
}

function lockedByOldScheme(oid: string, parameters: Node | undefined, ciphertext: Uint8Array): LockedKey {
  const cipher = OLD_SCHEMES[oid];
  if (!cipher || !hasCipher(cipher)) throw unsupportedEncryption(cipher ?? `OID ${oid}`);
  const [salt, count] = readSequence(parameters, /^OI$/);
  const iterations = readInteger(count);
  if (iterations < 1n) throw malformed();
  return {
    work: shareOf(iterations, MAX_PBKDF_ITERATIONS, 'iterations'),
    open(passphrase, types) {
      // The file is written again, so that OpenSSL cannot find another count in it than the one that was checked.
      const der = encode(sequence(sequence(oid, sequence(octets(readOctets(salt)), iterations)), octets(ciphertext)));
      const fields = readByOpenSsl({ key: der as Buffer, format: 'der', type: 'pkcs8' }, passphrase, types);
      if (!fields) throw wrongPassphrase();
      return fields;
    },
  };
}
