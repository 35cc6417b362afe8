/** What exportKey takes, its format 'ssh', and WebCrypto's keys. */
import { afterEach, describe, expect, test, vi } from 'vitest';
import * as oneCurve from '../../src/entries/p256.js';
import { createSigner, exportKey, importKey } from '../../src/entries/sign.js';
import { expectError } from '../support/errors.js';
import { sshLine } from './encodings.js';
import { dsa, ed25519, filesOf, jwk, p256, p384, p521, pkcs8, rsa, samples, secp256k1, spki } from './samples.js';
import { hasSshKeygen, scratchFolder } from './tools.js';

test.each(samples)('exportKey takes $name in any form', (sample) => {
  for (const input of [...filesOf(sample).map(([, file]) => file), sample.privateKey, sample.numbers]) {
    expect(exportKey(input, 'spki-pem')).toBe(spki(sample));
  }
});

test("a one-curve entry point's exportKey takes what its importKey does", () => {
  for (const input of [{ d: p256.numbers.d }, jwk(p256), p256.numbers]) {
    expect(oneCurve.exportKey(input, 'jwk')).toEqual(jwk(p256));
  }
  for (const input of [pkcs8(p256), importKey(p384.numbers)]) {
    expectError(() => oneCurve.exportKey(input, 'jwk'), 'UNSUPPORTED_KEY');
  }
  expectError(() => oneCurve.exportKey(p256.numbers, 'jwk', { passphrase: 'secret' }), 'INVALID_OPTION');
});

describe("'ssh'", () => {
  const { run, write } = scratchFolder();

  test.each([rsa, dsa, p256, p384, p521, ed25519])('is the public line of $name', ({ numbers, ssh }) => {
    expect(exportKey(numbers, 'ssh')).toBe(sshLine(ssh).replace(' user@example.com', ''));
  });

  test.skipIf(!hasSshKeygen).each([rsa, p256, p384, p521])('is what ssh-keygen prints for $name', (sample) => {
    write('key', pkcs8(sample));
    expect(exportKey(sample.numbers, 'ssh')).toBe(run('ssh-keygen -y -f key').toString());
  });

  test('is refused where SSH has no name for the key', () => {
    for (const numbers of [secp256k1.numbers, { ...rsa.numbers, type: 'rsa-pss' }]) {
      expectError(() => exportKey(numbers, 'ssh'), 'UNSUPPORTED_KEY', /SSH has no form/);
    }
  });
});

describe('a CryptoKey', () => {
  const { subtle } = crypto;
  const ECDSA = { name: 'ECDSA', namedCurve: 'P-256' };
  const cryptoKey = (sample, algorithm, extractable = true, usage = 'sign') =>
    subtle.importKey('pkcs8', pkcs8(sample, 'der'), algorithm, extractable, [usage]);
  afterEach(() => vi.restoreAllMocks());

  test.each([
    [p256, ECDSA],
    [rsa, { name: 'RSASSA-PKCS1-v1_5', hash: 'SHA-512' }],
    [rsa, { name: 'RSA-PSS', hash: 'SHA-384' }],
    [rsa, { name: 'RSA-OAEP', hash: 'SHA-1' }, 'decrypt'],
    [rsa, { name: 'RSA-OAEP', hash: 'SHA-256' }, 'decrypt'],
  ])('is the key that its JWK is (%#)', async (sample, algorithm, usage) => {
    const key = await cryptoKey(sample, algorithm, true, usage);
    const { ext, ...expected } = await subtle.exportKey('jwk', key);
    expect(exportKey(key, 'jwk')).toEqual(expected);
  });

  test('serves wherever a key does', async () => {
    const { privateKey, publicKey } = await subtle.generateKey('Ed25519', true, ['sign', 'verify']);
    const message = Uint8Array.of(1);
    expect(await subtle.verify('Ed25519', publicKey, createSigner(privateKey).sign(message), message)).toBe(true);
    expect(importKey(publicKey).isPrivate).toBe(false);
  });

  test('is refused if it is not extractable, is symmetric, or is not on Node', async () => {
    const [locked, open] = await Promise.all([false, true].map((flag) => cryptoKey(p256, ECDSA, flag)));
    expectError(() => importKey(locked), 'INVALID_ARGUMENT', /not extractable/);
    const symmetric = await subtle.generateKey({ name: 'HMAC', hash: 'SHA-256' }, true, ['sign']);
    expectError(() => importKey(symmetric), 'UNSUPPORTED_KEY', /symmetric/);
    vi.spyOn(process, 'getBuiltinModule').mockReturnValue(undefined);
    expectError(() => importKey(open), 'INVALID_ARGUMENT', /subtle\.exportKey/);
  });
});
