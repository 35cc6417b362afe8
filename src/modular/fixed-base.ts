import { readBudget } from '../api/input/budget.js';
import { readMethod } from '../api/input/methods.js';
import { type Options, readFlag } from '../api/input/options.js';
import { readOperand } from '../api/input/values.js';
import { modularProblem } from '../kernel/ring-costs.js';
import { Table } from '../kernel/table.js';
import { makeTable, makeTableAsync, type TableMaker, type TableOptions, tableHandle } from '../kernel/table-api.js';
import { type ReadOperand, withOperand } from '../kernel/terms.js';
import { FAMILIES } from '../methods/fixed-base/registry.js';
import { choose, type Plan } from '../methods/planner.js';
import type { Bytes } from '../support/bytes.js';
import type { Disposable, Held } from '../support/disposable.js';
import { SplitpowError } from '../support/errors.js';
import { bigintToBytes, bytesToBigint, type Integer } from '../support/integer.js';
import { type ProgressOptions, type Task, taskPart } from '../support/task.js';
import { readExponent, readExponentBits } from './exponent.js';
import { modularMachine, readKernel } from './kernels.js';
import { type InRing, Modulus, readModulus } from './modulus.js';

export interface FixedBaseOptions extends TableOptions {
  /** The base is public, like the modulus. */
  base: Integer;
  modulus: Integer;
  /** The table takes exponents from 0 to 2^exponentBits - 1. */
  exponentBits: number;
}

export type FixedBase = Disposable & {
  readonly plan: Plan;
  /** base^k mod modulus. */
  pow(k: Integer): bigint;
  /** The same as big-endian bytes of the modulus's length. */
  powBytes(k: Integer): Bytes;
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
  const given = readOperand(options.base, 'base');
  const base = { negative: given.negative, bytes: new Uint8Array(given.bytes) };
  const value = bytesToBigint(readModulus(options.modulus));
  const exponentBits = readExponentBits(options.exponentBits);
  const variableTime = readFlag(options.variableTime, 'variableTime');
  const budget = readBudget(options.budget);
  const kernel = readKernel(options.kernel);
  const modulus = Modulus.shared(modularMachine(kernel), value);
  const { machine } = modulus;

  // Each ring of the modulus has a table of its own, so an entry's size is the sum of theirs. Modulo 1 there is none.
  const { parts, entryBytes, invertible } = machine.scope(() => {
    const rings = modulus.open();
    return {
      parts: rings.length,
      entryBytes: rings.reduce((sum, ring) => sum + ring.entryBytes, 0) || undefined,
      invertible: rings.every((ring) => ring.invert(ring.load(base)) !== undefined),
    };
  });
  const problem = modularProblem({
    modulusBits: modulus.bits,
    exponentBits,
    variableTime,
    kernel,
    entryBytes,
    invertible,
  });
  const choice = choose(
    problem,
    budget,
    options.method === undefined ? undefined : readMethod(options.method, FAMILIES, problem.freeInverse),
  );

  return (function* build(): Task<FixedBase> {
    const tables: Table[] = [];
    for (let part = 0; part < parts; part++) {
      tables.push(yield* taskPart(Table.build(choice, modulus.base(base, part)), part / parts, (part + 1) / parts));
    }
    const state = { modulus, modulusBytes: bigintToBytes(value), tables, exponentBits, variableTime, invertible };
    return tableHandle(choice.plan, state, METHODS, BASE_TABLES);
  })();
}

/** What a FixedBase holds. */
export interface BaseTable {
  readonly modulus: Modulus;
  /** The modulus in its shortest big-endian form. */
  readonly modulusBytes: Uint8Array;
  /** There is one for each ring of the modulus. */
  readonly tables: readonly Table[];
  readonly exponentBits: number;
  readonly variableTime: boolean;
  /** Whether the base has an inverse. */
  readonly invertible: boolean;
}

export const BASE_TABLES: WeakMap<object, Held<BaseTable>> = /* @__PURE__ */ new WeakMap();

const METHODS = {
  pow: (table: BaseTable, k: Integer): bigint => withPower(table, k, (power) => table.modulus.computeBigint(power)),
  powBytes: (table: BaseTable, k: Integer): Bytes => withPower(table, k, (power) => table.modulus.computeBytes(power)),
};

function withPower<T>(table: BaseTable, k: Integer, compute: (power: InRing) => T): T {
  const read: ReadOperand = (value) => readExponent(value, table.exponentBits);
  return withOperand(k, read, ({ negative, bytes }) => {
    if (negative) throw new SplitpowError('OUT_OF_RANGE', 'a table takes no negative exponent; use modPow for that');
    return compute(powerFrom(table, bytes));
  });
}

/** The table's power by a big-endian exponent that fits it. The rings must be on the table's own machine. */
export function powerFrom({ tables, exponentBits, variableTime }: BaseTable, k: Uint8Array): InRing {
  if (variableTime) return (ring, part) => tables[part].publicPower(ring, k);
  return (ring, part) => ring.secretPower(tables[part], ring.machine.natural(k, exponentBits));
}
