import { constants, createHash, generateKeyPairSync, sign, verify } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { rsaPrivate, rsaPublic } from '../../src/entries/rsa.js';
import { createSigner, createVerifier, importKey } from '../../src/entries/sign.js';
import { expectError } from '../support/errors.js';
import { kernels } from '../support/kernels.js';
import { fromBytes, seeded, toBytes } from '../support/reference.js';
import { jwkOf, keyObjectOf, seededKey } from './keys.js';

const HASHES = { sha1: 20, sha224: 28, sha256: 32, sha384: 48, sha512: 64 };
const message = Buffer.from('a message');
const numbers = seededKey(1024);
const key = importKey(numbers);
const keyObject = keyObjectOf(numbers);
const pssKey = (object, saltLength) => ({ key: object, padding: constants.RSA_PKCS1_PSS_PADDING, saltLength });

describe.each(kernels)('both ways with node:crypto, on the %s kernel', (kernel) => {
  test.each(Object.entries(HASHES))('%s', (hash, length) => {
    const signature = createSigner(key, { hash, kernel }).sign(message);
    expect(signature).toEqual(Uint8Array.from(sign(hash, message, keyObject)));
    expect(createVerifier(key, { hash, kernel }).verify(message, signature)).toBe(true);

    const options = { hash, padding: 'pss', kernel };
    expect(verify(hash, message, pssKey(keyObject, length), createSigner(key, options).sign(message))).toBe(true);
    expect(createVerifier(key, options).verify(message, sign(hash, message, pssKey(keyObject)))).toBe(true);
  });

  test.each([0, 1, 2, 3, 4, 5, 6, 7])('a modulus of 768 + %i bits', (extra) => {
    const odd = seededKey(384 + extra, 384);
    const object = keyObjectOf(odd);
    expect(createSigner(odd, { kernel }).sign(message)).toEqual(Uint8Array.from(sign('sha256', message, object)));
    const options = { padding: 'pss', saltLength: 'max', kernel };
    const longest = Math.ceil((767 + extra) / 8) - 34;
    expect(verify('sha256', message, pssKey(object, longest), createSigner(odd, options).sign(message))).toBe(true);
    expect(createVerifier(odd, options).verify(message, sign('sha256', message, pssKey(object)))).toBe(true);
  });
});

test('the defaults are PKCS#1 v1.5 and SHA-256, a budget is taken, and a digest is not hashed again', () => {
  const signer = createSigner(key, { budget: 0 });
  const signature = Uint8Array.from(sign('sha256', message, keyObject));
  expect(signer.sign('a message')).toEqual(signature);
  expect(signer.signDigest(createHash('sha256').update(message).digest())).toEqual(signature);
});

test('a key with only n, e and d signs', () => {
  const { kty, n, e, d } = jwkOf(numbers);
  expect(verify('sha256', message, keyObject, createSigner({ kty, n, e, d }).sign(message))).toBe(true);
});

test("a signature that starts with 00 keeps the modulus's length, and needs it", () => {
  const small = seededKey(256);
  const [signer, verifier] = [createSigner(small), createVerifier(small)];
  let i = 0;
  while (signer.sign(`m${i}`)[0] !== 0) i++;
  const signature = signer.sign(`m${i}`);
  expect(signature).toHaveLength(64);
  const forms = [signature, signature.subarray(1), Uint8Array.of(0, ...signature), Uint8Array.of(...signature, 0)];
  expect(forms.map((form) => verifier.verify(`m${i}`, form))).toEqual([true, false, false, false]);
});

describe.each(['pkcs1', 'pss'])('%s refuses', (padding) => {
  // With 8 k + 1 bits, s + n fits the signature's bytes, and PSS has a whole spare byte in front.
  const small = importKey(seededKey(289, 288));
  const { n } = seededKey(289, 288);
  const verifier = createVerifier(small, { padding });
  const signature = createSigner(small, { padding }).sign(message);

  test('another message, and numbers that are no signature', () => {
    expect(verifier.verify(message, signature)).toBe(true);
    expect(verifier.verify('another', signature)).toBe(false);
    const random = seeded('signatures');
    const values = [0n, 1n, n - 1n, n, fromBytes(signature) + n, 2n ** 584n - 1n, random.below(n)];
    for (const value of values) expect(verifier.verify(message, toBytes(value, 73))).toBe(false);
    for (let length = 0; length < 160; length++) expect(verifier.verify(message, random.bytes(length))).toBe(false);
  });

  test('an encoding with any one bit changed', () => {
    const encoded = fromBytes(rsaPublic(small, signature));
    for (let bit = 0n; bit < 577n; bit++) {
      const changed = encoded ^ (1n << bit);
      if (changed < n) expect(verifier.verify(message, rsaPrivate(small, toBytes(changed, 73)))).toBe(false);
    }
  });
});

describe('saltLength', () => {
  const signWith = (saltLength) => createSigner(key, { padding: 'pss', saltLength }).sign(message);

  test.each([
    [undefined, 32],
    ['digest', 32],
    ['max', 222],
    ['auto', 222],
    [0, 0],
    [222, 222],
  ])('%s gives a salt of %i bytes', (saltLength, length) => {
    const signature = signWith(saltLength);
    expect(verify('sha256', message, pssKey(keyObject, length), signature)).toBe(true);
    const accepted = [undefined, 'auto', 'digest', 'max', 0, 31].map((wanted) =>
      createVerifier(key, { padding: 'pss', saltLength: wanted }).verify(message, signature),
    );
    expect(accepted).toEqual([true, true, length === 32, length === 222, length === 0, false]);
  });

  test('each signature has a salt of its own', () => {
    const signer = createSigner(key, { padding: 'pss' });
    expect(signer.sign(message)).not.toEqual(signer.sign(message));
  });

  test.each([createSigner, createVerifier])('one that is wrong is refused (%#)', (create) => {
    expectError(() => create(key, { padding: 'pss', saltLength: 223 }), 'INVALID_OPTION', /0 to 222/);
    for (const saltLength of [-1, 1.5, Number.NaN, '32', 32n, null]) {
      expectError(() => create(key, { padding: 'pss', saltLength }), 'INVALID_OPTION', /whole number/);
    }
    expectError(() => create(key, { saltLength: 32 }), 'INVALID_OPTION', /only to PSS/);
  });
});

describe('keys that are bound to an algorithm', () => {
  test("an 'rsa-pss' key with no parameters does PSS with any hash", () => {
    const open = { ...numbers, type: 'rsa-pss' };
    expect(verify('sha256', message, pssKey(keyObject, 32), createSigner(open).sign(message))).toBe(true);
    expect(verify('sha1', message, pssKey(keyObject, 20), createSigner(open, { hash: 'sha1' }).sign(message))).toBe(
      true,
    );
    expectError(() => createSigner(open, { padding: 'pkcs1' }), 'INVALID_OPTION', /'rsa-pss' key/);
  });

  test("an 'rsa-pss' key's parameters are its defaults and its limits", () => {
    const parameters = { hashAlgorithm: 'sha384', mgf1HashAlgorithm: 'sha1', saltLength: 24 };
    const { privateKey, publicKey } = generateKeyPairSync('rsa-pss', { modulusLength: 1024, ...parameters });
    const verifier = createVerifier(publicKey);
    expect(verify('sha384', message, { key: publicKey, saltLength: 24 }, createSigner(privateKey).sign(message))).toBe(
      true,
    );
    for (const saltLength of [24, 40]) {
      expect(verifier.verify(message, sign('sha384', message, { key: privateKey, saltLength }))).toBe(true);
    }
    expectError(() => createSigner(privateKey, { hash: 'sha256' }), 'INVALID_OPTION', /bound to sha384/);
    expectError(() => createSigner(privateKey, { saltLength: 23 }), 'INVALID_OPTION', /from 24/);
  });

  test('its verifier refuses a salt that is too short', () => {
    const bound = { ...numbers, type: 'rsa-pss', hash: 'sha256', saltLength: 24 };
    const signatures = [23, 24].map((length) => sign('sha256', message, pssKey(keyObject, length)));
    expect(signatures.map((signature) => createVerifier(bound).verify(message, signature))).toEqual([false, true]);
    expectError(() => createSigner({ ...bound, saltLength: 223 }), 'INVALID_KEY', /room for 222/);
  });

  test("a JWK's alg sets the hash and the padding", () => {
    const withAlg = (alg) => ({ ...jwkOf(numbers), alg });
    const signature = createSigner(withAlg('PS384')).sign(message);
    expect(verify('sha384', message, pssKey(keyObject, 48), signature)).toBe(true);
    expect(createVerifier(withAlg('PS384'), { hash: 'SHA-384', padding: 'pss' }).verify(message, signature)).toBe(true);
    expect(verify('sha512', message, keyObject, createSigner(withAlg('RS512')).sign(message))).toBe(true);
    expectError(() => createSigner(withAlg('PS384'), { hash: 'sha256' }), 'INVALID_OPTION', /PS384/);
    expectError(() => createVerifier(withAlg('RS256'), { padding: 'pss' }), 'INVALID_OPTION', /RS256/);
    expectError(() => createSigner(withAlg('RSA-OAEP')), 'UNSUPPORTED_KEY', /encryption/);
  });
});

test.each([
  [{}, 489],
  [{ hash: 'sha512' }, 745],
  [{ padding: 'pss', saltLength: 0 }, 266],
])('the smallest key for %o has %i bits', (options, bits) => {
  const [enough, short] = [bits, bits - 1].map((size) => seededKey(size - 128, 128));
  expect(createVerifier(enough, options).verify(message, createSigner(enough, options).sign(message))).toBe(true);
  for (const create of [createSigner, createVerifier]) {
    expectError(() => create(short, options), 'UNSUPPORTED_KEY', new RegExp(`at least ${bits} bits`));
  }
});

test('misuse is refused', () => {
  expectError(() => createSigner(key.publicKey), 'PRIVATE_KEY_REQUIRED');
  const wrong = [{ padding: 'oaep' }, { hash: 'md5' }, { lowS: true }, { deterministic: true }, { dsaEncoding: 'der' }];
  for (const options of wrong) expectError(() => createSigner(key, options), 'INVALID_OPTION');
  if (!kernels.includes('fma')) expectError(() => createSigner(key, { kernel: 'fma' }), 'UNSUPPORTED_RUNTIME');
});

test.each([256, 384, 512])(
  "a JWK's alg PS%i binds the salt to the digest's length, unless the caller names one",
  (bits) => {
    const jwk = { ...jwkOf(numbers), alg: `PS${bits}` };
    const salts = [0, bits / 8 - 1, bits / 8, bits / 8 + 1];
    const signatures = salts.map((length) => sign(`sha${bits}`, message, pssKey(keyObject, length)));
    const verdicts = (options) =>
      signatures.map((signature) => createVerifier(jwk, options).verify(message, signature));
    expect(verdicts()).toEqual([false, false, true, false]);
    expect(verdicts({ saltLength: 0 })).toEqual([true, false, false, false]);
    expect(verdicts({ saltLength: 'auto' })).toEqual([true, true, true, true]);
  },
);
