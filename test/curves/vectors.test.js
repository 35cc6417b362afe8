import { describe, expect, test, vi } from 'vitest';
import { createSigner, createVerifier, exportKey, importKey, verifyMany } from '../../src/entries/sign.js';
import * as nonces from '../../src/schemes/nonces.js';
import { agreedBy, batchOf } from '../support/batches.js';
import { toBytes } from '../support/reference.js';
import { bytesToHex, describeVectors, hexToBigint, hexToBytes } from '../support/vectors.js';
import { ECDSA, ED25519, expectAmongGood, goodItems } from './strangers.js';
import { orderOf, sizeOf, unlessKeyIsInvalid } from './support.js';

const dsaEncoding = 'ieee-p1363';
const BUDGETS = [undefined, '16 KiB'];

const publicKeyOf = (curve, { qx, qy }) => ({ type: 'ec', curve, x: hexToBigint(qx), y: hexToBigint(qy) });
const privateKeyOf = (curve, numbers) => ({ ...publicKeyOf(curve, numbers), d: hexToBigint(numbers.d) });

/** Verifies ECDSA vectors in one call for each curve and hash. A vector that is for signing has no `valid`, and is valid. */
function expectAmongStrangers(curve, hash, cases) {
  const options = { hash, dsaEncoding };
  const listed = cases.map(({ msg, r, s, valid = true, ...numbers }) => [
    [publicKeyOf(curve, numbers), hexToBytes(msg), hexToBytes(r + s)],
    valid,
  ]);
  expectAmongGood(verifyMany, listed, options, (count) => goodItems(ECDSA[curve], count, options));
}

describeVectors('ecdsa.json', (vectors) => {
  test("verifying among strangers' signatures", () => {
    for (const { curve, hash, cases } of vectors.verify) {
      const signed = vectors.sign.filter((group) => group.curve === curve && group.hash === hash);
      expectAmongStrangers(curve, hash, [...cases, ...signed.flatMap((group) => group.cases)]);
    }
  });

  describe.each(BUDGETS)('budget %s', (budget) => {
    test("signing with the vectors' nonces", () => {
      const source = vi.spyOn(nonces, 'hedgedNonces');
      for (const { curve, hash, cases } of vectors.sign) {
        for (const { msg, k, r, s, ...numbers } of cases) {
          // A nonce that reduces to 0 comes first, and must be turned down.
          const draw = (_, use) => use(toBytes(orderOf(curve), sizeOf(curve))) ?? use(hexToBytes(k));
          source.mockReturnValueOnce({ draw });
          const signer = createSigner(privateKeyOf(curve, numbers), { budget, hash, dsaEncoding });
          expect(bytesToHex(signer.sign(hexToBytes(msg)))).toBe(r + s);
        }
      }
      source.mockRestore();
    });

    test('verifying', () => {
      for (const { curve, hash, cases } of vectors.verify) {
        for (const { msg, r, s, valid, ...numbers } of cases) {
          const verifier = () => createVerifier(publicKeyOf(curve, numbers), { budget, hash, dsaEncoding });
          expect(unlessKeyIsInvalid(() => verifier().verify(hexToBytes(msg), hexToBytes(r + s)))).toBe(valid);
          const pairs = batchOf([hexToBytes(msg), hexToBytes(r + s)]);
          if (budget) expect(unlessKeyIsInvalid(() => agreedBy(verifier().verifyMany(pairs)))).toBe(valid);
        }
      }
    });
  });

  test('key pairs', () => {
    for (const { curve, cases } of vectors.keyPair) {
      for (const numbers of cases) {
        const key = importKey({ type: 'ec', curve, d: hexToBigint(numbers.d) });
        expect(exportKey(key, 'numbers')).toEqual(privateKeyOf(curve, numbers));
      }
    }
  });

  test('public keys', () => {
    for (const { curve, cases } of vectors.publicKey) {
      for (const { valid, ...numbers } of cases) {
        expect(unlessKeyIsInvalid(() => importKey(publicKeyOf(curve, numbers)).curve === curve)).toBe(valid);
      }
    }
  });
});

describeVectors('rfc6979.json', (vectors) => {
  test("ECDSA among strangers' signatures", () => {
    for (const { curve, cases, qx, qy } of vectors.ecdsa) {
      for (const hash of new Set(cases.map((one) => one.hash)))
        expectAmongStrangers(
          curve,
          hash,
          cases.filter((one) => one.hash === hash).map((one) => ({ ...one, qx, qy })),
        );
    }
  });

  test.each(BUDGETS)('ECDSA, budget %s', (budget) => {
    for (const { curve, cases, ...numbers } of vectors.ecdsa) {
      const key = importKey(privateKeyOf(curve, numbers));
      for (const { hash, msg, r, s } of cases) {
        const signer = createSigner(key, { budget, hash, dsaEncoding, deterministic: true });
        expect(bytesToHex(signer.sign(hexToBytes(msg)))).toBe(r + s);
        expect(agreedBy(signer.signMany(batchOf(hexToBytes(msg))))).toBe(r + s);
      }
    }
  });
});

describeVectors('ed25519.json', (vectors) => {
  test("verifying among strangers' signatures, where those of Ed25519ctx and Ed25519ph are false", () => {
    const cases = ['sign', 'ctx', 'ph'].flatMap((kind) =>
      vectors[kind]
        .flatMap((group) => group.cases)
        .map(({ pub, msg, sig }) => [
          [ED25519.keyOf(hexToBytes(pub)), hexToBytes(msg), hexToBytes(sig)],
          kind === 'sign',
        ]),
    );
    expectAmongGood(verifyMany, cases, {}, (count) => goodItems(ED25519, count));
  });

  test.each(vectors.sign)('$source', ({ cases }) => {
    for (const [i, { seed, pub, msg, sig }] of cases.entries()) {
      const options = { budget: BUDGETS[i % 2] };
      const key = importKey({ type: 'ed25519', seed: hexToBytes(seed) });
      expect(bytesToHex(exportKey(key, 'numbers').publicKey)).toBe(pub);
      const signer = createSigner(key, options);
      expect(bytesToHex(signer.sign(hexToBytes(msg)))).toBe(sig);
      const verifier = createVerifier({ type: 'ed25519', publicKey: hexToBytes(pub) }, options);
      expect(verifier.verify(hexToBytes(msg), hexToBytes(sig))).toBe(true);
      // Each source's first cases are enough for batches.
      if (i >= 16) continue;
      expect(agreedBy(signer.signMany(batchOf(hexToBytes(msg))))).toBe(sig);
      expect(agreedBy(verifier.verifyMany(batchOf([hexToBytes(msg), hexToBytes(sig)])))).toBe(true);
    }
  });
});
