/**
 * The products generator^u key^v that a verifier computes, for public u and v, from whatever tables there are. The signatures
 * may all be under one key, or each under its own.
 */

import type { AnyFamily } from '../methods/fixed-base/registry.js';
import { type Choice, chooseAmong, frontierIn, shortlistOf } from '../methods/planner.js';
import type { Problem } from '../methods/problem.js';
import { BoundedCache } from '../support/cache.js';
import { SplitpowError } from '../support/errors.js';
import { runTask } from '../support/task.js';
import type { Base, GroupGenerator, PowerGroup } from './group.js';
import type { Element, List, Natural } from './machine.js';
import { Table } from './table.js';
import { type Claims, COUNTED_BASES, claimsOf, store, type TableWishes } from './table-store.js';

/** Gives the product for each u and the v in the same place, in a group that is open in the current scope. */
export type Products<G> = (group: G, us: readonly Natural[], vs: readonly Natural[]) => List<Element>;

/** A key, with the table that it has earned so far, if any. */
export interface KeyInUse<G extends PowerGroup> {
  readonly base: Base<G>;
  readonly table?: Table | undefined;
}

/** `name` must tell the base from all others in the group. The generator's is empty. */
function claimsOn<G extends PowerGroup>(generator: GroupGenerator<G>, base: Base<G>, name: string): Claims {
  return claimsOf(generator, true, `${generator.name} ${name}`, (choice) => runTask(Table.build(choice, base)));
}

const generatorsClaims = /* @__PURE__ */ new WeakMap<object, Claims>();

function claimsOfGenerator<G extends PowerGroup>(generator: GroupGenerator<G>): Claims {
  const claims = generatorsClaims.get(generator) ?? claimsOn(generator, generator, '');
  generatorsClaims.set(generator, claims);
  return claims;
}

/** A key, as the store knows it. */
export interface KnownKey<G extends PowerGroup> {
  readonly base: Base<G>;
  /** A number from `fingerprintOf`, which nearly always differs from those of other keys. */
  readonly fingerprint: number;
  /** Gives text that tells the base from all others in the group. */
  name(): string;
  /** `useKey` keeps these here once it has named the key. */
  claims?: Claims;
}

/** The low bits of a key's number, or of its big-endian bytes that end at `end`. */
export function fingerprintOf(key: bigint | Uint8Array, end = 0): number {
  if (typeof key === 'bigint') return Number(BigInt.asUintN(30, key));
  return ((key[end - 4] & 0x3f) << 24) | (key[end - 3] << 16) | (key[end - 2] << 8) | key[end - 1];
}

/** No table comes with so few uses, and together they are not a batch to the store. */
const NAMELESS_USES = 15;

const tallies = /* @__PURE__ */ new BoundedCache<number, { uses: number }>(COUNTED_BASES);
const winners = /* @__PURE__ */ new BoundedCache<number, true>(COUNTED_BASES);
const newTally = (): { uses: number } => ({ uses: 0 });

/**
 * Counts some uses of a key, and gives it with the table that it has earned. Most strangers never come again, and writing a name
 * for the store would add a twentieth to their time. So a key's first uses are tallied by its fingerprint, and are handed on once
 * there are more, or if a key with that fingerprint has won a table. Tables are found by name, so equal fingerprints can only
 * make one come sooner.
 */
export function useKey<G extends PowerGroup>(
  generator: GroupGenerator<G>,
  key: KnownKey<G>,
  uses: number,
): KeyInUse<G> {
  const { base, fingerprint } = key;
  if (!key.claims) {
    const tally = tallies.obtain(fingerprint, newTally);
    const earlier = tally.uses;
    tally.uses += uses;
    if (tally.uses <= NAMELESS_USES && !winners.has(fingerprint)) return { base, table: undefined };
    tally.uses = NAMELESS_USES + 1;
    key.claims = claimsOn(generator, base, key.name());
    if (earlier > 0 && earlier <= NAMELESS_USES) store.verifying.earned(key.claims, earlier);
  }
  const table = store.verifying.earned(key.claims, uses);
  if (table && !winners.has(fingerprint)) winners.obtain(fingerprint, () => true);
  return { base, table };
}

/**
 * The products under a key for each place. This counts the generator's uses, after those of the keys, so that its table
 * outlasts theirs, which are of no use without it.
 */
export function productsUnder<G extends PowerGroup>(
  generator: GroupGenerator<G>,
  keys: readonly KeyInUse<G>[],
): Products<G> {
  return (group, us, vs) => {
    const first = store.verifying.earned(claimsOfGenerator(generator), us.length);
    if (keys.every(({ table }) => table === keys[0].table)) return productsFrom(generator, first, keys)(group, us, vs);

    const placesOf = new Map<Table | undefined, number[]>();
    keys.forEach(({ table }, place) => void (placesOf.get(table)?.push(place) ?? placesOf.set(table, [place])));
    const products = group.elements(us.length);
    for (const places of placesOf.values()) {
      const those = <T>(list: readonly T[]): T[] => places.map((place) => list[place]);
      group.machine.scope(() => {
        const theirs = productsFrom(generator, first, those(keys))(group, those(us), those(vs));
        for (let i = 0; i < places.length; i++) group.copy(products[places[i]], theirs[i]);
      });
    }
    return products;
  };
}

/** `first` is the generator's table. The keys must all have the same table, or none. */
function productsFrom<G extends PowerGroup>(
  generator: GroupGenerator<G>,
  first: Table | undefined,
  keys: readonly KeyInUse<G>[],
): Products<G> {
  return (group, us, vs) => {
    const [{ table }] = keys;
    if (first && table) return first.publicProducts(group, us, table, vs);
    // Beside the key's squarings, the generator's power takes about a product for every five bits without a table.
    if (first && 5 * first.plan.cost < claimsOfGenerator(generator)(1).problem.exponentBits) {
      const products = first.uniformPowers(group, us);
      const bases = keys.map(({ base }) => base.load(group));
      group.multiplyByPublicPowers(products, bases, vs);
      return products;
    }
    return group.collect(us.length, (i) => {
      const exponents = [us[i], vs[i]].map((k) => group.machine.bytesOf(k));
      return group.publicProduct([generator.load(group), keys[i].base.load(group)], exponents);
    });
  };
}

/**
 * The products of a verifier, which has one key. With a budget it has two tables, for half of it each, and a budget of 0 means
 * no table at all. With none it uses whatever tables its generator and its key have earned.
 */
export function verifyingPowers<G extends PowerGroup>(
  generator: GroupGenerator<G>,
  key: KnownKey<G>,
  { budget, batch = 1 }: TableWishes,
): { products: Products<G>; dispose(): void } {
  if (budget) {
    const claim = claimsOfGenerator(generator)(batch);
    const choice = chooseHalf(claim.families, claim.problem, budget);
    const generatorTable = store.verifying.askedFor(claim, choice);
    const keyTable = runTask(Table.build(choice, key.base));
    return {
      products: (group, us, vs) => generatorTable.publicProducts(group, us, keyTable, vs),
      // Other verifiers may hold the generator's table, so it is left to the collector.
      dispose: () => keyTable.release(),
    };
  }
  return {
    products(group, us, vs) {
      const inUse = budget === 0 ? { base: key.base } : useKey(generator, key, us.length);
      const keys = us.map(() => inUse);
      return (budget === 0 ? productsFrom(generator, undefined, keys) : productsUnder(generator, keys))(group, us, vs);
    },
    dispose() {},
  };
}

function chooseHalf(families: readonly AnyFamily[], problem: Problem, budget: number): Choice {
  try {
    return chooseAmong(families, problem, Math.floor(budget / 2));
  } catch (error) {
    if (!(error instanceof SplitpowError) || error.code !== 'BUDGET_TOO_SMALL') throw error;
    const least = 2 * frontierIn(shortlistOf(families, problem), problem)[0].bytes;
    const message = `a verifier's two tables need at least ${least} bytes; raise the budget, or give 0 to use no table`;
    throw new SplitpowError('BUDGET_TOO_SMALL', message, { field: 'budget' });
  }
}
