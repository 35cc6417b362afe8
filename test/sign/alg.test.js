import { createPublicKey, generateKeyPairSync, sign, verify } from 'node:crypto';
import { CompactSign, compactVerify } from 'jose';
import { expect, test } from 'vitest';
import * as ed25519 from '../../src/entries/ed25519.js';
import * as p256 from '../../src/entries/p256.js';
import { createSigner, createVerifier, exportKey, importKey } from '../../src/entries/sign.js';
import { expectError } from '../support/errors.js';
import { KEYS } from './keys.js';

const SUITS = {
  RSA: ['RS256', 'PS256', 'RS384', 'PS384', 'RS512', 'PS512'],
  DSA: [],
  'P-256': ['ES256', 'ESP256'],
  'P-384': ['ES384', 'ESP384'],
  'P-521': ['ES512', 'ESP512'],
  secp256k1: ['ES256K'],
  Ed25519: ['EdDSA', 'Ed25519'],
};
const PAIRS = Object.entries(SUITS).flatMap(([kind, algs]) => algs.map((alg) => [alg, KEYS[kind]]));
const base64url = (data) => Buffer.from(data).toString('base64url');
const jwkOf = (kind, alg) => ({ ...KEYS[kind].export({ format: 'jwk' }), alg });

test.each(PAIRS.filter(([alg]) => !/^ESP|K$/.test(alg)))('a JWS under %s passes to and from jose', async (alg, key) => {
  const signed = `${base64url(JSON.stringify({ alg }))}.${base64url('hello')}`;
  const ours = `${signed}.${base64url(createSigner(key, { alg }).sign(signed))}`;
  expect(Buffer.from((await compactVerify(ours, createPublicKey(key))).payload).toString()).toBe('hello');

  const theirs = await new CompactSign(Buffer.from('hello')).setProtectedHeader({ alg }).sign(key);
  const signature = Buffer.from(theirs.split('.')[2], 'base64url');
  const verifier = createVerifier(key, { alg });
  expect([verifier.verify(signed, signature), verifier.verify(`${signed}.`, signature)]).toEqual([true, false]);

  const jwk = { ...key.export({ format: 'jwk' }), alg };
  await compactVerify(`${signed}.${base64url(createSigner(jwk).sign(signed))}`, createPublicKey(key));
  expect(createVerifier(jwk).verify(signed, signature)).toBe(true);
});

test.each(PAIRS.filter(([alg]) => /^ESP|K$/.test(alg)))('%s, which jose lacks, agrees with node:crypto', (alg, key) => {
  const [hash, peer] = [`sha${/\d+/.exec(alg)}`, { key, dsaEncoding: 'ieee-p1363' }];
  expect(verify(hash, Buffer.from('m'), peer, createSigner(key, { alg }).sign('m'))).toBe(true);
  expect(createVerifier(key, { alg }).verify('m', sign(hash, Buffer.from('m'), peer))).toBe(true);
});

test.each(Object.keys(SUITS))('a %s key refuses every alg that is not its own', (kind) => {
  const others = [
    ...PAIRS.map(([alg]) => alg),
    'none',
    'HS256',
    'RS1',
    'PS1',
    'RSA-OAEP',
    'es256',
    '',
    null,
    'constructor',
  ];
  for (const alg of others.filter((name) => !SUITS[kind].includes(name))) {
    for (const create of [createSigner, createVerifier]) {
      expectError(
        () => create(KEYS[kind], { alg }),
        'INVALID_OPTION',
        RegExp(SUITS[kind].join('.*') || "no option 'alg'"),
      );
    }
  }
});

test("a JWK's own alg picks JOSE's encoding, as the option does, and dsaEncoding may depart from it", () => {
  const jwk = jwkOf('P-256', 'ES256');
  const [der, pair] = ['der', 'ieee-p1363'].map((dsaEncoding) =>
    sign('sha256', Buffer.from('m'), { key: KEYS['P-256'], dsaEncoding }),
  );
  for (const create of [createVerifier, p256.createVerifier]) {
    const verdicts = (options) => [der, pair].map((signature) => create(jwk, options).verify('m', signature));
    expect([verdicts({}), verdicts({ alg: jwk.alg }), verdicts({ dsaEncoding: 'der' })]).toEqual([
      [false, true],
      [false, true],
      [true, false],
    ]);
  }
});

test("a JWK's own PS256 takes only JOSE's salt, and saltLength may depart from it", () => {
  const jwk = jwkOf('RSA', 'PS256');
  const signatures = [32, 20].map((saltLength) => createSigner(jwk, { saltLength }).sign('m'));
  const verdicts = (options) => signatures.map((signature) => createVerifier(jwk, options).verify('m', signature));
  expect([verdicts({}), verdicts({ saltLength: 'auto' })]).toEqual([
    [true, false],
    [true, true],
  ]);
});

const small = generateKeyPairSync('rsa', { modulusLength: 2040 }).privateKey;

test.each(SUITS.RSA)('%s refuses a key below 2048 bits, which still imports and exports', (alg) => {
  const jwk = { ...small.export({ format: 'jwk' }), alg };
  expect(exportKey(jwk, 'jwk')).toEqual(jwk);
  for (const create of [createSigner, createVerifier]) {
    expectError(() => create(small, { alg }), 'UNSUPPORTED_KEY', /at least 2048 bits.*2040/);
    expectError(() => create(jwk), 'UNSUPPORTED_KEY', /at least 2048 bits.*2040/);
  }
});

test("an 'rsa-pss' key has a JWK only if that JWK takes the key's own signatures", () => {
  const bound = (saltLength) => ({ ...exportKey(KEYS.RSA, 'numbers'), type: 'rsa-pss', hash: 'sha256', saltLength });
  for (const saltLength of [0, 20, 31, 33]) {
    expectError(() => exportKey(bound(saltLength), 'jwk'), 'UNSUPPORTED_KEY', /salt of the digest's length/);
  }
  expect(createVerifier(exportKey(bound(32), 'jwk')).verify('m', createSigner(bound(32)).sign('m'))).toBe(true);
});

test('PS256 takes only a salt as long as its digest', () => {
  const verdicts = [0, 31, 32, 33].map((saltLength) => {
    const signature = createSigner(KEYS.RSA, { padding: 'pss', saltLength }).sign('m');
    return createVerifier(KEYS.RSA, { alg: 'PS256' }).verify('m', signature);
  });
  expect(verdicts).toEqual([false, false, true, false]);
});

test.each([
  [
    'P-256',
    'ES256',
    { hash: 'SHA-256', dsaEncoding: 'ieee-p1363', lowS: true },
    { hash: 'sha384', dsaEncoding: 'der' },
  ],
  [
    'RSA',
    'PS384',
    { hash: 'RSA-SHA384', padding: 'pss', saltLength: 48 },
    { hash: 'sha256', padding: 'pkcs1', saltLength: 'auto' },
  ],
  ['RSA', 'RS256', { padding: 'pkcs1' }, { padding: 'pss' }],
])('on %s, %s takes options that agree with it, and names one that does not', (kind, alg, agreeing, conflicting) => {
  const signature = createSigner(KEYS[kind], { alg, ...agreeing }).sign('m');
  expect(createVerifier(KEYS[kind], { alg }).verify('m', signature)).toBe(true);
  for (const [name, value] of Object.entries(conflicting)) {
    expectError(
      () => createVerifier(KEYS[kind], { alg, [name]: value }),
      'INVALID_OPTION',
      RegExp(`${alg} sets ${name}`),
    );
  }
});

test('alg cannot undo what a key is bound to', () => {
  const bound = (pss) => ({ ...exportKey(importKey(KEYS.RSA), 'numbers'), type: 'rsa-pss', ...pss });
  for (const [key, alg, advice] of [
    [jwkOf('RSA', 'RS256'), 'PS256', /must be 'RS256'$/],
    [jwkOf('RSA', 'RSA-OAEP-256'), 'RS256', /left out/],
    [bound({}), 'RS256', /must be 'PS256', 'PS384' or 'PS512'$/],
    [bound({ hash: 'sha384', saltLength: 48 }), 'PS256', /must be 'PS384'$/],
    [bound({ hash: 'sha256', mgf1Hash: 'sha1', saltLength: 32 }), 'PS256', /left out/],
    [bound({ hash: 'sha256', saltLength: 33 }), 'PS256', /left out/],
  ]) {
    expectError(() => createSigner(key, { alg }), 'INVALID_OPTION', advice);
  }
  const signature = createSigner(bound({ hash: 'sha256', saltLength: 8 }), { alg: 'PS256' }).sign('m');
  expect(createVerifier(KEYS.RSA, { alg: 'PS256' }).verify('m', signature)).toBe(true);
  expectError(
    () => createSigner(KEYS.secp256k1, { scheme: 'bip340', alg: 'ES256K' }),
    'INVALID_OPTION',
    /no option 'alg'/,
  );
});

test('the two names of one signature serve for each other', () => {
  const signature = ed25519.createSigner(jwkOf('Ed25519', 'EdDSA'), { alg: 'Ed25519' }).sign('m');
  expect(verify(null, Buffer.from('m'), KEYS.Ed25519, signature)).toBe(true);
});
