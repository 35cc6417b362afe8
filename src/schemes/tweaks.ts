/**
 * How wallets derive one key from another on secp256k1, as in BIP-32 and Taproot. A **tweak** is a scalar that is added to a private
 * key, while its multiple of the generator is added to the public key.
 *
 * A scalar is big-endian bytes below the order, and is secret. A point is public, and is encoded as in SEC 1. No array may change during a call.
 */

import { encodePoint } from '../curves/multiples.js';
import { loadPoints, type WeierstrassCurve } from '../curves/weierstrass.js';
import { type AffinePoint, asAffine, requireOnCurve, type SchnorrExports, secretSum } from '../kernel/curve-group.js';
import type { Element } from '../kernel/machine.js';
import { multiply } from '../kernel/products.js';
import type { Bytes } from '../support/bytes.js';
import { publicPoint } from './public-point.js';

/** Whether bytes of the curve's size are below the order, and for a key also not 0. Only the answer is revealed. */
export function isScalar({ group }: WeierstrassCurve, bytes: Uint8Array, kind: 'key' | 'tweak'): boolean {
  const { machine } = group;
  return machine.scope(() => {
    const k = group.number(bytes);
    return (machine.wasm as SchnorrExports).schnorr_is_scalar(k.at) === 1 && !(kind === 'key' && machine.isZero(k));
  });
}

/** a + sign b modulo the order, or null if that is 0. Without a, it is sign b. */
export function scalarSum(
  { group, parameters }: WeierstrassCurve,
  a: Uint8Array | undefined,
  sign: 1n | -1n,
  b: Uint8Array,
): Bytes | null {
  const { machine, size } = group;
  return machine.scope(() => {
    const [sum, factor] = [group.number(a), machine.fromBigint(sign > 0 ? sign : parameters.order + sign, 8 * size)];
    (machine.wasm as SchnorrExports).schnorr_respond(sum.at, sum.at, group.number(b).at, factor.at);
    return machine.isZero(sum) ? null : machine.bytesOf(sum);
  });
}

/** Encodes a point that has been computed, or gives null for the point at infinity. */
function checkedEncoding(curve: WeierstrassCurve, point: AffinePoint, compressed: boolean): Bytes | null {
  const isOnCurve = curve.group.machine.wasm.point_is_on_curve(point);
  const encoded = encodePoint(curve, point, compressed);
  if (encoded.length === 1) return null;
  requireOnCurve(isOnCurve);
  return encoded;
}

/** The public key of a private one. */
export function pointOfScalar(curve: WeierstrassCurve, d: Uint8Array, compressed: boolean): Bytes {
  const { group } = curve;
  return publicPoint(
    curve,
    () => group.number(d),
    (point) => {
      const encoded = checkedEncoding(curve, group.affine(point), compressed);
      requireOnCurve(encoded !== null);
      return encoded as Bytes;
    },
  );
}

/** The functions below give null for the point at infinity, and undefined if they are given bytes that are no point. */
export type Computed = Bytes | null | undefined;

function withPoints(
  curve: WeierstrassCurve,
  encodings: readonly Uint8Array[],
  work: (points: readonly Element[]) => Bytes | null,
): Computed {
  return curve.group.machine.scope(() => {
    const points = loadPoints(curve, encodings);
    return points.every((point) => point !== undefined) ? work(points) : undefined;
  });
}

/** The same point in another encoding. */
export function recodedPoint(curve: WeierstrassCurve, p: Uint8Array, compressed: boolean): Computed {
  return withPoints(curve, [p], ([point]) => encodePoint(curve, asAffine(point), compressed));
}

/** A + B. */
export function pointSum(curve: WeierstrassCurve, a: Uint8Array, b: Uint8Array, compressed: boolean): Computed {
  const { group } = curve;
  return withPoints(curve, [a, b], ([first, second]) =>
    checkedEncoding(curve, group.affine(multiply(group, first, second)), compressed),
  );
}

/** P + tweak G. */
export function tweakedPoint(curve: WeierstrassCurve, p: Uint8Array, tweak: Uint8Array, compressed: boolean): Computed {
  const { group } = curve;
  return withPoints(curve, [p], ([point]) =>
    publicPoint(
      curve,
      () => group.number(tweak),
      (multiple) => checkedEncoding(curve, group.affine(multiply(group, point, multiple)), compressed),
    ),
  );
}

/** k P. This is ECDH, so the result is secret too. */
export function pointMultiple(curve: WeierstrassCurve, p: Uint8Array, k: Uint8Array, compressed: boolean): Computed {
  const { group, generator } = curve;
  return withPoints(curve, [p], (points) =>
    checkedEncoding(
      curve,
      group.affine(secretSum(group, generator.problem(false), points, [group.number(k)])),
      compressed,
    ),
  );
}
