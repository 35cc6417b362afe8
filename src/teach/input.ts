import { type Options, readOptions } from '../api/input/options.js';
import { asBytes, kindOf, readBigint } from '../api/input/values.js';
import { type ErrorCode, SplitpowError } from '../support/errors.js';
import { isPrime } from './primes.js';

/** This is enough for real keys, and small enough that a lesson's few prime tests and powers stay within MAX_WORK. */
export const MAX_BITS = 4096;

/** What `trace` throws for a bad input, and `formatTrace` for one that is too long. */
export class InputError extends SplitpowError {
  /** The input to change, such as 'p', 'sender.e' or 'method'. */
  declare readonly field: string;

  constructor(field: string, code: ErrorCode, message: string) {
    super(code, message, { field });
  }
}

/** Runs `read`, and turns any refusal by the library into an InputError that names `field`. */
export function blaming<T>(field: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    if (error instanceof InputError || !(error instanceof SplitpowError)) throw error;
    throw new InputError(field, error.code, reword(field, error.message));
  }
}

/** Makes a refusal by one of the library's readers start with the field's name, and give a limit as a lesson does. */
function reword(field: string, message: string): string {
  const plain = message
    .replace(/^(modPow's|a table's) method /, 'method ')
    .replace(/ is \S+; the limit is (\d+)$/, ' must be at most $1')
    .replace(/ must be a whole number .*, not Infinity$/, ' is too large');
  return plain.startsWith(`${field} `) ? plain : `${field} cannot be used: ${plain}`;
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

  /** Reads a field with one of the library's own readers. */
  read<T>(name: string, reader: (value: unknown, field: string) => T): T {
    const field = this.#prefix + name;
    return blaming(field, () => reader(this.#values[name], field));
  }

  /** Throws an InputError. `complaint` continues a sentence that starts with the field's name. */
  refuse(name: string, complaint: string, code: ErrorCode = 'OUT_OF_RANGE'): never {
    const field = this.#prefix + name;
    throw new InputError(field, code, `${field} ${complaint}`);
  }

  integer(name: string, least = 0n): bigint {
    const value = this.read(name, readBounded);
    if (!this.#largest || value > this.#largest.value) this.#largest = { field: this.#prefix + name, value };
    return value >= least ? value : this.refuse(name, `must be at least ${least}`);
  }

  /** Reads an integer in [least, bound), where `boundName` tells the learner what the bound is. */
  below(name: string, least: bigint, bound: bigint, boundName: string): bigint {
    const value = this.integer(name, least);
    return value < bound ? value : this.refuse(name, `must be less than ${describe(boundName, bound)}`);
  }

  /** Reads a size, such as a number of words. */
  count(name: string, least: number, limit: number): number {
    // The bounds come first, since they are what to tell someone whose number is also too long to be read.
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
    return this.read(name, (_, field) =>
      Array.from(values, (value, at) => readBounded(value, `${field} has a bad entry: number ${at + 1}`)),
    );
  }

  nested(name: string, known: readonly string[]): Fields {
    return this.read(name, (value, field) => new Fields(readOptions(value, known, field), `${field}.`));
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

function readBounded(value: unknown, field: string): bigint {
  const bytes = asBytes(value);
  if (!bytes && typeof value !== 'bigint' && !Number.isSafeInteger(value)) {
    throw new SplitpowError('INVALID_ARGUMENT', `${field} ${whyNoInteger(value)}`);
  }
  const tooLong = (bytes?.length ?? 0) > MAX_BITS;
  const integer = tooLong ? undefined : readBigint(value, field);
  if (integer === undefined || !isReadable(integer)) {
    throw new SplitpowError('LIMIT_EXCEEDED', `${field} must have at most ${MAX_BITS} bits`);
  }
  return integer;
}

function whyNoInteger(value: unknown): string {
  if (value === undefined) return 'is missing: give a whole number';
  if (Number.isInteger(value)) return 'is too large to be exact in this form: end it with an n, as in 47n';
  if (typeof value === 'number') return 'must be a whole number';
  return `must be a whole number, not ${typeof value === 'string' ? 'text' : kindOf(value)}`;
}
