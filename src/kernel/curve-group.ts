/** The points and scalars of one curve, in its own machine (wasm/curves/point.h and scalar.h). */

import type { Problem } from '../methods/problem.js';
import type { Program } from '../methods/program.js';
import { writeSecretPower } from '../methods/variable-base/fixed-window.js';
import { oddWindowWidth, writeOddPowers, writeOddWindows } from '../methods/variable-base/odd-window.js';
import { writeSignedPower } from '../methods/variable-base/signed-window.js';
import { type Bytes, byteLength, concatBytes, equalBytes } from '../support/bytes.js';
import { SplitpowError } from '../support/errors.js';
import type { KernelName } from '../support/kernel-name.js';
import { wordsFor } from './abi.js';
import { Group, type PowerGroup, type PowerTable } from './group.js';
import type { CoreExports, Element, Machine, Natural, NaturalPointer, Pointer } from './machine.js';
import { carryOver, storeEntries } from './products.js';
import { runProgram, scratchProgram, secretProgram } from './run.js';

export interface CurveExports extends CoreExports {
  curve_group(): Pointer<'group'>;
  point_load(p: Element, x: NaturalPointer, y: NaturalPointer): void;
  point_is_on_curve(p: Element): number;
  point_store(x: NaturalPointer, y: NaturalPointer, p: Element): void;
  point_negate_if_even(p: Element, k: NaturalPointer): void;
  point_find_coordinate_vartime(other: NaturalPointer, known: NaturalPointer): void;
  scalar_reduce(out: NaturalPointer, wide: NaturalPointer): void;
  scalar_make_odd(out: NaturalPointer, k: NaturalPointer): void;
}

/** What the modules of Ed25519 and BIP-340 have besides (wasm/curves/schnorr). */
export interface SchnorrExports extends CurveExports {
  schnorr_respond(s: NaturalPointer, r: NaturalPointer, h: NaturalPointer, a: NaturalPointer): void;
  schnorr_is_scalar(s: NaturalPointer): number;
}

/**
 * Throws unless wasm found a point that it has computed to be on the curve. A faulty signature and a sound one on the same
 * message can together give the key away, so a result that fails this check must never leave.
 */
export function requireOnCurve(verdict: number | boolean): void {
  if (verdict) return;
  const fault = 'a computed point was off its curve, and the result was withheld';
  throw new SplitpowError('FAULT_DETECTED', `${fault}; suspect the engine, the memory or the hardware`);
}

/** The window of a secret multiple with no table. It serves only key checks and a curve's first signatures. */
const SECRET_WINDOW = 4;

/**
 * A curve's constants are compiled into its module, so this group lasts as long as the machine. A method that takes or
 * gives an Element or a Natural must be called in a scope of the machine. The others open their own.
 */
export class CurveGroup extends Group<Machine<CurveExports>> implements PowerGroup {
  /** The length in bytes of a coordinate, and of a scalar. */
  readonly size: number;
  readonly kernel: KernelName;
  readonly #problem: Problem;

  /** `bits` is the prime's length, and `problem` is the curve's in constant time. */
  constructor(machine: Machine<CurveExports>, bits: number, problem: Problem) {
    super(machine, machine.wasm.curve_group(), true);
    this.size = byteLength(bits);
    this.kernel = problem.kernel;
    this.#problem = problem;
  }

  /** Gives the point with these coordinates, which `contains` must have passed. */
  point(x: bigint, y: bigint): Element {
    const { machine } = this;
    const at = this.element();
    const bits = 8 * this.size;
    machine.wasm.point_load(at, machine.fromBigint(x, bits).at, machine.fromBigint(y, bits).at);
    return at;
  }

  /** Whether the point with these coordinates, which must be below the prime, is on the curve. */
  contains(x: bigint, y: bigint): boolean {
    return this.machine.scope(() => this.machine.wasm.point_is_on_curve(this.point(x, y)) === 1);
  }

  /**
   * Finds a y for this x, or on an Edwards curve an x for this y. If there is none, the result is a number that
   * `contains` refuses.
   */
  otherCoordinate(known: bigint): bigint {
    const { machine } = this;
    return machine.scope(() => {
      const other = this.number();
      machine.wasm.point_find_coordinate_vartime(other.at, machine.fromBigint(known, 8 * this.size).at);
      return machine.bigintOf(other);
    });
  }

  /** Gives a natural of the curve's size, from big-endian bytes, or 0 if there are none. */
  number(bytes?: Uint8Array): Natural {
    return bytes ? this.machine.natural(bytes, 8 * this.size) : this.machine.zero(8 * this.size);
  }

  /**
   * The bits to allocate for a natural that `reduce` will take. That is more than its value may fill: the value must fit
   * 512 bits, or 64 more than a scalar has.
   */
  get wideBits(): number {
    return 64 * wordsFor(8 * this.size);
  }

  /** Reduces a natural of `wideBits` bits modulo the generator's order. */
  reduce(wide: Natural): Natural {
    const k = this.number();
    this.machine.wasm.scalar_reduce(k.at, wide.at);
    return k;
  }

  /** Reduces big-endian bytes modulo the generator's order. */
  scalar(bytes: Uint8Array): Natural {
    return this.reduce(this.machine.natural(bytes, this.wideBits));
  }

  /**
   * k times a point of the generator's order, in constant time, for a k below that order. The methods are cheapest for
   * an odd scalar, so an even k is replaced by order - k, and the result is negated.
   */
  secretPower(base: Element | PowerTable, k: Natural): Element {
    const { machine } = this;
    const { key, exponentBits, timings } = this.#problem;
    const odd = machine.zero(exponentBits);
    machine.wasm.scalar_make_odd(odd.at, k.at);
    const write = (program: Program): void =>
      writeSecretPower(program, [exponentBits], timings, { width: SECRET_WINDOW });
    const multiple =
      typeof base === 'number'
        ? runProgram(this, secretProgram(key, write), { inputs: [base], exponents: [odd] })
        : base.secretPower(this, odd);
    machine.wasm.point_negate_if_even(multiple, k.at);
    return multiple;
  }

  /** The sum of public multiples of points that have no table. The scalars are big-endian. */
  publicProduct(inputs: readonly Element[], scalars: readonly Uint8Array[]): Element {
    const program = scratchProgram();
    writeSignedPower(program, scalars);
    return runProgram(this, program, { inputs });
  }

  equal(a: Element, b: Element): boolean {
    return equalBytes(concatBytes(...this.coordinates(a)), concatBytes(...this.coordinates(b)));
  }

  /**
   * Gives the affine x and y as big-endian bytes; both are 0 for the point at infinity. The element's memory is used as
   * scratch, so the caller must not read it again.
   */
  coordinates(element: Element): [x: Bytes, y: Bytes] {
    const { machine } = this;
    const [x, y] = [this.number(), this.number()];
    machine.wasm.point_store(x.at, y.at, element);
    return [machine.bytesOf(x), machine.bytesOf(y)];
  }
}

// The functions below are the steps of a sum of multiples, and each must be called in a scope. A bundler never drops a
// method, and signers need none of these, so they are not methods of CurveGroup.

/**
 * The sum of secret multiples of one or more public points, in constant time. The points must have the generator's order,
 * and the scalars must be below it.
 */
export function secretSum(
  group: CurveGroup,
  { key, exponentBits, timings }: Problem,
  points: readonly Element[],
  scalars: readonly Natural[],
): Element {
  const terms = points.length;
  const width = oddWindowWidth(exponentBits, timings);
  const count = terms << (width - 1);
  const entries = group.machine.allocate(count * group.entryBytes);
  const rows = scratchProgram();
  writeOddPowers(rows, terms, width);
  storeEntries(group, rows, points, count, entries);
  const sum = secretProgram(`${key} sum of ${terms}`, (program) =>
    writeOddWindows(program, terms, exponentBits, width),
  );
  return runProgram(group, sum, { entries, exponents: scalars });
}

/** Negates a point in place, in constant time. */
export function negate(group: CurveGroup, point: Element): void {
  group.machine.wasm.point_negate_if_even(point, group.number().at);
}

/**
 * Computes a point in the same curve's group on another kernel, and brings it into this one in constant time, even if it
 * is the point at infinity.
 */
export function pointFrom(other: CurveGroup, compute: () => Element, group: CurveGroup): Element {
  if (other === group) return compute();
  const point = group.element();
  other.machine.scope(() => {
    const coordinates = [other.number(), other.number()];
    other.machine.wasm.point_store(coordinates[0].at, coordinates[1].at, compute());
    const [x, y] = coordinates.map((coordinate) => carryOver(coordinate, other.machine, group.machine));
    group.machine.wasm.point_load(point, x.at, y.at);
  });
  return point;
}
