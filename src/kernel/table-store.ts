/**
 * The tables of signers and verifiers, on rings and curves alike: when they are built, and how they are shared.
 *
 * A caller that gives a budget gets its tables at once. Otherwise a base earns a table by use. Either way the store
 * finds a table by its base's name, so an object that is made anew for each request gains too, and any number of such
 * objects together hold no more than the store does.
 */

import { SHUFFLE_LANES } from '../methods/batch.js';
import type { AnyFamily } from '../methods/fixed-base/registry.js';
import { type Choice, chooseAmong } from '../methods/planner.js';
import type { Problem } from '../methods/problem.js';
import { BoundedCache } from '../support/cache.js';
import { SplitpowError } from '../support/errors.js';
import { bigintToBytes, bitLength, integerPower } from '../support/integer.js';
import { DEFAULT_BUDGET } from '../support/limits.js';
import { runTask } from '../support/task.js';
import type { GroupGenerator, PowerGroup } from './group.js';
import { Table } from './table.js';

/** A base, as the store sees it. */
interface Claim {
  /** Names the base, its group and the problem in full, so that equal names can share a table. */
  readonly name: string;
  readonly problem: Problem;
  readonly families: readonly AnyFamily[];
  build(choice: Choice): Table;
}

/** Gives the claim of one base to the tables that suit this many powers at once. */
export type Claims = (batch: number) => Claim;

/** What the store knows of one base. Its times are those of the quota's clock, which counts the uses of all bases. */
interface Account {
  /** The uses since the time `since`. */
  uses: number;
  since: number;
  lastUse: number;
  /** The uses that earn the next table. It is undefined until that table has been planned. */
  price?: number | undefined;
  /** The table, and the place in `budgets` of the one that comes next. */
  held?: { readonly table: Table; readonly next: number } | undefined;
}

/** How bases earn their tables under one quota. */
interface Terms {
  /** The budgets of the tables that a base earns, one after the other. */
  readonly budgets: readonly number[];
  /** A table is built once the uses without it have cost this many times as much as building it will. */
  readonly patience: number;
  /** The same for the table that suits batches, which a base earns besides if it is used in them. */
  readonly batchPatience: number;
  /** What a table's name and programs are taken to weigh. It bounds the number of tiny tables. */
  readonly overheadBytes: number;
}

const QUOTA_BYTES = 32 * 2 ** 20;
/** The uses of about this many bases without a table are counted. One that does not come again in time is forgotten. */
export const COUNTED_BASES = 2048;
/**
 * A power with no table takes about one product for each bit of its exponent. Building a table takes about one for each
 * entry, and as many as this number of powers besides.
 */
const POWERS_PER_BUILD = 2;

/** The table that batches earn is planned for this many powers at once. It is nearly the best for any other number. */
const USUAL_BATCH = 128;
/** A shorter batch spends more on transposing that table's wide rows than they save, so it takes the table of single uses. */
const FEWEST_FOR_WIDE_ROWS = SHUFFLE_LANES;

/** A part of the store, which holds at most QUOTA_BYTES. */
class Quota {
  readonly #terms: Terms;
  readonly #counted = new BoundedCache<string, Account>(COUNTED_BASES);
  readonly #holders = new Map<string, Account>();
  #clock = 0;

  constructor(terms: Terms) {
    this.#terms = terms;
  }

  /**
   * Counts the uses of a base that come at once, and gives the table that it has earned for them, if any. Batches earn the first
   * table of single uses, and then the best for batches. If that is the best for single uses too, they earn it together.
   */
  earned(claims: Claims, uses: number): Table | undefined {
    const { budgets, patience, batchPatience } = this.#terms;
    if (uses < FEWEST_FOR_WIDE_ROWS) return this.#earned(claims(1), uses, budgets, patience);
    const [single, batched] = [claims(1), claims(USUAL_BATCH)];
    const hasFirst = this.#holders.has(single.name);
    if (hasFirst && buysTheSame(single, batched)) return this.#earned(single, uses, budgets, patience);
    const first = this.#earned(single, uses, budgets.slice(0, 1), patience);
    return (hasFirst && this.#earned(batched, uses, [DEFAULT_BUDGET], batchPatience)) || first;
  }

  #earned(claim: Claim, uses: number, budgets: readonly number[], patience: number): Table | undefined {
    const { name, problem, families } = claim;
    const { overheadBytes } = this.#terms;
    const account = this.#holders.get(name) ?? this.#counted.obtain(name, () => this.#newAccount());
    account.lastUse = ++this.#clock;
    const next = account.held?.next ?? 0;
    if (next >= budgets.length) return account.held?.table;
    account.uses += uses;
    // Even planning costs more than a power, so it waits until the smallest table could have been earned.
    if (account.uses < (account.price ?? patience * (POWERS_PER_BUILD + 1))) return account.held?.table;
    const choice = chooseAmong(families, problem, budgets[next]);
    account.price = patience * (POWERS_PER_BUILD + choice.plan.entries / problem.exponentBits);
    if (account.uses >= account.price) {
      const { since } = account;
      Object.assign(account, { uses: 0, since: this.#clock, price: undefined });
      // A base's second table gains little over its first, so it is built only into the first half of the quota.
      const room = (next || problem.batch > 1 ? QUOTA_BYTES / 2 : QUOTA_BYTES - overheadBytes) - choice.plan.bytes;
      const table = this.#makeRoom(room, since) && tryToBuild(claim, choice);
      if (table) this.#hold(name, account, { table, next: next + 1 });
    }
    return account.held?.table;
  }

  /** Gives the table that a budget asks for. One that is larger than the quota is built each time, and not kept. */
  askedFor(claim: Claim, choice: Choice): Table {
    const name = `${choice.key} ${claim.name}`;
    const account = this.#holders.get(name) ?? this.#newAccount();
    account.lastUse = ++this.#clock;
    if (account.held) return account.held.table;
    const table = claim.build(choice);
    const room = QUOTA_BYTES - this.#terms.overheadBytes - choice.plan.bytes;
    if (this.#makeRoom(room, this.#clock)) this.#hold(name, account, { table, next: 0 });
    return table;
  }

  /** Forgets a table that has gone wrong, so that its base earns a new one. */
  drop(table: Table): void {
    for (const [name, account] of this.#holders) if (account.held?.table === table) this.#release(name, account);
  }

  #release(name: string, account: Account): void {
    Object.assign(account, { uses: 0, price: undefined, held: undefined });
    this.#holders.delete(name);
  }

  #newAccount(): Account {
    return { uses: 0, since: this.#clock, lastUse: 0, price: undefined, held: undefined };
  }

  /** The account is listed first, so that an exception cannot leave a table where `#makeRoom` does not weigh it. */
  #hold(name: string, account: Account, held: Account['held']): void {
    this.#holders.set(name, account);
    account.held = held;
  }

  /**
   * Drops the least recently used tables until the rest weigh at most `most`, or returns false and drops none. It spares
   * any that was used after `since`, when the newcomer began to earn. Otherwise more keys than fit, coming in turn, would
   * each drive out another's table before that was used.
   */
  #makeRoom(most: number, since: number): boolean {
    const weigh = ([, { held }]: [string, Account]): number =>
      (held?.table.plan.bytes ?? 0) + this.#terms.overheadBytes;
    const sum = (list: [string, Account][]): number => list.reduce((total, holder) => total + weigh(holder), 0);
    const all = [...this.#holders];
    const idle = all.filter(([, { lastUse }]) => lastUse <= since);
    let excess = sum(all) - most;
    if (sum(idle) < excess) return false;
    for (const holder of idle.sort(([, a], [, b]) => a.lastUse - b.lastUse)) {
      if (excess <= 0) break;
      excess -= weigh(holder);
      this.#release(...holder);
    }
    return true;
  }
}

const comparisons = /* @__PURE__ */ new BoundedCache<string, boolean>(64);

/** Whether the default budget buys one table for both of a base's claims. */
function buysTheSame(single: Claim, batched: Claim): boolean {
  const methodOf = ({ families, problem }: Claim): string =>
    JSON.stringify(chooseAmong(families, problem, DEFAULT_BUDGET).plan.method);
  return comparisons.obtain(batched.problem.key, () => methodOf(single) === methodOf(batched));
}

/** Nobody asked for an earned table, so a lack of memory for it must not fail the call. */
function tryToBuild(claim: Claim, choice: Choice): Table | undefined {
  try {
    return claim.build(choice);
  } catch (error) {
    if (error instanceof SplitpowError && error.code === 'OUT_OF_MEMORY') return undefined;
    throw error;
  }
}

/**
 * Signing and verifying each have a quota of their own. Only the holder of a private key can use the first, so no stream
 * of strangers' keys can drive out a signing table.
 */
export const store: Readonly<Record<'signing' | 'verifying', Quota>> = {
  // A signer's key is the program's own, and will almost surely sign again.
  signing: /* @__PURE__ */ new Quota({
    budgets: [DEFAULT_BUDGET],
    patience: 1,
    batchPatience: 24,
    overheadBytes: 0x1_0000,
  }),
  // A stranger's key may never come again. With this patience, tables that are built in vain add only a small part to the
  // time. The first is small, and gives most of the gain.
  verifying: /* @__PURE__ */ new Quota({
    budgets: [0x1_0000, DEFAULT_BUDGET],
    patience: 8,
    batchPatience: 10,
    overheadBytes: 0x2000,
  }),
};

/** What a caller has asked of a signer's or a verifier's tables. */
export interface TableWishes {
  /** In bytes. */
  readonly budget?: number | undefined;
  /** How many calls usually come at once. It counts only with a budget, since otherwise the calls themselves tell. */
  readonly batch?: number | undefined;
}

export function claimsOf<G extends PowerGroup>(
  generator: GroupGenerator<G>,
  variableTime: boolean,
  name: string,
  build: Claim['build'],
): Claims {
  const known: Claim[] = [];
  return (batch) => {
    for (const claim of known) if (claim.problem.batch === batch) return claim;
    const problem = generator.problem(variableTime, batch);
    const claim = { name: `${problem.key} ${name}`, problem, families: generator.families, build };
    known.push(claim);
    return claim;
  };
}

function signingClaims<G extends PowerGroup>(generator: GroupGenerator<G>): Claims {
  const build = (choice: Choice): Table => proven(generator, runTask(Table.build(choice, generator)));
  return claimsOf(generator, false, generator.name, build);
}

/** A generator's claims are kept, since the store finds a name that it has seen far sooner than a new string. */
const earning = /* @__PURE__ */ new WeakMap<object, Claims>();

/**
 * Gives a function that a signer calls before it signs, with the number of signatures, for the generator's table. The uses
 * of one generator count together, whatever the key. A signer keeps the last table that it was given, even if the store drops it.
 */
export function signingTable<G extends PowerGroup>(
  generator: GroupGenerator<G>,
  { budget, batch = 1 }: TableWishes,
): (count: number) => Table | undefined {
  if (budget !== undefined) {
    const claim = signingClaims(generator)(batch);
    const table = store.signing.askedFor(claim, chooseAmong(claim.families, claim.problem, budget));
    return () => table;
  }
  const claims = earning.get(generator) ?? signingClaims(generator);
  earning.set(generator, claims);
  let single: Table | undefined;
  let batched: Table | undefined;
  return (count) => {
    if (count < FEWEST_FOR_WIDE_ROWS) single ??= store.signing.earned(claims, count);
    else batched = store.signing.earned(claims, count) ?? batched ?? single;
    return count < FEWEST_FOR_WIDE_ROWS ? single : batched;
  };
}

/**
 * One wrong Ed25519 or deterministic signature beside a right one gives the key away. So a signing table must first
 * give the same power as the generator does without a table.
 */
function proven<G extends PowerGroup>(generator: GroupGenerator<G>, table: Table): Table {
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
  if (agrees) return table;
  throw wrongTable();
}

export function wrongTable(): SplitpowError {
  const message = 'a signing table gave a wrong power, which was not used; try again, and if it recurs, suspect';
  return new SplitpowError('FAULT_DETECTED', `${message} the memory or the hardware`);
}
