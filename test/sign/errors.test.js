/** What the errors of signers, verifiers and RSA encryption say to a program. */
import { expect, test } from 'vitest';
import { decrypt, encrypt, rsaPublic } from '../../src/entries/rsa.js';
import { createSigner, createVerifier, exportKey, recoverPublicKey } from '../../src/entries/sign.js';
import { ed25519, p256, rsa } from '../keys/samples.js';

const ec = p256.numbers;
const boundTo = (alg) => ({ ...exportKey(rsa.numbers, 'jwk'), alg });
const bytes = (length) => new Uint8Array(length);

async function errorOf(call) {
  try {
    await call();
  } catch (error) {
    return error;
  }
  throw new Error('the call did not fail');
}

test.each([
  ['budget', () => createSigner(ec, { budget: 'much' })],
  ['budget', () => createSigner(ec, { budget: 1 })],
  ['budget', () => createVerifier(ec, { budget: 1 })],
  ['kernel', () => createSigner(ec, { kernel: 'quick' })],
  ['hash', () => createSigner(ec, { hash: 'md5' })],
  ['hash', () => createSigner(ec, { alg: 'ES256', hash: 'sha512' })],
  ['hash', () => createSigner(ed25519.numbers, { hash: 'sha512' })],
  ['alg', () => createSigner(ec, { alg: 'RS256' })],
  ['scheme', () => createSigner(ec, { scheme: 'schnorr' })],
  ['scheme', () => createSigner(ec, { scheme: 'bip340' })],
  ['dsaEncoding', () => createVerifier(ec, { dsaEncoding: 'raw' })],
  ['deterministic', () => createVerifier(ec, { deterministic: true })],
  ['lowS', () => createVerifier(ec, { lowS: 1 })],
  ['padding', () => createSigner(rsa.numbers, { padding: 1 })],
  ['saltLength', () => createSigner(rsa.numbers, { saltLength: 32 })],
  ['saltLength', () => createSigner(rsa.numbers, { padding: 'pss', saltLength: -1 })],
  ['saltLength', () => createSigner(rsa.numbers, { padding: 'pss', saltLength: 9999 })],
  ['options', () => createSigner(ec, 'sha256')],
  ['key', () => createSigner({ type: 'rsa', n: 3233n, e: 17n, d: 2753n })],
  ['message', () => createSigner(ec).sign(7)],
  ['digest', () => createSigner(ec).signDigest(bytes(2))],
  ['signature', () => createVerifier(ec).verify('m', 'AAAA')],
  ['source', () => createSigner(ec).signStream('m')],
  ['signal', () => createSigner(ec).signStream(new Blob(['m']), { signal: 1 })],
  ['digest', () => recoverPublicKey(bytes(3), bytes(65), { curve: 'P-256' })],
  ['signature', () => recoverPublicKey(bytes(32), bytes(65).fill(27), { curve: 'P-256' })],
  ['curve', () => recoverPublicKey(bytes(32), bytes(65))],
  ['mgf1Hash', () => encrypt(rsa.numbers, bytes(1), { mgf1Hash: 'md5' })],
  ['label', () => decrypt(rsa.numbers, bytes(1), { label: 'text' })],
  ['bytes', () => encrypt(rsa.numbers, bytes(999))],
  ['bytes', () => rsaPublic(rsa.numbers, bytes(999).fill(1))],
])('the field is %s in case %#', async (field, call) => {
  expect((await errorOf(call)).field).toBe(field);
});

test.each([
  ['hash', () => createSigner(boundTo('PS384'), { hash: 'sha256' })],
  ['padding', () => createVerifier(boundTo('PS384'), { padding: 'pkcs1' })],
  ['mgf1Hash', () => encrypt(boundTo('RSA-OAEP-256'), bytes(1), { mgf1Hash: 'sha1' })],
])("an option %s that departs from the key's alg has the reason 'bound'", async (field, call) => {
  expect(await errorOf(call)).toMatchObject({ code: 'INVALID_OPTION', field, reason: 'bound' });
});

test.each([
  ['a\nb', "'a\\u{a}b'"],
  ['\u001b[2J', "'\\u{1b}[2J'"],
  ["x'; its options are\u2028", "'x\\u{27}; its options are\\u{2028}'"],
  ['\u202ehash', "'\\u{202e}hash'"],
  ['größe', "'größe'"],
])('the unknown option %j is quoted in the message', async (name, shown) => {
  const signer = createSigner(ec);
  for (const call of [() => createSigner(ec, { [name]: 1 }), () => signer.sign('m', { [name]: 1 })]) {
    const { field, message } = await errorOf(call);
    expect([field, message]).toEqual([name, expect.stringContaining(shown)]);
  }
});

test.each(['Blob', 'File'])('a %s with no stream(), as jsdom makes, is refused for that', async (tag) => {
  const blob = { [Symbol.toStringTag]: tag, size: 1, slice() {} };
  for (const call of [() => createSigner(ec).signStream(blob), () => createVerifier(ec).verifyStream(blob, bytes(8))]) {
    expect(await errorOf(call)).toMatchObject({
      code: 'INVALID_ARGUMENT',
      message: expect.stringMatching(/no stream\(\)/),
    });
  }
});
