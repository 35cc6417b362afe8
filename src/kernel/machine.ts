/**
 * A machine is one instance of a wasm module, with its memory. That memory never grows, so views of it stay valid:
 *
 *   | C stack | constants | arena | resident tables |
 *
 * The resident tables have the upper half. Between calls the stack and the arena hold only zeros: that is what keeps
 * secrets out of memory, and what gives each allocation its zero padding.
 */
import { type Bytes, byteLength } from '../support/bytes.js';
import { SplitpowError } from '../support/errors.js';
import { onNextCalls } from '../support/killed-calls.js';
import { entryBytesFor, NATURAL_PAD, wordsFor } from './abi.js';
import { ResidentTables, residentAreaBytes } from './entries.js';

declare const role: unique symbol;

/**
 * An address in wasm memory, typed by what lies there, so that one kind cannot be passed for another. An address in the
 * arena means nothing once the scope that allocated it has ended. Only the code in this folder makes or follows one.
 */
export type Pointer<Role extends string = 'bytes'> = number & { readonly [role]: Role };

/** A group element in its working form. */
export type Element = Pointer<'element'>;
/** The words of a natural, lowest first (wasm/core/natural.h). */
export type NaturalPointer = Pointer<'natural'>;

/** A whole number below 2^bits in the arena. `bits` is public, even if the number is a secret. */
export interface Natural {
  readonly at: NaturalPointer;
  readonly bits: number;
}

/** One or more naturals or elements that lie at equal steps in the arena, so that the C can find them all from the first. */
export type List<T> = readonly T[] & { readonly [role]: 'list' };

export function listOfOne<T extends Natural | Element>(item: T): List<T> {
  return [item] as readonly T[] as List<T>;
}

/** What wasm/core and wasm/recode export from every module. */
export interface CoreExports {
  readonly memory: WebAssembly.Memory;
  readonly __stack_pointer: WebAssembly.Global;
  readonly __stack_high: WebAssembly.Global;
  readonly __heap_base: WebAssembly.Global;
  natural_is_below(a: NaturalPointer, b: NaturalPointer, words: number): number;
  natural_is_zero(a: NaturalPointer, words: number): number;
  program_stage(
    group: Pointer<'group'>,
    code: Pointer,
    length: number,
    digits: Pointer | 0,
    slots: Pointer,
    table: number,
    inverses: number,
    entries: number,
    first: number,
    count: number,
    items: number,
    digitsApart: number,
    slotsApart: number,
    scratch: Pointer | 0,
  ): number;
  program_run(
    group: Pointer<'group'>,
    code: number,
    length: number,
    digits: number,
    slots: number,
    registers: Pointer | Element,
    entries: Pointer | 0,
  ): number;
  readonly [recoder: `recode_${string}`]: (
    digits: number,
    k: NaturalPointer,
    bits: number,
    ...parameters: number[]
  ) => void;
}

/** The alignment of an allocation, and the least gap of zeros on either side of it. */
const GAP = 64;

/**
 * Every public call begins by wiping any open scope, which it takes for that of a killed call. If a caller's getter makes
 * such a call from inside a live scope, the outer call has lost its data, and must end with this error.
 */
function reentered(): SplitpowError {
  const message = 'splitpow was called in the middle of one of its own calls; pass plain bytes, with no getters';
  return new SplitpowError('FAULT_DETECTED', message);
}

export class Machine<E extends CoreExports = CoreExports> {
  readonly wasm: E;
  readonly heap: Uint8Array;
  readonly words: Int32Array;
  readonly resident: ResidentTables;
  readonly #longs: BigUint64Array;
  readonly #stackEnd: number;
  readonly #arenaStart: number;
  readonly #arenaEnd: number;
  #top: number;
  #openScopes = 0;
  #reclaims = 0;

  constructor(wasm: E) {
    this.wasm = wasm;
    this.heap = new Uint8Array(wasm.memory.buffer);
    this.words = new Int32Array(wasm.memory.buffer);
    this.#longs = new BigUint64Array(wasm.memory.buffer);
    this.#stackEnd = wasm.__stack_high.value;
    this.#arenaStart = (wasm.__heap_base.value + 2 * GAP - 1) & -GAP;
    this.#top = this.#arenaStart;
    this.#arenaEnd = this.heap.length - residentAreaBytes(this.heap.length);
    this.resident = new ResidentTables(this.heap, this.#arenaEnd);
    onNextCalls(() => this.#reclaim());
  }

  /** Runs `work`, then wipes and frees all that it allocated, even if it throws. Scopes nest, but never wait. */
  scope<T>(work: () => T): T {
    const mark = this.#top;
    const reclaims = this.#reclaims;
    const outerScopes = this.#openScopes++;
    let isComplete = false;
    try {
      const result = work();
      if (reclaims !== this.#reclaims) throw reentered();
      isComplete = true;
      return result;
    } finally {
      // No function of ours is called here: the stack may have no room for it.
      // A scope that was reclaimed while it still ran may have written above the top.
      this.heap.fill(0, mark, reclaims === this.#reclaims ? this.#top : this.#arenaEnd);
      this.#top = mark;
      // Wasm calls no JavaScript, so no C frame is live here; but one that was interrupted has not given its room back.
      this.heap.fill(0, 0, this.#stackEnd);
      if (!isComplete) this.wasm.__stack_pointer.value = this.#stackEnd;
      // This comes last, so that if the wipe is itself interrupted, the next call does it again.
      this.#openScopes = outerScopes;
    }
  }

  /** Ends the scopes that a killed call left open. */
  #reclaim(): void {
    if (this.#openScopes === 0) return;
    this.#reclaims++;
    this.freeFrom(this.#arenaStart as Pointer);
    this.heap.fill(0, 0, this.#stackEnd);
    this.wasm.__stack_pointer.value = this.#stackEnd;
    this.#openScopes = 0;
  }

  /**
   * Wipes and frees what has been allocated from `first` on, before the current scope ends. That costs less than a scope
   * of its own would, and if an exception comes first, the scope still wipes it.
   */
  freeFrom(first: Pointer<string>): void {
    this.heap.fill(0, first, this.#top);
    this.#top = first;
  }

  /** Gives zeroed memory that lasts until the current scope ends. */
  allocate<Role extends string = 'bytes'>(bytes: number): Pointer<Role> {
    if (this.#openScopes === 0) throw reentered();
    const at = this.#top;
    if (at + bytes + 2 * GAP > this.#arenaEnd) {
      throw new SplitpowError('OUT_OF_MEMORY', "this call does not fit wasm's working memory; use smaller inputs");
    }
    this.#top = (at + bytes + 2 * GAP - 1) & -GAP;
    return at as Pointer<Role>;
  }

  /** Copies bytes in as they are. */
  bytes(bytes: Uint8Array): Pointer {
    const at = this.allocate(bytes.length);
    this.heap.set(bytes, at);
    return at;
  }

  /** Gives the natural 0, with room for this many bits. */
  zero(bits: number): Natural {
    return { at: this.allocate(4 * wordsFor(bits)), bits };
  }

  /** Gives zeroed memory for `count` items that lie `stride` bytes apart, and makes an item of each address. */
  list<T>(count: number, stride: number, itemAt: (at: never) => T): List<T> {
    const first = this.allocate(count * stride);
    const items: T[] = [];
    for (let i = 0; i < count; i++) items.push(itemAt((first + i * stride) as never));
    return items as readonly T[] as List<T>;
  }

  /** Gives the natural 0 `count` times, as the C's type `listed` has them. */
  zeros(bits: number, count: number): List<Natural> {
    return this.list(count, entryBytesFor(bits) + NATURAL_PAD, (at) => ({ at, bits }));
  }

  /**
   * Copies in big-endian bytes whose value fits `bits`. Any leading bytes beyond that are not read. If the bytes are a
   * caller's own array, pass all three arguments, since its `length` could be a getter of the caller's.
   */
  natural(bytes: Uint8Array, bits = 8 * bytes.length, length = bytes.length): Natural {
    return this.write(this.zero(bits), bytes, length);
  }

  /** Copies big-endian bytes over a natural's low bytes. It takes those that end at `end`, as many as the natural holds. */
  write(natural: Natural, bytes: Uint8Array, end = bytes.length): Natural {
    const { heap } = this;
    const count = Math.min(end, byteLength(natural.bits));
    for (let i = 0, at = natural.at; i < count; i++) heap[at + i] = bytes[end - 1 - i];
    return natural;
  }

  /** Copies in little-endian bytes, whose length must fit `bits`. */
  littleEndian(bytes: Uint8Array, bits: number): Natural {
    const natural = this.zero(bits);
    this.heap.set(bytes, natural.at);
    return natural;
  }

  /** Copies in a bigint that fits `bits`. */
  fromBigint(value: bigint, bits: number): Natural {
    const natural = this.zero(bits);
    this.#splitLongs(value, natural.at >> 3, (natural.at + 4 * wordsFor(bits) + 7) >> 3);
    return natural;
  }

  /** Writes 64 bits at a time, since storing to `#longs` drops the rest. A long range is halved first, as in #joinLongs. */
  #splitLongs(value: bigint, start: number, end: number): void {
    if (end - start > 8) {
      const middle = (start + end) >> 1;
      const lowBits = 64 * (middle - start);
      this.#splitLongs(BigInt.asUintN(lowBits, value), start, middle);
      this.#splitLongs(value >> BigInt(lowBits), middle, end);
    } else for (let at = start, rest = value; at < end; at++, rest >>= 64n) this.#longs[at] = rest;
  }

  /** Gives a copy with room for `bits`, which the value must fit. */
  resize(x: Natural, bits: number): Natural {
    const copy = this.zero(bits);
    this.heap.copyWithin(copy.at, x.at, x.at + byteLength(Math.min(bits, x.bits)));
    return copy;
  }

  /** Copies out as big-endian bytes. The value must fit `length`. */
  bytesOf(x: Natural, length = byteLength(x.bits)): Bytes {
    return this.#copyOut(x, new Uint8Array(length), length);
  }

  /** Copies out two naturals of one size, as big-endian bytes side by side. */
  bytesOfPair(first: Natural, second: Natural): Bytes {
    const length = byteLength(first.bits);
    return this.#copyOut(second, this.#copyOut(first, new Uint8Array(2 * length), length), 2 * length);
  }

  #copyOut(x: Natural, bytes: Bytes, end: number): Bytes {
    const { heap } = this;
    const count = Math.min(end, byteLength(x.bits));
    for (let i = 0, at = x.at; i < count; i++) bytes[end - 1 - i] = heap[at + i];
    return bytes;
  }

  /** Copies out as little-endian bytes, which may go into a longer array from `start` on. */
  littleEndianBytesOf(x: Natural, bytes: Bytes = new Uint8Array(byteLength(x.bits)), start = 0): Bytes {
    const { heap } = this;
    for (let i = 0, at = x.at, count = byteLength(x.bits); i < count; i++) bytes[start + i] = heap[at + i];
    return bytes;
  }

  bigintOf(x: Natural): bigint {
    return this.#joinLongs(x.at >> 3, (x.at + 4 * wordsFor(x.bits) + 7) >> 3);
  }

  /** Halves a long range, since shifting a word at a time is quadratic. */
  #joinLongs(start: number, end: number): bigint {
    if (end - start > 8) {
      const middle = (start + end) >> 1;
      return (this.#joinLongs(middle, end) << BigInt(64 * (middle - start))) | this.#joinLongs(start, middle);
    }
    let x = 0n;
    for (let at = end - 1; at >= start; at--) x = (x << 64n) | this.#longs[at];
    return x;
  }

  /** Whether x = 0. Nothing but the answer is revealed. */
  isZero(x: Natural): boolean {
    return this.wasm.natural_is_zero(x.at, wordsFor(x.bits)) === 1;
  }

  /** Whether a < b. Nothing but the answer is revealed. */
  isBelow(a: Natural, b: Natural): boolean {
    const bits = Math.max(a.bits, b.bits);
    const [x, y] = [a, b].map((n) => (wordsFor(n.bits) < wordsFor(bits) ? this.resize(n, bits) : n));
    return this.wasm.natural_is_below(x.at, y.at, wordsFor(bits)) === 1;
  }
}
