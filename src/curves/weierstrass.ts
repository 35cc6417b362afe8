/** Curves in short Weierstrass form, whose points are encoded as in SEC 1, section 2.3. */

import type { AffinePoint, CurveExports, CurveGroup } from '../kernel/curve-group.js';
import { GlvGroup } from '../kernel/glv-group.js';
import type { Machine } from '../kernel/machine.js';
import type { Problem } from '../methods/problem.js';
import { type Bytes, concatBytes } from '../support/bytes.js';
import { bigintToBytes, bytesToBigint } from '../support/integer.js';
import { type Coordinates, Curve } from './curve.js';
import type { WeierstrassParameters, ZeroAParameters } from './parameters.js';

export const EVEN_Y = 2;
const ODD_Y = 3;
export const UNCOMPRESSED = 4;

export class WeierstrassCurve extends Curve<WeierstrassParameters> {
  get encodings(): string {
    return `${1 + 2 * this.size} bytes that start with 04, or ${1 + this.size} that start with 02 or 03`;
  }

  /** Reads what the bytes say, with no arithmetic, so a compressed point has no y. Other bytes give undefined. */
  parse(bytes: Uint8Array): { x: bigint; y?: bigint; yIsOdd: boolean } | undefined {
    const { size } = this;
    // Copies cost less than views of so small an array.
    const x = bytesToBigint(bytes.slice(1, 1 + size));
    if (bytes.length === 1 + size && (bytes[0] === EVEN_Y || bytes[0] === ODD_Y))
      return { x, yIsOdd: bytes[0] === ODD_Y };
    if (bytes.length !== 1 + 2 * size) return undefined;
    const y = bytesToBigint(bytes.slice(1 + size));
    const yIsOdd = y % 2n === 1n;
    // The hybrid form of ANSI X9.62 holds y, and states its parity too: it starts with 06 for an even y, and 07 for an odd one.
    const hybrid = UNCOMPRESSED | (yIsOdd ? ODD_Y : EVEN_Y);
    return bytes[0] === UNCOMPRESSED || bytes[0] === hybrid ? { x, y, yIsOdd } : undefined;
  }

  decode(bytes: Uint8Array): Coordinates | undefined {
    const said = this.parse(bytes);
    return said && { x: said.x, y: said.y ?? this.missingCoordinate(said.x, said.yIsOdd) };
  }

  /** No point of odd order has y = 0, so that is how wasm reports the point at infinity. */
  coordinatesOf(point: AffinePoint): Coordinates | null {
    const [x, y] = this.group.coordinates(point).map(bytesToBigint);
    return y === 0n ? null : { x, y };
  }

  /** Encodes a public point from its coordinates. */
  encodePublic({ x, y }: Coordinates, compressed = false): Bytes {
    const { size } = this;
    if (compressed) return concatBytes(Uint8Array.of(y % 2n === 1n ? ODD_Y : EVEN_Y), bigintToBytes(x, size));
    return concatBytes(Uint8Array.of(UNCOMPRESSED), bigintToBytes(x, size), bigintToBytes(y, size));
  }
}

/** A curve with a = 0, which has an endomorphism. It is a class of its own so that other curves' bundles lack that code. */
export class ZeroACurve extends WeierstrassCurve {
  declare readonly parameters: ZeroAParameters;

  protected override newGroup(machine: Machine<CurveExports>, problem: Problem): CurveGroup {
    return new GlvGroup(machine, this.parameters.bits, problem, this.parameters.endomorphism);
  }
}
