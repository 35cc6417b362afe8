/** What all curves share. weierstrass.ts and edwards.ts add how the points of each form are encoded and checked. */

import { type CurveExports, CurveGroup } from '../kernel/curve-group.js';
import type { Base, GroupGenerator } from '../kernel/group.js';
import { type Binary, instantiate } from '../kernel/instantiate.js';
import { type Element, Machine } from '../kernel/machine.js';
import { comb } from '../methods/fixed-base/comb.js';
import { naf } from '../methods/fixed-base/naf.js';
import { radix } from '../methods/fixed-base/radix.js';
import { type Bytes, byteLength } from '../support/bytes.js';
import { requireNamed } from '../support/options.js';
import { type CurveParameters, curveProblem } from './parameters.js';

export interface Coordinates {
  readonly x: bigint;
  readonly y: bigint;
}

/** Makes the caller's error from a fault, such as 'is not on P-256'. */
export type Refuse = (fault: string) => Error;

/**
 * The planner picks no other method on any curve, at any budget, and a test holds it to that. Naming them keeps the
 * others, which are a tenth of a signer's bundle, out of it.
 */
const SIGNING_FAMILIES = [radix, comb, naf];

/** A curve's parameters, together with its wasm module, which is compiled on first use. */
export abstract class Curve<P extends CurveParameters = CurveParameters> {
  readonly parameters: P;
  readonly name: P['name'];
  /** The length in bytes of a coordinate, and of a scalar. */
  readonly size: number;
  readonly #binary: Binary;
  #group: CurveGroup | undefined;
  #generator: GroupGenerator<CurveGroup> | undefined;

  constructor(parameters: P, binary: Binary) {
    this.parameters = parameters;
    this.name = parameters.name;
    this.size = byteLength(parameters.bits);
    this.#binary = binary;
  }

  /** Describes, for a message, the bytes that `decode` takes. */
  abstract get encodings(): string;

  /** Gives the coordinates that the bytes stand for, not yet checked, or undefined if they have no encoding's shape. */
  abstract decode(bytes: Uint8Array): Coordinates | undefined;

  /** Encodes a point in constant time. Its memory is used as scratch, so the caller must not read it again. */
  abstract encode(point: Element): Bytes;

  /** Gives a point's coordinates, or null for the point at infinity. It uses the point's memory as `encode` does. */
  abstract coordinatesOf(point: Element): Coordinates | null;

  get group(): CurveGroup {
    const { parameters } = this;
    this.#group ??= new CurveGroup(
      new Machine(instantiate<CurveExports>(this.#binary)),
      parameters.bits,
      curveProblem(parameters, false),
    );
    return this.#group;
  }

  get generator(): GroupGenerator<CurveGroup> {
    const { name, order, gx, gy } = this.parameters;
    this.#generator ??= {
      ...(this.base({ x: gx, y: gy }) as Base<CurveGroup>),
      name,
      order,
      families: SIGNING_FAMILIES,
      problem: (variableTime) => curveProblem(this.parameters, variableTime),
    };
    return this.#generator;
  }

  /** Gives the point with these coordinates, which must be below the prime, or undefined if it is not on the curve. */
  base({ x, y }: Coordinates): Base<CurveGroup> | undefined {
    const { group } = this;
    const saved = group.point(x, y);
    return saved && { machine: group.machine, openGroup: () => group, load: () => group.restoreElement(saved) };
  }

  /** Gives a user's point if it has the generator's order, which tables and reduced scalars rely on, or else throws. */
  check({ x, y }: Coordinates, refuse: Refuse): Base<CurveGroup> {
    const { p } = this.parameters;
    if (x < 0n || x >= p || y < 0n || y >= p) throw refuse(`has a coordinate outside the field of ${this.name}`);
    const point = this.base({ x, y });
    if (!point) throw refuse(`is not on ${this.name}`);
    return point;
  }

  /** Finds the coordinate that a compressed point leaves out. If there is none, it gives a number that `check` refuses. */
  missingCoordinate(known: bigint, isOdd: boolean): bigint {
    const { p } = this.parameters;
    if (known >= p) return 0n;
    const root = this.group.otherCoordinate(known);
    // An odd 0 becomes p, which is out of range, as RFC 8032 asks.
    return (root % 2n === 1n) === isOdd ? root : p - root;
  }
}

/** Reads the option `curve`, which may be left out where an entry point has only one. */
export function readCurve<C extends Curve>(value: unknown, curves: readonly C[]): C {
  return value === undefined && curves.length === 1 ? curves[0] : requireNamed(value, 'curve', curves);
}
