/** Recoverable signatures and recoverPublicKey, against @noble/curves, which puts the recovery byte first. */
import { describe, expect, test, vi } from 'vitest';
import { CURVES } from '../../src/entries/all-curves.js';
import { createSigner, createVerifier, exportKey, importKey, recoverPublicKey } from '../../src/entries/sign.js';
import * as nonces from '../../src/schemes/nonces.js';
import { expectError } from '../support/errors.js';
import { kernels } from '../support/kernels.js';
import { fromBytes, seeded, toBytes } from '../support/reference.js';
import {
  firstPointFrom,
  firstWithoutPoint,
  orderOf,
  PEERS,
  peerMultiple,
  primeOf,
  sizeOf,
  WEIERSTRASS_NAMES,
} from './support.js';

const recoverable = { dsaEncoding: 'recoverable', hash: 'sha256' };
const ENTRIES = Object.fromEntries(
  await Promise.all(
    WEIERSTRASS_NAMES.map(async (name) => [
      name,
      await import(`../../src/entries/${CURVES[name].parameters.module}.ts`),
    ]),
  ),
);

describe.each(WEIERSTRASS_NAMES)('recovery on %s', (curve) => {
  const peer = PEERS[curve];
  const [order, size] = [orderOf(curve), sizeOf(curve)];
  const random = seeded(`recovery ${curve}`);
  const d = random.below(order);
  const key = importKey({ type: 'ec', curve, d });
  const point = peerMultiple(curve, d).toBytes(false);
  const signatureOf = (r, s, recovery) => Uint8Array.of(...toBytes(r, size), ...toBytes(s, size), recovery);

  function recovered(digest, signature, options) {
    const found = recoverPublicKey(digest, signature, { curve, ...options });
    return found && exportKey(found, 'raw');
  }
  const peerRecovered = (digest, signature) =>
    peer.Signature.fromBytes(Uint8Array.of(signature.at(-1), ...signature.subarray(0, -1)), 'recovered')
      .recoverPublicKey(digest)
      .toBytes(false);

  test.each([false, true])('with lowS %s, the byte follows s, and a verifier checks it', (lowS) => {
    const signer = createSigner(key, { ...recoverable, lowS, deterministic: true });
    const verifiers = [0, '16 KiB'].map((budget) => createVerifier(key, { ...recoverable, budget }));
    const seen = new Set();
    for (let i = 0; i < 24; i++) {
      const digest = random.bytes(32);
      const signature = signer.signDigest(digest);
      seen.add(`${signature.at(-1)} ${fromBytes(signature.subarray(size, -1)) > order / 2n}`);
      expect([recovered(digest, signature), peerRecovered(digest, signature)]).toEqual([point, point]);
      for (const byte of [0, 1, 2, 3, 4 + signature.at(-1), 27, 28]) {
        const changed = Uint8Array.of(...signature.subarray(0, -1), byte);
        expect(verifiers[i % 2].verifyDigest(digest, changed)).toBe(byte === signature.at(-1));
      }
      for (const other of [signature.subarray(0, -1), Uint8Array.of(...signature, 0)]) {
        expect(verifiers[i % 2].verifyDigest(digest, other)).toBe(false);
      }
    }
    expect(seen.size).toBe(lowS ? 2 : 4);
  });

  test("takes @noble/curves' signatures of digests of every length, on either kernel and in its own entry point", () => {
    for (const length of [20, 28, 32, 48, 64]) {
      const digest = random.bytes(length);
      const [byte, ...pair] = peer.sign(digest, toBytes(d, size), { prehash: false, lowS: false, format: 'recovered' });
      const signature = Uint8Array.of(...pair, byte);
      for (const kernel of [undefined, ...kernels]) expect(recovered(digest, signature, { kernel })).toEqual(point);
      const found = ENTRIES[curve].recoverPublicKey(digest, signature);
      expect([found.curve, found.isPrivate, exportKey(found, 'raw')]).toEqual([curve, false, point]);
      expect(ENTRIES[curve].importKey(recoverPublicKey(digest, signature, { curve, kernel: 'integer' })).curve).toBe(
        curve,
      );
    }
  });

  test.each([2, 3])('the byte %i stands for a point whose x is r plus the order', (byte) => {
    const digest = random.bytes(32);
    const r = firstPointFrom(curve, order + 1n).x - order;
    for (const s of [3n, order - 3n]) {
      const signature = signatureOf(r, s, byte);
      const publicKey = recovered(digest, signature);
      expect(publicKey).toEqual(peerRecovered(digest, signature));
      const verifier = createVerifier({ type: 'ec', curve, publicKey }, recoverable);
      const verdicts = [0, 1, 2, 3].map((other) => verifier.verifyDigest(digest, signatureOf(r, s, other)));
      expect(verdicts).toEqual([0, 1, 2, 3].map((other) => other === byte));
    }
  });

  // Nobody knows a nonce whose point has so large an x, so the signer's table is made to give that point.
  test.each([2, 3])('a signer gives the byte %i for such a point', (byte) => {
    const even = firstPointFrom(curve, order + 1n);
    const { group } = CURVES[curve];
    const base = CURVES[curve].base((byte === 2 ? even : even.negate()).toAffine());
    const spies = [
      vi.spyOn(group, 'secretPowers').mockImplementation(() => [base.load(group)]),
      vi.spyOn(nonces, 'hedgedNonces').mockReturnValue({ draw: (_, use) => use(Uint8Array.of(1)) }),
    ];
    try {
      const r = even.x - order;
      const signer = createSigner(key, { ...recoverable, lowS: false });
      expect(signer.signDigest(toBytes(5n, 32))).toEqual(signatureOf(r, (5n + r * d) % order, byte));
    } finally {
      for (const spy of spies) spy.mockRestore();
    }
  });

  test('gives null where no key has the signature', () => {
    const digest = toBytes(5n, 32);
    const { x } = firstPointFrom(curve, 1n);
    const R = peerMultiple(curve, 5n);
    for (const [r, s, byte] of [
      [0n, 1n, 0],
      [x, 0n, 0],
      [order, 1n, 0],
      [x, order, 0],
      [firstWithoutPoint(curve, 1n), 1n, 0],
      [firstWithoutPoint(curve, order + 1n) - order, 1n, 2],
      // r plus the order is past the prime, and is the x of a point only once it is reduced.
      [x + primeOf(curve) - order, 1n, 2],
      // s R = z G, so the key would be the point at infinity.
      [R.x, 1n, Number(R.y % 2n)],
    ]) {
      expect(recovered(digest, signatureOf(r, s, byte)), `${r} ${s} ${byte}`).toBe(null);
    }
  });

  test('says what to pass in place of any other byte, length or option', () => {
    const digest = random.bytes(32);
    for (const byte of [4, 27, 28, 37, 255]) {
      expectError(() => recovered(digest, signatureOf(1n, 1n, byte)), 'INVALID_ARGUMENT', /0, 1, 2 or 3.*v - 27/);
    }
    const signature = signatureOf(1n, 1n, 0);
    expectError(() => recovered(digest, signature.subarray(1)), 'INVALID_ARGUMENT', /then the recovery byte/);
    expectError(() => recovered(digest.subarray(1), signature), 'INVALID_ARGUMENT', /hash the message/);
    expectError(() => recovered('00'.repeat(32), signature), 'INVALID_ARGUMENT', /Uint8Array/);
    expectError(() => recoverPublicKey(digest, signature), 'INVALID_OPTION', /curve/);
    expectError(() => recovered(digest, signature, { curve: 'Ed25519' }), 'INVALID_OPTION', /curve/);
    expectError(() => recovered(digest, signature, { hash: 'sha256' }), 'INVALID_OPTION', /hash/);
  });
});
