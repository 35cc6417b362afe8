/** The `field` of an error about a key's member, or about an argument or option of exportKey or generateKey. */
import { expect, test } from 'vitest';
import * as ed25519Only from '../../src/entries/ed25519.js';
import { exportKey, generateKey, importKey, importKeys } from '../../src/entries/sign.js';
import { claimingPbkdf2, underPbkdf2 } from './encrypted.js';
import { dsa, ed25519, groupFor, jwk, p256, pkcs8, rsa, secp256k1 } from './samples.js';

const fault = (code, field) => expect.objectContaining({ name: 'SplitpowError', code, field });
const pss = { ...rsa.publicNumbers, type: 'rsa-pss', hash: 'sha256', saltLength: 32 };
const { p, q, g } = dsa.numbers;
const compositeOrder = groupFor((2n ** 89n - 1n) * (2n ** 107n - 1n));

test.each([
  ['key.type', 'INVALID_KEY', { type: 'rsb' }],
  ['key.type', 'UNSUPPORTED_KEY', { type: 'x25519' }],
  ['key.e', 'INVALID_KEY', { type: 'rsa', n: 3233n }],
  ['key.e', 'INVALID_KEY', { ...rsa.publicNumbers, e: 4n }],
  ['key.n', 'INVALID_KEY', { ...rsa.publicNumbers, n: -5n }],
  ['key.n', 'INVALID_ARGUMENT', { ...rsa.publicNumbers, n: '3233' }],
  ['key.n', 'LIMIT_EXCEEDED', { ...rsa.publicNumbers, n: 2n ** 70_000n + 1n }],
  ['key.d', 'INVALID_KEY', { ...rsa.numbers, d: 0n }],
  ['key.q', 'INVALID_KEY', { ...rsa.numbers, q: rsa.numbers.n }],
  ['key.hash', 'INVALID_KEY', { ...pss, hash: 256 }],
  ['key.mgf1Hash', 'INVALID_KEY', { ...pss, mgf1Hash: null }],
  ['key.saltLength', 'INVALID_KEY', { ...pss, saltLength: -1 }],
  ['key.saltLength', 'INVALID_KEY', { ...pss, saltLength: 32n }],
  ['key.p', 'INVALID_KEY', { ...dsa.numbers, p: p + 1n }],
  ['key.q', 'INVALID_KEY', { type: 'dsa', ...compositeOrder, x: 1n }],
  ['key.g', 'INVALID_KEY', { ...dsa.numbers, g: 1n }],
  ['key.x', 'INVALID_KEY', { ...dsa.numbers, x: q }],
  ['key.y', 'INVALID_KEY', { ...dsa.publicNumbers, y: 1n }],
  ['key.curve', 'INVALID_KEY', { ...p256.numbers, curve: 256 }],
  ['key.curve', 'UNSUPPORTED_KEY', { ...p256.numbers, curve: 'P-192' }],
  ['key.d', 'INVALID_KEY', { ...p256.numbers, d: 0n }],
  ['key.y', 'INVALID_KEY', { ...p256.publicNumbers, y: undefined }],
  ['key.publicKey', 'INVALID_KEY', { ...p256.publicNumbers, y: 1n }],
  ['key.publicKey', 'INVALID_ARGUMENT', { ...ed25519.numbers, publicKey: 'text' }],
  ['key.seed', 'INVALID_KEY', { type: 'ed25519', seed: new Uint8Array(31) }],
  ['key.kty', 'INVALID_KEY', { ...jwk(p256), kty: 'ec' }],
  ['key.crv', 'UNSUPPORTED_KEY', { ...jwk(p256), crv: 'P-192' }],
  ['key.d', 'INVALID_KEY', { ...jwk(p256), d: '*' }],
  ['key.alg', 'INVALID_KEY', { ...jwk(p256), alg: 'RS256' }],
  ['key.alg', 'UNSUPPORTED_KEY', { ...jwk(p256), alg: 'ECDH-ES' }],
  ['key.use', 'INVALID_KEY', { ...jwk(p256), use: 1 }],
  ['key.key_ops', 'INVALID_KEY', { ...jwk(p256), key_ops: 'sign' }],
])('importKey names %s in %s (%#)', (field, code, input) => {
  expect(() => importKey(input)).toThrow(fault(code, field));
});

test('an error in a set has the member and the index', () => {
  expect(() => importKeys({ keys: [{ ...jwk(p256), d: '*' }] })).toThrow(
    expect.objectContaining({ field: 'key.d', index: 0 }),
  );
});

test.each([
  ['passphrase', 'ENCRYPTED_KEY', underPbkdf2(pkcs8(p256, 'der')), 'wrong'],
  ['passphrase', 'INVALID_OPTION', p256.numbers, 1234],
  ['passphrase', 'LIMIT_EXCEEDED', p256.numbers, new Uint8Array(2 ** 20 + 1)],
  ['key', 'LIMIT_EXCEEDED', claimingPbkdf2(2n ** 31n), 'secret'],
])('importKey with a passphrase names %s in %s', (field, code, input, passphrase) => {
  expect(() => importKey(input, { passphrase })).toThrow(fault(code, field));
});

test.each([
  ['format', 'INVALID_ARGUMENT', [p256.numbers, 'pem']],
  ['format', 'UNSUPPORTED_KEY', [dsa.numbers, 'jwk']],
  ['format', 'UNSUPPORTED_KEY', [rsa.publicNumbers, 'raw']],
  ['format', 'UNSUPPORTED_KEY', [secp256k1.numbers, 'ssh']],
  ['key', 'INVALID_ARGUMENT', [p256.numbers, 'raw']],
  ['key', 'PRIVATE_KEY_REQUIRED', [p256.publicNumbers, 'pkcs8-der']],
  ['passphrase', 'INVALID_OPTION', [p256.numbers, 'jwk', { passphrase: 'secret' }]],
  ['passphrase', 'INVALID_OPTION', [p256.numbers, 'pkcs8-pem', { passphrase: '' }]],
  ['passphrase', 'INVALID_OPTION', [p256.numbers, 'pkcs8-pem', { passphrase: undefined }]],
])('exportKey names %s in %s (%#)', (field, code, given) => {
  expect(() => exportKey(...given)).toThrow(fault(code, field));
});

test.each([
  ['type', 'INVALID_OPTION', {}],
  ['curve', 'INVALID_OPTION', { type: 'ec', curve: 'Ed25519' }],
  ['curve', 'INVALID_OPTION', { type: 'ed25519', curve: 'Ed25519' }],
  ['bits', 'INVALID_OPTION', { type: 'rsa', bits: 511 }],
  ['e', 'INVALID_OPTION', { type: 'rsa', e: 4 }],
  ['orderBits', 'INVALID_OPTION', { type: 'dsa', orderBits: 159 }],
  ['orderBits', 'INVALID_OPTION', { type: 'dsa', group: { p, q, g }, orderBits: 160 }],
  ['group', 'INVALID_OPTION', { type: 'dsa', group: { p, q } }],
  ['group.p', 'INVALID_OPTION', { type: 'dsa', group: { p: 'text', q, g } }],
  ['group.p', 'INVALID_KEY', { type: 'dsa', group: { p: p + 1n, q, g } }],
  ['group.q', 'INVALID_KEY', { type: 'dsa', group: compositeOrder }],
  ['group.g', 'INVALID_KEY', { type: 'dsa', group: { p, q, g: 1n } }],
])('generateKey names %s in %s (%#)', async (field, code, options) => {
  await expect(generateKey(options)).rejects.toEqual(fault(code, field));
});

test('an entry point for one curve names the same fields', async () => {
  const { numbers } = ed25519;
  expect(() => ed25519Only.importKey({ seed: numbers.seed, curve: 1 })).toThrow(fault('UNSUPPORTED_KEY', 'key.curve'));
  expect(() => ed25519Only.exportKey(numbers, 'spki-pem')).toThrow(fault('INVALID_ARGUMENT', 'format'));
  await expect(ed25519Only.generateKey({ curve: 'P-256' })).rejects.toEqual(fault('INVALID_OPTION', 'curve'));
});
