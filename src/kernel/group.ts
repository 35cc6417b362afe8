import type { AnyFamily } from '../methods/fixed-base/registry.js';
import type { Problem } from '../methods/problem.js';
import { GROUP_FIELDS } from './abi.js';
import type { Element, Machine, Natural, Pointer } from './machine.js';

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
  secretPower(group: Group, k: Natural): Element;
}

/** What a ring and a curve have in common, for code that serves both. Each method runs in the machine's current scope. */
export interface PowerGroup extends Group {
  /** base^k in constant time, from the base's table if it has one. */
  secretPower(base: Element | PowerTable, k: Natural): Element;
  /** The product of powers of bases that have no table, for public, big-endian exponents. */
  publicProduct(bases: readonly Element[], exponents: readonly Uint8Array[]): Element;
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
  problem(variableTime: boolean): Problem;
}
