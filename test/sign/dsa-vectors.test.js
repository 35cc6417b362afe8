import { createPublicKey, hash as nodeHash, verify } from 'node:crypto';
import { describe, expect, test, vi } from 'vitest';
import { readHash } from '../../src/api/input/options.js';
import { SHA_HASHES } from '../../src/entries/common.js';
import { createSigner, createVerifier, exportKey, importKey, verifyMany } from '../../src/entries/sign.js';
import { modularMachine } from '../../src/modular/kernels.js';
import * as nonces from '../../src/schemes/nonces.js';
import { orderOf } from '../../src/schemes/signature-pair.js';
import { agreedBy, batchOf } from '../support/batches.js';
import { kernels } from '../support/kernels.js';
import { bytesToHex, describeVectors, hexToBigint, hexToBytes } from '../support/vectors.js';

const dsaEncoding = 'ieee-p1363';

function keyOf(numbers, ...names) {
  return {
    type: 'dsa',
    ...Object.fromEntries(['p', 'q', 'g', ...names].map((name) => [name, hexToBigint(numbers[name])])),
  };
}

/** A vector may be invalid because its key is. */
function accepts(key, options, message, signature) {
  try {
    return createVerifier(key, options).verify(message, signature);
  } catch (error) {
    if (error.code === 'INVALID_KEY') return false;
    throw error;
  }
}

describeVectors('dsa.json', (vectors) => {
  describe.each(kernels.flatMap((kernel) => [undefined, '32 KiB'].map((budget) => ({ kernel, budget }))))(
    '$kernel kernel, budget $budget',
    (mode) => {
      test("signing with the vectors' nonces", () => {
        const source = vi.spyOn(nonces, 'hedgedNonces');
        for (const { cases, hash, ...group } of vectors.sign) {
          for (const { msg, k, r, s, ...numbers } of cases) {
            // A nonce of 0 comes first, and must be turned down.
            const draw = (_, use) => use(hexToBytes(group.q)) ?? use(hexToBytes(k));
            source.mockReturnValueOnce({ draw });
            const signer = createSigner(keyOf({ ...group, ...numbers }, 'x', 'y'), { ...mode, hash, dsaEncoding });
            expect(bytesToHex(signer.sign(hexToBytes(msg)))).toBe(r + s);
          }
        }
        source.mockRestore();
      });

      test('verifying', () => {
        for (const { cases, hash, ...group } of vectors.verify) {
          for (const { msg, y, r, s, valid } of cases) {
            const key = keyOf({ ...group, y }, 'y');
            expect(accepts(key, { ...mode, hash, dsaEncoding }, hexToBytes(msg), hexToBytes(r + s))).toBe(valid);
          }
        }
      });
    },
  );

  test('verifying in one call for each hash, under keys in several groups', () => {
    const all = vectors.verify.flatMap(({ cases, ...group }) => cases.map((one) => ({ ...group, ...one })));
    for (const hash of new Set(all.map((one) => one.hash))) {
      const cases = all.filter((one) => one.hash === hash);
      const items = cases.map((one) => [keyOf(one, 'y'), hexToBytes(one.msg), hexToBytes(one.r + one.s)]);
      expect(verifyMany(items, { hash, dsaEncoding })).toEqual(cases.map(({ valid }) => valid));
    }
  });

  test('key pairs', () => {
    for (const { cases, ...group } of vectors.keyPair) {
      for (const { x, y } of cases)
        expect(exportKey(importKey(keyOf({ ...group, x }, 'x')), 'numbers').y).toBe(hexToBigint(y));
    }
  });
});

describeVectors('rfc6979.json', (vectors) => {
  test.each(kernels)('DSA on the %s kernel', (kernel) => {
    for (const { cases, ...numbers } of vectors.dsa) {
      for (const { hash, msg, r, s } of cases) {
        const signer = createSigner(keyOf(numbers, 'x'), { kernel, hash, dsaEncoding, deterministic: true });
        expect(bytesToHex(signer.sign(hexToBytes(msg)))).toBe(r + s);
        expect(agreedBy(signer.signMany(batchOf(hexToBytes(msg))))).toBe(r + s);
      }
    }
  });

  test('a nonce whose first candidates are out of range', () => {
    const machine = modularMachine('integer');
    for (const { q, x, cases } of vectors.nonce) {
      for (const { hash, msg, k } of cases) {
        const source = nonces.deterministicNonces(
          hexToBytes(x),
          orderOf(hexToBigint(q)),
          readHash(hash, SHA_HASHES),
          machine,
        );
        expect(source.draw(nodeHash(hash, hexToBytes(msg), 'buffer'), bytesToHex)).toBe(k);
      }
    }
  });
});

describeVectors('groups.json', (groups) => {
  const sizes = { 'dsa-1024-160': 'sha256', 'dsa-7680-384': 'sha384', 'dsa-15360-512': 'sha512' };
  test.each(kernels.flatMap((kernel) => Object.keys(sizes).map((name) => [name, kernel])))(
    '%s signs on the %s kernel, with the hash that suits its order',
    (name, kernel) => {
      const key = importKey(keyOf({ ...groups[name], x: 'c0ffee'.repeat(6) }, 'x'));
      const signature = createSigner(key, { kernel, budget: '128 KiB' }).sign('sizes');
      expect(createVerifier(key, { kernel, hash: sizes[name] }).verify('sizes', signature)).toBe(true);
      // OpenSSL takes no order above 256 bits.
      if (key.bits > 3072) return;
      expect(verify(sizes[name], Buffer.from('sizes'), createPublicKey(exportKey(key, 'spki-pem')), signature)).toBe(
        true,
      );
    },
  );
});
