/**
 * The tables that verifiers with no budget earn by use. They belong to no verifier, so one that is made anew for each
 * request gains too, and any number of verifiers together hold no more than this cache does.
 */

import type { Base, Group } from '../kernel/group.js';
import { Table } from '../kernel/table.js';
import type { AnyFamily } from '../methods/fixed-base/registry.js';
import { chooseIn, shortlistOf } from '../methods/planner.js';
import type { Problem } from '../methods/problem.js';
import { BoundedCache } from '../support/cache.js';
import { runTask } from '../support/task.js';

/** A base earns a small table, which gives most of the gain, and after many more uses a large one. */
const SIZES = [0x1_0000, 0x10_0000];
const CACHE_BYTES = 0x200_0000;
/** This stands for a table's name and layout, and bounds how many tables there can be. */
const OVERHEAD_BYTES = 0x2000;
/** The uses of this many bases without a table are counted. One that does not come again in time is forgotten. */
const COUNTED_BASES = 2048;
/**
 * A table is built only once the uses that earned it have cost several times as much as building it will. So even if no
 * table is ever used again, verifying is slower by only a small part.
 */
const PATIENCE = 8;

interface Account {
  /** The uses since the clock showed `since`. */
  uses: number;
  since: number;
  lastUse: number;
  /** The table, and the place in SIZES of the one that comes next. */
  held?: { readonly table: Table; readonly next: number };
}

/** It counts the uses of all bases. */
let clock = 0;
let counted: BoundedCache<string, Account> | undefined;
const holders = /* @__PURE__ */ new Map<string, Account>();

/** Counts a use of the base, and gives its table if it has earned one. `name` must hold the group, kernel and base. */
export function earnedTable<G extends Group>(
  name: string,
  base: Base<G>,
  problem: Problem,
  families: readonly AnyFamily[],
): Table | undefined {
  counted ??= new BoundedCache(COUNTED_BASES);
  const account = holders.get(name) ?? counted.obtain(name, () => ({ uses: 0, since: clock, lastUse: 0 }));
  account.lastUse = ++clock;
  const next = account.held?.next ?? 0;
  // Going without costs about a product for each bit of an exponent. A table takes about one for each entry, and two
  // for each bit.
  if (
    next < SIZES.length &&
    ++account.uses >= PATIENCE * (SIZES[next] / problem.entryBytes / problem.exponentBits + 2)
  ) {
    const { since } = account;
    account.uses = 0;
    account.since = clock;
    // A large table gains little over a small one, so it drives none out, and leaves half of the cache for them.
    if (
      next ? makeRoom(CACHE_BYTES / 2 - SIZES[next], 0) : makeRoom(CACHE_BYTES - SIZES[next] - OVERHEAD_BYTES, since)
    ) {
      const table = runTask(Table.build(chooseIn(shortlistOf(families, problem), problem, SIZES[next]), base));
      // In this order, no table is ever held outside the list that is weighed.
      holders.set(name, account);
      account.held = { table, next: next + 1 };
    }
  }
  return account.held?.table;
}

/**
 * Drops the least recently used tables until the rest weigh at most `most`, and tells whether they do. It spares any that
 * was used after `since`, when the newcomer began to earn. Otherwise more keys than fit, coming in turn, would each
 * drive out another's table before that was used.
 */
function makeRoom(most: number, since: number): boolean {
  const weigh = ({ held }: Account): number => (held?.table.bytes ?? 0) + OVERHEAD_BYTES;
  let total = 0;
  for (const account of holders.values()) total += weigh(account);
  if (total <= most) return true;
  const idle = [...holders].filter(([, { lastUse }]) => lastUse <= since).sort(([, a], [, b]) => a.lastUse - b.lastUse);
  for (const [name, account] of idle) {
    total -= weigh(account);
    account.held = undefined;
    holders.delete(name);
    if (total <= most) return true;
  }
  return false;
}
