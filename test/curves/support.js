/** @noble/curves as the oracle, in the forms that splitpow gives. */
import { ed25519 } from '@noble/curves/ed25519.js';
import { p256, p384, p521 } from '@noble/curves/nist.js';
import { secp256k1 } from '@noble/curves/secp256k1.js';
import { CURVE_PARAMETERS } from '../../src/entries/all-curves.js';

export const PEERS = { 'P-256': p256, 'P-384': p384, 'P-521': p521, secp256k1, Ed25519: ed25519 };
/** These come from the library's own list, so the tests fail on a new curve until it has a peer. */
export const CURVE_NAMES = Object.keys(CURVE_PARAMETERS);
export const WEIERSTRASS_NAMES = CURVE_NAMES.filter((name) => CURVE_PARAMETERS[name].form === 'weierstrass');

export const orderOf = (curve) => PEERS[curve].Point.Fn.ORDER;
export const primeOf = (curve) => PEERS[curve].Point.Fp.ORDER;
export const sizeOf = (curve) => PEERS[curve].Point.Fp.BYTES;

const multiples = new Map();

/** The peer's point k G, for any integer k. It is kept, since the peer is slow and each kernel and mode asks again. */
export function peerMultiple(curve, k) {
  const { BASE, Fn } = PEERS[curve].Point;
  const key = `${curve} ${k}`;
  if (!multiples.has(key)) multiples.set(key, BASE.multiplyUnsafe(Fn.create(k)));
  return multiples.get(key);
}

/** The peer's public key for a seed or a big-endian scalar, uncompressed. */
export function peerPublicKey(curve, secret) {
  if (curve === 'Ed25519') return ed25519.getPublicKey(secret);
  return peerMultiple(curve, BigInt(`0x${Buffer.from(secret).toString('hex')}`)).toBytes(false);
}

/** What `multiply` should give for k G. */
export function expectedMultiple(curve, k) {
  const point = peerMultiple(curve, k);
  return point.is0() && curve !== 'Ed25519' ? null : point.toAffine();
}

/** On a Weierstrass curve, the peer's point with this x and an even y, if there is one. */
function pointWithX(curve, x) {
  try {
    return PEERS[curve].Point.fromHex(`02${x.toString(16).padStart(2 * sizeOf(curve), '0')}`);
  } catch {
    return undefined;
  }
}

/** The first such point whose x is at least this, and the first such x that has none. */
export const firstPointFrom = (curve, x) => pointWithX(curve, x) ?? firstPointFrom(curve, x + 1n);
export const firstWithoutPoint = (curve, x) => (pointWithX(curve, x) ? firstWithoutPoint(curve, x + 1n) : x);

/** secp256k1 has a point whose y is 1. This is its x, a cube root of -6. */
export const X_WHERE_Y_IS_1 = 0x1fe1e5ef3fceb5c135ab7741333ce5a6e80d68167653f6b2b24bcbcfaaaff507n;

/** What a digit in the last row of a table is multiplied by, in the radix 2^width. */
export const lastPlace = (curve, width) =>
  1n << BigInt(width * (Math.ceil(orderOf(curve).toString(2).length / width) - 1));

/**
 * A scalar whose last row equals the sum of the others, in odd digits of that radix. With the largest multiple T of the last
 * place that is below the order, it is T + (T - order).
 */
export const doublingScalar = (curve, width) => orderOf(curve) - 2n * (orderOf(curve) % lastPlace(curve, width));

/** A point of order 8 on Ed25519, with its multiples: the identity first. */
export function smallOrderPoints() {
  const { Point } = ed25519;
  for (let y = 2; ; y++) {
    let point;
    try {
      point = Point.fromBytes(Uint8Array.from({ length: 32 }, (_, i) => (i ? 0 : y)));
    } catch {
      continue; // About half of all y have no x.
    }
    const torsion = point.multiplyUnsafe(Point.Fn.ORDER - 1n).add(point);
    if (torsion.double().double().is0()) continue;
    return Array.from({ length: 8 }, (_, i) => torsion.multiplyUnsafe(BigInt(i)));
  }
}

/** A vector may be invalid because its key is. */
export function unlessKeyIsInvalid(call) {
  try {
    return call();
  } catch (error) {
    if (error.code === 'INVALID_KEY') return false;
    throw error;
  }
}
