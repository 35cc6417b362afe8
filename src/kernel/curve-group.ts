/** The points and scalars of one curve, in its own machine (wasm/curves/point.h and scalar.h). */

import { FEWEST_IN_BATCH } from '../methods/batch.js';
import type { Problem } from '../methods/problem.js';
import { Flag, INSTRUCTION_WORDS, OP_MASK, Op, type Program, RESULT } from '../methods/program.js';
import { writeSecretPower } from '../methods/variable-base/fixed-window.js';
import { oddWindowWidth, writeOddPowers, writeOddWindows } from '../methods/variable-base/odd-window.js';
import { type Bytes, byteLength, concatBytes, equalBytes } from '../support/bytes.js';
import { faultDetected } from '../support/errors.js';
import type { KernelName } from '../support/kernel-name.js';
import { wordsFor } from './abi.js';
import { Group, type PowerGroup, type PowerTable, type Staged } from './group.js';
import {
  type CoreExports,
  type Element,
  type List,
  listOfOne,
  type Machine,
  type Natural,
  type NaturalPointer,
  type Pointer,
} from './machine.js';
import { carryOver, storeEntries } from './products.js';
import { requireRightInverse, runInPlace, runProgram, scratchProgram, secretProgram } from './run.js';

/** A point whose affine coordinates have been found. It can be read out, but not computed with. */
export type AffinePoint = Pointer<'affine'>;

/** A function of wasm that takes a list of points with their scalars, and scratch. */
type OnTerms = (out: Element, points: Element, ks: NaturalPointer, count: number, room: Pointer) => number;

export interface CurveExports extends CoreExports {
  curve_group(): Pointer<'group'>;
  point_load(p: Element, x: NaturalPointer, y: NaturalPointer): void;
  point_is_on_curve(p: Element | AffinePoint): number;
  points_make_affine(
    points: Element,
    count: number,
    reciprocals: NaturalPointer | 0,
    scalars: NaturalPointer | 0,
  ): number;
  point_store(x: NaturalPointer, y: NaturalPointer, p: AffinePoint): void;
  point_negate_if_even(p: Element, k: NaturalPointer): void;
  points_complete_vartime(points: Element, known: NaturalPointer, isOdd: Pointer, count: number): void;
  points_sum_room(count: number): number;
  points_sum_vartime: OnTerms;
  points_add_multiples_room(count: number): number;
  points_add_multiples_vartime: OnTerms;
  scalar_reduce(out: NaturalPointer, wide: NaturalPointer): void;
  scalar_make_odd(out: NaturalPointer, k: NaturalPointer): void;
  batch_sum_rows(
    sums: Element,
    code: Pointer,
    rows: number,
    digits: number,
    slots: number,
    items: number,
    digitsApart: number,
    slotsApart: number,
    scratch: Pointer,
  ): number;
}

interface WeierstrassExports extends CurveExports {
  points_sum_by_buckets_room(count: number): number;
  points_sum_by_buckets_vartime: OnTerms;
}

interface EdwardsExports extends CurveExports {
  points_have_prime_order_vartime(verdicts: Pointer, points: Element, count: number): void;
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
  if (!verdict) throw faultDetected('a computed point was off its curve, and the result was withheld');
}

/** The window of a secret multiple with no table. It serves only key checks and a curve's first signatures. */
const SECRET_WINDOW = 4;

/** A sum of fewer entries than this does not repay the inversions of its tree. */
const FEWEST_ROWS = 4;
/** The trees of this many items fit the second-level cache together, and their inversions already cost little. */
const TREE_ITEMS = 64;

/** Counts the instructions at a program's start that load an entry and then add distinct ones to it. */
function distinctRows({ code, length }: Program): number {
  let rows = 0;
  for (let at = 0; rows < length && code[at + 1] === RESULT; at += INSTRUCTION_WORDS, rows++) {
    if (
      rows
        ? (code[at] & (OP_MASK | Flag.Distinct)) !== (Op.MultiplyScan | Flag.Distinct)
        : (code[at] & OP_MASK) !== Op.LoadScan
    )
      break;
  }
  return rows;
}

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
   * Gives a point for each parity, from its x, or on an Edwards curve its y, which must be below the prime. The other coordinate
   * is found with that parity, unless it is 0. If there is none, the point is not on the curve.
   */
  completePoints(known: List<Natural>, isOdd: readonly boolean[]): List<Element> {
    const { machine } = this;
    const points = this.elements(isOdd.length);
    const parities = machine.allocate(isOdd.length);
    for (let i = 0; i < isOdd.length; i++) machine.heap[parities + i] = +isOdd[i];
    machine.wasm.points_complete_vartime(points[0], known[0].at, parities, isOdd.length);
    return points;
  }

  /** Reads back the coordinates of a point that has been made affine, or has only been loaded. */
  bigintCoordinates(point: AffinePoint | Element): { x: bigint; y: bigint } {
    const { machine } = this;
    const [x, y] = this.numbers(2);
    machine.wasm.point_store(x.at, y.at, point as AffinePoint);
    return { x: machine.bigintOf(x), y: machine.bigintOf(y) };
  }

  /** Gives a natural of the curve's size, from big-endian bytes, or 0 if there are none. */
  number(bytes?: Uint8Array): Natural {
    return bytes ? this.machine.natural(bytes, 8 * this.size) : this.machine.zero(8 * this.size);
  }

  /** Gives the natural 0 of the curve's size, `count` times. */
  numbers(count: number): List<Natural> {
    return this.machine.zeros(8 * this.size, count);
  }

  /**
   * The bits to allocate for a natural that `reduce` will take. That is more than its value may fill: the value must fit
   * 512 bits, or 64 more than a scalar has.
   */
  get wideBits(): number {
    return 64 * wordsFor(8 * this.size);
  }

  /** Reduces a natural of `wideBits` bits modulo the generator's order. */
  reduce(wide: Natural, k = this.number()): Natural {
    this.machine.wasm.scalar_reduce(k.at, wide.at);
    return k;
  }

  /** Reduces big-endian bytes modulo the generator's order. */
  scalar(bytes: Uint8Array, k = this.number()): Natural {
    return this.reduce(this.machine.natural(bytes, this.wideBits), k);
  }

  secretPower(base: Element | PowerTable, k: Natural): Element {
    return this.secretPowers(base, [k])[0];
  }

  /**
   * k times a point of the generator's order, in constant time, for each k, which must be below that order. The methods are
   * cheapest for an odd scalar, so an even k is replaced by order - k, and the result is negated. secp256k1's endomorphism
   * is not used, since it saves only doublings, and a signer soon has a table.
   */
  secretPowers(base: Element | PowerTable, ks: readonly Natural[]): List<Element> {
    const { machine } = this;
    const { key, exponentBits, timings } = this.#problem;
    const odds = machine.zeros(exponentBits, ks.length);
    for (let i = 0; i < ks.length; i++) machine.wasm.scalar_make_odd(odds[i].at, ks[i].at);
    const write = (program: Program): void =>
      writeSecretPower(program, [exponentBits], timings, { width: SECRET_WINDOW });
    const multiples =
      typeof base === 'number'
        ? this.collect(ks.length, (i) =>
            runProgram(this, secretProgram(key, write), { inputs: [base], exponents: [odds[i]] }),
          )
        : base.secretPowers(this, odds);
    for (let i = 0; i < ks.length; i++) machine.wasm.point_negate_if_even(multiples[i], ks[i].at);
    return multiples;
  }

  /** The distinct rows at the program's start are summed for all items together (batch.c, for each form of curve). */
  override runStaged(program: Program, staged: Staged, results: readonly Element[]): void {
    const { machine } = this;
    const { code, digits, slots, items, digitsApart, slotsApart } = staged;
    const rows = distinctRows(program);
    if (rows < FEWEST_ROWS || items < FEWEST_IN_BATCH) {
      super.runStaged(program, staged, results);
      return;
    }
    const size = 2 * Math.ceil(items / Math.ceil(items / TREE_ITEMS) / 2);
    const scratch = machine.allocate((rows * size * this.elementBytes) / 2);
    for (let first = 0; first < items; first += size) {
      const end = Math.min(first + size, items);
      const [itsDigits, itsSlots] = [digits + 4 * first * digitsApart, slots + first * slotsApart];
      requireRightInverse(
        machine.wasm.batch_sum_rows(
          results[first],
          code,
          rows,
          itsDigits,
          itsSlots,
          end - first,
          digitsApart,
          slotsApart,
          scratch,
        ),
      );
      for (let item = first; item < end; item++) this.runItem(program, staged, item, results[item], rows);
    }
  }

  /** The sum of public multiples of a few points that have no table, by one chain (wasm/curves/multiples.c). */
  publicProduct(points: readonly Element[], scalars: readonly Uint8Array[]): Element {
    const { wasm } = this.machine;
    const sum = this.element();
    const ks = scalars.map((k) => this.scalar(k));
    this.runOnTerms(wasm.points_sum_vartime, wasm.points_sum_room, sum, points, ks);
    return sum;
  }

  /** The points must only have been loaded, or negated. */
  multiplyByPublicPowers(sums: List<Element>, points: readonly Element[], ks: readonly Natural[]): void {
    const { wasm } = this.machine;
    requireRightInverse(
      this.runOnTerms(wasm.points_add_multiples_vartime, wasm.points_add_multiples_room, sums[0], points, ks),
    );
  }

  /** Lays out points of the generator's order, and scalars below it, as lists for a function of wasm, and gives its verdict. */
  runOnTerms(
    work: OnTerms,
    roomFor: (count: number) => number,
    out: Element,
    points: readonly Element[],
    ks: readonly Natural[],
  ): number {
    const { machine, size } = this;
    const { length } = points;
    const room = machine.allocate(roomFor(length));
    const [bases, scalars] = [this.elements(length), this.numbers(length)];
    for (let i = 0; i < length; i++) {
      this.copy(bases[i], points[i]);
      machine.heap.copyWithin(scalars[i].at, ks[i].at, ks[i].at + size);
    }
    // Wasm reads neither list if they are empty.
    const verdict = work(out, bases[0], scalars[0]?.at, length, room);
    machine.freeFrom(room);
    return verdict;
  }

  equal(a: Element, b: Element): boolean {
    const both = this.allAffine(this.collect(2, (i) => (i ? b : a)));
    const [[ax, ay], [bx, by]] = both.map((point) => this.coordinates(point));
    return equalBytes(concatBytes(ax, ay), concatBytes(bx, by));
  }

  /**
   * Makes the points affine in place, by one inversion, so the caller must not use them as elements again. Given as many
   * scalars, it also writes their reciprocals (wasm/curves/scalar.h), which that inversion serves too.
   */
  allAffine(points: List<Element>, reciprocals?: List<Natural>, scalars?: List<Natural>): readonly AffinePoint[] {
    const { wasm } = this.machine;
    requireRightInverse(
      wasm.points_make_affine(points[0], points.length, reciprocals?.[0].at ?? 0, scalars?.[0].at ?? 0),
    );
    return points as readonly number[] as readonly AffinePoint[];
  }

  affine(point: Element): AffinePoint {
    return this.allAffine(listOfOne(point))[0];
  }

  /** Gives x and y as big-endian bytes; both are 0 for the point at infinity. */
  coordinates(point: AffinePoint): [x: Bytes, y: Bytes] {
    const { machine } = this;
    const [x, y] = [this.number(), this.number()];
    machine.wasm.point_store(x.at, y.at, point);
    return [machine.bytesOf(x), machine.bytesOf(y)];
  }
}

// Each function below must be called in a scope. A bundler never drops a method, and most programs need none of these, so
// they are not methods of CurveGroup.

/** On an Edwards curve, whether each point that has only been loaded, and is on the curve, has the generator's order. */
export function havePrimeOrder({ machine }: CurveGroup, points: List<Element>): boolean[] {
  const verdicts = machine.allocate(points.length);
  (machine.wasm as EdwardsExports).points_have_prime_order_vartime(verdicts, points[0], points.length);
  return points.map((_, i) => machine.heap[verdicts + i] === 1);
}

/**
 * On a Weierstrass curve, the sum of many public multiples, by affine buckets (wasm/curves/weierstrass/buckets.c). The points must
 * only have been loaded, or negated, and the scalars must be below the order.
 */
export function sumByBuckets(group: CurveGroup, points: readonly Element[], ks: readonly Natural[]): Element {
  const wasm = group.machine.wasm as WeierstrassExports;
  const sum = group.element();
  requireRightInverse(
    group.runOnTerms(wasm.points_sum_by_buckets_vartime, wasm.points_sum_by_buckets_room, sum, points, ks),
  );
  return sum;
}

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

/**
 * Whether the table's multiple for 2 k is twice `point`, which is its multiple for k and is used as scratch. Only the answer is
 * revealed. A wrong entry fails this even if both scalars name it, since its error is doubled on one side alone.
 */
export function isDoubledBy(group: CurveGroup, table: PowerTable, k: Natural, point: Element): boolean {
  const { heap } = group.machine;
  const twice = group.machine.resize(k, group.wideBits);
  // The byte below a natural is 0.
  for (let at = twice.at + group.size; at >= twice.at; at--) heap[at] = (heap[at] << 1) | (heap[at - 1] >> 7);
  const doubling = secretProgram('doubling', (program) => program.square(RESULT, RESULT));
  runInPlace(group, doubling, [point]);
  return group.equal(point, group.secretPower(table, group.reduce(twice)));
}

/** A point that has only been loaded is affine already, and so needs no inversion to be read out. */
export function asAffine(loaded: Element): AffinePoint {
  return loaded as number as AffinePoint;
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
    other.machine.wasm.point_store(coordinates[0].at, coordinates[1].at, other.affine(compute()));
    const [x, y] = coordinates.map((coordinate) => carryOver(coordinate, other.machine, group.machine));
    group.machine.wasm.point_load(point, x.at, y.at);
  });
  return point;
}
