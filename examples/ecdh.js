// Diffie-Hellman on an elliptic curve (ECDH), with node:crypto as the other side. The shared secret is the x of one
// multiple of the peer's point. A real protocol must also authenticate that point.
import assert from 'node:assert/strict';
import { createECDH, hkdfSync } from 'node:crypto';
import { modulo } from 'splitpow';
import { curveParameters, multiMultiplyBytes } from 'splitpow/curves';

/** The shared x is not uniform, so a key is derived from it, and from both public keys in an order that both sides share. */
function deriveKey(x, ...publicKeys) {
  return Buffer.from(hkdfSync('sha256', x, '', Buffer.concat(publicKeys.sort(Buffer.compare)), 32));
}

function start(curve) {
  const { order, generator } = curveParameters(curve);
  const secret = modulo(order).random();
  const publicKey = multiMultiplyBytes([[generator, secret]], { curve });

  // splitpow refuses bytes that are not a point on the curve, and those of the point at infinity. Every other point has
  // the generator's prime order, so the multiple is infinity only once the secret has been wiped to 0. Infinity has no x,
  // so anyone could derive the key that came of it.
  function finish(peerKey) {
    const shared = multiMultiplyBytes([[peerKey, secret]], { curve, compressed: true });
    if (shared.length === 1) throw new Error('this exchange is already finished');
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

  assert.deepEqual(ours.finish(peerKey), deriveKey(peer.computeSecret(ours.publicKey), peerKey, ours.publicKey));
  assert.throws(() => ours.finish(peerKey), /already finished/);
  console.log(`${curve}: node:crypto derives the same key`);
}
