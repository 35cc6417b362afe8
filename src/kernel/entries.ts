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
  /** ResidentTables keeps its books here: where it last put the entries, and what copying them has cost of late. */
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
