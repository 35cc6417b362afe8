/**
 * Reads a trace's input. This is the only file here that sees a caller's values. What a lesson accepts in one field often
 * depends on another, as a message must be below the modulus, so each lesson asks `Fields` for typed values as it goes.
 */
import { readPowerMethod, readWholeMethod } from '../api/input/methods.js';
import { type Options, readOptions, requireChoice } from '../api/input/options.js';
import { asBytes, kindOf, readBigint } from '../api/input/values.js';
import { FAMILIES, type Method } from '../methods/fixed-base/registry.js';
import { POWER_FAMILIES, type PowerMethod } from '../methods/variable-base/registry.js';
import { amended, type ErrorCode, SplitpowError } from '../support/errors.js';
import { isPrime } from './numbers.js';

/**
 * The longest number that a trace takes. It admits real keys, and keeps a lesson's prime tests and powers within
 * MAX_WORK.
 */
export const MAX_BITS = 4096;

/** What `trace` throws for a bad input, and `formatTrace` for one that is too long. */
export interface InputError extends SplitpowError {
  /** The input to change, such as 'p', 'sender.e' or 'method'. The message starts with it. */
  readonly field: string;
}

/** `complaint` continues a sentence that starts with the field's name. `index` is the place of a list's item. */
export function inputError(field: string, code: ErrorCode, complaint: string, index?: number): InputError {
  return new SplitpowError(code, `${field} ${complaint}`, { field, index }) as InputError;
}

/**
 * Checks that `value` is an object with only the `known` fields. `path` names it if it lies inside the input, as 'sender'
 * does. An unknown field has no place in a form, so its refusal names that enclosing object, or at the top level nothing.
 */
export function readFields(value: unknown, known: readonly string[], caller: string, path?: string): Fields {
  try {
    return new Fields(readOptions(value, known, caller), path && `${path}.`);
  } catch (error) {
    throw error instanceof SplitpowError ? amended(error, error.message, { field: path }) : error;
  }
}

/** Reads the fields of a trace's input, or of an object inside it. Every refusal names its field. */
export class Fields {
  readonly #values: Options;
  readonly #prefix: string;
  #largest: { field: string; value: bigint } | undefined;

  constructor(values: Options, prefix = '') {
    this.#values = values;
    this.#prefix = prefix;
  }

  /** The field that holds the largest integer read so far. */
  get largest(): string | undefined {
    return this.#largest?.field;
  }

  has(name: string): boolean {
    return this.#values[name] !== undefined;
  }

  /** Throws an InputError about this field. */
  refuse(name: string, complaint: string, code: ErrorCode = 'OUT_OF_RANGE', index?: number): never {
    throw inputError(this.#prefix + name, code, complaint, index);
  }

  integer(name: string, least = 0n): bigint {
    const field = this.#prefix + name;
    const value = readBounded(this.#values[name], field);
    if (!this.#largest || value > this.#largest.value) this.#largest = { field, value };
    return value >= least ? value : this.refuse(name, `must be at least ${least}`);
  }

  /** Reads an integer in [least, bound), where `boundName` tells the learner what the bound is. */
  below(name: string, least: bigint, bound: bigint, boundName: string): bigint {
    const value = this.integer(name, least);
    return value < bound ? value : this.refuse(name, `must be less than ${describe(boundName, bound)}`);
  }

  /** Reads a size, such as a number of words. */
  count(name: string, least: number, limit: number): number {
    // A number such as 1e30 is both inexact and over the limit. The limit is the more useful fault, so it is checked first.
    const given = this.#values[name];
    if (typeof given === 'number' || typeof given === 'bigint') {
      const inexact = typeof given === 'number' && !Number.isSafeInteger(given);
      if (given > limit) this.refuse(name, `must be at most ${limit}`, inexact ? 'INVALID_ARGUMENT' : 'LIMIT_EXCEEDED');
      if (inexact && given < least) this.refuse(name, `must be at least ${least}`, 'INVALID_ARGUMENT');
    }
    const value = this.integer(name, BigInt(least));
    return value <= limit ? Number(value) : this.refuse(name, `must be at most ${limit}`, 'LIMIT_EXCEEDED');
  }

  prime(name: string): bigint {
    const value = this.integer(name, 2n);
    return isPrime(value) ? value : this.refuse(name, 'must be prime, and this number is not', 'INVALID_ARGUMENT');
  }

  list(name: string, limit: number): bigint[] {
    const values = this.#values[name];
    if (!Array.isArray(values) || values.length === 0) {
      this.refuse(name, 'must be a list of one or more whole numbers', 'INVALID_ARGUMENT');
    }
    if (values.length > limit) this.refuse(name, `may hold at most ${limit} numbers`, 'LIMIT_EXCEEDED');
    return Array.from(values, (value, at) => readBounded(value, this.#prefix + name, at));
  }

  /** Reads one of a few strings. If there is a `usual` one, the field may be left out. */
  choice<T extends string>(name: string, choices: readonly T[], usual?: T): T {
    return requireChoice(this.has(name) ? this.#values[name] : usual, this.#prefix + name, choices);
  }

  string(name: string): string {
    const value = this.#values[name];
    if (typeof value === 'string') return value;
    return this.refuse(name, `must be a string, not ${kindOf(value)}`, 'INVALID_ARGUMENT');
  }

  /** Reads the field `method` as a fixed-base method. Lessons plan nothing, so it must have all its parameters. */
  tableMethod(): Method {
    return readWholeMethod(this.#values.method, FAMILIES);
  }

  /** Reads the field `method` as one of modPow's methods. */
  powerMethod(): PowerMethod {
    return readPowerMethod<PowerMethod>(this.#values.method, POWER_FAMILIES);
  }

  nested(name: string, known: readonly string[]): Fields {
    const path = this.#prefix + name;
    return readFields(this.#values[name], known, path, path);
  }
}

/** Names a value for a message, as 'n = 3337'. A long one is left out: it would bury the message, and may be secret. */
export function describe(name: string, value: bigint): string {
  return value < 1n << 64n ? `${name} = ${value}` : name;
}

/** Whether a number is short enough to be a trace's input. */
export function isReadable(value: bigint): boolean {
  return BigInt.asIntN(MAX_BITS + 1, value) === value;
}

/** Reads an integer of at most MAX_BITS bits. `index` is its place, if the field is a list. */
function readBounded(value: unknown, field: string, index?: number): bigint {
  const entry = index === undefined ? '' : `has a bad entry: number ${index + 1} `;
  const bytes = asBytes(value);
  if (!bytes && typeof value !== 'bigint' && !Number.isSafeInteger(value)) {
    throw inputError(field, 'INVALID_ARGUMENT', entry + whyNoInteger(value), index);
  }
  const tooLong = (bytes?.length ?? 0) > MAX_BITS;
  const integer = tooLong ? undefined : readBigint(value, field);
  if (integer !== undefined && isReadable(integer)) return integer;
  throw inputError(field, 'LIMIT_EXCEEDED', `${entry}must have at most ${MAX_BITS} bits`, index);
}

function whyNoInteger(value: unknown): string {
  if (value === undefined) return 'is missing: give a whole number';
  if (Number.isInteger(value)) return 'is too large to be exact in this form: end it with an n, as in 47n';
  if (typeof value === 'number') return 'must be a whole number';
  return `must be a whole number, not ${typeof value === 'string' ? 'text' : kindOf(value)}`;
}
