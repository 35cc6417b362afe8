import { createHash } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { readHash } from '../../src/api/input/options.js';
import { SHA_HASHES } from '../../src/entries/common.js';
import { createSigner, createVerifier, importKey } from '../../src/entries/sign.js';
import { materialOf } from '../../src/keys/key.js';
import { encodePss } from '../../src/schemes/rsa/paddings.js';
import { privateOperation, publicOperation } from '../../src/schemes/rsa/primitives.js';
import { kernels } from '../support/kernels.js';
import { bytesToHex, describeVectors, hexToBigint, hexToBytes } from '../support/vectors.js';

function keyOf(head) {
  const names = ['n', 'e', 'd', 'p', 'q', 'dp', 'dq', 'qi'].filter((name) => name in head);
  return importKey({ type: 'rsa', ...Object.fromEntries(names.map((name) => [name, hexToBigint(head[name])])) });
}

function forEachCase(groups, check) {
  expect(groups.length).toBeGreaterThan(0);
  for (const head of groups) {
    const key = keyOf(head);
    for (const vector of head.cases) check(key, vector, `${head.source}, ${head.bits} bits, ${vector.reason ?? ''}`);
  }
}

describeVectors('rsa.json', (vectors) => {
  describe.each(kernels)('on the %s kernel', (kernel) => {
    test('raw operations', () => {
      forEachCase(vectors.raw, (key, { em, sig }, name) => {
        expect(bytesToHex(privateOperation(materialOf(key), kernel, hexToBytes(em))), name).toBe(sig);
        expect(bytesToHex(publicOperation(materialOf(key), kernel, hexToBytes(sig))), name).toBe(
          em.padStart(sig.length, '0'),
        );
      });
    });

    test('PKCS#1 v1.5 signing', () => {
      forEachCase(vectors.pkcs1Sign, (key, { hash, msg, sig }, name) => {
        expect(bytesToHex(createSigner(key, { hash, kernel }).sign(hexToBytes(msg))), name).toBe(sig);
      });
    });

    test('PSS signing, with the salts given', () => {
      forEachCase(vectors.pssSign, (key, { hash, msg, salt, sig }, name) => {
        const digest = createHash(hash).update(hexToBytes(msg)).digest();
        const encoded = encodePss(
          key.bits,
          { hash: readHash(hash, SHA_HASHES), mgf1Hash: readHash(hash, SHA_HASHES) },
          digest,
          hexToBytes(salt),
        );
        expect(bytesToHex(privateOperation(materialOf(key), kernel, encoded)), name).toBe(sig);
        const verifier = createVerifier(key, { hash, padding: 'pss', kernel });
        expect(verifier.verifyDigest(digest, hexToBytes(sig)), name).toBe(true);
      });
    });

    test.each([
      ['pkcs1', vectors.pkcs1Verify],
      ['pss', vectors.pssVerify],
    ])('%s verification', (padding, groups) => {
      forEachCase(groups, (key, { hash, msg, saltLength, sig, valid }, name) => {
        const verifier = createVerifier(key, { hash, padding, saltLength, kernel });
        expect(verifier.verify(hexToBytes(msg), hexToBytes(sig)), name).toBe(valid);
      });
    });
  });
});
