/**
 * The encrypted keys that OpenSSL writes. Encrypted PKCS#8 (RFC 5958, section 3) usually has PBES2 (RFC 8018, section 6.2),
 * with PBKDF2 or scrypt (RFC 7914), and may have an older scheme (RFC 8018, section 6.1, and RFC 7292). Traditional PEM
 * names its cipher and IV in headers before the base64 (RFC 1421).
 */

import {
  createCipheriv,
  createPrivateKey,
  getCipherInfo,
  type PrivateKeyInput,
  pbkdf2Sync,
  scryptSync,
} from 'node:crypto';
import { Null } from 'asn1js';
import { attempt } from '../../support/attempt.js';
import { type Bytes, concatBytes } from '../../support/bytes.js';
import { SplitpowError } from '../../support/errors.js';
import { MAX_PBKDF_ITERATIONS, MAX_SCRYPT_BLOCKS, MAX_SCRYPT_WORK } from '../../support/limits.js';
import { randomBytes } from '../../support/random.js';
import {
  encode,
  malformed,
  type Node,
  octets,
  parseContainer,
  parseDer,
  readAlgorithm,
  readInteger,
  readOctets,
  readSequence,
  sequence,
  shapeOf,
} from '../containers/asn1.js';
import { decodeBase64 } from '../containers/base64.js';
import { readDerKey, requireNoMore } from '../containers/der.js';
import { compactBody, removeLostBreaks, writePem } from '../containers/pem.js';
import type { EncodedKeyType, KeyFields } from '../key-type.js';
import { damaged, shown, unreadEncryption } from '../refusals.js';
import { hasCipher, type LockedKey, shareOf, withPlaintext, wrongPassphrase } from './locked-key.js';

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

const PBES2_OID = '1.2.840.113549.1.5.13';
const PBKDF2_OID = '1.2.840.113549.1.5.12';
const SCRYPT_OID = '1.3.6.1.4.1.11591.4.11';
const HMAC_SHA1_OID = '1.2.840.113549.2.7';
const HMAC_SHA256_OID = '1.2.840.113549.2.9';
const AES_256_CBC_OID = '2.16.840.1.101.3.4.1.42';

/** Each has its IV as its only parameter. */
const CIPHERS: Readonly<Record<string, string>> = {
  '2.16.840.1.101.3.4.1.2': 'aes-128-cbc',
  '2.16.840.1.101.3.4.1.22': 'aes-192-cbc',
  '2.16.840.1.101.3.4.1.42': 'aes-256-cbc',
  '1.2.840.113549.3.7': 'des-ede3-cbc',
  '1.3.14.3.2.7': 'des-cbc',
  '1.2.392.200011.61.1.1.1.2': 'camellia-128-cbc',
  '1.2.392.200011.61.1.1.1.3': 'camellia-192-cbc',
  '1.2.392.200011.61.1.1.1.4': 'camellia-256-cbc',
  '1.2.410.200046.1.1.2': 'aria-128-cbc',
  '1.2.410.200046.1.1.7': 'aria-192-cbc',
  '1.2.410.200046.1.1.12': 'aria-256-cbc',
};

const HMAC_HASHES: Readonly<Record<string, string>> = {
  '1.2.840.113549.2.6': 'md5',
  '1.2.840.113549.2.7': 'sha1',
  '1.2.840.113549.2.8': 'sha224',
  '1.2.840.113549.2.9': 'sha256',
  '1.2.840.113549.2.10': 'sha384',
  '1.2.840.113549.2.11': 'sha512',
  '1.2.840.113549.2.12': 'sha512-224',
  '1.2.840.113549.2.13': 'sha512-256',
};

/**
 * OpenSSL and node:crypto write 2,048, which makes a guess some 300 times cheaper. scrypt would resist guessing better
 * still, but many readers of PKCS#8 lack it.
 */
const WRITTEN_ITERATIONS = 600_000;

interface Derivation {
  readonly work: number;
  derive(passphrase: Uint8Array, length: number): Uint8Array;
}

function lockedPbes2(parameters: Node | undefined, ciphertext: Uint8Array): LockedKey {
  const [derivation, encryption] = readSequence(parameters, /^SS$/).map(readAlgorithm);
  const { work, derive } = readDerivation(derivation.oid, derivation.parameters);
  const cipher = CIPHERS[encryption.oid];
  if (!cipher || !hasCipher(cipher)) throw unsupportedEncryption(cipher ?? `OID ${encryption.oid}`);
  const iv = readOctets(encryption.parameters);
  const { keyLength = 0, ivLength = 0 } = getCipherInfo(cipher) ?? {};
  if (iv.length !== ivLength || ciphertext.length % ivLength !== 0) throw malformed();
  return {
    work,
    open(passphrase, types) {
      const key = derive(passphrase, keyLength);
      try {
        return withPlaintext({ cipher, key, iv }, ciphertext, (plain) => readDerKey(unpad(plain, ivLength), types));
      } finally {
        key.fill(0);
      }
    },
  };
}

/** One wrong passphrase in 256 gives padding that fits, so what stands before the padding must be PKCS#8 as well. */
function unpad(plain: Uint8Array, blockLength: number): Uint8Array {
  const count = plain.at(-1) ?? 0;
  const fits = count >= 1 && count <= blockLength && plain.subarray(-count).every((byte) => byte === count);
  const content = plain.subarray(0, -count);
  if (!fits || !shapeOf(attempt(() => parseDer(content))).startsWith('ISO')) throw wrongPassphrase();
  return content;
}

/** Both may state the key's length, which is passed over, since each cipher here has only one. */
function readDerivation(oid: string, parameters: Node | undefined): Derivation {
  if (oid === PBKDF2_OID) return readPbkdf2(parameters);
  if (oid === SCRYPT_OID) return readScrypt(parameters);
  throw unsupportedEncryption(`OID ${oid}`);
}

function readPbkdf2(parameters: Node | undefined): Derivation {
  const members = readSequence(parameters, /^OII?S?$/);
  const [salt, iterations] = [readOctets(members[0]), readInteger(members[1])];
  const hmac = shapeOf(parameters).endsWith('S') ? readAlgorithm(members.at(-1)).oid : HMAC_SHA1_OID;
  const hash = HMAC_HASHES[hmac];
  if (!hash) throw unsupportedEncryption(`OID ${hmac}`);
  if (iterations < 1n) throw malformed();
  return {
    work: shareOf(iterations, MAX_PBKDF_ITERATIONS, 'iterations'),
    derive: (passphrase, length) => pbkdf2Sync(passphrase, salt, Number(iterations), length, hash),
  };
}

function readScrypt(parameters: Node | undefined): Derivation {
  const [first, ...counts] = readSequence(parameters, /^OIIII?$/);
  const [N, r, p] = counts.map(readInteger);
  if (N < 2n || r < 1n || p < 1n) throw malformed();
  const work = shareOf(N * r * p, MAX_SCRYPT_WORK, "for scrypt's N r p");
  shareOf(r * p, MAX_SCRYPT_BLOCKS, "for scrypt's r p");
  // RFC 7914 asks for a power of two below 2^(16 r).
  if ((N & (N - 1n)) !== 0n || N >> (16n * r) !== 0n) throw malformed();
  const salt = readOctets(first);
  const options = { N: Number(N), r: Number(r), p: Number(p), maxmem: 256 * MAX_SCRYPT_WORK };
  return {
    work,
    derive(passphrase, length) {
      const key = attempt(() => scryptSync(passphrase, salt, length, options));
      if (key) return key;
      throw new SplitpowError('OUT_OF_MEMORY', `scrypt could not get the ${128n * N * r} bytes that the key asks for`);
    },
  };
}

/** Wraps a PrivateKeyInfo in an EncryptedPrivateKeyInfo. */
export function encryptPkcs8(plain: Uint8Array, passphrase: Uint8Array): Bytes {
  const [salt, iv] = [randomBytes(16), randomBytes(16)];
  const hmac = sequence(HMAC_SHA256_OID, new Null());
  const derivation = sequence(PBKDF2_OID, sequence(octets(salt), BigInt(WRITTEN_ITERATIONS), hmac));
  const algorithm = sequence(PBES2_OID, sequence(derivation, sequence(AES_256_CBC_OID, octets(iv))));
  const key = pbkdf2Sync(passphrase, salt, WRITTEN_ITERATIONS, 32, 'sha256');
  try {
    const cipher = createCipheriv('aes-256-cbc', key, iv);
    return encode(sequence(algorithm, octets(concatBytes(cipher.update(plain), cipher.final()))));
  } finally {
    key.fill(0);
  }
}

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

/**
 * Has OpenSSL read a whole key, for the old schemes whose key derivation node:crypto does not offer alone. Gives
 * undefined if it fails. It parses what it decrypts, so padding that fits by chance makes it fail too.
 */
function readByOpenSsl(
  input: PrivateKeyInput,
  passphrase: Uint8Array,
  types: readonly EncodedKeyType[],
): KeyFields | undefined {
  const secret = { ...input, passphrase: passphrase as Buffer };
  const plain = attempt(() => createPrivateKey(secret).export({ type: 'pkcs8', format: 'der' }));
  try {
    return plain && readDerKey(plain, types);
  } finally {
    plain?.fill(0);
  }
}

/** `name` must be safe to show. */
function unsupportedEncryption(name: string): SplitpowError {
  const command = 'openssl pkcs8 -topk8 -provider default -provider legacy -in key.pem -out new.pem';
  return unreadEncryption('a key', name, `encrypt it again with \`${command}\``);
}
