/**
 * The products generator^u key^v that a verifier computes, for public u and v, from whatever tables there are. The signatures
 * may all be under one key, or each under its own.
 */

import type { AnyFamily } from '../methods/fixed-base/registry.js';
import { type Choice, chooseAmong, frontierIn, shortlistOf } from '../methods/planner.js';
import type { Problem } from '../methods/problem.js';
import { SplitpowError } from '../support/errors.js';
import { runTask } from '../support/task.js';
import type { Base, GroupGenerator, PowerGroup } from './group.js';
import type { Element, List, Natural } from './machine.js';
import { Table } from './table.js';
import { type Claims, claimsOf, store, type TableWishes } from './table-store.js';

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

/** Counts some uses of a key, towards its table. `name` must tell it from all others in the group. */
export function useKey<G extends PowerGroup>(
  generator: GroupGenerator<G>,
  base: Base<G>,
  name: string,
  uses: number,
): KeyInUse<G> {
  return { base, table: store.verifying.earned(claimsOn(generator, base, name), uses) };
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
 * no table at all. With none it uses whatever tables its generator and its key have earned. `name` is as for `useKey`.
 */
export function verifyingPowers<G extends PowerGroup>(
  generator: GroupGenerator<G>,
  base: Base<G>,
  name: string,
  { budget, batch = 1 }: TableWishes,
): { products: Products<G>; dispose(): void } {
  if (budget) {
    const claim = claimsOfGenerator(generator)(batch);
    const choice = chooseHalf(claim.families, claim.problem, budget);
    const generatorTable = store.verifying.askedFor(claim, choice);
    const keyTable = runTask(Table.build(choice, base));
    return {
      products: (group, us, vs) => generatorTable.publicProducts(group, us, keyTable, vs),
      // Other verifiers may hold the generator's table, so it is left to the collector.
      dispose: () => keyTable.release(),
    };
  }
  const claims = claimsOn(generator, base, name);
  return {
    products(group, us, vs) {
      const key = { base, table: budget === 0 ? undefined : store.verifying.earned(claims, us.length) };
      const keys = us.map(() => key);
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
