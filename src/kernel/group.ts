import type { AnyFamily } from '../methods/fixed-base/registry.js';
import type { Problem } from '../methods/problem.js';
import { INSTRUCTION_WORDS, type Program } from '../methods/program.js';
import { GROUP_FIELDS, NATURAL_PAD } from './abi.js';
import { type Element, type List, listOfOne, type Machine, type Natural, type Pointer } from './machine.js';

/** Instructions in wasm memory, with the digits and the slots of each item that runs them (wasm/core/stage.c). */
export interface Staged {
  readonly code: Pointer;
  length: number;
  readonly items: number;
  readonly digits: Pointer | 0;
  /** From one item's digits to the next's, in digits. */
  readonly digitsApart: number;
  readonly slots: Pointer;
  /** The same for slots, in bytes. */
  readonly slotsApart: number;
  /** For the shared scan. */
  readonly scratch: Pointer | 0;
}

/**
 * A group that has been set up in a machine (wasm/core/group.h). Its operation is written as a product, so a power of
 * a point on a curve is what is otherwise called its multiple.
 */
export class Group<M extends Machine = Machine> {
  readonly machine: M;
  readonly at: Pointer<'group'>;
  readonly elementBytes: number;
  readonly elementStride: number;
  readonly entryBytes: number;
  /** Whether the group inverts an entry by itself. If not, a signed table stores the inverses too. */
  readonly freeInverse: boolean;

  constructor(machine: M, at: Pointer<'group'>, freeInverse: boolean) {
    this.machine = machine;
    this.at = at;
    this.elementBytes = machine.words[(at + GROUP_FIELDS.element_bytes) >> 2];
    this.elementStride = machine.words[(at + GROUP_FIELDS.element_stride) >> 2];
    this.entryBytes = machine.words[(at + GROUP_FIELDS.entry_bytes) >> 2];
    this.freeInverse = freeInverse;
  }

  /** Gives room for an element, filled with zeros. */
  element(): Element {
    return this.machine.allocate(this.elementBytes);
  }

  elements(count: number): List<Element> {
    return this.machine.list(count, this.elementStride, (at): Element => at);
  }

  /** Computes `count` elements one at a time, and keeps nothing else of what that allocates. */
  collect(count: number, compute: (i: number) => Element): List<Element> {
    if (count === 1) return listOfOne(compute(0));
    const results = this.elements(count);
    for (let i = 0; i < count; i++) this.machine.scope(() => this.copy(results[i], compute(i)));
    return results;
  }

  /**
   * Runs a staged batch, and writes each item's result. A group that has a faster way with several items overrides this.
   * The program must not invert.
   */
  runStaged(program: Program, staged: Staged, results: readonly Element[]): void {
    for (let item = 0; item < results.length; item++) this.runItem(program, staged, item, results[item]);
  }

  /** Runs one item. If its first `done` instructions, which must be look-ups, have run already, `result` holds their product. */
  runItem(program: Program, staged: Staged, item: number, result: Element, done = 0): void {
    const { machine } = this;
    const registers =
      program.registers > 1 ? machine.allocate<'element'>(program.registers * this.elementStride) : result;
    if (done && registers !== result) this.copy(registers, result);
    machine.wasm.program_run(
      this.at,
      staged.code + 4 * INSTRUCTION_WORDS * done,
      staged.length - done,
      staged.digits + 4 * item * staged.digitsApart,
      staged.slots + item * staged.slotsApart + done * (this.entryBytes + NATURAL_PAD),
      registers,
      0,
    );
    if (registers === result) return;
    this.copy(result, registers);
    machine.freeFrom(registers);
  }

  /** Keeps an element's working form for a later call in the same group, which saves converting it out and in. */
  saveElement(a: Element, saved: Uint8Array = new Uint8Array(this.elementBytes)): Uint8Array {
    saved.set(this.machine.heap.subarray(a, a + this.elementBytes));
    return saved;
  }

  restoreElement(saved: Uint8Array): Element {
    const a = this.element();
    this.machine.heap.set(saved, a);
    return a;
  }

  /** Copies an element, or a register, from one address to another. */
  copy(to: number, from: number): void {
    this.machine.heap.copyWithin(to, from, from + this.elementBytes);
  }
}

/** What a group needs of a table (table.ts). */
export interface PowerTable {
  secretPowers(group: Group, ks: readonly Natural[]): List<Element>;
}

/** What a ring and a curve have in common, for code that serves both. Each method runs in the machine's current scope. */
export interface PowerGroup extends Group {
  /** base^k in constant time, from the base's table if it has one. */
  secretPower(base: Element | PowerTable, k: Natural): Element;
  /** The same for each of one or more exponents. */
  secretPowers(base: Element | PowerTable, ks: readonly Natural[]): List<Element>;
  /** The product of powers of bases that have no table, for public, big-endian exponents. */
  publicProduct(bases: readonly Element[], exponents: readonly Uint8Array[]): Element;
  /** Multiplies each product, in place, by the power of the base in the same place. The exponents are public. */
  multiplyByPublicPowers(products: List<Element>, bases: readonly Element[], exponents: readonly Natural[]): void;
  /** Whether a = b. It may use the memory of both as scratch. */
  equal(a: Element, b: Element): boolean;
}

/** A public element that outlives any scope. Both functions run inside a scope of the machine. */
export interface Base<G extends Group> {
  readonly machine: Machine;
  openGroup(): G;
  load(group: G): Element;
}

/** The base that a signature scheme's group is built on. All keys in the group share its tables. */
export interface GroupGenerator<G extends Group> extends Base<G> {
  /** Names the group and the generator in full, so that equal names mean equal powers. */
  readonly name: string;
  readonly order: bigint;
  /** The methods that its tables are planned among. */
  readonly families: readonly AnyFamily[];
  problem(variableTime: boolean, batch?: number): Problem;
}
