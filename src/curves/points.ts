/** Points as users give and get them. Signers need none of this, so it is kept out of the curves' classes. */

import type { Options } from '../api/input/options.js';
import { isBuffer, kindOf, readBigint, readBytes } from '../api/input/values.js';
import type { Element } from '../kernel/machine.js';
import { type Bytes, concatBytes } from '../support/bytes.js';
import { type ErrorCode, SplitpowError } from '../support/errors.js';
import type { Coordinates, Curve } from './curve.js';
import type { EdwardsCurve } from './edwards.js';
import { EVEN_Y, UNCOMPRESSED } from './weierstrass.js';

export interface GivenPoint extends Coordinates {
  /** The values that the caller's x and y held, unless the point was encoded. */
  readonly members?: readonly [x: unknown, y: unknown];
}

/** Reads coordinates or an encoding, not yet checked. Any other value gives `code`, and is told the `forms` to use. */
export function readPoint(curve: Curve, given: unknown, code: ErrorCode, forms: string): GivenPoint {
  if (ArrayBuffer.isView(given) || isBuffer(given)) {
    const decoded = curve.decode(readBytes(given, 'point'));
    if (decoded) return decoded;
    throw new SplitpowError(code, `an encoded point on ${curve.name} must be ${curve.encodings}`);
  }
  if (typeof given !== 'object' || given === null) {
    throw new SplitpowError(code, `point must be ${forms}, not ${kindOf(given)}`);
  }
  const { x, y } = given as Options;
  return { x: readBigint(x, 'point.x'), y: readBigint(y, 'point.y'), members: [x, y] };
}

/** Throws unless the point has the generator's order. */
export function checkPoint(curve: Curve, point: Coordinates): void {
  curve.check(point, (fault) => new SplitpowError('OUT_OF_RANGE', `point ${fault}`));
}

/**
 * Encodes a point, and reveals only whether it is the point at infinity. Its memory is used as scratch, so the caller must
 * not read it again. RFC 8032 has one encoding, so an Edwards curve ignores `compressed`.
 */
export function encodePoint(curve: Curve, point: Element, compressed: boolean): Bytes {
  if (curve.parameters.form === 'edwards') return (curve as EdwardsCurve).encode(point);
  const { group, size } = curve;
  const [x, y] = group.coordinates(point);
  try {
    // No point of odd order has y = 0, so that is how wasm reports the point at infinity. SEC 1 makes it one zero byte.
    if (group.machine.isZero(group.number(y))) return new Uint8Array(1);
    if (compressed) return concatBytes(Uint8Array.of(EVEN_Y | (y[size - 1] & 1)), x);
    return concatBytes(Uint8Array.of(UNCOMPRESSED), x, y);
  } finally {
    x.fill(0);
    y.fill(0);
  }
}
