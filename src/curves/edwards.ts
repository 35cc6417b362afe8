/** Curves in twisted Edwards form, whose points are encoded as in RFC 8032, section 5.1.2: y, and the low bit of x. */
import { type AffinePoint, type CurveExports, requireOnCurve } from '../kernel/curve-group.js';
import type { Element, NaturalPointer } from '../kernel/machine.js';
import type { Bytes } from '../support/bytes.js';
import { bytesToBigint } from '../support/integer.js';
import { type Coordinates, Curve, type Refuse } from './curve.js';
import type { EdwardsParameters } from './parameters.js';

interface EdwardsExports extends CurveExports {
  ed25519_encode(out: NaturalPointer, p: AffinePoint): number;
  point_has_prime_order_vartime(p: Element): number;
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
    const [x, y] = this.group.coordinates(point).map(bytesToBigint);
    return { x, y };
  }

  /** Most points on the curve have another order than the generator's, so being on it is not enough. */
  override check(coordinates: Coordinates, refuse: Refuse): void {
    super.check(coordinates, refuse);
    if (coordinates.x === 0n && coordinates.y === 1n) throw refuse('is the identity, which has small order');
    const { group } = this;
    const wasm = group.machine.wasm as EdwardsExports;
    if (group.machine.scope(() => wasm.point_has_prime_order_vartime(this.base(coordinates).load(group)))) return;
    throw refuse(`is outside the prime-order subgroup of ${this.name}`);
  }
}
