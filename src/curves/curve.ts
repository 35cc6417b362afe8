/** What all curves share. weierstrass.ts and edwards.ts add how the points of each form are encoded and checked. */

import { type AffinePoint, type CurveExports, CurveGroup } from '../kernel/curve-group.js';
import type { Base, GroupGenerator } from '../kernel/group.js';
import { type Binary, fmaCannotRun, instantiate, instantiateIfFused } from '../kernel/instantiate.js';
import { listOfOne, Machine } from '../kernel/machine.js';
import { comb } from '../methods/fixed-base/comb.js';
import { radix } from '../methods/fixed-base/radix.js';
import { byteLength } from '../support/bytes.js';
import type { KernelName } from '../support/kernel-name.js';
import { type CurveParameters, curveProblem } from './parameters.js';

export interface Coordinates {
  readonly x: bigint;
  readonly y: bigint;
}

/** Makes the caller's error from a fault, such as 'is not on P-256'. */
export type Refuse = (fault: string) => Error;

/**
 * The planner picks no other method on any curve for a table of 2 KiB or more, and a test holds it to that. Naming them
 * keeps the others, which are a tenth of a signer's bundle, out of it.
 */
const SIGNING_FAMILIES = [radix, comb];

/** A curve's parameters, together with its wasm. It runs on the best kernel that the engine can, which is found on first use. */
export abstract class Curve<P extends CurveParameters = CurveParameters> {
  readonly parameters: P;
  readonly name: P['name'];
  /** The length in bytes of a coordinate, and of a scalar. */
  readonly size: number;
  readonly #integer: Binary;
  readonly #fma: Binary | undefined;
  #onInteger: this | undefined;
  #group: CurveGroup | undefined;
  #generator: GroupGenerator<CurveGroup> | undefined;

  constructor(parameters: P, integer: Binary, fma?: Binary) {
    this.parameters = parameters;
    this.name = parameters.name;
    this.size = byteLength(parameters.bits);
    this.#integer = integer;
    this.#fma = fma;
  }

  /** Describes, for a message, the bytes that `decode` takes. */
  abstract get encodings(): string;

  /** Gives the coordinates that the bytes stand for, not yet checked, or undefined if they have no encoding's shape. */
  abstract decode(bytes: Uint8Array): Coordinates | undefined;

  /** Gives a point's coordinates, or null for the point at infinity. */
  abstract coordinatesOf(point: AffinePoint): Coordinates | null;

  /** The same curve on a kernel. It throws if the engine cannot run that kernel. Asking for none gives the best. */
  on(kernel: KernelName | undefined): this {
    if (kernel === undefined || this.group.kernel === kernel) return this;
    if (kernel === 'fma') throw fmaCannotRun();
    this.#onInteger ??= new (this.constructor as new (parameters: P, integer: Binary) => this)(
      this.parameters,
      this.#integer,
    );
    return this.#onInteger;
  }

  get group(): CurveGroup {
    if (this.#group) return this.#group;
    const { parameters } = this;
    const open = (wasm: CurveExports, kernel: KernelName): CurveGroup =>
      new CurveGroup(new Machine(wasm), parameters.bits, curveProblem(parameters, false, kernel));
    const wasm = this.#fma ? instantiateIfFused<CurveExports>(this.#fma) : undefined;
    const fused = wasm && open(wasm, 'fma');
    // The `fma` kernel is trusted only if it finds the generator on the curve, which tries products, squares and sums.
    this.#group = fused?.contains(parameters.gx, parameters.gy) ? fused : open(instantiate(this.#integer), 'integer');
    return this.#group;
  }

  get generator(): GroupGenerator<CurveGroup> {
    if (this.#generator) return this.#generator;
    const { name, order, gx, gy } = this.parameters;
    const problems = [false, true].map((variableTime) =>
      curveProblem(this.parameters, variableTime, this.group.kernel),
    );
    this.#generator = {
      ...this.base({ x: gx, y: gy }),
      name,
      order,
      families: SIGNING_FAMILIES,
      problem: (variableTime, batch = 1) =>
        batch === 1
          ? problems[Number(variableTime)]
          : curveProblem(this.parameters, variableTime, this.group.kernel, batch),
    };
    return this.#generator;
  }

  /** Gives the point with these coordinates, which must be on the curve and below the prime. */
  base({ x, y }: Coordinates): Base<CurveGroup> {
    const { group } = this;
    return { machine: group.machine, openGroup: () => group, load: () => group.point(x, y) };
  }

  /** Throws unless a user's point has the generator's order, which tables and reduced scalars rely on. */
  check({ x, y }: Coordinates, refuse: Refuse): void {
    const { p } = this.parameters;
    if (x < 0n || x >= p || y < 0n || y >= p) throw refuse(`has a coordinate outside the field of ${this.name}`);
    if (!this.group.contains(x, y)) throw refuse(`is not on ${this.name}`);
  }

  /** Finds the coordinate that a compressed point leaves out. If there is none, it gives a number that `check` refuses. */
  missingCoordinate(known: bigint, isOdd: boolean): bigint {
    const { p } = this.parameters;
    if (known >= p) return 0n;
    const { group } = this;
    const { x, y } = group.machine.scope(() => {
      const given = listOfOne(group.machine.fromBigint(known, 8 * this.size));
      return group.bigintCoordinates(group.completePoints(given, [isOdd])[0]);
    });
    const found = this.parameters.form === 'edwards' ? x : y;
    // An odd 0 becomes p, which is out of range, as RFC 8032 asks.
    return found === 0n && isOdd ? p : found;
  }
}
