import type { Table } from './table.js';

/**
 * Copies of the tables in recent use, in a ring in wasm memory. Nothing is pinned or tracked: a table remembers its
 * position, which holds until the ring laps it.
 *
 * A table moves in once copying parts of it has cost as much as copying all of it would, so the waste is at most
 * half. Costs lapse when other tables have been copied for half of the ring's size, as then it would not have lasted.
 */
export class ResidentTables {
  readonly #heap: Uint8Array;
  readonly #start: number;
  readonly #size: number;
  /** Bytes put into the ring so far. Positions count the same way. */
  #written = 0;
  /** The cost of all copying past the ring so far, in bytes. */
  #copied = 0;

  constructor(heap: Uint8Array, start: number) {
    this.#heap = heap;
    this.#start = start;
    this.#size = heap.length - start;
  }

  /** The table's address; or 0, and then the caller copies in what it needs, at about `cost` bytes' worth of time. */
  locate(table: Table, cost: number): number {
    if (this.#written - table.position > this.#size) {
      if (this.#copied - table.lastCopied > this.#size / 2) table.spent = 0;
      if (table.spent < table.bytes.length || table.bytes.length > this.#size / 2) {
        table.spent += cost;
        table.lastCopied = this.#copied += cost;
        return 0;
      }
      this.#admit(table);
    }
    return this.#start + (table.position % this.#size);
  }

  #admit(table: Table): void {
    const room = this.#size - (this.#written % this.#size);
    if (table.bytes.length > room) this.#written += room;
    // In this order, so that wherever an exception falls, no table's position holds other bytes than its own.
    const position = this.#written;
    this.#written += (table.bytes.length + 63) & -64;
    this.#heap.set(table.bytes, this.#start + (position % this.#size));
    table.position = position;
    table.spent = 0;
  }
}
