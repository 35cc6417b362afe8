/** The rules for the lists that signMany, verifyMany, their digest forms, powManyBytes and multiplyManyBytes take. */
import { hash, sign } from 'node:crypto';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { fixedPoint } from '../../src/entries/curves.js';
import { fixedBase, frontier, plan } from '../../src/entries/index.js';
import { createSigner, createVerifier, importKey } from '../../src/entries/sign.js';
import { Machine } from '../../src/kernel/machine.js';
import { expectAtLengths } from '../support/batches.js';
import { expectError } from '../support/errors.js';
import { KEYS } from './keys.js';

afterEach(() => vi.restoreAllMocks());

const MOST = 2 ** 20;
const budget = '64 KiB';
const keys = Object.fromEntries(Object.entries(KEYS).map(([name, key]) => [name, importKey(key)]));
const BIP340 = { scheme: 'bip340' };
const SCHEMES = {
  ECDSA: [keys['P-256'], { dsaEncoding: 'ieee-p1363' }, { deterministic: true }],
  DSA: [keys.DSA, {}, { deterministic: true }],
  RSA: [keys.RSA],
  Ed25519: [keys.Ed25519],
  'BIP-340': [keys.secp256k1, BIP340, { deterministic: true }],
};
const signerFor = (name, [key, options, own] = SCHEMES[name]) => createSigner(key, { ...options, ...own, budget });
const verifierFor = (name, [key, options] = SCHEMES[name]) => createVerifier(key, { ...options, budget });

/** More than one batch of byte strings, each of which serves as a message, a digest, an exponent or a scalar. */
const BYTES = Array.from({ length: 300 }, (_, i) => Uint8Array.from(hash('sha256', `${i}`, 'buffer')));
const powers = () => fixedBase({ base: 3, modulus: 2n ** 127n - 1n, exponentBits: 256, budget });
const points = () => fixedPoint({ curve: 'P-256', budget });

/** Every third pair has a signature on other bytes. */
const pairsBy = (signOne) => BYTES.map((bytes, i) => [bytes, signOne(i % 3 ? bytes : BYTES.at(i - 1))]);

const CALLS = [
  ['signMany', 'sign', 'messages', () => signerFor('ECDSA')],
  ['signMany', 'sign', 'messages', () => signerFor('Ed25519')],
  ['signManyDigests', 'signDigest', 'digests', () => signerFor('ECDSA')],
  ['verifyMany', 'verify', 'pairs', () => verifierFor('Ed25519'), pairsBy(signerFor('Ed25519').sign)],
  ['verifyManyDigests', 'verifyDigest', 'pairs', () => verifierFor('ECDSA'), pairsBy(signerFor('ECDSA').signDigest)],
  ['powManyBytes', 'powBytes', 'exponents', powers],
  ['multiplyManyBytes', 'multiplyBytes', 'scalars', points],
];

const failure = (code, more) => expect.objectContaining({ name: 'SplitpowError', code, ...more });

describe.each(CALLS.map(([name, single, field, make, items = BYTES]) => ({ name, single, field, make, items })))(
  '$name',
  ({ name, single, field, make, items }) => {
    const object = make();
    const many = object[name];
    const known = items.map((item) => object[single](...[item].flat()));

    test('takes any iterable', () => {
      for (const form of [(list) => list, (list) => new Set(list), (list) => list.values()])
        expectAtLengths([0, 1, 300], (list) => many(form(list)), items, known);
    });

    test('serves as a callback, and refuses bytes that have been transferred away', () => {
      expect(Array.from([items.slice(0, 2)], many)).toEqual([known.slice(0, 2)]);
      const lost = new Uint8Array(8);
      structuredClone(lost.buffer, { transfer: [lost.buffer] });
      expect(() => many(lost)).toThrow(failure('INVALID_ARGUMENT', { field }));
    });

    test('reads an iterator that refills one buffer', () => {
      function* refilling(list) {
        const buffers = [list[0]].flat().map(({ length }) => Buffer.alloc(length));
        for (const item of list) {
          for (const [i, part] of [item].flat().entries()) buffers[i].set(part);
          yield Array.isArray(item) ? buffers : buffers[0];
        }
        for (const buffer of buffers) buffer.fill(0);
      }
      expectAtLengths([1, 300], (list) => many(refilling(list)), items, known);
    });

    test('lets an iterator call the library', () => {
      function* calling(list) {
        for (const item of list) {
          many([items[0]]);
          yield item;
        }
      }
      expectAtLengths([17], (list) => many(calling(list)), items, known);
    });

    test('leaves its list and its items as they were', () => {
      const copy = structuredClone(items.slice(0, 7));
      many(Object.freeze(copy));
      expect(copy).toEqual(structuredClone(items.slice(0, 7)));
    });

    test('refuses a string, bytes, and all else that is no list', () => {
      const [bytes] = BYTES;
      const single = ['abc', '', Object('abc'), bytes, Buffer.from(bytes), bytes.buffer, new DataView(bytes.buffer)];
      for (const list of single) expectError(() => many(list), 'INVALID_ARGUMENT', /put a single item in an array/);
      for (const list of [Promise.resolve(items), (async function* () {})()])
        expectError(() => many(list), 'INVALID_ARGUMENT', /await/);
      for (const list of [...single, undefined, null, 7, 7n, {}, { length: 1, 0: items[0] }])
        expect(() => many(list)).toThrow(failure('INVALID_ARGUMENT', { field }));
    });

    test('names an item of the wrong type, before any work', () => {
      const work = vi.spyOn(Machine.prototype, 'allocate');
      const wrongs = [undefined, null, {}, true, new Uint16Array(16)];
      if (field === 'pairs') wrongs.push(BYTES[0], [BYTES[0]], [...items[0], 1], [7, BYTES[0]], [BYTES[0], 'text']);
      for (const wrong of wrongs) {
        for (const index of [0, 299]) {
          const expected = failure('INVALID_ARGUMENT', {
            field,
            index,
            message: expect.stringMatching(`\\[${index}]`),
          });
          expect(() => many(items.with(index, wrong))).toThrow(expected);
          expect(() => many(items.with(index, wrong).values())).toThrow(expected);
        }
      }
      expect(work).not.toHaveBeenCalled();
      many(items.slice(0, 1));
      expect(work).toHaveBeenCalled();
    });

    test("closes an iterator that it gives up on, and passes on an iterator's own error", () => {
      const [closed, own] = [vi.fn(), new Error('its own')];
      function* ending(last) {
        try {
          yield* items.slice(0, 7);
          yield last();
        } finally {
          closed();
        }
      }
      expect(() => many(ending(() => null))).toThrow(failure('INVALID_ARGUMENT', { index: 7 }));
      expect(closed).toHaveBeenCalledOnce();
      const throwing = () => {
        throw own;
      };
      expect(() => many(ending(throwing))).toThrow(own);
    });

    test('refuses an array past the limit', () => {
      expect(() => many(new Array(MOST + 1))).toThrow(failure('LIMIT_EXCEEDED', { field }));
      expect(() => many(new Array(MOST))).toThrow(failure('INVALID_ARGUMENT', { index: 0 }));
    });

    if (field !== 'pairs')
      test('gives each result a buffer of its own', () => {
        for (const results of [many(items.slice(0, 2)), many(items.slice(0, 17))]) {
          expect(new Set(results.map(({ buffer }) => buffer)).size).toBe(results.length);
          for (const result of results) {
            expect(result.constructor).toBe(Uint8Array);
            expect(result.buffer.byteLength).toBe(result.length);
          }
        }
      });

    test.each([0, 3, 299, 300])('throws if its object is disposed of after %i items', (count) => {
      const doomed = make();
      function* disposing() {
        yield* items.slice(0, count);
        doomed.dispose();
        yield* items.slice(count);
      }
      expectError(() => doomed[name](disposing()), 'DISPOSED');
      expectError(() => doomed[name]([]), 'DISPOSED');
      expectAtLengths([7], many, items, known);
    });
  },
);

test('an endless iterator is refused at the limit, before any work', () => {
  const { signMany } = signerFor('Ed25519');
  const work = vi.spyOn(Machine.prototype, 'allocate');
  let count = 0;
  function* endless() {
    for (;;) {
      count++;
      yield BYTES[0];
    }
  }
  expect(() => signMany(endless())).toThrow(failure('LIMIT_EXCEEDED', { field: 'messages' }));
  expect(count).toBe(MOST + 1);
  expect(work).not.toHaveBeenCalled();
});

test('a list of exactly the limit is taken', () => {
  const verdicts = verifierFor('RSA').verifyManyDigests(Array(MOST).fill([BYTES[0], new Uint8Array(0)]));
  expect([verdicts.length, verdicts.includes(true)]).toEqual([MOST, false]);
});

test('an item that is out of range is named', () => {
  const list = (last) => [...BYTES.slice(0, 9), last];
  for (const [many, field] of [
    [powers().powManyBytes, 'exponents'],
    [points().multiplyManyBytes, 'scalars'],
  ]) {
    for (const k of [-1n, 2n ** 256n])
      expect(() => many(list(k))).toThrow(failure('OUT_OF_RANGE', { field, index: 9 }));
  }
  const { signManyDigests } = signerFor('ECDSA');
  expect(() => signManyDigests(list(new Uint8Array(31)))).toThrow(expect.objectContaining({ index: 9 }));
  expect(() => signerFor('BIP-340').signMany(list('text'))).toThrow(failure('INVALID_ARGUMENT', { index: 9 }));
});

test('integers come in every form, and with any number of leading zeros', () => {
  const padded = new Uint8Array(100_000).fill(5, -1);
  const forms = [5, 5n, Uint8Array.of(5), padded, padded.buffer, new DataView(padded.buffer, 99_990), Buffer.of(0, 5)];
  expect(powers().powManyBytes(forms)).toEqual(forms.map(() => powers().powBytes(5n)));
  expect(points().multiplyManyBytes(forms)).toEqual(forms.map(() => points().multiplyBytes(5n)));
});

test.each(['Ed25519', 'BIP-340'])('%s has no digest forms', (name) => {
  const expected = failure('INVALID_ARGUMENT', { message: expect.stringMatching(/whole messages/) });
  expect(() => signerFor(name).signManyDigests([])).toThrow(expected);
  expect(() => verifierFor(name).verifyManyDigests([])).toThrow(expected);
});

describe.each(Object.keys(SCHEMES))('%s', (name) => {
  const [signer, verifier] = [signerFor(name), verifierFor(name)];

  test('long messages keep their places among short ones', () => {
    const lengths = [0, 1, 4096, 4097, 9, 9, 9, 16_384, 16_385, 16_385, 9, 2 ** 20 + 1, 9, 9, 9, 9, 9, 16_320, 70_000];
    const messages = lengths.map((length, i) => new Uint8Array(length).fill(i));
    if (name !== 'BIP-340') messages.push('', 'text', '\ud800', '€'.repeat(16_384), 'é'.repeat(16_385));
    const known = messages.map(signer.sign);
    const pairs = messages.map((message, i) => [message, known[i % 2 ? 2 : i]]);
    const verdicts = pairs.map((_, i) => i % 2 === 0);
    for (const form of [(list) => list, (list) => list.values()]) {
      expectAtLengths([messages.length], (list) => signer.signMany(form(list)), messages, known);
      expectAtLengths([messages.length], (list) => verifier.verifyMany(form(list)), pairs, verdicts);
    }
  });

  test('a malformed signature is false, whatever its length, and even if all are', () => {
    const good = [BYTES[0], signer.sign(BYTES[0])];
    const bad = [0, 1, 63, 64, 65, 128, 20_000].map((length) => [BYTES[0], new Uint8Array(length).fill(0xff)]);
    expect(verifier.verifyMany(bad)).toEqual(bad.map(() => false));
    expect(verifier.verifyMany(bad.flatMap((pair) => [pair, good]))).toEqual(bad.flatMap(() => [false, true]));
  });
});

test('an iterator of more bytes than are read ahead is signed in order', () => {
  const buffer = Buffer.alloc(16_000);
  const numbered = (i) => buffer.fill(`${i},`);
  function* messages() {
    for (let i = 0; i < 800; i++) yield numbered(i);
  }
  const signatures = signerFor('Ed25519').signMany(messages());
  expect(signatures).toHaveLength(800);
  for (const i of [0, 255, 256, 511, 512, 767, 768, 799])
    expect(Buffer.from(signatures[i])).toEqual(sign(null, numbered(i), KEYS.Ed25519));
});

test.each([
  ['plan', (batch) => plan({ curve: 'P-256', batch })],
  ['frontier', (batch) => frontier({ modulusBits: 64, exponentBits: 8, batch })],
  ['fixedBase', (batch) => fixedBase({ base: 2, modulus: 1019, exponentBits: 10, batch })],
  ['fixedPoint', (batch) => fixedPoint({ curve: 'P-256', budget: 4096, batch })],
  ['createSigner', (batch) => createSigner(keys.RSA, { batch })],
  ['createVerifier', (batch) => createVerifier(keys.Ed25519, { batch })],
])('%s takes a batch from 1 to the limit', (_, make) => {
  for (const batch of [undefined, 1, 6, MOST]) expect(make(batch)).toBeTypeOf('object');
  for (const batch of [0, -1, 1.5, Number.NaN, '16', true, MOST + 1])
    expect(() => make(batch)).toThrow(expect.objectContaining({ name: 'SplitpowError', field: 'batch' }));
});
