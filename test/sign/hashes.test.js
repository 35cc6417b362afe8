import { constants, createHash, createHmac, getHashes, sign, verify } from 'node:crypto';
import { ecdsa } from '@noble/curves/abstract/weierstrass.js';
import { p256 as peer } from '@noble/curves/nist.js';
import { sha512_256 } from '@noble/hashes/sha2.js';
import { sha3_256, sha3_384, sha3_512 } from '@noble/hashes/sha3.js';
import { describe, expect, test } from 'vitest';
import { ALL_HASHES } from '../../src/entries/all-keys.js';
import * as p256 from '../../src/entries/p256.js';
import { createSigner, createVerifier } from '../../src/entries/sign.js';
import * as node from '../../src/hash/node.js';
import * as portable from '../../src/hash/portable.js';
import { expectError } from '../support/errors.js';
import { seeded } from '../support/reference.js';
import { KEYS } from './keys.js';

const message = Buffer.from(seeded('hashes').bytes(300));
const digestBy = (name) => createHash(name).update(message).digest('hex');
const ADDED = { 'sha512-256': sha512_256, 'sha3-256': sha3_256, 'sha3-384': sha3_384, 'sha3-512': sha3_512 };

describe.each(Object.keys(ADDED))('%s', (hash) => {
  test.each([
    ['DSA', {}, {}],
    ['P-256', {}, {}],
    ['P-521', {}, {}],
    ['RSA', {}, {}],
    ['RSA', { padding: 'pss' }, { padding: constants.RSA_PKCS1_PSS_PADDING }],
  ])('signs with %s %j as node:crypto does', (kind, options, peerOptions) => {
    const key = { key: KEYS[kind], ...peerOptions };
    expect(verify(hash, message, key, createSigner(key.key, { hash, ...options }).sign(message))).toBe(true);
    const theirs = sign(hash, message, key);
    expect(createVerifier(key.key, { hash, ...options }).verify(message, theirs)).toBe(true);
    expect(createVerifier(key.key, { hash: 'sha256', ...options }).verify(message, theirs)).toBe(false);
  });

  test("gives noble's deterministic signature", () => {
    const secret = Buffer.from(KEYS['P-256'].export({ format: 'jwk' }).d, 'base64url');
    const signer = createSigner(KEYS['P-256'], { hash, deterministic: true, dsaEncoding: 'ieee-p1363' });
    expect(signer.sign(message)).toEqual(ecdsa(peer.Point, ADDED[hash]).sign(message, secret, { lowS: false }));
  });

  test('is not in an entry point for one curve', () => {
    const jwk = KEYS['P-256'].export({ format: 'jwk' });
    expectError(() => p256.createSigner(jwk, { hash }), 'INVALID_OPTION', /'sha512'$/);
  });
});

describe.each(Object.entries({ node, portable }))('the %s digesters', (_, digesters) => {
  const long = Buffer.from(seeded('digesters').bytes(70_000));
  const hex = (bytes) => Buffer.from(bytes).toString('hex');

  test.each(ALL_HASHES.map(({ name }) => name))("give node:crypto's %s, whole or in parts", (name) => {
    const digester = digesters[`${name.replace('-', '_')}Digester`];
    for (const data of [long.subarray(0, 0), long.subarray(1, 300), long, 'é€😀'.repeat(9000)]) {
      const parts = [data.slice(0, 4), data.slice(4)];
      const digests = [
        digester.digest(data),
        digester.publicDigest(data),
        digester.digestParts(parts),
        digester.start().update(parts[0]).update(parts[1]).digest(),
      ];
      expect(digests.map(hex)).toEqual(Array(4).fill(createHash(name).update(data).digest('hex')));
    }
    for (const key of [long.subarray(0, 32), long.subarray(0, 200)]) {
      expect(hex(digester.hmac(key, long))).toBe(createHmac(name, key).update(long).digest('hex'));
    }
  });
});

test("each of node:crypto's names means the same hash here, or is refused if that hash is not here", () => {
  const ours = new Map(ALL_HASHES.map(({ name }) => [digestBy(name), name]));
  const names = getHashes().filter((name) => !name.startsWith('shake'));
  expect(names).toContain('RSA-SHA256');
  for (const hash of [...names, 'SHA-1', 'SHA-384', 'SHA2-256', 'SHA-512/256', 'SHA2-512/256', 'SHA3-512', 'SHA256']) {
    const name = ours.get(digestBy(hash));
    if (name) expect(createVerifier(KEYS['P-256'], { hash }).hash, hash).toBe(name);
    else expectError(() => createVerifier(KEYS['P-256'], { hash }), 'INVALID_OPTION', /hash must be/);
  }
});

test('a signer and a verifier name their hash, if they have one', () => {
  for (const create of [createSigner, createVerifier]) {
    const hashes = ['DSA', 'RSA', 'P-384', 'P-521', 'Ed25519'].map((kind) => create(KEYS[kind]).hash);
    expect(hashes).toEqual(['sha256', 'sha256', 'sha384', 'sha512', undefined]);
    expect(create(KEYS.RSA, { alg: 'PS512' }).hash).toBe('sha512');
    expect(create(KEYS.secp256k1, { scheme: 'bip340' }).hash).toBeUndefined();
  }
});
