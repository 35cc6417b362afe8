import type { Entries } from './entries.js';

/** The resident area is the upper half of a module's memory. */
export function residentAreaBytes(memoryBytes: number): number {
  return memoryBytes / 2;
}

/** A table moves in only if it leaves room for a second of its size, as a verifier has two. */
export function largestResidentTable(memoryBytes: number): number {
  return residentAreaBytes(memoryBytes) / 2;
}

/**
 * Keeps copies of the tables in recent use in wasm memory, in a circular buffer. Nothing is pinned or tracked: a table
 * remembers its position, which holds until later tables have gone once round the buffer.
 *
 * A table moves in once copying parts of it has cost as much as copying all of it would, so at most half of the copying
 * is wasted. What it has cost is forgotten when other tables have been copied for half of the buffer's size in the
 * meantime, because it would not have stayed for long.
 */
export class ResidentTables {
  readonly #heap: Uint8Array;
  readonly #start: number;
  readonly #size: number;
  /** The bytes put into the buffer so far. A position is such a count too, so it never wraps. */
  #written = 0;
  /** The cost so far, in bytes, of all copying from tables that were not resident. */
  #copied = 0;

  constructor(heap: Uint8Array, start: number) {
    this.#heap = heap;
    this.#start = start;
    this.#size = heap.length - start;
  }

  /** Gives the table's address, or else 0. In that case the caller copies in what it needs, at about `cost` bytes. */
  locate(table: Entries, cost: number): number {
    if (this.#written - table.position > this.#size) {
      if (this.#copied - table.lastCopied > this.#size / 2) table.spent = 0;
      if (table.spent < table.bytes.length || table.bytes.length > largestResidentTable(this.#heap.length)) {
        table.spent += cost;
        table.lastCopied = this.#copied += cost;
        return 0;
      }
      this.#admit(table);
    }
    return this.#start + (table.position % this.#size);
  }

  #admit(table: Entries): void {
    const room = this.#size - (this.#written % this.#size);
    if (table.bytes.length > room) this.#written += room;
    // The order matters: wherever an exception falls, no table's position may hold other bytes than its own.
    const position = this.#written;
    this.#written += (table.bytes.length + 63) & -64;
    this.#heap.set(table.bytes, this.#start + (position % this.#size));
    table.position = position;
    table.spent = 0;
  }
}
