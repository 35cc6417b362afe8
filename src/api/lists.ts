/**
 * Reads the list of a call such as signMany, and hands it to the work in batches.
 *
 * - An iterator may refill one buffer, and any buffer can change. So each item's bytes are copied as it comes.
 * - An item of the wrong type should throw before any work. So an array is checked first, and then read a batch at a time.
 *   Any other list can be read only once, so it is read ahead, into packed copies.
 * - Memory must stay bounded. So reading ahead pauses for the work once the copies of long items take READ_AHEAD_BYTES.
 *   In all, the copies take up to SHORT_ITEM_BYTES for each item, and 12 MiB besides.
 */

import { BATCH_ITEMS } from '../methods/batch.js';
import { inList, SplitpowError } from '../support/errors.js';
import { MAX_CALL_TERMS } from '../support/limits.js';
import { asBytes, kindOf, tagOf } from './input/values.js';

/**
 * An item of a list that has several members, such as `[message, signature]`. For one that is made apart from the call,
 * TypeScript infers an array of any length, so that compiles too and is checked when the call runs. `1?: never` keeps a
 * tuple with the wrong members from passing for such an array.
 */
export type ListItem<Members extends unknown[]> = Readonly<Members> | (readonly Members[number][] & { 1?: never });

/** What a public function does with the items of its list. Each item becomes the same number of byte strings, its parts. */
export interface ListWork<T> {
  /** Throws if the item is of the wrong type. It does no work. */
  check(item: unknown): void;
  /**
   * Checks the item again, and gives each part to `keep`. Or it keeps nothing, and gives the result at once, as for
   * an item that is too long to copy.
   */
  read(item: unknown, keep: (part: Uint8Array) => void): T | undefined;
  /** Gives the results for one or more items. Their parts come in one list, and are wiped afterwards. */
  work(parts: Uint8Array[]): T[];
}

/** An item that is longer than this is not worth copying: hashing it takes far longer than a batch would save. */
export const LONGEST_COPIED_ITEM = 0x4000;

const READ_AHEAD_BYTES = 8 * 2 ** 20;
/** This much of each item is not counted, so that a list of digests, or of other short items, is read to its end. */
const SHORT_ITEM_BYTES = 128;

/** A wiped buffer of up to this size is kept for the next call, since making one would be a fair part of a short call. */
const KEPT_BYTES = 0x1_0000;
let kept: Uint8Array | undefined;

/** The copies of one batch's parts, end to end. */
class Batch {
  bytes: Uint8Array;
  used = 0;
  /** The places of its items in the list. */
  readonly places: number[] = [];
  readonly #ends: number[] = [];

  constructor(room: Uint8Array) {
    this.bytes = room;
  }

  keep(part: Uint8Array): void {
    const end = this.used + part.length;
    if (end > this.bytes.length) {
      const old = this.bytes;
      try {
        this.bytes = new Uint8Array(Math.max(end, 2 * old.length));
        this.bytes.set(old);
      } finally {
        old.fill(0);
      }
    }
    this.bytes.set(part, this.used);
    this.#ends.push(end);
    this.used = end;
  }

  parts(): Uint8Array[] {
    return this.#ends.map((end, i) => this.bytes.subarray(i && this.#ends[i - 1], end));
  }
}

/** Gives each item's result, in order. `field` names the list, in errors. */
export function mapList<T>(list: unknown, field: string, { check, read, work }: ListWork<T>): T[] {
  const items = Array.isArray(list) ? checkedItems(list, field, check) : iterableOf(list, field);
  const results: T[] = [];
  const waiting: Batch[] = [];
  // An engine lets many dropped buffers pile up before it frees them, so they are used again.
  const spare = kept ? [kept] : [];
  kept = undefined;
  let batch: Batch | undefined;
  let expectedBytes = 0;
  let excess = 0;

  function workOff(): void {
    for (const full of waiting) {
      const { places } = full;
      const outcomes = places.length ? work(full.parts()) : [];
      for (let i = 0; i < places.length; i++) results[places[i]] = outcomes[i];
    }
    for (const done of waiting) spare.push(done.bytes.fill(0, 0, done.used));
    waiting.length = excess = 0;
    batch = undefined;
  }

  const keep = (part: Uint8Array): void => batch?.keep(part);
  let index = 0;
  try {
    for (const item of items) {
      if (index === MAX_CALL_TERMS) throw tooMany(field);
      if (!batch) {
        batch = new Batch(spare.pop() ?? new Uint8Array(expectedBytes));
        waiting.push(batch);
      }
      const before = batch.used;
      const result = atPlace(field, index, () => read(item, keep));
      results[index++] = result as T;
      if (result !== undefined) continue;
      excess += Math.max(batch.used - before - SHORT_ITEM_BYTES, 0);
      if (batch.places.push(index - 1) < BATCH_ITEMS) continue;
      [expectedBytes, batch] = [batch.used, undefined];
      if (items !== list || excess > READ_AHEAD_BYTES) workOff();
    }
    workOff();
    kept = spare.find(({ length }) => length <= KEPT_BYTES);
    return results;
  } finally {
    for (let i = 0; i < waiting.length; i++) waiting[i].bytes.fill(0);
  }
}

/** Checks every item of an array, and then gives them again. */
function checkedItems(list: readonly unknown[], field: string, check: (item: unknown) => void): Iterable<unknown> {
  const { length } = list;
  if (length > MAX_CALL_TERMS) throw tooMany(field);
  for (let index = 0; index < length; index++) atPlace(field, index, () => check(list[index]));
  return Array.prototype.values.call(list);
}

/** Gives the members of an item that must be an array of these. `noun` is what messages call it. */
export function membersOf(item: unknown, noun: string, names: readonly string[]): readonly unknown[] {
  if (Array.isArray(item) && item.length === names.length) return item;
  const given = Array.isArray(item) ? `an array of ${item.length}` : kindOf(item);
  throw new SplitpowError('INVALID_ARGUMENT', `${noun} must be [${names.join(', ')}], not ${given}`);
}

/** Of the parts of items that have `n` each, gives those in one place. */
export function everyNth(parts: readonly Uint8Array[], n: number, place: number): Uint8Array[] {
  return parts.filter((_, i) => i % n === place);
}

function iterableOf(list: unknown, field: string): Iterable<unknown> {
  const isOneItem = ['String', 'Uint8Array'].includes(tagOf(list)) || asBytes(list) !== undefined;
  if (!isOneItem && typeof (list as Iterable<unknown> | undefined)?.[Symbol.iterator] === 'function')
    return list as Iterable<unknown>;
  const isAsync = typeof list === 'object' && list !== null && (Symbol.asyncIterator in list || 'then' in list);
  const advice = isOneItem ? '; put a single item in an array' : isAsync ? '; await its items first' : '';
  throw new SplitpowError(
    'INVALID_ARGUMENT',
    `${field} must be an array or another iterable, not ${kindOf(list)}${advice}`,
    { field },
  );
}

function atPlace<T>(field: string, index: number, step: () => T): T {
  try {
    return step();
  } catch (error) {
    throw inList(field, index, error);
  }
}

function tooMany(field: string): SplitpowError {
  const message = `there are more than ${MAX_CALL_TERMS} ${field}, which is the limit, so share them among several calls`;
  return new SplitpowError('LIMIT_EXCEEDED', message, { field });
}
