/** Curves in twisted Edwards form, whose points are encoded as in RFC 8032, section 5.1.2: y, and the low bit of x. */
import { type AffinePoint, type CurveExports, havePrimeOrder, requireOnCurve } from '../kernel/curve-group.js';
import { type Element, listOfOne, type NaturalPointer } from '../kernel/machine.js';
import type { Bytes } from '../support/bytes.js';
import { bytesToBigint } from '../support/integer.js';
import { type Coordinates, Curve, type Refuse } from './curve.js';
import type { EdwardsParameters } from './parameters.js';

interface EdwardsExports extends CurveExports {
  ed25519_encode(out: NaturalPointer, p: AffinePoint): number;
}

export class EdwardsCurve extends Curve<EdwardsParameters> {
  get encodings(): string {
    return `${this.size} bytes`;
  }

  decode(bytes: Uint8Array): Coordinates | undefined {
    if (bytes.length !== this.size) return undefined;
    const encoded = bytesToBigint(Uint8Array.from(bytes).reverse());
    const yBits = 8 * this.size - 1;
    const y = BigInt.asUintN(yBits, encoded);
    return { x: this.missingCoordinate(y, encoded >> BigInt(yBits) === 1n), y };
  }

  /** Checks and encodes a point in constant time. */
  encode(point: AffinePoint): Bytes {
    const { group } = this;
    const encoded = group.number();
    requireOnCurve((group.machine.wasm as EdwardsExports).ed25519_encode(encoded.at, point));
    return group.machine.littleEndianBytesOf(encoded);
  }

  /** The identity is the ordinary point (0, 1), so there is no point at infinity. */
  coordinatesOf(point: AffinePoint): Coordinates {
    return this.group.bigintCoordinates(point);
  }

  /** Most points on the curve have another order than the generator's, so being on it is not enough. */
  override check(coordinates: Coordinates, refuse: Refuse): void {
    super.check(coordinates, refuse);
    if (coordinates.x === 0n && coordinates.y === 1n) throw refuse('is the identity, which has small order');
    const { group } = this;
    const { x, y } = coordinates;
    if (group.machine.scope(() => havePrimeOrder(group, listOfOne(group.point(x, y)))[0])) return;
    throw refuse(`is outside the prime-order subgroup of ${this.name}`);
  }
}

/**
 * Loads the negatives of many encoded points, in the current scope. It gives undefined where `decode` or `check` would refuse one.
 * The bytes must not change.
 */
export function loadNegatives(
  { group, size, parameters }: EdwardsCurve,
  encodings: readonly Uint8Array[],
): (Element | undefined)[] {
  const { machine } = group;
  const p = machine.fromBigint(parameters.p, 8 * size);
  const ys = group.numbers(encodings.length);
  const bigEndian = new Uint8Array(size);
  const isCanonical = encodings.map((bytes, i) => {
    if (bytes.length !== size) return false;
    bigEndian.set(bytes);
    bigEndian.reverse()[0] &= 0x7f;
    if (machine.isBelow(machine.write(ys[i], bigEndian), p)) return true;
    machine.write(ys[i], bigEndian.fill(0));
    return false;
  });
  // Negating a point changes the parity of its x. Both points with x = 0 have small order, and are refused with either parity.
  const points = group.completePoints(
    ys,
    encodings.map((bytes) => bytes[size - 1] < 0x80),
  );
  return havePrimeOrder(group, points).map((hasOrder, i) =>
    isCanonical[i] && hasOrder && machine.wasm.point_is_on_curve(points[i]) ? points[i] : undefined,
  );
}
