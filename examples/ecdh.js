// Diffie-Hellman on an elliptic curve (ECDH), with node:crypto as the other side. The shared secret is the x of one
// multiple of the peer's point. A real protocol must also authenticate that point.
import assert from 'node:assert/strict';
import { createECDH, hkdfSync } from 'node:crypto';
import { modulo } from 'splitpow';
import { curveParameters, multiMultiplyBytes } from 'splitpow/curves';

/** The shared x is not uniform, so it goes through a key derivation function, along with both public keys. */
const deriveKey = (x, ...publicKeys) => Buffer.from(hkdfSync('sha256', x, '', Buffer.concat(publicKeys), 32));

function start(curve) {
  const { order, generator } = curveParameters(curve);
  const secret = modulo(order).random();
  const publicKey = multiMultiplyBytes([[generator, secret]], { curve });

  // splitpow refuses bytes that are not a point on the curve, and those of the point at infinity. Every other point has
  // the generator's prime order, and the secret is below that and not 0. So the multiple is never infinity.
  function finish(peerKey) {
    const shared = multiMultiplyBytes([[peerKey, secret]], { curve, compressed: true });
    const key = deriveKey(shared.subarray(1), publicKey, peerKey);
    for (const bytes of [secret, shared]) bytes.fill(0);
    return key;
  }
  return { publicKey, finish };
}

const NAMES_IN_NODE = { 'P-256': 'prime256v1', 'P-384': 'secp384r1', 'P-521': 'secp521r1', secp256k1: 'secp256k1' };
for (const [curve, name] of Object.entries(NAMES_IN_NODE)) {
  const [ours, peer] = [start(curve), createECDH(name)];
  const peerKey = peer.generateKeys();

  const offTheCurve = peerKey.with(-1, peerKey.at(-1) ^ 1);
  assert.throws(() => ours.finish(offTheCurve), { code: 'OUT_OF_RANGE' });
  assert.throws(() => ours.finish(Uint8Array.of(0)), { code: 'INVALID_ARGUMENT' });

  assert.deepEqual(ours.finish(peerKey), deriveKey(peer.computeSecret(ours.publicKey), ours.publicKey, peerKey));
  console.log(`${curve}: node:crypto derives the same key`);
}
