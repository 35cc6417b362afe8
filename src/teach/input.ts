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
import { isPrime, smallestFactor } from './numbers.js';

/**
 * The longest number that a trace takes. It admits real keys, and keeps a lesson's prime tests and powers within
 * MAX_WORK.
 */
export const MAX_BITS = 4096;

/** Below this, a refusal can afford to search for a number to suggest, and the learner's number is no real secret. */
export const MAX_TOY = 1n << 32n;

// These are the reasons that several lessons give for a refusal.
export const TOO_SLOW = 'a larger one would take too long to work through';
export const BY_ONE = 'modulo 1 every number is 0, which leaves nothing to work out';
export const LEADING_ONE = "the method starts from the exponent's highest 1 bit, and 0 has none";
export const TWO_DIGITS = 'it takes the two digits 0 and 1, at the least, to write numbers';
export const NO_BITS = 'an exponent with no bits leaves nothing to work out';
const NO_SIGN = 'this lesson has no place for a minus sign';

const GROWS = 'the table grows with it, so try a much smaller value';
const EMPTY_ROUNDS = 'any more would have no bits of the exponent to work on';
/** For each parameter of a method, the reasons for its least and its greatest value. */
const PARAMETER_REASONS: Record<string, readonly [tooSmall: string, tooLarge: string]> = {
  radix: ['a smaller radix has too few digits for this method', GROWS],
  bound: ['the buckets are numbered from 1 to just below it', GROWS],
  m0: ['every digit leaves 0 modulo 1, which would name no entry', GROWS],
  m1: [
    'every digit leaves 0 modulo 1, which would name no bucket',
    'it sets the number of buckets, so try a much smaller value',
  ],
  teeth: ['each tooth reads one bit of the exponent at a time', 'each tooth doubles the table, so try far fewer'],
  blocks: ['each block is a row of the table, and the comb needs a row to read', EMPTY_ROUNDS],
  passes: ['the digits are multiplied in during the passes', EMPTY_ROUNDS],
  width: ['a narrower window holds no digit of this method', 'each bit of width doubles the table of small powers'],
};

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

/**
 * Reads the fields of a trace's input, or of an object inside it. Every refusal names its field and says what it must be.
 * After a colon it gives the reason, which a lesson passes as `why`.
 */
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

  /** Reads an integer of either sign. */
  integer(name: string): bigint {
    const field = this.#prefix + name;
    const value = readBounded(this.#values[name], field);
    if (!this.#largest || value > this.#largest.value) this.#largest = { field, value };
    return value;
  }

  atLeast(name: string, least: bigint, why: string): bigint {
    const value = this.integer(name);
    return value >= least ? value : this.refuse(name, `must be at least ${least}: ${why}`);
  }

  natural(name: string): bigint {
    return this.atLeast(name, 0n, NO_SIGN);
  }

  /** Reads an integer in [least, bound), where `boundName` tells the learner what the bound is. */
  below(name: string, least: bigint, bound: bigint, boundName: string, why: string): bigint {
    const value = this.integer(name);
    if (value >= least && value < bound) return value;
    return this.refuse(name, `must be at least ${least} and less than ${describe(boundName, bound)}: ${why}`);
  }

  /** Reads a size, such as a number of words. `why` is the reason for `least`. */
  count(name: string, least: number, limit: number, why: string): number {
    const tooLarge = `must be at most ${limit}: ${TOO_SLOW}`;
    // A number such as 1e30 is both inexact and over the limit. The limit is the more useful fault, so it is checked first.
    const given = this.#values[name];
    if (typeof given === 'number' || typeof given === 'bigint') {
      const inexact = typeof given === 'number' && !Number.isSafeInteger(given);
      if (given > limit) this.refuse(name, tooLarge, inexact ? 'INVALID_ARGUMENT' : 'LIMIT_EXCEEDED');
      if (inexact && given < least) this.refuse(name, `must be at least ${least}: ${why}`, 'INVALID_ARGUMENT');
    }
    const value = this.atLeast(name, BigInt(least), why);
    return value <= limit ? Number(value) : this.refuse(name, tooLarge, 'LIMIT_EXCEEDED');
  }

  prime(name: string, why: string): bigint {
    const value = this.integer(name);
    if (isPrime(value)) return value;
    if (value < 2n) this.refuse(name, `must be a prime, such as 5 or 7: ${why}`);
    if (value >= MAX_TOY) this.refuse(name, `must be prime, and this number is not: ${why}`, 'INVALID_ARGUMENT');
    const complaint = `must be prime, but ${smallestFactor(value)} divides ${value}: ${why}. ${tryPrimesNear(value)}`;
    return this.refuse(name, complaint, 'INVALID_ARGUMENT');
  }

  list(name: string, limit: number): bigint[] {
    const values = this.#values[name];
    if (!Array.isArray(values) || values.length === 0) {
      this.refuse(
        name,
        'must be a list of one or more whole numbers: the lesson works on each in turn',
        'INVALID_ARGUMENT',
      );
    }
    if (values.length > limit)
      this.refuse(
        name,
        `may hold at most ${limit} numbers: more would take too long to work through`,
        'LIMIT_EXCEEDED',
      );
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
    return this.#readMethod(FAMILIES, (method) => readWholeMethod(method, FAMILIES));
  }

  /** Reads the field `method` as one of modPow's methods. */
  powerMethod(): PowerMethod {
    return this.#readMethod(POWER_FAMILIES, (method) => readPowerMethod<PowerMethod>(method, POWER_FAMILIES));
  }

  /** The library's own refusal of a parameter states the rule, for a programmer. This adds the reason, for a learner. */
  #readMethod<M>(families: readonly Declared[], read: (method: unknown) => M): M {
    const { method } = this.#values;
    try {
      return read(method);
    } catch (error) {
      if (!(error instanceof SplitpowError)) throw error;
      const why = explainParameter(error, method as Options, families);
      throw why ? amended(error, `${error.message}: ${why}`, {}) : error;
    }
  }

  nested(name: string, known: readonly string[]): Fields {
    const path = this.#prefix + name;
    return readFields(this.#values[name], known, path, path);
  }
}

interface Declared {
  readonly name: string;
  readonly parameters: Readonly<Record<string, 'flag' | readonly [least: number, most: number]>>;
}

/** Returns undefined unless the refusal is of a parameter that is a number. */
function explainParameter(
  { field, code }: SplitpowError,
  method: Options,
  families: readonly Declared[],
): string | undefined {
  const parameter = field?.split('.')[1] ?? '';
  if (!Object.hasOwn(PARAMETER_REASONS, parameter)) return undefined;
  const [value, range] = [method[parameter], families.find(({ name }) => name === method.name)?.parameters[parameter]];
  if (typeof value !== 'number' || typeof range !== 'object') return undefined;
  const [tooSmall, tooLarge] = PARAMETER_REASONS[parameter];
  if (value < range[0]) return tooSmall;
  if (value > range[1]) return tooLarge;
  if (!Number.isInteger(value)) return undefined;
  // The parameter is within its range, so it has broken a rule of its splitting.
  if (parameter === 'radix') return `only modulo a prime is every digit a fraction. ${tryPrimesNear(BigInt(value))}`;
  if (parameter === 'bound') return "Euclid's algorithm starts from the radix, and runs down to the bound";
  return code === 'LIMIT_EXCEEDED'
    ? 'that product is the radix, and the table grows with it, so make either smaller'
    : 'every bucket then has an inverse modulo m0, which it takes to split a digit';
}

function tryPrimesNear(composite: bigint): string {
  let [below, above] = [composite, composite];
  while (!isPrime(below)) below--;
  while (!isPrime(above)) above++;
  return `Try ${below} or ${above}`;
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
  throw inputError(field, 'LIMIT_EXCEEDED', `${entry}must have at most ${MAX_BITS} bits: ${TOO_SLOW}`, index);
}

function whyNoInteger(value: unknown): string {
  if (value === undefined) return 'is missing: give a whole number';
  if (Number.isInteger(value)) return 'is too large to be exact in this form: end it with an n, as in 47n';
  if (typeof value === 'number') return 'must be a whole number';
  return `must be a whole number, not ${typeof value === 'string' ? 'text' : kindOf(value)}`;
}
