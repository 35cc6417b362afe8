/**
 * The encrypted keys that OpenSSL writes. Encrypted PKCS#8 (RFC 5958, section 3) usually has PBES2 (RFC 8018, section 6.2),
 * with PBKDF2 or scrypt (RFC 7914), and may have an older scheme (RFC 8018, section 6.1, and RFC 7292). Traditional PEM
 * names its cipher and IV in headers before the base64 (RFC 1421).
 */

import { createCipheriv, createHash, createPrivateKey, getCipherInfo, pbkdf2Sync, scryptSync } from 'node:crypto';
import { Null } from 'asn1js';
import { type Bytes, concatBytes } from '../../support/bytes.js';
import { attempt, SplitpowError } from '../../support/errors.js';
import { hexToBytes } from '../../support/integer.js';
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
import { compactBody, removeLostBreaks } from '../containers/pem.js';
import { damaged, shown, unreadEncryption } from '../refusals.js';
import { hasCipher, type LockedKey, shareOf, withPlaintext, wrongPassphrase } from './locked-key.js';

/**
 * Each old scheme's cipher, and a sample: 8 bytes of salt, and then a worthless Ed25519 key as it is encrypted by
 * `openssl pkcs8 -topk8 -v1 SCHEME -iter 1 -passout pass:sample`.
 */
const OLD_SCHEMES: Readonly<Record<string, readonly [cipher: string, sample: string]>> = {
  '1.2.840.113549.1.5.3': [
    'des-cbc',
    'K8xJ4DroWGSVRgjeDqzq4XN7lwwT/pygjx+nWho1Mn3F80EVG56+pytMVz4nNmooWFUy9iZjVde2m51g1X9+tw',
  ],
  '1.2.840.113549.1.5.6': [
    'rc2-64-cbc',
    'x5c/nEJWDoozBYlB09I4CmkuLX1nObaJ5Wo2XZm7Iy/MbabbPa51bHBfGZwThPbSpsYc1BJUaPgB3Xcwb6ehpA',
  ],
  '1.2.840.113549.1.5.10': [
    'des-cbc',
    'pXR27C0NAMVsGILD5ZiINwBJv5/vScngr9lltbZQi7A1lGQlE3SBsN9TtQykZYabj6zRRlI+cjOuF6x7nZh/vw',
  ],
  '1.2.840.113549.1.5.11': [
    'rc2-64-cbc',
    'UYL8Fa+mmeqqd9JIkGaafdDwRrROxz2fCgEe7HCLjhVKBHEZEHZXpiSXpPafyYOt9rnEfO4eR0bMWs82XQLfQA',
  ],
  '1.2.840.113549.1.12.1.1': ['rc4', 'TrZbY83MlJpKnAPosGBsVvDxKcANXDR1ydVIL+ViDdgFuAxPIQIO8eEPHncHIBSxhgHPysfXAZI'],
  '1.2.840.113549.1.12.1.2': ['rc4-40', '8B6MyUD2Pcmrz91U75OZNJ01b1X5Gjcbe8Tfde3ucu9c7TVdEgDVg7lXzVVAbU16vcBHs4EVwKU'],
  '1.2.840.113549.1.12.1.3': [
    'des-ede3-cbc',
    'Hejuowgc7L2XiA7gMfOiX2L+OASQTgqzBbDVjVxtGvvNVVx4idbP4cb0numRhdu2Rps2ajRKG+XWTICZ4cspYg',
  ],
  '1.2.840.113549.1.12.1.4': [
    'des-ede-cbc',
    'Lf647dGqn0vGBa8YGKhFZ1hUBnDbQsETSx4y1rUwuEB2Vg8o+HJGeY+YacvxQdxkxtu7JEz2/hv8nJUPo6NcKQ',
  ],
  '1.2.840.113549.1.12.1.5': [
    'rc2-cbc',
    '1U5WEfpgis1CjwGMnBzXdBUV+7LOgz73nljgv+mekahJWdANH5KKRbxQ1Kd9qfX0umx+0LIe9rnl9C2/YlsiVg',
  ],
  '1.2.840.113549.1.12.1.6': [
    'rc2-40-cbc',
    '5nomsGMtZ/E5v3lTrGE7ilrGZI4aNsPl7Ohnw8gPhOqs2HlYR+EwWQYoGa10Ps3eP7ibHomECB0kkk1kDpi8jg',
  ],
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

/**
 * node:crypto does not offer the key derivations of these schemes alone, so it is given the whole key. It parses the key too, so
 * here a type of key that the runtime lacks looks like a wrong passphrase.
 */
function lockedByOldScheme(oid: string, parameters: Node | undefined, ciphertext: Uint8Array): LockedKey {
  const [cipher, sample] = OLD_SCHEMES[oid] ?? [];
  if (!cipher || !hasCipher(cipher) || !opensSample(oid, sample)) throw unsupportedEncryption(cipher ?? `OID ${oid}`);
  const [first, count] = readSequence(parameters, /^OI$/);
  const [salt, iterations] = [readOctets(first), readInteger(count)];
  if (iterations < 1n) throw malformed();
  return {
    work: shareOf(iterations, MAX_PBKDF_ITERATIONS, 'iterations'),
    open(passphrase, types) {
      const plain = decryptByRuntime({ oid, salt, iterations, ciphertext }, passphrase);
      if (!plain) throw wrongPassphrase();
      try {
        return readDerKey(plain, types);
      } finally {
        plain.fill(0);
      }
    },
  };
}

/**
 * Deno and Bun list some ciphers whose old schemes they lack. Their errors do not settle whether the scheme or the
 * passphrase is at fault, so the runtime is first asked to open a key whose passphrase is known.
 */
function opensSample(oid: string, sample: string): boolean {
  const bytes = decodeBase64(sample) as Uint8Array;
  const key = { oid, salt: bytes.subarray(0, 8), iterations: 1n, ciphertext: bytes.subarray(8) };
  return decryptByRuntime(key, Buffer.from('sample')) !== undefined;
}

/** Gives the plain PKCS#8, or undefined. The runtime parses what it decrypts, so padding that fits by chance fails too. */
function decryptByRuntime(
  { oid, salt, iterations, ciphertext }: { oid: string; salt: Uint8Array; iterations: bigint; ciphertext: Uint8Array },
  passphrase: Uint8Array,
): Uint8Array | undefined {
  // The file is written again, so that the runtime cannot find another count in it than the one that was checked.
  const key = encode(sequence(sequence(oid, sequence(octets(salt), iterations)), octets(ciphertext))) as Buffer;
  const input = { key, format: 'der', type: 'pkcs8', passphrase: passphrase as Buffer } as const;
  return attempt(() => createPrivateKey(input).export({ type: 'pkcs8', format: 'der' }));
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
  return lockedByCipher({ work, derive }, { cipher, keyLength, iv, isPadded: true }, ciphertext, /^ISO/);
}

interface Encryption {
  readonly cipher: string;
  readonly keyLength: number;
  readonly iv: Uint8Array;
  /** CBC pads the plaintext to whole blocks, which are as long as its IV. */
  readonly isPadded: boolean;
}

/**
 * Nothing authenticates the ciphertext, and one wrong passphrase in 256 gives padding that fits. So the plaintext must
 * also be DER of this shape.
 */
function lockedByCipher(
  { work, derive }: Derivation,
  encryption: Encryption,
  ciphertext: Uint8Array,
  shape: RegExp,
): LockedKey {
  const { cipher, keyLength, iv, isPadded } = encryption;
  return {
    work,
    open(passphrase, types) {
      const key = derive(passphrase, keyLength);
      try {
        return withPlaintext(
          { cipher, key, iv, unsupported: () => unsupportedEncryption(cipher) },
          ciphertext,
          (plain) => {
            const der = isPadded ? unpad(plain, iv.length) : plain;
            if (!shape.test(shapeOf(attempt(() => parseDer(der))))) throw wrongPassphrase();
            return readDerKey(der, types);
          },
        );
      } finally {
        key.fill(0);
      }
    },
  };
}

function unpad(plain: Uint8Array, blockLength: number): Uint8Array {
  const count = plain.at(-1) ?? 0;
  const fits = count >= 1 && count <= blockLength && plain.subarray(-count).every((byte) => byte === count);
  if (!fits) throw wrongPassphrase();
  return plain.subarray(0, -count);
}

/** The parameters of either derivation may state the key's length. That is passed over, since each cipher here has only one. */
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
    derive(passphrase, length) {
      const key = attempt(() => pbkdf2Sync(passphrase, salt, Number(iterations), length, hash));
      if (key) return key;
      throw unsupportedEncryption(`PBKDF2 on ${hash}`);
    },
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
      throw new SplitpowError('OUT_OF_MEMORY', `scrypt could not get the ${128n * N * r} bytes that the key asks for`, {
        field: 'key',
      });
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

/**
 * The headers, in a body that has had its white space removed. A web form may have turned a space into a +, and a shell
 * may have turned the escape of a line break into a bare n.
 */
const HEADERS = /Proc-Type:\+?4,ENCRYPTED(n?)DEK-Info:\+?([\w-]{1,30}),/;

/** The format has no place for a tag, so these are the modes that need none. */
const PEM_MODES = ['cbc', 'cfb', 'ofb', 'ctr', 'xts'];

/** Every private key's DER starts with its version, and has at least one more member. */
const PRIVATE_KEY_SHAPE = /^I[IOS]/;

export function lockedPem(body: string): LockedKey {
  const text = compactBody(body);
  const match = HEADERS.exec(text);
  if (!match) throw damaged("the PEM block's header");
  const [headers, lostBreak, name] = match;
  const cipher = name.toLowerCase();
  const { mode = '', keyLength = 0, ivLength } = (hasCipher(cipher) && getCipherInfo(cipher)) || {};
  if (!ivLength || !(PEM_MODES.includes(mode) || cipher.startsWith('chacha20')))
    throw unsupportedEncryption(shown(name));

  // No line break need be left after the IV, so only its length says where it ends.
  const rest = text.slice(match.index + headers.length);
  const [ivDigits, digits] = [rest.slice(0, 2 * ivLength), rest.slice(2 * ivLength)];
  // A ciphertext's base64 may itself start with an n, so the headers must say whether that is a line break.
  const ciphertext = decodeBase64(lostBreak ? removeLostBreaks(digits.slice(1)) : digits);
  const isPadded = mode === 'cbc';
  if (!/^[0-9a-f]+$/i.test(ivDigits) || !ciphertext?.length || (isPadded && ciphertext.length % ivLength !== 0)) {
    throw damaged("the PEM block's base64");
  }
  const iv = hexToBytes(ivDigits, ivLength);
  const derive: Derivation['derive'] = (passphrase, length) => deriveByMd5(passphrase, iv.subarray(0, 8), length);
  // With its tag left out, ChaCha20-Poly1305 is ChaCha20 from the block counter 1 (RFC 8439, section 2.8).
  const stream = cipher === 'chacha20-poly1305' && {
    cipher: 'chacha20',
    iv: concatBytes(Uint8Array.of(1, 0, 0, 0), iv),
  };
  return lockedByCipher(
    { work: 0, derive },
    { cipher, keyLength, iv, isPadded, ...stream },
    ciphertext,
    PRIVATE_KEY_SHAPE,
  );
}

/**
 * OpenSSL's EVP_BytesToKey, with one iteration: each block of the key is the MD5 of the block before, the passphrase and
 * the salt. node:crypto would read the whole PEM too, but in Deno and Bun that reader lacks some of their ciphers.
 */
function deriveByMd5(passphrase: Uint8Array, salt: Uint8Array, length: number): Uint8Array {
  const key = new Uint8Array(length);
  for (let at = 0; at < length; at += 16) {
    const before = key.subarray(Math.max(0, at - 16), at);
    const block = attempt(() => createHash('md5').update(before).update(passphrase).update(salt).digest());
    if (!block) throw unsupportedEncryption('md5');
    key.set(block.subarray(0, length - at), at);
    block.fill(0);
  }
  return key;
}

/** `name` must be safe to show. */
function unsupportedEncryption(name: string): SplitpowError {
  const command = 'openssl pkcs8 -topk8 -provider default -provider legacy -in key.pem -out new.pem';
  return unreadEncryption('a key', name, command);
}
