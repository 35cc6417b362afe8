import { createPublicKey } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { createSigner, createVerifier, exportKey, importKey } from '../../src/entries/sign.js';
import { peerMultiple, peerPublicKey, sizeOf, WEIERSTRASS_NAMES } from '../curves/support.js';
import { expectError } from '../support/errors.js';
import { seeded, toBytes } from '../support/reference.js';
import { samples } from './samples.js';

const RAW_FORMATS = ['raw', 'raw-compressed', 'raw-x'];

describe.each(WEIERSTRASS_NAMES)('the raw formats on %s', (curve) => {
  test('are those of @noble/curves, for either parity of y and an x with a leading zero', () => {
    const points = [];
    for (let d = 1n, point = peerMultiple(curve, 1n); d < 8n || points.at(-1).point.toBytes()[1] !== 0; d++) {
      points.push({ d, point });
      point = point.add(points[0].point);
    }
    for (const { d, point } of [...points.slice(0, 7), points.at(-1)]) {
      const { publicKey } = importKey({ type: 'ec', curve, d });
      const written = RAW_FORMATS.map((format) => exportKey(publicKey, format));
      expect(written).toEqual([point.toBytes(false), point.toBytes(true), toBytes(point.x, sizeOf(curve))]);
      expect(exportKey(importKey({ type: 'ec', curve, publicKey: written[1] }), 'raw')).toEqual(written[0]);
    }
  });

  test.each(RAW_FORMATS)('%s refuses a private key', (format) => {
    expectError(() => exportKey(importKey({ type: 'ec', curve, d: 5n }), format), 'INVALID_ARGUMENT', /key\.publicKey/);
  });
});

test('Ed25519 has one raw format, which is a copy', () => {
  const seed = seeded('raw').bytes(32);
  const key = importKey({ type: 'ed25519', seed });
  exportKey(key.publicKey, 'raw').fill(0);
  expect(exportKey(key.publicKey, 'raw')).toEqual(peerPublicKey('Ed25519', seed));
  expectError(() => exportKey(key, 'raw'), 'INVALID_ARGUMENT', /key\.publicKey/);
  for (const format of RAW_FORMATS.slice(1))
    expectError(() => exportKey(key.publicKey, format), 'UNSUPPORTED_KEY', /as 'raw'/);
});

test.each(samples.filter(({ numbers }) => /^[rd]sa/.test(numbers.type)))('$name has no raw format', ({ publicKey }) => {
  for (const format of RAW_FORMATS)
    expectError(() => exportKey(importKey(publicKey), format), 'UNSUPPORTED_KEY', /SPKI/);
});

test.each(samples)(
  "a $name signer's and verifier's publicKey is the public half, even once disposed of",
  ({ privateKey, publicKey }) => {
    for (const object of [createSigner(privateKey), createVerifier(privateKey), createVerifier(publicKey)]) {
      object.dispose();
      expect(object.publicKey.isPrivate).toBe(false);
      expect(createPublicKey(exportKey(object.publicKey, 'spki-pem')).equals(publicKey)).toBe(true);
    }
  },
);
