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

  test.each([
    ['importJWK', () => [jose.importJWK(privateJwk, alg), jose.importJWK(publicJwk, alg)], []],
    ['importPKCS8 and importSPKI', () => [jose.importPKCS8(pkcs8, alg), jose.importSPKI(spki, alg)], []],
    ['JWKs', () => [{ ...privateJwk }, { ...publicJwk }], []],
    ['KeyObjects', objects, []],
    ['createLocalJWKSet', () => [{ ...privateJwk }, jose.createLocalJWKSet({ keys: [publicJwk] })], []],
    ['generateKeyPair, extractable', () => generated({ extractable: true }), []],
    ['generateKeyPair', () => generated(), ['sign']],
  ])('runs on splitpow with %s', (_, open, kept) =>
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

const IDENTITY = Uint8Array.from({ length: 32 }, (_, i) => +(i === 0));
/** R is the generator and S is 1, which passes the equation for any message if the key is the identity. */
const FORGERY = Uint8Array.of(0x58, ...Array(31).fill(0x66), ...IDENTITY);
const identityKey = (side) => side.importKey('raw', IDENTITY, 'Ed25519', false, ['verify']);

const identityObject = createPublicKey({
  format: 'jwk',
  key: { kty: 'OKP', crv: 'Ed25519', x: Buffer.from(IDENTITY).toString('base64url') },
});

test.runIf(identityObject.toCryptoKey)('toCryptoKey is watched until the undo', async () => {
  const original = identityObject.toCryptoKey;
  const verdict = () =>
    subtle.verify('Ed25519', identityObject.toCryptoKey('Ed25519', false, ['verify']), FORGERY, MESSAGE);
  await through(INSTALLED, async () => expect(await verdict()).toBe(false));
  expect(identityObject.toCryptoKey).toBe(original);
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

test('an Ed25519 key that could not be checked verifies nothing yet, and is checked again', async () => {
  const ours = freshCopy().crypto.subtle;
  const [pair, weak] = [await importPair(ours, ED25519, 'memory'), await identityKey(ours)];
  const signature = await platform.sign('Ed25519', pair.sign, MESSAGE);
  vi.stubGlobal('WebAssembly', { validate: WebAssembly.validate, Module: WebAssembly.Module, Instance: undefined });
  await expect(ours.verify('Ed25519', pair.verify, signature, MESSAGE)).rejects.toMatchObject({
    code: 'OUT_OF_MEMORY',
  });
  expect(await ours.verify('Ed25519', weak, FORGERY, MESSAGE).catch(() => false)).toBe(false);
  vi.unstubAllGlobals();
  expect(await ours.verify('Ed25519', pair.verify, signature, MESSAGE)).toBe(true);
  expect(await ours.verify('Ed25519', weak, FORGERY, MESSAGE)).toBe(false);
});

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
