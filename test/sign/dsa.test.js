import { generateKeyPairSync, hash as nodeHash, sign, verify } from 'node:crypto';
import { inspect } from 'node:util';
import { describe, expect, test, vi } from 'vitest';
import { rfc5114_1024_160 } from '../../src/entries/groups.js';
import { createSigner, createVerifier } from '../../src/entries/sign.js';
import { Table } from '../../src/kernel/table.js';
import * as random from '../../src/support/random.js';
import { expectError } from '../support/errors.js';
import { kernels } from '../support/kernels.js';
import { fromBytes, referenceInverse, referencePow, seeded, toBytes } from '../support/reference.js';

const { privateKey, publicKey } = generateKeyPairSync('dsa', { modulusLength: 2048, divisorLength: 256 });
const message = Buffer.from('a message');

/** A key in a group whose generator no other test has used. */
function keyWithFreshGenerator(seed, x = 12345n) {
  const { p, g, order: q } = rfc5114_1024_160;
  return { type: 'dsa', p, q, g: referencePow(g, seeded(seed).bits(150), p), x };
}

describe.each(kernels)('%s kernel', (kernel) => {
  test.each(['der', 'ieee-p1363'])('%s signatures pass both ways with node:crypto', (dsaEncoding) => {
    for (const hash of ['sha1', 'sha224', 'sha256', 'sha384', 'sha512']) {
      for (const budget of [undefined, 512, '64 KiB']) {
        const options = { kernel, hash, dsaEncoding, budget };
        const [signer, verifier] = [createSigner(privateKey, options), createVerifier(publicKey, options)];
        for (let i = 0; i < 4; i++) {
          const data = seeded(hash + i).bytes(40 * i);
          expect(verify(hash, data, { key: publicKey, dsaEncoding }, signer.sign(data))).toBe(true);
          const theirs = sign(hash, data, { key: privateKey, dsaEncoding });
          expect([verifier.verify(data, theirs), verifier.verify(message, theirs)]).toEqual([true, false]);
        }
      }
    }
  });
});

test('keys in PEM and DER sign alike', () => {
  const signatureBy = (key) => createSigner(key, { deterministic: true }).sign(message);
  const signature = signatureBy(privateKey);
  for (const format of ['pem', 'der']) {
    expect(signatureBy(privateKey.export({ type: 'pkcs8', format }))).toEqual(signature);
    expect(createVerifier(publicKey.export({ type: 'spki', format })).verify(message, signature)).toBe(true);
  }
});

test('a string is its UTF-8, and a digest is not hashed again', () => {
  const signer = createSigner(privateKey, { deterministic: true, hash: 'SHA-256' });
  const digest = nodeHash('sha256', 'grüße', 'buffer');
  const signature = signer.sign('grüße');
  expect([signer.sign(Buffer.from('grüße')), signer.signDigest(digest)]).toEqual([signature, signature]);
  expect(createVerifier(privateKey).verifyDigest(digest, signature)).toBe(true);
});

test('a digest is read once, since a nonce that served two digests would give the key away', () => {
  const digest = nodeHash('sha256', message, 'buffer');
  const signer = createSigner(privateKey, { deterministic: true, budget: 256 });
  const expected = signer.signDigest(digest);
  const { secretPowers } = Table.prototype;
  // As another thread might, through shared memory, once the nonce has been drawn.
  const spy = vi.spyOn(Table.prototype, 'secretPowers').mockImplementation(function (...operands) {
    digest[0] ^= 1;
    return secretPowers.apply(this, operands);
  });
  const signature = signer.signDigest(digest);
  expect(spy).toHaveBeenCalledOnce();
  spy.mockRestore();
  expect(signature).toEqual(expected);
});

test('hedged nonces never repeat, and short r or s keep their encodings right', () => {
  const signer = createSigner(privateKey, { dsaEncoding: 'ieee-p1363' });
  const signatures = Array.from({ length: 3000 }, () => signer.sign(message));
  expect(new Set(signatures.map((pair) => pair.subarray(0, 32).join())).size).toBe(signatures.length);
  const short = signatures.filter((pair) => pair[0] === 0 || pair[32] === 0);
  expect(short.length).toBeGreaterThan(0);
  for (const pair of short)
    expect(verify('sha256', message, { key: publicKey, dsaEncoding: 'ieee-p1363' }, pair)).toBe(true);
});

test('r and s must be from 1 to q - 1', () => {
  const key = keyWithFreshGenerator('ranges');
  const options = { dsaEncoding: 'ieee-p1363' };
  const verifier = createVerifier(key, options);
  const edges = [0n, 1n, key.q - 1n, key.q, 2n ** 160n - 1n].map((x) => toBytes(x, 20));
  for (const r of edges) for (const s of edges) expect(verifier.verify(message, Buffer.concat([r, s]))).toBe(false);
  // The same s plus q satisfies the equation, so only the range check refuses it.
  const signer = createSigner(key, options);
  for (let refused = 0; refused < 3; ) {
    const pair = Buffer.from(signer.sign(message));
    const s = BigInt(`0x${pair.toString('hex', 20)}`) + key.q;
    if (s >= 2n ** 160n) continue;
    pair.set(toBytes(s, 20), 20);
    expect(verifier.verify(message, pair)).toBe(false);
    refused++;
  }
});

test('a damaged signature is false, never an exception', () => {
  const verifier = createVerifier(publicKey, { budget: '256 KiB' });
  const good = sign('sha256', message, privateKey);
  const random = seeded('damage');
  const damaged = [Buffer.concat([good, Buffer.of(0)]), new Uint8Array(2 ** 24).fill(0xff)];
  for (let i = 0; i < good.length; i++) {
    damaged.push(good.subarray(0, i), random.bytes(i));
    for (const flip of [1, 0x80, 0xff]) damaged.push(good.map((byte, at) => (at === i ? byte ^ flip : byte)));
  }
  expect(damaged.filter((signature) => verifier.verify(message, signature) !== false)).toEqual([]);
  expect(verifier.verify(message, good)).toBe(true);
});

describe('tables', () => {
  function countBuilds(work) {
    const spy = vi.spyOn(Table, 'build');
    try {
      work();
      return spy.mock.calls.map(([{ layout }]) => layout);
    } finally {
      spy.mockRestore();
    }
  }

  test('one use builds none; many uses of a group build one, for all its keys', () => {
    const signOnce = (x) => {
      const key = keyWithFreshGenerator('lazy', x);
      expect(createVerifier(key, { budget: 0 }).verify(message, createSigner(key).sign(message))).toBe(true);
    };
    expect(countBuilds(() => signOnce(1n))).toHaveLength(0);
    expect(countBuilds(() => Array.from({ length: 60 }, (_, i) => signOnce(BigInt(i + 2))))).toHaveLength(1);
  });

  test("a verifier's two tables fit its budget together, and only the generator's is shared", () => {
    const layouts = countBuilds(() => createVerifier(keyWithFreshGenerator('budget'), { budget: 100_000 }));
    const bytes = layouts.map(({ entries, signed }) => 128 * entries * (signed ? 2 : 1));
    expect(bytes).toHaveLength(2);
    expect(bytes[0] + bytes[1]).toBeLessThanOrEqual(100_000);
    expect(countBuilds(() => createVerifier(keyWithFreshGenerator('budget', 7n), { budget: 100_000 }))).toHaveLength(1);
  });

  test('disposing of one object harms no other', () => {
    const options = { budget: '32 KiB' };
    const [signer, otherSigner] = [createSigner(privateKey, options), createSigner(privateKey, options)];
    const [verifier, otherVerifier] = [createVerifier(publicKey, options), createVerifier(publicKey, options)];
    signer.dispose();
    verifier[Symbol.dispose]();
    expectError(() => signer.sign(message), 'DISPOSED');
    expectError(() => verifier.verify(message, message), 'DISPOSED');
    expect(otherVerifier.verify(message, otherSigner.sign(message))).toBe(true);
  });
});

test('a signer shows nothing but its functions', () => {
  expect(inspect(createSigner(privateKey), { showHidden: true, depth: 9 })).not.toMatch(/Uint8Array|\d{9}/);
});

test.each([
  [() => createSigner(publicKey), 'PRIVATE_KEY_REQUIRED', /private key/],
  [() => createSigner(privateKey, { hash: 'md5' }), 'INVALID_OPTION', /sha256/],
  [() => createSigner(privateKey, { padding: 'pss' }), 'INVALID_OPTION', /DSA signer .*padding/],
  [() => createSigner(privateKey, { lowS: true }), 'INVALID_OPTION', /lowS/],
  [() => createSigner(privateKey, { dsaEncoding: 'recoverable' }), 'INVALID_OPTION', /ieee-p1363/],
  [() => createSigner(privateKey, { dsaEncoding: 'raw' }), 'INVALID_OPTION', /ieee-p1363/],
  [() => createSigner(privateKey, { budget: 0 }), 'BUDGET_TOO_SMALL', /256 bytes/],
  [() => createVerifier(publicKey, { budget: 511 }), 'BUDGET_TOO_SMALL', /512 bytes/],
  [() => createVerifier(publicKey, { deterministic: true }), 'INVALID_OPTION', /deterministic/],
  [() => createSigner(privateKey).sign(42), 'INVALID_ARGUMENT', /message/],
  [() => createSigner(privateKey).signDigest(Buffer.from('m0')), 'INVALID_ARGUMENT', /32 bytes, not 2/],
  [() => createVerifier(publicKey).verifyDigest(message, message), 'INVALID_ARGUMENT', /32 bytes/],
  [() => createVerifier(publicKey).verify(message, 'abcd'), 'INVALID_ARGUMENT', /signature/],
])('refuses %s', expectError);

test('with the random source stuck, one x in two groups of the same order shares no nonce', () => {
  const stuck = vi.spyOn(random, 'fillHedge').mockImplementation(() => {});
  const digest = toBytes(7n << 96n, 32);
  const nonces = ['first', 'first', 'second'].map((seed) => {
    const key = keyWithFreshGenerator(`group/${seed}`);
    const pair = createSigner(key, { dsaEncoding: 'ieee-p1363' }).signDigest(digest);
    const [r, s] = [pair.subarray(0, 20), pair.subarray(20)].map(fromBytes);
    const k = ((7n + key.x * r) * referenceInverse(s, key.q)) % key.q;
    expect(referencePow(key.g, k, key.p) % key.q).toBe(r);
    return k;
  });
  stuck.mockRestore();
  expect(nonces[1]).toBe(nonces[0]);
  expect(nonces[2]).not.toBe(nonces[0]);
});
