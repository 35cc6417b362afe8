import { checkPrimeSync, createPrivateKey, createPublicKey, verify } from 'node:crypto';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { modp2048, rfc5114_1024_160, srp1024 } from '../../src/entries/groups.js';
import { createSigner, exportKey, generateKey } from '../../src/entries/sign.js';
import { randomBetween } from '../../src/support/random.js';
import { groupFor } from '../keys/samples.js';
import { bitsOf, primeFrom } from '../rsa/keys.js';
import { kernels } from '../support/kernels.js';
import { referenceInverse, referencePow } from '../support/reference.js';
import { expectCancelling, expectProgress, expectRejection } from './progress.js';

vi.mock('../../src/support/random.js', { spy: true });
afterEach(() => vi.resetAllMocks());

const gcd = (a, b) => (b ? gcd(b, a % b) : a);

/** node:crypto reads the private key, finds the same public half, and accepts a signature. */
function expectUsable(key, hash = 'sha256') {
  const publicKey = createPublicKey(createPrivateKey(exportKey(key, 'pkcs8-pem')));
  expect(publicKey.export({ type: 'spki', format: 'pem' })).toBe(exportKey(key.publicKey, 'spki-pem'));
  expect(verify(hash, Buffer.from('m'), publicKey, createSigner(key).sign('m'))).toBe(true);
}

describe('RSA', () => {
  test.each([
    [{}, 2048, 65537n],
    [{ bits: 512, e: 3 }, 512, 3n],
    [{ bits: 513, e: 3 * 5 * 7 * 11 }, 513, 1155n],
    ...kernels.map((kernel) => [{ bits: 1023, e: 2n ** 256n - 1n, kernel }, 1023, 2n ** 256n - 1n]),
  ])('%o meets the conditions of FIPS 186-5', async (options, bits, wanted) => {
    const key = await generateKey({ type: 'rsa', ...options });
    const { n, e, d, p, q } = exportKey(key, 'numbers');
    expect([key.bits, bitsOf(n), bitsOf(p), bitsOf(q)]).toEqual([bits, bits, bits - (bits >> 1), bits >> 1]);
    for (const prime of [p, q]) {
      expect(checkPrimeSync(prime)).toBe(true);
      expect(bitsOf(prime * prime), 'above the root of half its range').toBe(2 * bitsOf(prime));
    }
    expect([n, e, d]).toEqual([p * q, wanted, referenceInverse(e, ((p - 1n) * (q - 1n)) / gcd(p - 1n, q - 1n))]);
    expectUsable(key);
  });

  test('primes that lie close together are a fault', async () => {
    const p = primeFrom(3n * 2n ** 254n + 1n, 65537n);
    const q = primeFrom(p + 2n ** 150n, 65537n);
    randomBetween.mockReturnValueOnce(p).mockReturnValueOnce(q);
    await expectRejection(generateKey({ type: 'rsa', bits: 512 }), 'FAULT_DETECTED');
  });

  test('primes that give a small d are a fault', async () => {
    // With a large factor shared by p - 1 and q - 1, d is below 2^256 for one e in a few hundred.
    const step = 2n ** 245n;
    const p = primeFrom(1450n * step + 1n, 1n, step);
    const q = primeFrom(p + step, 1n, step);
    const lambda = ((p - 1n) * (q - 1n)) / gcd(p - 1n, q - 1n);
    let e = 65537n;
    while (!(referenceInverse(e, lambda) < 2n ** 256n)) e += 2n;
    expect([bitsOf(p), bitsOf(q)]).toEqual([256, 256]);
    randomBetween.mockReturnValueOnce(p).mockReturnValueOnce(q);
    await expectRejection(generateKey({ type: 'rsa', bits: 512, e }), 'FAULT_DETECTED');
  });
});

describe('DSA', () => {
  test.each([
    [{}, 2048, 256],
    [{ bits: 1024 }, 1024, 160],
    ...kernels.map((kernel) => [{ bits: 1088, orderBits: 224, kernel }, 1088, 224]),
  ])('%o makes a new group', async (options, bits, orderBits) => {
    const key = await generateKey({ type: 'dsa', ...options });
    const { p, q, g, x, y } = exportKey(key, 'numbers');
    expect([bitsOf(p), bitsOf(q), checkPrimeSync(p), checkPrimeSync(q)]).toEqual([bits, orderBits, true, true]);
    expect([g > 1n, referencePow(g, q, p), referencePow(g, x, p)]).toEqual([true, 1n, y]);
    expectUsable(key);
  });

  test('a group may be named, given as numbers, or taken from a key', async () => {
    const { p, g, order: q } = rfc5114_1024_160;
    const first = await generateKey({ type: 'dsa', group: rfc5114_1024_160 });
    const others = [{ p, q, g }, first, first.publicKey].map((group) => generateKey({ type: 'dsa', group }));
    const keys = [first, ...(await Promise.all(others))].map((key) => exportKey(key, 'numbers'));
    for (const key of keys) expect(key).toMatchObject({ p, q, g });
    expect(new Set(keys.map(({ x }) => x)).size).toBe(4);
    expectUsable(first);
  });

  test('an unsound group is refused', async () => {
    await expectRejection(generateKey({ type: 'dsa', group: srp1024 }), 'INVALID_KEY', /q must be prime/);
    await expectRejection(generateKey({ type: 'dsa', group: { ...modp2048, g: 1 } }), 'INVALID_KEY', /g must/);
    await expectRejection(generateKey({ type: 'dsa', group: { p: 23, q: 11, g: 4 } }), 'INVALID_KEY', /160 bits/);
  });
});

test.each([
  [{ type: 'ec', curve: 'P-256' }, 'sha256'],
  [{ type: 'ec', curve: 'P-384' }, 'sha384'],
  [{ type: 'ec', curve: 'P-521' }, 'sha512'],
  [{ type: 'ec', curve: 'secp256k1' }, 'sha256'],
  [{ type: 'ed25519' }, null],
])('%o gives a new key each time', async (options, hash) => {
  const [key, other] = await Promise.all([generateKey(options), generateKey(options)]);
  expect(key).toMatchObject({ ...options, isPrivate: true });
  expect(exportKey(key, 'jwk').d).not.toBe(exportKey(other, 'jwk').d);
  expectUsable(key, hash);
});

test.each([{ type: 'rsa' }, { type: 'dsa', bits: 1024 }, { type: 'ed25519' }])('%o reports progress', (options) =>
  expectProgress((more) => generateKey({ ...options, ...more })),
);

test.each([
  ['RSA', { type: 'rsa', bits: 8192 }],
  ['a new DSA group', { type: 'dsa', bits: 3072 }],
  // A named group needs no test.
  ["a given group's check", { type: 'dsa', group: groupFor(2n ** 521n - 1n, 2048) }],
])('%s can be cancelled', (_, options) => expectCancelling((more) => generateKey({ ...options, ...more })));

test('misuse rejects', async () => {
  await expectRejection(generateKey('rsa'), 'INVALID_ARGUMENT');
  const wrong = [
    ...[undefined, {}, { type: 'RSA' }, { type: 'toString' }],
    ...[511, 2048.5, '2048', null].map((bits) => ({ type: 'rsa', bits })),
    ...[1, 4, -3, 2n ** 256n + 1n, '3', null].map((e) => ({ type: 'rsa', e })),
    ...[{ bits: 1023 }, { orderBits: 159 }, { group: modp2048, bits: 2048 }].map((more) => ({ type: 'dsa', ...more })),
    ...['modp2048', null, { p: 23 }, { p: '23', q: 11, g: 4 }].map((group) => ({ type: 'dsa', group })),
    ...[undefined, 'P-224', 'Ed25519'].map((curve) => ({ type: 'ec', curve })),
    { type: 'rsa', modulusLength: 2048 },
    { type: 'rsa', curve: 'P-256' },
    { type: 'ed25519', bits: 256 },
    { type: 'ed25519', kernel: 'x' },
  ];
  for (const options of wrong) await expectRejection(generateKey(options), 'INVALID_OPTION');
  for (const options of [
    { type: 'rsa', bits: 32769 },
    { type: 'dsa', bits: 32769 },
    { type: 'dsa', orderBits: 513 },
  ]) {
    await expectRejection(generateKey(options), 'LIMIT_EXCEEDED');
  }
});

test("a given DSA group's p must be prime, even if g has order q", async () => {
  const { p, g, order: q } = rfc5114_1024_160;
  const small = primeFrom(2n * q + 1n, 1n, 2n * q);
  // Modulo the second factor g is 1, or has order q too.
  for (const residue of [1n, referencePow(2n, (small - 1n) / q, small)]) {
    const joined = (g + p * (((residue + small - (g % small)) * referenceInverse(p, small)) % small)) % (p * small);
    const group = { p: p * small, q, g: joined };
    expect(referencePow(joined, q, group.p)).toBe(1n);
    await expectRejection(generateKey({ type: 'dsa', group }), 'INVALID_KEY', /p must be prime/);
  }
});
