/** Points and scalars of one curve (wasm/curves/point.h and scalar.h). */
import type { Layout } from '../methods/layout.js';
import type { CurveName } from '../methods/problem.js';
import { Program } from '../methods/program.js';
import { writeSecretPower, writeSignedPower } from '../methods/variable-base/index.js';
import { type Bytes, byteLength } from '../support/bytes.js';
import { bigintToBytes, bitLength } from '../support/integer.js';
import type { Task } from '../support/task.js';
import { type Element, Group } from './group.js';
import { type CoreExports, type Machine, type Natural, type Pointer, wordsFor } from './machine.js';
import { Powers } from './powers.js';
import { runProgram } from './run.js';
import { scratchProgram } from './scratch.js';

export interface CurveExports extends CoreExports {
  curve_group(): Pointer;
  point_load_vartime(p: Element, x: Pointer, y: Pointer): number;
  point_store(x: Pointer, y: Pointer, p: Element): void;
  point_negate_if_even(p: Element, k: Pointer): void;
  point_find_coordinate_vartime(other: Pointer, known: Pointer): void;
  scalar_reduce(out: Pointer, wide: Pointer): void;
  scalar_make_odd(out: Pointer, k: Pointer): void;
}

export interface CurveSizes {
  /** The bit length of the prime. */
  readonly bits: number;
  readonly order: bigint;
  readonly gx: bigint;
  readonly gy: bigint;
}

/** A public point in its working form, kept outside wasm. */
export type Point = Uint8Array;

/** The window of a secret multiple with no table. It serves only key checks and a curve's first signatures. */
const SECRET_WINDOW = 4;

/** The methods that take or give an Element or a Natural need a scope of the machine. The others open their own. */
export class Curve extends Group<Machine<CurveExports>> {
  readonly name: CurveName;
  /** The length of a coordinate, and of a scalar. */
  readonly size: number;
  readonly generator: Point;
  readonly #orderBits: number;
  #secretProgram: Program | undefined;

  constructor(machine: Machine<CurveExports>, name: CurveName, { bits, order, gx, gy }: CurveSizes) {
    super(machine, machine.wasm.curve_group(), true);
    this.name = name;
    this.size = byteLength(bits);
    this.#orderBits = bitLength(order);
    this.generator = this.point(gx, gy) as Point;
  }

  /** The point with these coordinates, which are below the prime, if it lies on the curve. */
  point(x: bigint, y: bigint): Point | undefined {
    const { machine } = this;
    return machine.scope(() => {
      const at = this.element();
      const [first, second] = [x, y].map((value) => this.number(bigintToBytes(value)).at);
      return machine.wasm.point_load_vartime(at, first, second) ? this.saveElement(at) : undefined;
    });
  }

  /** A y for this x, or on Ed25519 an x for this y. If there is none, it is a number that `point` refuses. */
  otherCoordinate(known: bigint): bigint {
    const { machine } = this;
    return machine.scope(() => {
      const other = this.number();
      machine.wasm.point_find_coordinate_vartime(other.at, this.number(bigintToBytes(known)).at);
      return machine.bigintOf(other);
    });
  }

  /** The point's order must be the generator's. */
  buildTable(layout: Layout, point: Point): Task<Powers> {
    return Powers.build(layout, {
      machine: this.machine,
      openGroup: () => this,
      loadBase: () => this.restoreElement(point),
    });
  }

  /** A natural of the curve's size, from big-endian bytes or else 0. */
  number(bytes?: Uint8Array): Natural {
    return bytes ? this.machine.natural(bytes, 8 * this.size) : this.machine.zero(8 * this.size);
  }

  /** The bits of room that `reduce` needs. The value itself must fit 512 bits, or 64 more than a scalar has. */
  get wideBits(): number {
    return 64 * wordsFor(8 * this.size);
  }

  /** wide mod the order. */
  reduce(wide: Natural): Natural {
    const k = this.number();
    this.machine.wasm.scalar_reduce(k.at, wide.at);
    return k;
  }

  /** Big-endian bytes mod the order. */
  scalar(bytes: Uint8Array): Natural {
    return this.reduce(this.machine.natural(bytes, this.wideBits));
  }

  /** k times the table's point, or with no table the generator, in constant time. k is below the order. */
  secretMultiple(table: Powers | undefined, k: Natural): Element {
    const { machine } = this;
    const odd = machine.zero(this.#orderBits);
    machine.wasm.scalar_make_odd(odd.at, k.at);
    const multiple = table ? table.secretPower(this, odd) : this.#multiplyGenerator(odd);
    machine.wasm.point_negate_if_even(multiple, k.at);
    return multiple;
  }

  /** The sum of public multiples of points that have no table. The scalars are big-endian. */
  publicSum(points: readonly Point[], scalars: readonly Uint8Array[]): Element {
    const program = scratchProgram();
    writeSignedPower(program, scalars);
    return runProgram(this, program, { inputs: points.map((point) => this.restoreElement(point)) });
  }

  /** The affine x and y, big-endian; both are 0 for the point at infinity. It spoils the element. */
  coordinates(element: Element): [x: Bytes, y: Bytes] {
    const { machine } = this;
    const [x, y] = [this.number(), this.number()];
    machine.wasm.point_store(x.at, y.at, element);
    return [machine.bytesOf(x), machine.bytesOf(y)];
  }

  #multiplyGenerator(k: Natural): Element {
    if (!this.#secretProgram) {
      const program = new Program();
      writeSecretPower(program, [this.#orderBits], this.#orderBits, 'integer', SECRET_WINDOW);
      this.#secretProgram = program; // Only now, since any call can throw, if only for want of stack.
    }
    return runProgram(this, this.#secretProgram, { inputs: [this.restoreElement(this.generator)], exponents: [k] });
  }
}

/** Gives u G + v Q for the generator G and a verifier's point Q, from public big-endian scalars. */
export type PublicCombination = (u: Uint8Array, v: Uint8Array) => Element;
