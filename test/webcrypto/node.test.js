/** What only Node can try: jose with each kind of key, two copies of the package, and runtimes that lack something. */
import { createPrivateKey, createPublicKey } from 'node:crypto';
import { setTimeout } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import * as jose from 'jose';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { install, crypto as provider } from '../../src/entries/webcrypto.js';
import { freshLibrary } from '../support/fresh-library.js';
import {
  ED25519,
  FIRST_CALLS,
  importPair,
  KINDS,
  MESSAGE,
  ORIGINALS,
  platform,
  ROUTES,
  through,
  warm,
} from './support.js';

const { subtle } = globalThis.crypto;
const INSTALLED = ROUTES[1];
const freshCopy = () => freshLibrary()('splitpow/webcrypto');

afterEach(() => vi.unstubAllGlobals());

describe.each(['ES256', 'ES384', 'ES512', 'Ed25519'].map((alg, i) => [alg, KINDS[i]]))('jose with %s', (alg, kind) => {
  const { sign: privateJwk, verify: publicJwk } = kind.jwks('jose');
  const objects = () => [
    createPrivateKey({ key: privateJwk, format: 'jwk' }),
    createPublicKey({ key: publicJwk, format: 'jwk' }),
  ];
  const [pkcs8, spki] = objects().map((key, i) => key.export({ type: i ? 'spki' : 'pkcs8', format: 'pem' }));
  const generated = (options) => jose.generateKeyPair(alg, options).then((pair) => [pair.privateKey, pair.publicKey]);

  const extractable = { extractable: true };

  test.each([
    ['importJWK', () => [jose.importJWK(privateJwk, alg), jose.importJWK(publicJwk, alg)], ['sign']],
    [
      'importJWK, extractable',
      () => [jose.importJWK(privateJwk, alg, extractable), jose.importJWK(publicJwk, alg)],
      [],
    ],
    ['importPKCS8', () => [jose.importPKCS8(pkcs8, alg), jose.importSPKI(spki, alg)], ['sign']],
    ['importPKCS8, extractable', () => [jose.importPKCS8(pkcs8, alg, extractable), jose.importSPKI(spki, alg)], []],
    ['JWKs', () => [{ ...privateJwk }, { ...publicJwk }], ['sign']],
    ['JWKs with ext: true', () => [privateJwk, publicJwk].map((jwk) => ({ ...jwk, ext: true })), []],
    ['JWKs with ext: false', () => [privateJwk, publicJwk].map((jwk) => ({ ...jwk, ext: false })), ['sign', 'verify']],
    [
      'JWKs with alg, use and key_ops',
      () => [
        { ...privateJwk, ext: true, alg, use: 'sig', key_ops: ['sign'] },
        { ...publicJwk, alg, use: 'sig', key_ops: ['verify'] },
      ],
      [],
    ],
    ['KeyObjects', objects, ['sign']],
    ['createLocalJWKSet', () => [{ ...privateJwk }, jose.createLocalJWKSet({ keys: [publicJwk] })], ['sign']],
    ['generateKeyPair', () => generated(), ['sign']],
    ['generateKeyPair, extractable', () => generated(extractable), []],
  ])('with %s, the platform keeps the keys that the manual says', (_, open, kept) =>
    through(INSTALLED, async (_, calls) => {
      const [privateKey, publicKey] = await Promise.all(await open());
      for (let i = 0; i < 2 * FIRST_CALLS; i++) {
        const token = await new jose.SignJWT({ i }).setProtectedHeader({ alg }).sign(privateKey);
        expect((await jose.jwtVerify(token, publicKey)).payload).toEqual({ i });
      }
      expect(['sign', 'verify'].filter((usage) => calls[usage] > FIRST_CALLS)).toEqual(kept);
    }),
  );
});

test("install() leaves Node's KeyObjects as they are", () => {
  const key = createPrivateKey({ key: ED25519.jwks('object').sign, format: 'jwk' });
  const { toCryptoKey } = key;
  return through(INSTALLED, () => expect(key.toCryptoKey).toBe(toCryptoKey));
});

test('two copies of the package share one installation', () => {
  const first = install();
  const { sign } = subtle;
  const second = freshCopy().install();
  first();
  expect(subtle.sign).toBe(sign);
  second();
  expect(subtle.sign).toBe(ORIGINALS.sign);
});

test('bytes from another realm are taken on', () =>
  through(INSTALLED, async (ours, calls) => {
    const pair = await importPair(ours, ED25519, 'realm');
    const signature = await warm(ours, 'Ed25519', pair);
    for (const code of ['Uint8Array.of(1, 2, 3)', 'Uint8Array.of(1, 2, 3).buffer']) {
      expect(await ours.verify('Ed25519', pair.verify, signature, runInNewContext(code))).toBe(true);
    }
    expect(calls.verify).toBe(FIRST_CALLS);
  }));

test('where wasm is blocked, all is left to the platform after one attempt', async () => {
  const Module = vi.fn(function blocked() {
    throw new Error('refused by the policy');
  });
  vi.stubGlobal('WebAssembly', { validate: WebAssembly.validate, Module });
  await through({ open: () => [freshCopy().crypto.subtle, () => {}] }, async (ours, calls) => {
    for (const kind of KINDS) {
      const pair = await importPair(ours, kind, 'blocked');
      await warm(ours, kind.algorithm, pair);
      expect(await ours.verify(kind.algorithm, pair.verify, await warm(ours, kind.algorithm, pair), MESSAGE)).toBe(
        true,
      );
    }
    expect(calls.sign).toBe(2 * FIRST_CALLS * KINDS.length);
  });
  expect(Module).toHaveBeenCalledTimes(1);
});

test('a key that could not be read for lack of memory stays with the platform, and is read later', () =>
  through({ open: () => [freshCopy().crypto.subtle, () => {}] }, async (ours, calls) => {
    const pair = await importPair(ours, ED25519, 'memory');
    const isValid = async () => ours.verify('Ed25519', pair.verify, await warm(ours, 'Ed25519', pair), MESSAGE);
    vi.stubGlobal('WebAssembly', { validate: WebAssembly.validate, Module: WebAssembly.Module, Instance: undefined });
    expect(await isValid()).toBe(true);
    vi.unstubAllGlobals();
    expect([await isValid(), await isValid()]).toEqual([true, true]);
    expect(calls).toMatchObject({ sign: 2 * FIRST_CALLS, verify: 2 * FIRST_CALLS });
  }));

test('without crypto.subtle, the provider has none and install() does nothing', () => {
  vi.stubGlobal('crypto', {});
  const copy = freshCopy();
  expect(copy.crypto.subtle).toBeUndefined();
  copy.install()();
});

test('the provider may take the place of the global crypto', async () => {
  vi.stubGlobal('crypto', provider);
  const [kind] = KINDS;
  const pair = await importPair(crypto.subtle, kind, 'global');
  await warm(crypto.subtle, kind.algorithm, pair);
  const signature = await warm(crypto.subtle, kind.algorithm, pair);
  expect(await platform.verify(kind.algorithm, pair.verify, signature, MESSAGE)).toBe(true);
});

test('nothing keeps a key alive', async () => {
  setFlagsFromString('--expose-gc');
  const collect = runInNewContext('gc');
  const use = async (kind) => {
    const pair = await importPair(provider.subtle, kind, 'dropped');
    await warm(provider.subtle, kind.algorithm, pair);
    return Object.values(pair).map((key) => new WeakRef(key));
  };
  const references = (await Promise.all(KINDS.map(use))).flat();
  for (let i = 0; i < 3; i++) await setTimeout(10).then(() => collect());
  expect(references.filter((reference) => reference.deref())).toEqual([]);
});
