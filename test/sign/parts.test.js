import { createHash, createHmac } from 'node:crypto';
import { runInNewContext } from 'node:vm';
import { fromDER } from 'asn1js';
import { describe, expect, test, vi } from 'vitest';
import { sha512 } from '../../src/hash/hashes.js';
import * as nodeHashes from '../../src/hash/node.js';
import * as portableHashes from '../../src/hash/portable.js';
import { hedgedNonces } from '../../src/schemes/nonces.js';
import { derToPair, orderOf, pairToDer } from '../../src/schemes/signature-pair.js';
import * as random from '../../src/support/random.js';
import { seeded, toBytes } from '../support/reference.js';
import { bytesToHex, hexToBytes } from '../support/vectors.js';

describe('DER signatures', () => {
  test.each([20, 32, 61, 62, 66, 127, 128, 300])('of %i-byte numbers agree with asn1js', (size) => {
    const values = [
      0n,
      1n,
      127n,
      128n,
      2n ** BigInt(8 * size - 1),
      2n ** BigInt(8 * size - 9),
      seeded('der').bits(8 * size - 1),
    ];
    for (const r of values) {
      for (const s of values) {
        const pair = Uint8Array.of(...toBytes(r, size), ...toBytes(s, size));
        const der = pairToDer(pair);
        const { offset, result } = fromDER(der);
        expect([offset, ...result.valueBlock.value.map((x) => x.toBigInt())]).toEqual([der.length, r, s]);
        expect(derToPair(der, size)).toEqual(pair);
      }
    }
  });

  test.each([
    ['a padded integer', '3007 02020001 020101'],
    ['a negative integer', '3006 020181 020101'],
    ['an empty integer', '3005 0200 020101'],
    ['an integer longer than the order', '3008 0203010101 020101'],
    ['a long form for a short length', '308106 020101 020101'],
    ['an indefinite length', '3080 020101 020101 0000'],
    ['a length past the end', '3006 020101 02ff01'],
    ['a third member', '3009 020101 020101 020101'],
    ['another tag', '3106 020101 020101'],
  ])('with %s are refused', (_, hex) => {
    expect(derToPair(hexToBytes(hex.replaceAll(' ', '')), 2)).toBeUndefined();
  });
});

describe.each([
  ['node:crypto', nodeHashes],
  ['@noble/hashes', portableHashes],
])('hashing by %s', (_, digesters) => {
  test.each(['sha1', 'sha224', 'sha256', 'sha384', 'sha512'])('%s', (name) => {
    const { digest, digestParts, hmac, publicDigest, start } = digesters[`${name}Digester`];
    const text = 'süß \ud800';
    const bytes = Buffer.from(text);
    const foreign = runInNewContext('class Sub extends Uint8Array {}; Sub.from(bytes)', { bytes });
    const results = [
      digest(text),
      digest(foreign),
      publicDigest(bytes),
      digestParts(['sü', bytes.subarray(3)]),
      start().update(bytes.subarray(0, 3)).update(bytes.subarray(3)).digest(),
    ];
    expect(results.map(bytesToHex)).toEqual(Array(5).fill(createHash(name).update(bytes).digest('hex')));
    expect(bytesToHex(hmac(bytes, bytes))).toBe(createHmac(name, bytes).update(bytes).digest('hex'));
  });
});

describe('hedged nonces', () => {
  const order = orderOf(2n ** 521n - 1n);
  const nonce = (key, digest) =>
    hedgedNonces(toBytes(key, 66), order, sha512, 'P-521').draw(toBytes(digest, 64), bytesToHex);

  test('have 64 bits more than the order, from blocks that differ', () => {
    const hex = nonce(1n, 1n);
    expect(4 * hex.length).toBeGreaterThanOrEqual(521 + 64);
    expect(hex.slice(128)).not.toBe(hex.slice(0, hex.length - 128));
  });

  test('still depend on the key and the digest if the random source is stuck', () => {
    const stuck = vi.spyOn(random, 'fillHedge').mockImplementation(() => {});
    const drawn = [nonce(1n, 1n), nonce(1n, 1n), nonce(2n, 1n), nonce(1n, 2n)];
    stuck.mockRestore();
    expect(drawn[0]).toBe(drawn[1]);
    expect(new Set(drawn).size).toBe(3);
  });

  test('are wiped after use', () => {
    const kept = hedgedNonces(toBytes(1n, 66), order, sha512, 'P-521').draw(toBytes(1n, 64), (bytes) => bytes);
    expect(kept.some(Boolean)).toBe(false);
  });
});
