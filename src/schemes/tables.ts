/** When signers and verifiers build their tables, and how they share a generator's. It serves rings and curves alike. */

import type { Base, GroupGenerator, PowerGroup } from '../kernel/group.js';
import type { Element } from '../kernel/machine.js';
import { Table } from '../kernel/table.js';
import type { AnyFamily } from '../methods/fixed-base/registry.js';
import { type Choice, chooseAmong, frontierIn, shortlistOf } from '../methods/planner.js';
import type { Problem } from '../methods/problem.js';
import { BoundedCache } from '../support/cache.js';
import { SplitpowError } from '../support/errors.js';
import { bigintToBytes, bitLength, integerPower } from '../support/integer.js';
import { DEFAULT_BUDGET } from '../support/limits.js';
import { runTask } from '../support/task.js';
import { earnedTable } from './earned-tables.js';

/** What signers and verifiers with no budget have done with one generator. */
interface Usage {
  uses: number;
  choice?: Choice;
}

const SHARED_BYTES = 32 * 2 ** 20;
/** This stands for a table's name and program, so that many tiny tables are bounded too. */
const ENTRY_OVERHEAD_BYTES = 2 ** 16;
const REMEMBERED_GENERATORS = 64;
/** Even planning costs more than a signature, so the first few uses go without it. */
const UNPLANNED_USES = 3;

let tables: BoundedCache<string, Table> | undefined;
let usages: BoundedCache<string, Usage> | undefined;

/**
 * Gives a function that a signer calls before each signature, for the generator's table. With a budget the table is
 * built at once. With none, there is no table until going without has cost about as much as building one; the uses of
 * one generator count together, whatever the key.
 */
export function signingTable<G extends PowerGroup>(
  generator: GroupGenerator<G>,
  budget: number | undefined,
): () => Table | undefined {
  const problem = generator.problem(false);
  const plan = (bytes: number): Choice => chooseAmong(generator.families, problem, bytes);
  if (budget !== undefined) {
    const table = sharedTable(generator, plan(budget));
    return () => table;
  }
  usages ??= new BoundedCache(REMEMBERED_GENERATORS);
  const usage = usages.obtain(`${problem.key} ${generator.name}`, () => ({ uses: 0 }));
  let table: Table | undefined;
  return () => {
    if (table || ++usage.uses <= UNPLANNED_USES) return table;
    usage.choice ??= plan(DEFAULT_BUDGET);
    if (!tables?.has(tableName(generator, usage.choice))) {
      // A table takes about a product for each entry, and saves about one for each bit of an exponent.
      if (usage.uses * problem.exponentBits < usage.choice.plan.entries) return undefined;
      usage.uses = UNPLANNED_USES; // If the cache drops it, it must be earned again.
    }
    table = sharedTable(generator, usage.choice);
    return table;
  };
}

export interface VerifyingPowers<G> {
  /** generator^u key^v for public, big-endian exponents, in a group that is open in the current scope. */
  product(group: G, u: Uint8Array, v: Uint8Array): Element;
  dispose(): void;
}

/**
 * A verifier with a budget has two tables, for half of it each. One with none uses whatever tables its generator and
 * its key have earned. A budget of 0 means no table at all. `keyName` must tell the key from all others in the group.
 * A base that will not come again has no name, and earns nothing.
 */
export function verifyingPowers<G extends PowerGroup>(
  generator: GroupGenerator<G>,
  key: Base<G>,
  keyName: string | undefined,
  budget: number | undefined,
): VerifyingPowers<G> {
  const problem = generator.problem(true);
  if (!budget) {
    const name = `${problem.key} ${generator.name}`;
    const nameWithKey = keyName && `${name} ${keyName}`;
    const earned = (base: Base<G>, by: string): Table | undefined =>
      budget === 0 ? undefined : earnedTable(by, base, problem, generator.families);
    return {
      product(group, u, v) {
        // The generator is counted last, so that its table outlasts those of its keys, which are of no use without it.
        const second = nameWithKey ? earned(key, nameWithKey) : undefined;
        const first = earned(generator, name);
        if (first && second) return first.publicProduct(group, u, second, v);
        // Beside the key's squarings, the generator's power takes about a product for every five bits without a table.
        if (first && 5 * first.plan.cost < problem.exponentBits) {
          return group.publicProduct([first.publicPower(group, u), key.load(group)], [Uint8Array.of(1), v]);
        }
        return group.publicProduct([generator.load(group), key.load(group)], [u, v]);
      },
      dispose() {},
    };
  }
  const choice = chooseHalf(generator.families, problem, budget);
  const generatorTable = sharedTable(generator, choice);
  const keyTable = runTask(Table.build(choice, key));
  return {
    product: (group, u, v) => generatorTable.publicProduct(group, u, keyTable, v),
    // Other verifiers may hold the generator's table, so it is left to the collector.
    dispose: () => keyTable.release(),
  };
}

function chooseHalf(families: readonly AnyFamily[], problem: Problem, budget: number): Choice {
  try {
    return chooseAmong(families, problem, Math.floor(budget / 2));
  } catch (error) {
    if (!(error instanceof SplitpowError) || error.code !== 'BUDGET_TOO_SMALL') throw error;
    const least = 2 * frontierIn(shortlistOf(families, problem), problem)[0].bytes;
    const message = `a verifier's two tables need at least ${least} bytes; raise the budget, or give 0 to use no table`;
    throw new SplitpowError('BUDGET_TOO_SMALL', message);
  }
}

function sharedTable<G extends PowerGroup>(generator: GroupGenerator<G>, choice: Choice): Table {
  tables ??= new BoundedCache(SHARED_BYTES, (table) => table.plan.bytes + ENTRY_OVERHEAD_BYTES);
  return tables.obtain(tableName(generator, choice), () => {
    const table = runTask(Table.build(choice, generator));
    if (choice.plan.constantTime) prove(generator, table);
    return table;
  });
}

/**
 * One wrong Ed25519 or deterministic signature beside a right one gives the key away. So a signing table must first
 * give the same power as the generator does without a table.
 */
function prove<G extends PowerGroup>(generator: GroupGenerator<G>, table: Table): void {
  const { machine, order } = generator;
  const bits = bitLength(order);
  // Any public exponent will do that is long and has no pattern in its digits.
  const k = bigintToBytes(integerPower(3n, bits) % order);
  const agrees = machine.scope(() => {
    const group = generator.openGroup();
    return group.equal(
      group.secretPower(table, machine.natural(k, bits)),
      group.publicProduct([generator.load(group)], [k]),
    );
  });
  if (agrees) return;
  const message = 'a new signing table gave a wrong power and was not used; try again, and if it recurs, suspect';
  throw new SplitpowError('FAULT_DETECTED', `${message} the memory or the hardware`);
}

function tableName({ name }: { readonly name: string }, { key }: Choice): string {
  return `${key} ${name}`;
}
