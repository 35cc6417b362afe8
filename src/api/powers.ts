/** The public functions for one power or inverse modulo a number, with a table or without. */

import type { Plan } from '../methods/planner.js';
import { POWER_FAMILIES, type PowerMethod, type PowerMethodName } from '../methods/variable-base/registry.js';
import { type BaseTable, buildBaseTable, powerFrom, powersFrom } from '../modular/fixed-base.js';
import { modularMachine } from '../modular/kernels.js';
import { checkModulusBits, type InRings, Modulus } from '../modular/modulus.js';
import { type PowerSettings, powerIn, secretModInverse } from '../modular/powers.js';
import type { Bytes } from '../support/bytes.js';
import type { Disposable, Held } from '../support/disposable.js';
import { invalidOption, SplitpowError } from '../support/errors.js';
import { bytesToBigint, type Integer, type Operand, significantBits } from '../support/integer.js';
import type { KernelName } from '../support/kernel-name.js';
import { MAX_EXPONENT_BITS, MAX_MODULUS_BITS } from '../support/limits.js';
import type { Task } from '../support/task.js';
import { refuseSurplus } from './input/arguments.js';
import { readPowerMethod } from './input/methods.js';
import type { ProgressOptions } from './input/options.js';
import { type Options, readCount, readFlag, readKernelName, readOptions } from './input/options.js';
import { readOperand } from './input/values.js';
import { mapOperands, type ReadOperand, withOperand } from './operands.js';
import {
  makeTable,
  makeTableAsync,
  readTableSettings,
  type TableMaker,
  type TableOptions,
  tableHandle,
} from './tables.js';

export interface MultiPowOptions {
  /**
   * The public length of every exponent. Without it, each exponent's own length is public: all of its bytes, or its bits rounded up
   * to 64.
   */
  exponentBits?: number | undefined;
  /** Declares the exponents and the modulus public, but never a base. */
  variableTime?: boolean | undefined;
  kernel?: KernelName | undefined;
}

export interface ModPowOptions extends MultiPowOptions {
  /** All but 'fixed-window' need `variableTime`. */
  method?: PowerMethodName | PowerMethod | undefined;
}

/** Does the work in each ring of the modulus, and gives the result in the form that a public function returns. */
export type Finish<T> = (modulus: Modulus, inRing: InRings) => T;

export const toBigint: Finish<bigint> = (modulus, inRing) => modulus.computeBigint(inRing);
export const toBytes: Finish<Bytes> = (modulus, inRing) => modulus.computeBytes(inRing);

const MOD_POW_OPTIONS = ['exponentBits', 'variableTime', 'method', 'kernel'];

/**
 * base^exponent mod modulus, from 0 to modulus - 1. By default all three are treated as secrets.
 *
 * @example
 * ```js
 * import { modPow } from 'splitpow';
 *
 * modPow(4n, 13n, 497n); // => 445n
 * ```
 */
export function modPow(base: Integer, exponent: Integer, modulus: Integer, options?: ModPowOptions): bigint;
export function modPow(
  base: Integer,
  exponent: Integer,
  modulus: Integer,
  options?: ModPowOptions,
  ...surplus: unknown[]
): bigint {
  refuseSurplus(surplus, 'modPow');
  return power(base, exponent, modulus, readOptions(options, MOD_POW_OPTIONS, 'modPow'), toBigint);
}

/**
 * modPow as big-endian bytes of the modulus's length.
 *
 * @example
 * ```js
 * import { modPowBytes } from 'splitpow';
 *
 * modPowBytes(4n, Uint8Array.of(13), 497n); // => Uint8Array.of(1, 189)
 * ```
 */
export function modPowBytes(base: Integer, exponent: Integer, modulus: Integer, options?: ModPowOptions): Bytes;
export function modPowBytes(
  base: Integer,
  exponent: Integer,
  modulus: Integer,
  options?: ModPowOptions,
  ...surplus: unknown[]
): Bytes {
  refuseSurplus(surplus, 'modPowBytes');
  return power(base, exponent, modulus, readOptions(options, MOD_POW_OPTIONS, 'modPowBytes'), toBytes);
}

function power<T>(base: unknown, exponent: unknown, modulus: unknown, options: Options, finish: Finish<T>): T {
  const settings = readPowerSettings(options);
  const read: ReadOperand = (value) => readExponent(value, settings.exponentBits);
  return withModulus(modulus, (bytes) =>
    withOperand(base, readBase, (x) =>
      withOperand(exponent, read, (k) =>
        finish(modulusFor(bytes, settings.variableTime, settings.kernel), (ring) => powerIn(ring, x, k, settings)),
      ),
    ),
  );
}

/** Reads the options of modPow, or those of multiPow, which has all of them but `method`. */
export function readPowerSettings(options: Options): PowerSettings & { readonly kernel: KernelName | undefined } {
  const exponentBits = options.exponentBits === undefined ? undefined : readExponentBits(options.exponentBits);
  const variableTime = readFlag(options.variableTime, 'variableTime');
  const method =
    options.method === undefined ? undefined : readPowerMethod<PowerMethod>(options.method, POWER_FAMILIES);
  if (method && !variableTime && method.name !== 'fixed-window') {
    const message = `method '${method.name}' cannot be constant time: set variableTime: true if the exponent is public`;
    throw invalidOption('method', message);
  }
  return { exponentBits, variableTime, method, kernel: readKernelName(options.kernel) };
}

/** Only a public modulus may enter the cache that all calls share. */
export function modulusFor(bytes: Uint8Array, isPublic: boolean, kernel: KernelName | undefined): Modulus {
  const machine = modularMachine(kernel);
  return isPublic ? Modulus.shared(machine, bytesToBigint(bytes)) : Modulus.once(machine, bytes);
}

/**
 * The x from 0 to modulus - 1 with value * x = 1 mod modulus. Both are treated as secrets.
 *
 * @example
 * ```js
 * import { modInverse } from 'splitpow';
 *
 * modInverse(17n, 3120n); // => 2753n
 * ```
 */
export function modInverse(value: Integer, modulus: Integer): bigint;
export function modInverse(value: Integer, modulus: Integer, ...surplus: unknown[]): bigint {
  refuseSurplus(surplus, 'modInverse');
  const read: ReadOperand = (given) => readOperand(given, 'value');
  return withOperand(value, read, (operand) => withModulus(modulus, (bytes) => secretModInverse(operand, bytes)));
}

export interface FixedBaseOptions extends TableOptions {
  /** The base is public, like the modulus. */
  base: Integer;
  modulus: Integer;
  /** The table takes exponents from 0 to 2^exponentBits - 1. It does not reduce them by the base's order. */
  exponentBits: number;
}

export type FixedBase = Disposable & {
  readonly plan: Plan;
  /** base^k mod modulus. */
  pow(k: Integer): bigint;
  /** The same as big-endian bytes of the modulus's length. */
  powBytes(k: Integer): Bytes;
  /** powBytes for each exponent, in order. Together they take less time. */
  powManyBytes(exponents: Iterable<Integer>): Bytes[];
};

const MAKER: TableMaker<FixedBase> = { name: 'fixedBase', options: ['base', 'modulus', 'exponentBits'], prepare };

/**
 * Precomputes the fastest table for one base that fits the budget.
 *
 * @example
 * ```js
 * import { fixedBase } from 'splitpow';
 *
 * const table = fixedBase({ base: 4n, modulus: 497n, exponentBits: 16, budget: '4 KiB' });
 * table.pow(13n); // => 445n
 * ```
 */
export function fixedBase(options: FixedBaseOptions): FixedBase;
export function fixedBase(options: FixedBaseOptions, ...surplus: unknown[]): FixedBase {
  return makeTable(MAKER, options, surplus);
}

/**
 * fixedBase in short steps, which keeps a page responsive, and can report progress and be cancelled.
 *
 * @example
 * ```js
 * import { fixedBaseAsync } from 'splitpow';
 *
 * const signal = AbortSignal.timeout(10_000);
 * const table = await fixedBaseAsync({ base: 4n, modulus: 497n, exponentBits: 16, signal });
 * table.pow(13n); // => 445n
 * ```
 */
export async function fixedBaseAsync(options: FixedBaseOptions & ProgressOptions): Promise<FixedBase>;
export async function fixedBaseAsync(
  options: FixedBaseOptions & ProgressOptions,
  ...surplus: unknown[]
): Promise<FixedBase> {
  return makeTableAsync(MAKER, options, surplus);
}

function prepare(options: Options): Task<FixedBase> {
  const { negative, bytes } = readBase(options.base);
  const base = { negative, bytes: new Uint8Array(bytes) };
  const modulus = bytesToBigint(readModulus(options.modulus));
  const task = buildBaseTable(base, modulus, readExponentBits(options.exponentBits), readTableSettings(options, false));
  return (function* build(): Task<FixedBase> {
    return tableHandle(yield* task, METHODS, BASE_TABLES, { ofLists: ['powManyBytes'] });
  })();
}

/** What each FixedBase holds, so that multiPow can take one as a base. */
export const BASE_TABLES: WeakMap<object, Held<BaseTable>> = /* @__PURE__ */ new WeakMap();

const METHODS = {
  pow: (held: Held<BaseTable>, k: unknown): bigint => withPower(held.get(), k, toBigint),
  powBytes: (held: Held<BaseTable>, k: unknown): Bytes => withPower(held.get(), k, toBytes),
  powManyBytes: (held: Held<BaseTable>, list: unknown): Bytes[] =>
    mapOperands(list, 'exponents', readerFor(held.get()), (ks) => powersFrom(held.get(), ks)),
};

function withPower<T>(table: BaseTable, k: unknown, finish: Finish<T>): T {
  return withOperand(k, readerFor(table), ({ bytes }) => finish(table.modulus, powerFrom(table, bytes)));
}

function readerFor({ exponentBits }: BaseTable): ReadOperand {
  return (value) => {
    const operand = readExponent(value, exponentBits);
    if (!operand.negative) return operand;
    throw new SplitpowError('OUT_OF_RANGE', 'a table takes no negative exponent; use modPow for that', {
      field: 'exponent',
    });
  };
}

export const readBase: ReadOperand = (value) => readOperand(value, 'base');

export function readExponentBits(value: unknown): number {
  return readCount(value, 'exponentBits', 1, MAX_EXPONENT_BITS);
}

/** An exponent is never cut: one that does not fit `exponentBits`, or else the limit, is refused. */
export function readExponent(value: unknown, exponentBits: number | undefined): Operand {
  if (exponentBits === undefined) return readOperand(value, 'exponent', MAX_EXPONENT_BITS);
  return readOperand(value, 'exponent', exponentBits, doesNotFit);
}

function doesNotFit(bits: number): SplitpowError {
  const message = `the exponent does not fit exponentBits, which is ${bits}; raise that, or reduce the exponent`;
  return new SplitpowError('OUT_OF_RANGE', message, { field: 'exponent' });
}

/** Checks a user's modulus, and gives its big-endian bytes, which may be the user's own array. */
export function readModulus(value: unknown): Uint8Array {
  const { negative, bytes } = readOperand(value, 'modulus', MAX_MODULUS_BITS);
  checkModulusBits(negative ? 0 : significantBits(bytes));
  return bytes;
}

/** Gives `work` a user's modulus, checked, in big-endian bytes that cannot change. */
export function withModulus<T>(value: unknown, work: (bytes: Uint8Array) => T): T {
  const read = (given: unknown): Operand => ({ negative: false, bytes: readModulus(given) });
  return withOperand(value, read, ({ bytes }) => work(bytes));
}
