/** Options and values of the public functions that the tests of each subject do not try. */
import { expect, test } from 'vitest';
import { frontier, plan } from '../../src/entries/index.js';
import { decrypt, encrypt } from '../../src/entries/rsa.js';
import { createVerifier, importKey } from '../../src/entries/sign.js';
import { KEYS } from '../sign/keys.js';
import { kernels } from '../support/kernels.js';

const PROBLEM = { modulusBits: 2048, exponentBits: 32 };
const METHODS = [
  { name: 'radix', radix: 8, signed: true },
  { name: 'comb', teeth: 3, blocks: 1, signed: false },
  { name: 'naf', width: 3, passes: 2 },
  { name: 'rns-split', m0: 11, m1: 8 },
  { name: 'regular-rns-split', m0: 11, m1: 8 },
  { name: 'prime-split', radix: 97, bound: 5 },
];

const plansFor = (options) => [plan(options), frontier(options)[0]];

test.each(METHODS)('plan and frontier take $name whole or by its name', (method) => {
  const options = { ...PROBLEM, variableTime: true };
  for (const made of plansFor({ ...options, method })) expect(made).toMatchObject({ method, constantTime: false });
  for (const made of plansFor({ ...options, method: method.name })) expect(made.method.name).toBe(method.name);
});

test.each(['P-256', 'P-384', 'P-521', 'secp256k1', 'Ed25519'])('plans for %s are constant time by default', (curve) => {
  for (const made of plansFor({ curve })) expect(made.constantTime).toBe(true);
});

test.each(kernels)('plan, frontier, encrypt and decrypt take the %s kernel', (kernel) => {
  for (const made of plansFor({ ...PROBLEM, kernel })) expect(made.kernel).toBe(kernel);
  const message = Uint8Array.of(1, 2, 3);
  expect(decrypt(KEYS.RSA, encrypt(KEYS.RSA, message, { kernel }), { kernel })).toEqual(message);
});

test.each([1, 224, 256, 384, 512])('a hash may be spelled SHA-%i', (number) => {
  expect(createVerifier(KEYS.RSA, { hash: `SHA-${number}` }).hash).toBe(`sha${number}`);
});

test.each([true, false])('a JWK is read when its ext is %s', (ext) => {
  expect(importKey({ ...KEYS.RSA.export({ format: 'jwk' }), ext }).isPrivate).toBe(true);
});
