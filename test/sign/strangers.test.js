/** verifyMany, verifyManyDigests and recoverPublicKeys with keys of every type and form in one list, and with mistakes in the call. */
import { createPublicKey, hash, sign, webcrypto } from 'node:crypto';
import { describe, expect, test, vi } from 'vitest';
import * as ed25519 from '../../src/entries/ed25519.js';
import * as p256 from '../../src/entries/p256.js';
import {
  createSigner,
  exportKey,
  importKey,
  recoverPublicKeys,
  verifyMany,
  verifyManyDigests,
} from '../../src/entries/sign.js';
import { BIP340, digested, ECDSA, ED25519, goodItems, hexOfKey, singleVerdict, watching } from '../curves/strangers.js';
import { expectError } from '../support/errors.js';
import { kernels } from '../support/kernels.js';
import { seeded } from '../support/reference.js';
import { bytesToHex, describeVectors, hexToBigint, hexToBytes } from '../support/vectors.js';
import { KEYS } from './keys.js';

// At the real limit, a test would have to spend seconds to reach it. This one allows fewer than 260 checks of a small key.
vi.mock('../../src/support/limits.js', async (original) => ({ ...(await original()), MAX_CHECK_WORK: 2 ** 34 }));

const NAMES = Object.keys(KEYS);
const message = Buffer.from('from a stranger');
const signedBy = (name, data = message, options = {}) =>
  sign(name === 'Ed25519' ? null : 'sha256', data, { key: KEYS[name], ...options });
const publicPem = (name) => exportKey(createPublicKey(KEYS[name]), 'spki-pem');

/** Every form in which this key can come. */
function formsOf(name) {
  const key = importKey(KEYS[name]);
  const formats = ['spki-pem', 'spki-der', 'numbers', ...(name === 'secp256k1' ? [] : ['ssh'])];
  if (name !== 'DSA') formats.push('jwk');
  const forms = [key, key.publicKey, KEYS[name], createPublicKey(KEYS[name]), exportKey(key, 'pkcs8-pem')];
  forms.push(...formats.map((format) => exportKey(key.publicKey, format)), Buffer.from(publicPem(name)));
  if (name !== 'DSA') forms.push(JSON.stringify(forms.at(-2)), { keys: [forms.at(-2)] });
  if (name === 'Ed25519') forms.push(exportKey(key, 'numbers'), exportKey(key, 'jwk'));
  return forms;
}

function damagedFormsOf(name) {
  const [pem, der] = [publicPem(name), exportKey(publicPem(name), 'spki-der')];
  const encrypted = KEYS[name].export({ type: 'pkcs8', format: 'pem', cipher: 'aes-128-cbc', passphrase: 'secret' });
  const two = pem + publicPem(name === 'RSA' ? 'P-256' : 'RSA');
  return [der.with(-1, der.at(-1) ^ 2), der.subarray(0, -1), pem.replace(/\n.{8}/, '\n'), encrypted, two];
}

const NO_KEYS = [
  '',
  'no key',
  '{',
  new Uint8Array(),
  new Uint8Array(33),
  {},
  [],
  { kty: 'oct', k: 'AA' },
  { keys: [] },
];
NO_KEYS.push({ type: 'ec', curve: 'P-255', publicKey: new Uint8Array(33) });

function shuffled(list, seed) {
  const ranks = seeded(seed).bytes(list.length);
  return [...list.keys()].sort((a, b) => ranks[a] - ranks[b]).map((place) => list[place]);
}

describe('keys of every type and form in one list', () => {
  const forms = Object.fromEntries(NAMES.map((name) => [name, [formsOf(name), damagedFormsOf(name)]]));
  const ECDSA_NAMES = Object.keys(ECDSA);

  // Each row has the options, those of node:crypto's signer, and the keys that they suit.
  test.each([
    [{}, {}, ['RSA', 'DSA', 'P-256', 'secp256k1', 'Ed25519']],
    [{ hash: 'sha256' }, {}, ['RSA', 'DSA', ...ECDSA_NAMES]],
    [{ hash: 'sha256', dsaEncoding: 'ieee-p1363' }, { dsaEncoding: 'ieee-p1363' }, ['DSA', ...ECDSA_NAMES]],
    [{ scheme: 'ecdsa' }, {}, ['P-256', 'secp256k1']],
    [{ padding: 'pss' }, { padding: 6, saltLength: 32 }, ['RSA']],
    [{ alg: 'ES256' }, { dsaEncoding: 'ieee-p1363' }, ['P-256']],
    [{ alg: 'RS256' }, {}, ['RSA']],
    [{ alg: 'EdDSA' }, {}, ['Ed25519']],
  ])('with %j', (options, signing, suited) => {
    const cases = NAMES.flatMap((name) => {
      const signature = signedBy(name, message, name === 'RSA' || !signing.padding ? signing : {});
      const [sound, damaged] = forms[name];
      return [
        ...sound.map((key) => [[key, message, signature], suited.includes(name)]),
        ...sound.slice(1, 6).map((key, i) => [[key, message.subarray(i % 2), signature.subarray(1 - (i % 2))], false]),
        ...damaged.map((key) => [[key, message, signature], false]),
      ];
    });
    cases.push(...NO_KEYS.map((key) => [[key, message, signedBy('P-256')], false]));
    const list = shuffled(cases, JSON.stringify(options));
    const [items, expected] = [list.map(([item]) => item), list.map(([, verdict]) => verdict)];
    expect(items.map((item) => singleVerdict(item, options))).toEqual(expected);
    for (const kernel of kernels) expect(verifyMany(items, { ...options, kernel })).toEqual(expected);

    // Ed25519 takes no digests.
    const forEd25519 = forms.Ed25519[0];
    const digests = items.map((item) => item.with(1, hash('sha256', item[1], 'buffer')));
    expect(verifyManyDigests(digests, options)).toEqual(
      expected.map((verdict, i) => verdict && !forEd25519.includes(items[i][0])),
    );
  });

  test("a key's alg binds that key alone, though others share its curve or its numbers", () => {
    const items = ['P-256', 'RSA'].flatMap((name) =>
      [undefined, 'ES256', 'RS256', 'RS384', 'PS256', undefined].flatMap((alg) =>
        [{}, name === 'RSA' ? { padding: 6, saltLength: 32 } : { dsaEncoding: 'ieee-p1363' }].map((signing) => [
          { ...exportKey(publicPem(name), 'jwk'), alg },
          message,
          signedBy(name, message, signing),
        ]),
      ),
    );
    for (const options of [{}, { hash: 'sha256' }, { hash: 'sha384' }, { alg: 'PS256' }, { alg: 'ES256' }])
      expect(verifyMany(items, options)).toEqual(items.map((item) => singleVerdict(item, options)));
    expect(new Set(verifyMany(items)).size).toBe(2);
  });

  test('a message may be text, empty, or too long to be copied', () => {
    const items = ['Ed25519', 'P-256', 'DSA'].flatMap((name) =>
      ['', 'naïve ✓', '✓'.repeat(6000), 'a'.repeat(16_288), 'a'.repeat(16_289)].flatMap((text) => {
        const [key, signature] = [publicPem(name), signedBy(name, Buffer.from(text))];
        return [text, Buffer.from(text), `${text}.`].map((data) => [key, data, signature]);
      }),
    );
    expect(verifyMany(items)).toEqual(items.map((_, i) => i % 3 < 2));
  });

  test('an entry point with one curve finds a key on another false', () => {
    const items = NAMES.filter((name) => name !== 'DSA').flatMap((name) =>
      [importKey(publicPem(name)), exportKey(publicPem(name), 'jwk')].map((key) => [key, message, signedBy(name)]),
    );
    const under = (curve) => items.map(([key]) => (key.curve ?? key.crv) === curve);
    expect([p256.verifyMany(items), ed25519.verifyMany(items)]).toEqual([under('P-256'), under('Ed25519')]);
  });
});

describe('an iterator that refills its buffers', () => {
  /** Gives each item in the same array, the same key object and the same buffers, which are wiped at the end. */
  function* refilling(items) {
    const [item, key, buffers] = [[], {}, [0, 1, 2].map(() => new Uint8Array(200))];
    const copy = (bytes, i) => {
      buffers[i].set(bytes);
      return buffers[i].subarray(0, bytes.length);
    };
    for (const given of items) {
      for (const [i, part] of given.entries())
        item[i] = part.publicKey ? Object.assign(key, part, { publicKey: copy(part.publicKey, i) }) : copy(part, i);
      yield item;
    }
    for (const buffer of buffers) buffer.fill(0);
  }
  const spoilt = (items) => items.map((item, i) => (i % 50 === 7 ? item.with(1, items[0][1]) : item));

  test.each([ECDSA['P-256'], BIP340, ED25519])('of $name, for more than one batch', (scheme) => {
    const items = spoilt(goodItems(scheme, 260));
    const expected = items.map((_, i) => i % 50 !== 7);
    expect(verifyMany(refilling(items), scheme.options)).toEqual(expected);
    if (scheme.digestOf) expect(verifyManyDigests(refilling(digested(scheme, items)))).toEqual(expected);
  });

  test.each(['spki-der', 'jwk'])('with keys as %s, all in one object', (format) => {
    const items = goodItems(ECDSA['P-256'], 3);
    function* sharingOneKey() {
      const shared = exportKey(items[0][0], format);
      for (const [key, ...signed] of [...items, items[2].with(0, items[0][0])])
        yield [Object.assign(shared, exportKey(key, format)), ...signed];
    }
    expect(verifyMany(sharingOneKey())).toEqual([true, true, true, false]);
  });

  test('of pairs to recover from', () => {
    const scheme = ECDSA.secp256k1;
    const items = digested(scheme, goodItems(scheme, 260, { dsaEncoding: 'recoverable' }));
    const keys = recoverPublicKeys(refilling(items.map((item) => item.slice(1))), { curve: 'secp256k1' });
    expect(keys.map(hexOfKey)).toEqual(items.map(([{ publicKey }]) => bytesToHex(publicKey)));
  });
});

const thrownAt = (index, code = expect.stringMatching(/^(INVALID_ARGUMENT|INVALID_KEY|UNSUPPORTED_KEY)$/)) =>
  expect.objectContaining({ name: 'SplitpowError', index, code });

describe("a program's mistake throws with the item's index, before any work", async () => {
  const [good] = digested(ECDSA['P-256'], goodItems(ECDSA['P-256'], 1, { dsaEncoding: 'recoverable' }));
  const options = { dsaEncoding: 'recoverable' };
  const { privateKey } = await webcrypto.subtle.generateKey({ name: 'ECDSA', namedCurve: 'P-256' }, false, ['sign']);
  const notKeys = [undefined, null, 5, Promise.resolve(good[0]), { ...good[0], publicKey: '02' }, privateKey];
  const notItems = [null, 'abc', good.slice(1), [...good, good[2]], { ...good, length: 3 }];
  const common = [...notItems, ...notKeys.map((key) => good.with(0, key)), good.with(1, 5), good.with(2, '00')];
  const curveless = [{ publicKey: good[0].publicKey }, { ...good[0], curve: undefined }].map((key) =>
    good.with(0, key),
  );
  const notDigests = ['00'.repeat(16), new Uint8Array(31)];
  const pair = good.slice(1);

  test.each([
    ['verifyMany', (list) => verifyMany(list, options), good, [...common, ...curveless]],
    ['BIP-340', (list) => verifyMany(list, BIP340.options), goodItems(BIP340, 1)[0], [good.with(1, 'text')]],
    [
      'verifyManyDigests',
      (list) => verifyManyDigests(list, options),
      good,
      [...common, ...notDigests.map((digest) => good.with(1, digest))],
    ],
    [
      'one curve',
      (list) => p256.verifyMany(list, options),
      good,
      [...common, good.with(0, publicPem('P-256')), good.with(0, good[0].publicKey)],
    ],
    [
      'recoverPublicKeys',
      (list) => recoverPublicKeys(list, { curve: 'P-256' }),
      pair,
      [null, good, pair.with(1, '00'), ...notDigests.map((digest) => pair.with(0, digest))],
    ],
  ])('%s', (_, call, first, mistakes) => {
    for (const mistake of mistakes) {
      const list = [...Array(257).fill(first), mistake, first];
      for (const given of [list, list.values()]) {
        const seen = watching(() => expect(() => call(given)).toThrow(thrownAt(257)));
        expect(seen).toMatchObject({ bare: 0, climbed: 0, tabled: 0, combinations: [] });
      }
    }
  });
});

test.each([
  { budget: 0 },
  { batch: 8 },
  { deterministic: true },
  { lows: true },
  { lowS: 1 },
  { hash: 'md5' },
  { dsaEncoding: 'raw' },
  { kernel: 'fast' },
  { alg: 'HS256' },
  { scheme: 'schnorr' },
  { scheme: 'bip340', hash: 'sha256' },
])('no key could suit %j, so it throws even with no items', (options) => {
  const name = new RegExp(Object.keys(options).at(-1));
  for (const verify of [verifyMany, verifyManyDigests]) expectError(() => verify([], options), 'INVALID_OPTION', name);
});

test('BIP-340 takes no digests', () => {
  expectError(() => verifyManyDigests([], BIP340.options), 'INVALID_ARGUMENT', /whole messages/);
});

test('a key that is known by its x alone serves BIP-340 and not ECDSA, as a Key too', () => {
  const curve = 'secp256k1';
  // The generator's y is even, so it is the point that its x stands for.
  const secret = importKey({ type: 'ec', curve, d: 1n });
  const raw = { type: 'ec', curve, publicKey: exportKey(secret.publicKey, 'raw-x') };
  const withY = { ...raw, y: exportKey(secret, 'numbers').y };
  const keys = [raw, importKey(raw), { ...raw, d: 1n }, withY, importKey(withY)];
  const verdictsUnder = (options) => {
    const signature = createSigner(secret, options).sign(message);
    return verifyMany(
      keys.map((key) => [key, message, signature]),
      options,
    );
  };
  expect(verdictsUnder({})).toEqual([false, false, true, true, true]);
  expect(verdictsUnder(BIP340.options)).toEqual([true, true, true, true, true]);
});

describe('the limit on the work of checking keys', () => {
  const dsa = exportKey(publicPem('DSA'), 'numbers');
  const powers = [dsa.g];
  while (powers.length < 260) powers.push((powers.at(-1) * dsa.g) % dsa.p);
  const listOf = (name, keyAt) => {
    const signature = signedBy(name);
    return Array.from({ length: 260 }, (_, i) => [keyAt(i), message, signature]);
  };

  test.each([
    ['DSA', (i) => ({ ...dsa, y: powers[i] })],
    ['DSA', (i) => ({ ...dsa, y: BigInt(i + 2) })],
    ['P-256', (i) => ({ type: 'ec', curve: 'P-256', d: BigInt(i + 1) })],
  ])('covers the whole call, and each call has its own: %s, list %#', (name, keyAt) => {
    const items = listOf(name, keyAt);
    let index;
    try {
      verifyMany(items);
    } catch (error) {
      expect(error).toMatchObject({ code: 'LIMIT_EXCEEDED', message: expect.stringMatching(/several calls/) });
      ({ index } = error);
    }
    expect(index).toBeGreaterThan(1);
    expect(verifyMany(items.slice(0, index))).toEqual(Array(index).fill(false));
    expect(() => verifyMany(items.slice(0, index + 1).values())).toThrow(thrownAt(index, 'LIMIT_EXCEEDED'));
  });

  test.each([{ alg: 'ES256' }, { scheme: 'ecdsa' }])('does not count a key whose type %j rules out', (options) => {
    const items = listOf('DSA', (i) => ({ ...dsa, y: powers[i] }));
    expect(verifyMany(items, options)).toEqual(items.map(() => false));
  });

  test('does not count a key that repeats, one from importKey, or a public key on a curve', () => {
    const [text, key] = [exportKey(KEYS['P-256'], 'pkcs8-pem'), importKey(KEYS['P-256'])];
    const items = [
      ...listOf('DSA', () => ({ ...dsa })),
      ...listOf('P-256', (i) => (i % 2 ? text : key)),
      ...listOf('P-256', () => exportKey(key.publicKey, 'jwk')),
    ];
    expect(verifyMany(items)).toEqual(items.map(() => true));
  });

  test('a key past a limit of its own is only false', () => {
    const items = [{ kty: 'RSA', n: '_'.repeat(6000), e: 'AQAB' }, publicPem('RSA')];
    expect(verifyMany(items.map((key) => [key, message, signedBy('RSA')]))).toEqual([false, true]);
  });
});

describeVectors('rsa.json', (vectors) => {
  test.each(['pkcs1', 'pss'])('%s, in one call for each hash and length of salt', (padding) => {
    const all = vectors[`${padding}Verify`].flatMap(({ n, e, cases }) =>
      cases.map(({ hash, saltLength, msg, sig, valid }) => ({
        options: JSON.stringify({ hash, padding, saltLength }),
        item: [{ type: 'rsa', n: hexToBigint(n), e: hexToBigint(e) }, hexToBytes(msg), hexToBytes(sig)],
        valid,
      })),
    );
    expect(all.length).toBeGreaterThan(0);
    for (const options of new Set(all.map((one) => one.options))) {
      const cases = all.filter((one) => one.options === options);
      const items = cases.map(({ item }) => item);
      expect(verifyMany(items, JSON.parse(options)), options).toEqual(cases.map(({ valid }) => valid));
    }
  });
});
