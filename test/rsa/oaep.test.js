import { constants, privateDecrypt, publicEncrypt } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { decrypt, encrypt, rsaPrivate, rsaPublic } from '../../src/entries/rsa.js';
import { importKey } from '../../src/entries/sign.js';
import { sha256 } from '../../src/hash/hashes.js';
import { applyMask } from '../../src/schemes/rsa/paddings.js';
import { expectError } from '../support/errors.js';
import { kernels } from '../support/kernels.js';
import { fromBytes, seeded, toBytes } from '../support/reference.js';
import { jwkOf, keyObjectOf, seededKey } from './keys.js';

const HASHES = { sha1: 20, sha224: 28, sha256: 32, sha384: 48, sha512: 64 };
const numbers = seededKey(521, 520);
const LENGTH = 131;
const key = importKey(numbers);
const random = seeded('oaep');
const theirs = (oaepHash, oaepLabel) => ({
  key: keyObjectOf(numbers),
  padding: constants.RSA_PKCS1_OAEP_PADDING,
  oaepHash,
  oaepLabel,
});

describe.each(kernels)('both ways with node:crypto, on the %s kernel', (kernel) => {
  test.each(Object.entries(HASHES))('%s, with the shortest and the longest messages', (hash, hashLength) => {
    const longest = LENGTH - 2 * hashLength - 2;
    const messages = [new Uint8Array(0), Uint8Array.of(1), new Uint8Array(longest), random.bytes(longest)];
    for (const label of [undefined, random.bytes(5)]) {
      const options = { hash, label, kernel };
      for (const message of messages) {
        const ciphertext = encrypt(key.publicKey, message, options);
        expect(Uint8Array.from(privateDecrypt(theirs(hash, label), ciphertext))).toEqual(message);
        expect(decrypt(key, publicEncrypt(theirs(hash, label), message), options)).toEqual(message);
      }
    }
    expectError(
      () => encrypt(key, new Uint8Array(longest + 1), { hash }),
      'OUT_OF_RANGE',
      new RegExp(`most ${longest}`),
    );
  });
});

test('the default is SHA-256, each ciphertext is new, and the message has a buffer to itself', () => {
  const message = random.bytes(16);
  expect(Uint8Array.from(privateDecrypt(theirs('sha256'), encrypt(key, message)))).toEqual(message);
  expect(encrypt(key, message)).not.toEqual(encrypt(key, message));
  expect(decrypt(key, encrypt(key, message)).buffer.byteLength).toBe(16);
});

test("mgf1Hash may differ from hash, as in Java's OAEPWithSHA-256AndMGF1Padding", () => {
  // From `openssl pkeyutl -encrypt` with rsa_oaep_md:sha256 and rsa_mgf1_md:sha1.
  const ciphertext = Buffer.from(
    'AUIcz+6htiDHoBK1u9LMhuXXD7wuqPGzCt3wjqYRYq7BsI3eJouQUUyjRzy4scz5fOPn+v6z4S8eCapZsqD5gW1E' +
      '+vJ9wKXZLttVr9Wr4C3pCpO871iKTpysiM6DUjzzrf9s5tYSczFo5Q+RP87n+FlQbsjELfcf/svwDj6GEucAHT0=',
    'base64',
  );
  const message = new TextEncoder().encode('two hashes');
  expect(decrypt(key, ciphertext, { mgf1Hash: 'SHA-1' })).toEqual(message);
  expect(decrypt(key, encrypt(key, message, { mgf1Hash: 'sha1' }), { mgf1Hash: 'sha1' })).toEqual(message);
  expectError(() => decrypt(key, ciphertext), 'DECRYPTION_FAILED');
});

test('every bad ciphertext gives one and the same error', () => {
  const good = encrypt(key, Uint8Array.of(7, 7));
  /** Encrypts the same encoding again, after a change to it with its masks off. */
  function changed(change) {
    const encoded = rsaPrivate(key, good);
    const [seed, block] = [encoded.subarray(1, 33), encoded.subarray(33)];
    applyMask(seed, sha256, block);
    applyMask(block, sha256, seed);
    change(encoded);
    applyMask(block, sha256, seed);
    applyMask(seed, sha256, block);
    return rsaPublic(key, encoded);
  }
  expect(changed(() => {})).toEqual(good);

  const calls = [
    ...[
      changed((encoded) => encoded.fill(0, 65)),
      changed((encoded) => encoded.set([2], LENGTH - 3)),
      changed((encoded) => encoded.set([0x81], 65)),
      changed((encoded) => encoded.set([encoded[33] ^ 1], 33)),
      changed((encoded) => encoded.set([encoded[64] ^ 1], 64)),
      new Uint8Array(0),
      new Uint8Array(LENGTH),
      good.subarray(1),
      Uint8Array.of(0, ...good),
      toBytes(fromBytes(good) + numbers.n, LENGTH),
    ].map((ciphertext) => () => decrypt(key, ciphertext)),
    () => decrypt(key, good, { label: Uint8Array.of(0) }),
    () => decrypt(key, good, { hash: 'sha1' }),
  ];
  const messages = calls.map((call) => {
    expectError(call, 'DECRYPTION_FAILED');
    try {
      return call();
    } catch (error) {
      return error.message;
    }
  });
  expect(new Set(messages).size).toBe(1);
});

test('an encoding whose only fault is its first byte is refused', () => {
  const wide = importKey(seededKey(512));
  const encoded = rsaPrivate(wide, encrypt(wide, Uint8Array.of(7)));
  encoded[0] = 1;
  expectError(() => decrypt(wide, rsaPublic(wide, encoded)), 'DECRYPTION_FAILED');
});

test("a JWK's alg sets the hash", () => {
  const jwk = { ...jwkOf(numbers), alg: 'RSA-OAEP' };
  expect(decrypt(jwk, publicEncrypt(theirs('sha1'), Uint8Array.of(5)))).toEqual(Uint8Array.of(5));
  for (const options of [{ hash: 'sha256' }, { mgf1Hash: 'sha256' }]) {
    expectError(() => encrypt(jwk, Uint8Array.of(5), options), 'INVALID_OPTION', /RSA-OAEP/);
  }
});

test.each([encrypt, decrypt])('misuse is refused (%#)', (operation) => {
  const bytes = Uint8Array.of(1);
  expectError(() => operation(key, 'text'), 'INVALID_ARGUMENT');
  for (const options of [{ hash: 'md5' }, { mgf1Hash: 1 }, { label: 'text' }, { padding: 'pkcs1' }, { kernel: 'x' }]) {
    expectError(() => operation(key, bytes, options), 'INVALID_OPTION');
  }
  expectError(() => operation({ ...numbers, type: 'rsa-pss' }, bytes), 'UNSUPPORTED_KEY', /for signatures/);
  expectError(() => operation({ ...jwkOf(numbers), alg: 'RS256' }, bytes), 'UNSUPPORTED_KEY', /RS256/);
  expectError(() => operation(seededKey(260), bytes), 'UNSUPPORTED_KEY', /at least 521 bits/);
});

test('a public key cannot decrypt', () => {
  expectError(() => decrypt(key.publicKey, encrypt(key, Uint8Array.of(1))), 'PRIVATE_KEY_REQUIRED');
});
