/** Curves in short Weierstrass form, whose points are encoded as in SEC 1, section 2.3. */

import type { AffinePoint } from '../kernel/curve-group.js';
import type { Element } from '../kernel/machine.js';
import type { Bytes } from '../support/bytes.js';
import { bytesToBigint, hexToBytes } from '../support/integer.js';
import { type Coordinates, Curve } from './curve.js';
import type { WeierstrassParameters } from './parameters.js';

export const EVEN_Y = 2;
export const ODD_Y = 3;
export const UNCOMPRESSED = 4;

export function isCompressed(bytes: Uint8Array, size: number): boolean {
  return bytes.length === 1 + size && (bytes[0] === EVEN_Y || bytes[0] === ODD_Y);
}

/** The hybrid form of ANSI X9.62 holds y, and states its parity too: it starts with 06 for an even y, and 07 for an odd one. */
function isWhole(bytes: Uint8Array, size: number): boolean {
  const hybrid = UNCOMPRESSED | EVEN_Y | (bytes[2 * size] & 1);
  return bytes.length === 1 + 2 * size && (bytes[0] === UNCOMPRESSED || bytes[0] === hybrid);
}

export class WeierstrassCurve extends Curve<WeierstrassParameters> {
  get encodings(): string {
    return `${1 + 2 * this.size} bytes that start with 04, or ${1 + this.size} that start with 02 or 03`;
  }

  /** Reads what the bytes say, with no arithmetic, so a compressed point has no y. Other bytes give undefined. */
  parse(bytes: Uint8Array): { x: bigint; y?: bigint; yIsOdd: boolean } | undefined {
    const { size } = this;
    // Copies cost less than views of so small an array.
    const x = bytesToBigint(bytes.slice(1, 1 + size));
    if (isCompressed(bytes, size)) return { x, yIsOdd: bytes[0] === ODD_Y };
    return isWhole(bytes, size)
      ? { x, y: bytesToBigint(bytes.slice(1 + size)), yIsOdd: bytes[2 * size] % 2 === 1 }
      : undefined;
  }

  decode(bytes: Uint8Array): Coordinates | undefined {
    const said = this.parse(bytes);
    return said && { x: said.x, y: said.y ?? this.missingCoordinate(said.x, said.yIsOdd) };
  }

  /** No point of odd order has y = 0, so that is how wasm reports the point at infinity. */
  coordinatesOf(point: AffinePoint): Coordinates | null {
    const coordinates = this.group.bigintCoordinates(point);
    return coordinates.y === 0n ? null : coordinates;
  }

  /** Encodes a public point from its coordinates. */
  encodePublic({ x, y }: Coordinates, compressed = false): Bytes {
    const { size } = this;
    // For a public number, the quickest way to its bytes is through text.
    const digits = (coordinate: bigint): string => coordinate.toString(16).padStart(2 * size, '0');
    if (compressed) return hexToBytes(`${y % 2n === 1n ? ODD_Y : EVEN_Y}${digits(x)}`, 1 + size);
    return hexToBytes(`${UNCOMPRESSED}${digits(x)}${digits(y)}`, 1 + 2 * size);
  }
}

/**
 * Loads many encoded points, in the current scope. It gives undefined where `decode` or `check` would refuse one. The bytes must
 * not change.
 */
export function loadPoints(
  { group, size, parameters }: WeierstrassCurve,
  encodings: readonly Uint8Array[],
): (Element | undefined)[] {
  const { machine } = group;
  const p = machine.fromBigint(parameters.p, 8 * size);
  const [xs, y] = [group.numbers(encodings.length), group.number()];
  const compressed: number[] = [];
  const points = encodings.map((bytes, place) => {
    const hasY = isWhole(bytes, size);
    if (!hasY && !isCompressed(bytes, size)) return undefined;
    const x = machine.write(xs[compressed.length], bytes, 1 + size);
    if (!machine.isBelow(x, p)) return undefined;
    if (!hasY) return void compressed.push(place);
    if (!machine.isBelow(machine.write(y, bytes), p)) return undefined;
    const point = group.element();
    machine.wasm.point_load(point, x.at, y.at);
    return point;
  });
  const isOdd = compressed.map((place) => encodings[place][0] === ODD_Y);
  const completed = group.completePoints(xs, isOdd);
  for (let i = 0; i < completed.length; i++) points[compressed[i]] = completed[i];
  return points.map((point) => (point && machine.wasm.point_is_on_curve(point) ? point : undefined));
}
