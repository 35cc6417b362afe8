/** What only Node can try: jose with each kind of key, two copies of the package, the event loop, and runtimes that lack something. */
import { AsyncLocalStorage } from 'node:async_hooks';
import { execFileSync } from 'node:child_process';
import { createPrivateKey, createPublicKey } from 'node:crypto';
import { setTimeout } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import * as jose from 'jose';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { install, crypto as provider } from '../../src/entries/webcrypto.js';
import { certificate, pem } from '../keys/encodings.js';
import { atEachBlock } from '../robustness/blocks.js';
import { freshLibrary, isVendored } from '../support/fresh-library.js';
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
  // The set is never fetched from anywhere.
  const remoteSet = (keys) =>
    jose.createRemoteJWKSet(new URL('https://issuer.invalid'), {
      [jose.customFetch]: async () => Response.json({ keys }),
    });

  test.each([
    ['importJWK', () => [jose.importJWK(privateJwk, alg), jose.importJWK(publicJwk, alg)], ['sign']],
    [
      'importJWK, extractable',
      () => [jose.importJWK(privateJwk, alg, extractable), jose.importJWK(publicJwk, alg)],
      [],
    ],
    ['importPKCS8', () => [jose.importPKCS8(pkcs8, alg), jose.importSPKI(spki, alg)], ['sign']],
    ['importPKCS8, extractable', () => [jose.importPKCS8(pkcs8, alg, extractable), jose.importSPKI(spki, alg)], []],
    [
      'importJWK of JWKs whose ext is not the default',
      () => [jose.importJWK({ ...privateJwk, ext: true }, alg), jose.importJWK({ ...publicJwk, ext: false }, alg)],
      ['verify'],
    ],
    [
      'importX509',
      () => [{ ...privateJwk }, jose.importX509(pem('CERTIFICATE', certificate(objects()[1])), alg)],
      ['sign'],
    ],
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
    [
      'KeyObjects, the private one imported again',
      () => [jose.importJWK(objects()[0].export({ format: 'jwk' }), alg, extractable), objects()[1]],
      [],
    ],
    [
      'createRemoteJWKSet, with ext: false',
      () => [{ ...privateJwk }, remoteSet([{ ...publicJwk, ext: false }])],
      ['sign'],
    ],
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
      for (const [usage, key] of Object.entries({ sign: privateKey, verify: publicKey })) {
        if (key instanceof CryptoKey) expect(key.extractable).toBe(!kept.includes(usage));
      }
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

test('each call goes on in its own asynchronous context', async () => {
  const storage = new AsyncLocalStorage();
  const pair = await importPair(provider.subtle, ED25519, 'context');
  await warm(provider.subtle, 'Ed25519', pair);
  const storeAfterCall = () => provider.subtle.sign('Ed25519', pair.sign, MESSAGE).then(() => storage.getStore());
  expect(await Promise.all(['a', 'b', 'c'].map((name) => storage.run(name, storeAfterCall)))).toEqual(['a', 'b', 'c']);
  storage.disable();
});

test('waiting calls keep a process alive and let its timers fire, and then it ends, even with fake timers', () => {
  const program = `
    const { subtle } = require('splitpow/webcrypto').crypto;
    subtle.generateKey('Ed25519', true, ['sign']).then(async ({ privateKey }) => {
      const sign = () => subtle.sign('Ed25519', privateKey, new Uint8Array(1));
      for (let i = 0; i < ${FIRST_CALLS}; i++) await sign();
      let [answers, sawSome] = [0, false];
      const timer = setInterval(() => (sawSome ||= answers > 0 && answers < 2000), 1).unref();
      await Promise.all(Array.from({ length: 2000 }, () => sign().then(() => answers++)));
      clearInterval(timer);
      require('node:test').mock.timers.enable();
      process.stdout.write(JSON.stringify([sawSome, (await sign()).byteLength]));
    });`;
  const options = { encoding: 'utf8', timeout: 60_000 };
  expect(execFileSync(process.execPath, ['--no-warnings', '--eval', program], options)).toBe('[true,64]');
});

test('an exception at the start of any block fails at most one call, and leaves none waiting', async () => {
  let [blocks, onBlock] = [0, undefined];
  vi.stubGlobal('enterBlock', (block) => onBlock?.(block));
  const edit = (text, path) => (isVendored(path) ? text : atEachBlock(text, () => `enterBlock(${blocks++});`));
  const ours = freshLibrary(undefined, edit)('splitpow/webcrypto').crypto.subtle;
  const pair = await importPair(ours, ED25519, 'interrupted');
  await warm(ours, 'Ed25519', pair);
  const messages = Array.from({ length: 7 }, (_, i) => Uint8Array.of(i + 1));
  const expected = await Promise.all(messages.map((message) => platform.sign('Ed25519', pair.sign, message)));
  const signAll = () => Promise.allSettled(messages.map(async (message) => ours.sign('Ed25519', pair.sign, message)));
  // Tables are earned first, since test/robustness interrupts the building of those.
  for (let i = 0; i < 100; i++) await signAll();

  const interrupted = new Set();
  for (let before = -1; before < interrupted.size; ) {
    before = interrupted.size;
    onBlock = (block) => {
      if (interrupted.size > before || interrupted.has(block)) return;
      interrupted.add(block);
      throw new RangeError('Maximum call stack size exceeded');
    };
    const outcomes = await signAll();
    onBlock = undefined;
    const failed = outcomes.findIndex(({ reason }) => reason instanceof RangeError);
    const others = (list) => list.filter((_, i) => i !== failed).map((buffer) => new Uint8Array(buffer).join());
    expect(others(outcomes.map(({ value }) => value))).toEqual(others(expected));
  }
  expect(interrupted.size).toBeGreaterThan(50);
});
