/** A Key keeps what its source allows it to do. */
import { subtle } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import * as ed25519Entry from '../../src/entries/ed25519.js';
import * as p256Entry from '../../src/entries/p256.js';
import { decrypt, encrypt, rsaPrivate, rsaPublic } from '../../src/entries/rsa.js';
import * as everyKey from '../../src/entries/sign.js';
import { expectError } from '../support/errors.js';
import { certificate, sshLine } from './encodings.js';
import { ed25519, jwk, p256, pkcs8, rsa, secp256k1 } from './samples.js';

const { createSigner, createVerifier, exportKey, importKey, importKeys } = everyKey;
const MESSAGE = Uint8Array.of(1);
const BLOCK = new Uint8Array(128).fill(1);
const SEALED = encrypt(rsa.numbers, MESSAGE);

const RSA_CALLS = {
  sign: createSigner,
  verify: createVerifier,
  encrypt: (key) => encrypt(key, MESSAGE),
  decrypt: (key) => decrypt(key, SEALED),
  rsaPublic: (key) => rsaPublic(key, BLOCK),
  rsaPrivate: (key) => rsaPrivate(key, BLOCK),
};

/** The names of the calls that take this key. Any other must refuse it for its restrictions. */
function permitted(key, calls) {
  const takesKey = (name) => {
    try {
      calls[name](key);
      return true;
    } catch (error) {
      expect(error).toMatchObject({ code: 'UNSUPPORTED_KEY', message: expect.stringMatching(/may not.*'numbers'/) });
      return false;
    }
  };
  return Object.keys(calls).filter(takesKey).join(' ');
}

const RAW = 'rsaPublic rsaPrivate';

describe.each([
  [{}, `sign verify encrypt decrypt ${RAW}`],
  [{ use: 'sig' }, `sign verify ${RAW}`],
  [{ use: 'enc' }, `encrypt decrypt ${RAW}`],
  [{ use: 'tls' }, ''],
  [{ key_ops: ['sign'] }, `sign verify ${RAW}`],
  [{ key_ops: ['verify'] }, `verify ${RAW}`],
  [{ key_ops: ['decrypt'] }, `encrypt decrypt ${RAW}`],
  [{ key_ops: ['unwrapKey'] }, `encrypt decrypt ${RAW}`],
  [{ key_ops: ['wrapKey'] }, `encrypt ${RAW}`],
  [{ key_ops: ['deriveBits'] }, ''],
  [{ use: 'enc', key_ops: ['sign'] }, ''],
  [{ use: 'sig', key_ops: ['sign', 'decrypt'] }, `sign verify ${RAW}`],
])('an RSA JWK with %j', (restrictions, expected) => {
  const source = { ...jwk(rsa), ...restrictions };

  test(`serves for: ${expected || 'nothing'}`, () => {
    const forms = [source, JSON.stringify(source), importKey(source), importKeys({ keys: [source] })[0].key];
    for (const form of forms) expect(permitted(form, RSA_CALLS)).toBe(expected);
  });

  test("is written again as it was, and 'numbers' lifts that", () => {
    expect(exportKey(source, 'jwk')).toEqual(source);
    expect(permitted(exportKey(source, 'numbers'), RSA_CALLS)).toBe(`sign verify encrypt decrypt ${RAW}`);
  });
});

test.each([
  ['P-256', p256, everyKey],
  ['splitpow/p256', p256, p256Entry],
  ['splitpow/ed25519', ed25519, ed25519Entry],
  ['BIP-340', secp256k1, everyKey, { scheme: 'bip340' }],
])('%s is bound too', (_, sample, entry, options) => {
  const calls = {
    sign: (key) => entry.createSigner(key, options),
    verify: (key) => entry.createVerifier(key, options),
  };
  const restrictions = [{ use: 'sig' }, { use: 'enc' }, { key_ops: ['verify'] }, { key_ops: ['deriveKey'] }];
  const found = restrictions.map((members) => permitted({ ...jwk(sample), ...members }, calls));
  expect(found).toEqual(['sign verify', '', 'verify', '']);
});

test('a public half has the counterparts of its operations', () => {
  const key = importKey({ ...jwk(rsa), key_ops: ['sign', 'verify', 'decrypt', 'unwrapKey'] });
  expect(exportKey(key.publicKey, 'jwk').key_ops).toEqual(['verify', 'encrypt', 'wrapKey']);
});

test('an empty list restricts a private key, and not a public one', () => {
  const { d, ...open } = jwk(p256);
  expect(permitted({ ...open, key_ops: [] }, { verify: createVerifier })).toBe('verify');
  expect(exportKey({ ...open, key_ops: [] }, 'jwk')).toEqual(open);
  expect(permitted({ ...open, d, key_ops: [] }, { sign: createSigner })).toBe('');
});

test('a JWK that has only a certificate is bound', () => {
  const x5c = [Buffer.from(certificate(rsa.publicKey)).toString('base64')];
  const { verify, encrypt } = RSA_CALLS;
  expect(permitted({ kty: 'RSA', x5c, use: 'enc' }, { verify, encrypt })).toBe('encrypt');
});

test('a list that changes after the import changes nothing', () => {
  const source = { ...jwk(p256), key_ops: ['verify'] };
  const [entry] = importKeys([source]);
  for (const list of [source.key_ops, entry.keyOps, exportKey(entry.key, 'jwk').key_ops]) list.push('sign');
  expect(permitted(entry.key, { sign: createSigner })).toBe('');
});

test.each([{ use: 1 }, { use: ['sig'] }, { key_ops: 'sign' }, { key_ops: [1] }])('%j is an error', (members) => {
  expectError(() => importKey({ ...jwk(p256), ...members }), 'INVALID_KEY', /use|key_ops/);
});

describe('a CryptoKey', () => {
  const signing = { sign: createSigner, verify: createVerifier };

  test('for ECDH neither signs nor verifies', async () => {
    const pair = await subtle.generateKey({ name: 'ECDH', namedCurve: 'P-256' }, true, ['deriveBits']);
    expect(permitted(pair.privateKey, signing)).toBe('');
    expect(permitted(pair.publicKey, { verify: createVerifier })).toBe('');
  });

  test('made only to sign is verified by either half', async () => {
    const pair = await subtle.generateKey({ name: 'ECDSA', namedCurve: 'P-256' }, true, ['sign']);
    expect(permitted(pair.privateKey, signing)).toBe('sign verify');
    expect(permitted(pair.publicKey, { verify: createVerifier })).toBe('verify');
  });
});

test.each(['@cert-authority *.example', 'cert-authority', 'no-pty,Cert-Authority'])(
  'a line with %s is listed, and its key exports but does not verify',
  (options) => {
    const line = sshLine(ed25519.ssh);
    const [authority, plain] = importKeys(`${options} ${line}command="cert-authority" ${line}`).map(({ key }) => key);
    const verifies = (key) => permitted(key, { verify: createVerifier });
    expect([authority, exportKey(authority, 'jwk'), plain].map(verifies)).toEqual(['', '', 'verify']);
    expect(exportKey(authority, 'ssh')).toBe(exportKey(plain, 'ssh'));
  },
);

test('a key that stands twice keeps its restrictions in either order, and two that differ are refused', () => {
  const copy = (use) => ({ ...jwk(p256), use });
  for (const uses of [
    ['enc', undefined],
    [undefined, 'enc'],
    ['enc', 'enc'],
  ]) {
    expect(permitted({ keys: uses.map(copy) }, { verify: createVerifier })).toBe('');
  }
  expect(permitted(`${pkcs8(p256)}${JSON.stringify(copy('enc'))}`, { verify: createVerifier })).toBe('');
  expectError(() => importKey({ keys: ['sig', 'enc'].map(copy) }), 'INVALID_KEY', /differ in alg, use or key_ops/);
});
