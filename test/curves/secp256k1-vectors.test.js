import { describe, expect, test, vi } from 'vitest';
import {
  createSigner,
  createVerifier,
  exportKey,
  fixedPoint,
  importKey,
  recoverPublicKey,
} from '../../src/entries/secp256k1.js';
import { sha256 } from '../../src/hash/hashes.js';
import { agreedBy, batchOf } from '../support/batches.js';
import { expectError } from '../support/errors.js';
import { kernels } from '../support/kernels.js';
import { fromBytes } from '../support/reference.js';
import { bytesToHex, describeVectors, hexToBigint, hexToBytes } from '../support/vectors.js';
import { orderOf, peerMultiple, unlessKeyIsInvalid } from './support.js';

const SETTINGS = kernels.flatMap((kernel) => [undefined, '16 KiB'].map((budget) => ({ kernel, budget })));
const casesOf = (groups) => groups.flatMap(({ cases, ...shared }) => cases.map((one) => ({ ...shared, ...one })));
const p1363 = { dsaEncoding: 'ieee-p1363' };

describeVectors('bip340.json', (vectors) => {
  describe.each(SETTINGS)('%j', (settings) => {
    const options = { ...settings, scheme: 'bip340' };

    test('signing', () => {
      for (const { d, pub, aux, msg, sig } of casesOf(vectors.sign)) {
        const signer = createSigner({ d: hexToBytes(d), publicKey: hexToBytes(pub) }, options);
        // What a signer hashes under this tag ends in its fresh bytes, which the vector's replace.
        const { digest } = sha256;
        const tag = bytesToHex(sha256.publicDigest('BIP0340/aux'));
        const spy = vi.spyOn(sha256, 'digest').mockImplementation((tagged) => {
          if (bytesToHex(tagged).startsWith(tag)) tagged.set(hexToBytes(aux), tagged.length - 32);
          return digest(tagged);
        });
        expect(bytesToHex(signer.sign(hexToBytes(msg)))).toBe(sig);
        expect(agreedBy(signer.signMany(batchOf(hexToBytes(msg))))).toBe(sig);
        spy.mockRestore();
      }
    });

    test('verifying', () => {
      for (const { index, pub, msg, sig, valid } of casesOf(vectors.verify)) {
        const verifier = () => createVerifier({ publicKey: hexToBytes(pub) }, options);
        const pair = [hexToBytes(msg), hexToBytes(sig)];
        for (const verify of [() => verifier().verify(...pair), () => agreedBy(verifier().verifyMany(batchOf(pair)))])
          expect(unlessKeyIsInvalid(verify), `case ${index}`).toBe(valid);
      }
    });
  });
});

describeVectors('secp256k1-ecdsa.json', (vectors) => {
  describe.each(SETTINGS)('%j', (settings) => {
    test("signDigest gives libsecp256k1's bytes, from which the key is recovered", () => {
      const options = { ...settings, dsaEncoding: 'recoverable' };
      for (const { d, pub, digest, r, s, recovery } of casesOf(vectors.sign)) {
        const signature = createSigner({ d: hexToBytes(d) }, { ...options, deterministic: true }).signDigest(
          hexToBytes(digest),
        );
        expect(bytesToHex(signature)).toBe(`${r}${s}0${recovery}`);
        const key = recoverPublicKey(hexToBytes(digest), signature, { kernel: settings.kernel });
        expect(bytesToHex(exportKey(key, 'raw-compressed'))).toBe(pub);
      }
    });

    test('verifying', () => {
      for (const { hash, msg, qx, qy, r, s, valid } of casesOf(vectors.verify)) {
        const verifier = createVerifier({ x: hexToBigint(qx), y: hexToBigint(qy) }, { ...settings, ...p1363, hash });
        expect(verifier.verify(hexToBytes(msg), hexToBytes(r + s))).toBe(valid);
        if (settings.budget) expect(agreedBy(verifier.verifyMany(batchOf([msg, r + s].map(hexToBytes))))).toBe(valid);
      }
      for (const { pub, digest, r, s, lowS, valid, reason } of casesOf(vectors.verifyDigest)) {
        const verifier = () => createVerifier({ publicKey: hexToBytes(pub) }, { ...settings, ...p1363, lowS });
        expect(
          unlessKeyIsInvalid(() => verifier().verifyDigest(hexToBytes(digest), hexToBytes(r + s))),
          reason,
        ).toBe(valid);
      }
    });

    test('nonces', () => {
      for (const { hash, d, msg, k } of casesOf(vectors.nonce)) {
        const signature = createSigner({ d: hexToBytes(d) }, { ...settings, ...p1363, hash, deterministic: true }).sign(
          hexToBytes(msg),
        );
        expect(fromBytes(signature.subarray(0, 32))).toBe(
          peerMultiple('secp256k1', hexToBigint(k)).x % orderOf('secp256k1'),
        );
      }
    });
  });

  test('signatures that no key has, and numbers that are no key', () => {
    for (const { digest, r, s, recovery, reason } of casesOf(vectors.recover)) {
      expect(recoverPublicKey(hexToBytes(digest), hexToBytes(`${r}${s}0${recovery}`)), reason).toBe(null);
    }
    for (const { d } of casesOf(vectors.privateKey)) expectError(() => importKey({ d: hexToBytes(d) }), 'INVALID_KEY');
  });
});

describeVectors('secp256k1-points.json', (vectors) => {
  const whole = (point) => exportKey(importKey({ publicKey: hexToBytes(point) }), 'raw');

  test('decoding and encoding', () => {
    // An x alone is a key, though not a point in SEC 1.
    for (const { p, valid, reason } of casesOf(vectors.decode).filter(({ p }) => p.length !== 64)) {
      expect(
        unlessKeyIsInvalid(() => Boolean(whole(p))),
        `${p} ${reason}`,
      ).toBe(valid);
    }
    for (const { p, result } of casesOf(vectors.encode)) {
      const format = result.startsWith('04') ? 'raw' : 'raw-compressed';
      expect(bytesToHex(exportKey(importKey({ publicKey: hexToBytes(p) }), format))).toBe(result);
    }
  });

  test.each(kernels)('multiples on %s', (kernel) => {
    for (const { p, k, result } of casesOf([...vectors.base, ...vectors.multiply])) {
      const table = fixedPoint({ point: p && hexToBytes(p), kernel, budget: 4096 });
      expect(table.multiplyBytes(hexToBytes(k))).toEqual(result ? whole(result) : Uint8Array.of(0));
    }
  });
});
