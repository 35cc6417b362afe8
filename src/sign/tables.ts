/** When signers and verifiers build their tables, and how they share a generator's. */

import type { Powers } from '../kernel/powers.js';
import type { Layout } from '../methods/layout.js';
import { choose, frontierOf } from '../methods/planner.js';
import type { Problem } from '../methods/problem.js';
import { DEFAULT_BUDGET } from '../support/budget.js';
import { BoundedCache } from '../support/cache.js';
import { SplitpowError } from '../support/errors.js';
import { bigintToBytes, integerPower } from '../support/integer.js';

export interface GeneratorSpec {
  /** Names the group and the generator in full: equal names must mean equal tables. */
  readonly name: string;
  readonly problem: Problem;
  readonly order: bigint;
  build(layout: Layout): Powers;
  /** Whether the table's constant-time program gives the same power as the generator does without a table. */
  agrees(table: Powers, exponent: Uint8Array): boolean;
}

type Choice = ReturnType<typeof choose>;

interface SharedTable {
  readonly powers: Powers;
  readonly bytes: number;
}

/** What signers and verifiers with no budget have done with one generator. */
interface Usage {
  uses: number;
  choice?: Choice;
}

const SHARED_BYTES = 32 * 2 ** 20;
/** Stands for a table's name and program, so that many tiny tables are bounded too. */
const ENTRY_OVERHEAD_BYTES = 2 ** 16;
const REMEMBERED_GENERATORS = 64;
/** Even planning costs more than a signature, so the first few uses go without it. */
const UNPLANNED_USES = 3;

let tables: BoundedCache<string, SharedTable> | undefined;
let usages: BoundedCache<string, Usage> | undefined;

/**
 * Gives the generator's table at each use. With a budget it is built at once. With none, the uses get no table until
 * going without has cost about as much as building one; uses of one generator count together, whatever the key.
 */
export function generatorTable(generator: GeneratorSpec, budget: number | undefined): () => Powers | undefined {
  const { problem } = generator;
  if (budget !== undefined) {
    const powers = sharedTable(generator, choose(problem, budget, undefined));
    return () => powers;
  }
  usages ??= new BoundedCache(REMEMBERED_GENERATORS);
  const usage = usages.obtain(`${problem.key} ${generator.name}`, () => ({ uses: 0 }));
  let powers: Powers | undefined;
  return () => {
    if (powers || ++usage.uses <= UNPLANNED_USES) return powers;
    usage.choice ??= choose(problem, DEFAULT_BUDGET, undefined);
    if (!tables?.has(tableName(generator, usage.choice))) {
      // A table takes about a product for each entry, and saves about one for each bit of an exponent.
      if (usage.uses * problem.exponentBits < usage.choice.plan.entries) return undefined;
      usage.uses = UNPLANNED_USES; // If the cache drops it, it must be earned again.
    }
    powers = sharedTable(generator, usage.choice);
    return powers;
  };
}

/** A verifier's two tables, for half of its budget each. The generator's is shared, so it must not be released. */
export function verifierTables(
  generator: GeneratorSpec,
  budget: number,
  buildForKey: (layout: Layout) => Powers,
): { generator: Powers; key: Powers } {
  const choice = chooseHalf(generator.problem, budget);
  return { generator: sharedTable(generator, choice), key: buildForKey(choice.layout) };
}

function chooseHalf(problem: Problem, budget: number): Choice {
  try {
    return choose(problem, Math.floor(budget / 2), undefined);
  } catch (error) {
    if (!(error instanceof SplitpowError) || error.code !== 'BUDGET_TOO_SMALL') throw error;
    const least = 2 * frontierOf(problem, undefined)[0].bytes;
    const message = `a verifier's two tables need at least ${least} bytes; raise the budget, or give none to use no table`;
    throw new SplitpowError('BUDGET_TOO_SMALL', message);
  }
}

function sharedTable(generator: GeneratorSpec, choice: Choice): Powers {
  tables ??= new BoundedCache(SHARED_BYTES, (table) => table.bytes + ENTRY_OVERHEAD_BYTES);
  return tables.obtain(tableName(generator, choice), () => {
    const powers = generator.build(choice.layout);
    if (choice.plan.constantTime) prove(generator, powers);
    return { powers, bytes: choice.plan.bytes };
  }).powers;
}

/** One wrong Ed25519 or deterministic signature beside a right one gives the key away, so a table is tried first. */
function prove(generator: GeneratorSpec, table: Powers): void {
  // Any public exponent will do that is long and has no pattern in its digits.
  const exponent = integerPower(3n, generator.problem.exponentBits) % generator.order;
  if (generator.agrees(table, bigintToBytes(exponent))) return;
  const message = 'a new signing table gave a wrong power and was not used; try again, and if it recurs, suspect';
  throw new SplitpowError('FAULT_DETECTED', `${message} the memory or the hardware`);
}

function tableName({ name, problem }: GeneratorSpec, { plan }: Choice): string {
  return `${problem.key} ${JSON.stringify(plan.method)} ${name}`;
}
