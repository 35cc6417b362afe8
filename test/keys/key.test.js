import { inspect } from 'node:util';
import { describe, expect, test } from 'vitest';
import { exportKey, importKey } from '../../src/entries/sign.js';
import { expectError } from '../support/errors.js';
import { dsa, ed25519, p256, p384, p521, pkcs8, rsa } from './samples.js';

describe.each([
  [rsa, { type: 'rsa', bits: 1024 }],
  [dsa, { type: 'dsa', bits: 1024 }],
  [p256, { type: 'ec', bits: 256, curve: 'P-256' }],
  [p384, { type: 'ec', bits: 384, curve: 'P-384' }],
  [p521, { type: 'ec', bits: 521, curve: 'P-521' }],
  [ed25519, { type: 'ed25519', bits: 256, curve: 'Ed25519' }],
])('a Key (%#)', (sample, description) => {
  test('shows its description and nothing else', () => {
    const key = importKey(pkcs8(sample));
    const shown = { ...description, isPrivate: true };
    expect(JSON.parse(JSON.stringify(key))).toEqual(shown);
    expect(structuredClone(key)).toEqual(shown);
    expect(Reflect.ownKeys(key)).toEqual(Object.keys(shown));
    expect(inspect(key, { showHidden: true, getters: true, depth: null })).not.toMatch(/\d{6}|Uint8Array/);
  });

  test('has a public half, which holds no secret', () => {
    const key = importKey(pkcs8(sample));
    expect({ ...key.publicKey }).toEqual({ ...description, isPrivate: false });
    expect(key.publicKey.publicKey).toBe(key.publicKey);
    expect(exportKey(key.publicKey, 'numbers')).toStrictEqual(sample.publicNumbers);
    expectError(() => exportKey(key.publicKey, 'pkcs8-pem'), 'PRIVATE_KEY_REQUIRED', /spki-pem/);
  });
});

test('a Key is frozen, and is imported as itself', () => {
  const key = importKey(rsa.numbers);
  expect(Object.isFrozen(key)).toBe(true);
  expect(importKey(key)).toBe(key);
});

test('a Key shares no bytes with its input or its exports', () => {
  const [seed, der] = [Buffer.from(ed25519.numbers.seed), pkcs8(ed25519, 'der')];
  const keys = [importKey({ type: 'ed25519', seed }), importKey(der)];
  for (const key of keys) {
    const numbers = exportKey(key, 'numbers');
    for (const bytes of [seed, der, numbers.seed, numbers.publicKey]) bytes.fill(0);
    expect(exportKey(key, 'numbers')).toEqual(ed25519.numbers);
  }
});

test('exportKey refuses what it cannot write', () => {
  expectError(() => exportKey(importKey(rsa.numbers), 'pem'), 'INVALID_ARGUMENT', /'pkcs8-pem'/);
  expectError(() => exportKey(undefined, 'jwk'), 'INVALID_ARGUMENT', /a key must be/);
  expectError(() => exportKey(importKey(dsa.numbers), 'jwk'), 'UNSUPPORTED_KEY', /DSA key has no JWK/);
});
