import { createHash, createPrivateKey, createPublicKey, sign, verify } from 'node:crypto';
import { ed25519 } from '@noble/curves/ed25519.js';
import { describe, expect, test } from 'vitest';
import { CURVES } from '../../src/entries/all-curves.js';
import { createSigner, createVerifier, exportKey, importKey } from '../../src/entries/sign.js';
import { expectError } from '../support/errors.js';
import { fromBytes, seeded, toBytes } from '../support/reference.js';
import { orderOf, peerMultiple, primeOf, smallOrderPoints } from './support.js';

const random = seeded('ed25519');
const [order, p] = [orderOf('Ed25519'), primeOf('Ed25519')];
const seed = random.bytes(32);
const key = importKey({ type: 'ed25519', seed });
const privateKey = createPrivateKey(exportKey(key, 'pkcs8-pem'));
const littleEndian = (x) => toBytes(x, 32).reverse();

describe.each([undefined, '1 KiB', '512 KiB'])('Ed25519 at budget %s', (budget) => {
  const signer = createSigner(key, { budget });
  const verifier = createVerifier(key.publicKey, { budget });

  test("signatures are node:crypto's, on either side of the length at which hashing changes its way", () => {
    for (const length of [0, 1, 47, 48, 79, 80, 1000, 4096, 4097, 100_000, 2 ** 20, 2 ** 20 + 1, 2 ** 20 + 2 ** 16]) {
      const message = random.bytes(length);
      const signature = signer.sign(message);
      expect(signature).toEqual(Uint8Array.from(sign(null, message, privateKey)));
      expect(verifier.verify(message, signature)).toBe(true);
      expect(verifier.verify(Buffer.concat([message, Buffer.of(0)]), signature)).toBe(false);
    }
  });

  test('a string is its UTF-8', () => {
    const signature = signer.sign('naïve ✓');
    expect(verify(null, Buffer.from('naïve ✓'), createPublicKey(privateKey), signature)).toBe(true);
    expect(verifier.verify('naïve ✓', signature)).toBe(true);
  });

  test('a damaged signature is false', () => {
    const signature = signer.sign('m');
    for (let at = 0; at < 64; at++) expect(verifier.verify('m', signature.with(at, signature[at] ^ 0x80))).toBe(false);
    for (const other of [[], signature.subarray(1), [...signature, 0]]) {
      expect(verifier.verify('m', Uint8Array.from(other))).toBe(false);
    }
  });

  /** A signature of 'm' whose equation holds for r B, with any bytes as its R. */
  function signWith(r, commitment, excess = 0n) {
    const { scalar, pointBytes } = ed25519.utils.getExtendedPublicKey(seed);
    const h = fromBytes(createHash('sha512').update(commitment).update(pointBytes).update('m').digest().reverse());
    return Uint8Array.of(...commitment, ...littleEndian(((r + h * scalar) % order) + excess));
  }

  test('S must be below the order', () => {
    const commitment = peerMultiple('Ed25519', 9n).toBytes();
    expect(verifier.verify('m', signWith(9n, commitment))).toBe(true);
    for (const times of [1n, 8n]) expect(verifier.verify('m', signWith(9n, commitment, times * order))).toBe(false);
  });

  test('R may not be the identity, in its canonical form or another', () => {
    for (const identity of [1n, p + 1n, 1n + 2n ** 255n]) {
      expect(verifier.verify('m', signWith(0n, littleEndian(identity)))).toBe(false);
    }
  });

  test('there is no cofactor: R may have no part of small order', () => {
    for (const torsion of smallOrderPoints().slice(1)) {
      expect(verifier.verify('m', signWith(9n, peerMultiple('Ed25519', 9n).add(torsion).toBytes()))).toBe(false);
    }
  });
});

test('signing leaves the stack and the arena wiped', () => {
  createSigner(key).sign('m');
  const { heap, wasm } = CURVES.Ed25519.group.machine;
  expect(heap.subarray(0, wasm.__stack_high.value).some(Boolean)).toBe(false);
  expect(heap.subarray(wasm.__heap_base.value, 2 ** 20).some(Boolean)).toBe(false);
});

test('disposing of a signer harms neither its key nor another signer', () => {
  const [first, second] = [createSigner(key), createSigner(key)];
  const signature = first.sign('m');
  first.dispose();
  expectError(() => first.sign('m'), 'DISPOSED');
  expect([second.sign('m'), createSigner(key).sign('m')]).toEqual([signature, signature]);
});

test('misuse is refused', () => {
  expectError(() => createSigner(key.publicKey), 'PRIVATE_KEY_REQUIRED');
  expectError(() => createSigner(key).signDigest(new Uint8Array(64)), 'INVALID_ARGUMENT', /whole messages/);
  for (const options of [{ hash: 'sha512' }, { lowS: true }, { dsaEncoding: 'der' }, { deterministic: true }]) {
    expectError(() => createSigner(key, options), 'INVALID_OPTION', new RegExp(Object.keys(options)[0]));
  }
});
