/**
 * Reads the operands of a power, and the terms of a product or a sum, under three rules.
 *
 * - None of the caller's code may run in a scope, since a public call made from there would take the scope's memory. Even
 *   a Uint8Array can have such code: a getter for its `length`, say.
 * - A caller's buffer can change at any moment. So the work is done on a copy, and it is the copy that is checked.
 * - A million converted terms would take most of a gigabyte. So only references to the terms are kept, and each is
 *   converted when the work reaches it.
 */

import type { Held } from '../support/disposable.js';
import { inList, SplitpowError } from '../support/errors.js';
import { fitsBits, type Operand } from '../support/integer.js';
import { MAX_CALL_TERMS } from '../support/limits.js';
import { isOptionsObject } from './input/options.js';
import { asBytes } from './input/values.js';
import { mapList } from './lists.js';

/** Converts a caller's value, or throws if it is of the wrong type or out of range. */
export type ReadOperand = (value: unknown) => Operand;

/** Gives `work` an operand whose bytes are not the caller's. A copy of the caller's bytes is wiped afterwards. */
export function withOperand<T>(value: unknown, read: ReadOperand, work: (operand: Operand) => T): T {
  const operand = read(value);
  if (typeof value !== 'object') return work(operand);
  const copy = new Uint8Array(operand.bytes);
  try {
    return work(read(copy));
  } finally {
    copy.fill(0);
  }
}

/** Gives `work` the magnitudes of a list's operands, a batch at a time, and gives all its results. */
export function mapOperands<T>(
  list: unknown,
  field: string,
  read: ReadOperand,
  work: (operands: Uint8Array[]) => T[],
): T[] {
  return mapList(list, field, {
    check: read,
    read: (item, keep) => void withOperand(item, read, ({ bytes }) => keep(bytes)),
    work,
  });
}

/** One side of a list of pairs: all their first members, such as the bases, or all their second ones. */
export class Column {
  readonly values: unknown[];
  /** The copy of the bytes that were read last. The array is reused for the next bytes, unless those are longer. */
  copy: Uint8Array | undefined;

  constructor(length: number) {
    this.values = new Array(length);
  }

  /**
   * Throws what `read` would, but converts nothing if the value is an integer of up to `maxBits`, which `read` must
   * accept. It can run the caller's code, so it must be called outside any scope.
   */
  check(term: number, maxBits: number, read: ReadOperand): void {
    const value = this.values[term];
    if (!isIntegerOf(value, maxBits)) read(value);
  }

  /** Whether a value that has been checked is negative. Bytes never are. */
  isNegative(term: number): boolean {
    const value = this.values[term];
    return typeof value !== 'object' && (value as bigint | number) < 0;
  }

  /** Converts a value that has been checked, and names its term in any error. It may be called in a scope. */
  read<T>(term: number, convert: (value: unknown) => T): T {
    try {
      return convert(this.stableValue(term));
    } catch (error) {
      throw inList('terms', term, error);
    }
  }

  /**
   * Gives a value that has been checked, in a form that cannot change. Bytes are copied, by built-in getters and methods
   * alone, and the copy is good until this column is read again.
   */
  stableValue(term: number): unknown {
    const value = this.values[term];
    if (typeof value !== 'object') return value;
    const source = asTypedArray(value as ArrayBufferView | ArrayBuffer);
    const length = Reflect.get(Uint8Array.prototype, 'length', source);
    if (this.copy === undefined || this.copy.length < length) {
      this.copy?.fill(0);
      this.copy = new Uint8Array(length);
    }
    this.copy.set(source);
    return length === this.copy.length ? this.copy : this.copy.subarray(0, length);
  }
}

function isIntegerOf(value: unknown, maxBits: number): boolean {
  if (typeof value === 'bigint') {
    const magnitude = value < 0n ? -value : value;
    return BigInt.asUintN(maxBits, magnitude) === magnitude;
  }
  if (typeof value === 'number') return Number.isSafeInteger(value) && (maxBits > 53 || Math.abs(value) < 2 ** maxBits);
  const bytes = asBytes(value);
  return bytes !== undefined && fitsBits(bytes, maxBits);
}

/**
 * Views bytes as a Uint8Array, and runs none of the caller's code. The source may have getters of its own, so `Reflect.get`
 * runs the built-in ones on it instead.
 */
function asTypedArray(source: ArrayBufferView | ArrayBuffer): Uint8Array {
  if (!ArrayBuffer.isView(source)) return new Uint8Array(source);
  if (Reflect.get(Uint8Array.prototype, Symbol.toStringTag, source)) return source as Uint8Array;
  const { prototype } = DataView;
  return new Uint8Array(
    Reflect.get(prototype, 'buffer', source),
    Reflect.get(prototype, 'byteOffset', source),
    Reflect.get(prototype, 'byteLength', source),
  );
}

/**
 * Gives `work` the members of the pairs, and afterwards wipes what it has copied of them. `shape` names the members for a
 * message, as in '[base, exponent]'.
 */
export function withPairs<T>(terms: unknown, shape: string, work: (firsts: Column, seconds: Column) => T): T {
  const field = 'terms';
  const rule = `terms must be an array of ${shape} pairs`;
  if (!Array.isArray(terms)) throw new SplitpowError('INVALID_ARGUMENT', rule, { field });
  const { length } = terms;
  if (length > MAX_CALL_TERMS) {
    const message = `there are ${length} terms; the limit is ${MAX_CALL_TERMS}, so share them among several calls`;
    throw new SplitpowError('LIMIT_EXCEEDED', message, { field });
  }
  const firsts = new Column(length);
  const seconds = new Column(length);
  for (let index = 0; index < length; index++) {
    const term: unknown = terms[index];
    if (!Array.isArray(term) || term.length !== 2) {
      throw new SplitpowError('INVALID_ARGUMENT', `${rule}, and terms[${index}] is not one`, { field, index });
    }
    firsts.values[index] = term[0];
    seconds.values[index] = term[1];
  }
  try {
    return work(firsts, seconds);
  } finally {
    firsts.copy?.fill(0);
    seconds.copy?.fill(0);
  }
}

/** Checks each term in turn, and names the one at fault in any of the library's errors. */
export function checkTerms(count: number, check: (term: number) => void): void {
  let term = 0;
  try {
    for (; term < count; term++) check(term);
  } catch (error) {
    throw inList('terms', term, error);
  }
}

/** Lists the places of the terms that are of one kind. */
export function termsOfKind(kinds: Uint8Array, kind: number): Int32Array {
  let count = 0;
  for (let term = 0; term < kinds.length; term++) if (kinds[term] === kind) count++;
  const terms = new Int32Array(count);
  for (let term = 0, at = 0; at < count; term++) if (kinds[term] === kind) terms[at++] = term;
  return terms;
}

/** Gives a term's table. It throws if a getter of a later term has disposed of the table since the term was checked. */
export function tableOf<T>({ values }: Column, term: number): T {
  try {
    return (values[term] as Held<T>).get();
  } catch (error) {
    throw inList('terms', term, error);
  }
}

/**
 * `given` is a base or a point that is not among the tables that `maker` has made. This throws if it looks like a table
 * all the same, as a clone does. Otherwise it would be refused as a bad number or a bad point, with no word of tables.
 */
export function refuseForeignTable(given: unknown, maker: string): void {
  if (!isOptionsObject(given) || !('plan' in given) || 'x' in given) return;
  const fault = `this table is not one that ${maker} made in this copy of the package`;
  const advice = `import and require each load their own copy, so take ${maker} from the same one, and do not clone its result`;
  throw new SplitpowError('INVALID_ARGUMENT', `${fault}; ${advice}`);
}

/** A table that was built for public exponents has no program that hides them. */
export function checkTableTiming(table: { readonly variableTime: boolean }, variableTime: boolean): void {
  if (variableTime || !table.variableTime) return;
  const fault = 'this table was built with variableTime, so it cannot keep a secret';
  const advice = 'build it without that option, or set variableTime: true here if every term is public';
  throw new SplitpowError('INVALID_ARGUMENT', `${fault}; ${advice}`);
}
