/** Where a table's entries lie: in a buffer of their own, and while they are in recent use, in wasm memory as well. */

import { rethrowIfOutOfStack, SplitpowError } from '../support/errors.js';

/** Engines may add either of these methods to ArrayBuffer, and either gives its memory back at once. */
interface ShrinkableBuffer {
  transfer?(length: number): ArrayBuffer;
  resize?(length: number): void;
  readonly resizable?: boolean;
}
type BufferConstructor = new (length: number, options?: { maxByteLength: number }) => ArrayBuffer;

/** Resizable buffers are mapped page by page and are slower to slice, so only tables this large get one. */
const RESIZABLE_BYTES = 4 * 2 ** 20;

/**
 * A table's packed entries, in an ordinary ArrayBuffer that only this object holds. No finalizer or list knows of it, so
 * a dropped table is plain garbage, and the collector takes its size into account.
 */
export class Entries {
  readonly bytes: Uint8Array<ArrayBuffer>;
  /** How many entries lie between an entry and its stored inverse; 0 if none is stored. */
  readonly inverses: number;
  /**
   * Only ResidentTables uses these three. They are its position for these entries, the bytes that copying parts of them has
   * lately cost, and the total cost of copying from all tables when they were last copied from.
   */
  position = Number.NEGATIVE_INFINITY;
  spent = 0;
  lastCopied = 0;

  constructor(length: number, inverses: number) {
    const resizable = length > RESIZABLE_BYTES && !('transfer' in ArrayBuffer.prototype);
    try {
      const options = resizable ? { maxByteLength: length } : undefined;
      this.bytes = new Uint8Array(new (ArrayBuffer as BufferConstructor)(length, options), 0, length);
    } catch (cause) {
      rethrowIfOutOfStack(cause);
      const message = `there is no memory for a table of ${length} bytes; lower the budget, or dispose of other tables`;
      throw new SplitpowError('OUT_OF_MEMORY', message, { cause });
    }
    this.inverses = inverses;
  }

  /** Gives the memory back without waiting for the collector. The table must not be used again. */
  release(): void {
    if (this.bytes.length === 0) return;
    const buffer = this.bytes.buffer as ShrinkableBuffer;
    if (buffer.resizable) buffer.resize?.(0);
    else buffer.transfer?.(0);
  }
}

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
