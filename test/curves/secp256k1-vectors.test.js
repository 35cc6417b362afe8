import { describe, expect, test, vi } from 'vitest';
import {
  createSigner,
  createVerifier,
  exportKey,
  fixedPoint,
  importKey,
  recoverPublicKey,
  recoverPublicKeys,
  verifyMany,
  verifyManyDigests,
} from '../../src/entries/secp256k1.js';
import { sha256 } from '../../src/hash/hashes.js';
import { agreedBy, batchOf } from '../support/batches.js';
import { expectError } from '../support/errors.js';
import { kernels } from '../support/kernels.js';
import { fromBytes } from '../support/reference.js';
import { bytesToHex, describeVectors, hexToBigint, hexToBytes } from '../support/vectors.js';
import { BIP340, digested, ECDSA, expectAmongGood, goodItems, hexOfKey, watching } from './strangers.js';
import { orderOf, peerMultiple, unlessKeyIsInvalid } from './support.js';

const SETTINGS = kernels.flatMap((kernel) => [undefined, '16 KiB'].map((budget) => ({ kernel, budget })));
const casesOf = (groups) => groups.flatMap(({ cases, ...shared }) => cases.map((one) => ({ ...shared, ...one })));
const p1363 = { dsaEncoding: 'ieee-p1363' };
const itemOf = (publicKey, data, signature) => [
  { publicKey: hexToBytes(publicKey) },
  hexToBytes(data),
  hexToBytes(signature),
];

describeVectors('bip340.json', (vectors) => {
  const cases = casesOf(vectors.verify).map(({ pub, msg, sig, valid }) => [itemOf(pub, msg, sig), valid]);

  test.each(kernels)("verifying among strangers' signatures on %s", (kernel) => {
    const good = goodItems(BIP340, 32);
    // One bad item ends a combination, so each vector must also meet one in which all the others are good.
    for (const [i, [item, valid]] of cases.entries()) {
      const seen = watching(() => verifyMany(good.toSpliced(i, 0, item), { ...BIP340.options, kernel }));
      expect(seen.results, `case ${i}`).toEqual(good.map(() => true).toSpliced(i, 0, valid));
      if (valid) expect([seen.combinations.length, seen.bare + seen.climbed + seen.tabled]).toEqual([1, 0]);
    }
  });

  test("verifying all of them together among strangers' signatures", () => {
    expectAmongGood(verifyMany, cases, BIP340.options, (count) => goodItems(BIP340, count));
  });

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
  const scheme = ECDSA.secp256k1;
  const goodDigests = (options) => (count) => digested(scheme, goodItems(scheme, count, options));

  test("verifying among strangers' signatures", () => {
    for (const { hash, cases } of vectors.verify) {
      const options = { ...p1363, hash };
      const listed = cases.map(({ msg, qx, qy, r, s, valid }) => [itemOf(`04${qx}${qy}`, msg, r + s), valid]);
      expectAmongGood(verifyMany, listed, options, (count) => goodItems(scheme, count, options));
    }
    for (const { lowS, cases } of [...vectors.verifyDigest, ...vectors.sign]) {
      const options = { ...p1363, lowS };
      const listed = cases.map(({ pub, digest, r, s, valid = true }) => [itemOf(pub, digest, r + s), valid]);
      expectAmongGood(verifyManyDigests, listed, options, goodDigests(options));
    }
  });

  test.each(kernels)('recovering in one call on %s, with the signatures that no key has among the rest', (kernel) => {
    const cases = casesOf(vectors.sign);
    for (const [i, keyless] of casesOf(vectors.recover).entries()) cases.splice(9 * i, 0, keyless);
    const pairs = cases.map(({ digest, r, s, recovery }) => [digest, `${r}${s}0${recovery}`].map(hexToBytes));
    expect(recoverPublicKeys(pairs, { kernel }).map(hexOfKey)).toEqual(cases.map(({ pub = null }) => pub));
  });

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
