/**
 * The planner picks a table for a budget, and favours no method. Each family counts its candidates' steps in closed form,
 * and cost.ts weights the steps by their times. Those of group operations and scans were measured for each kernel, size
 * and curve by `npm run bench:weights`, and those of recoding and cache misses are estimates.
 *
 * The winner has the least score, which is its cost with a little added for size. So a larger budget never gives a
 * higher cost, and a huge one is not spent for nothing. Nothing is timed here, so a problem always gets the same plan.
 */
import { BoundedCache } from '../support/cache.js';
import { type ErrorCode, invalidOption, SplitpowError } from '../support/errors.js';
import type { KernelName } from '../support/kernel-name.js';
import { MAX_REGISTERS, MAX_TABLE_BYTES } from '../support/limits.js';
import { costOf } from './cost.js';
import type { Bounds, Layout, Shape } from './family.js';
import { type AnyFamily, FAMILIES, familyOf, type Method, type MethodName } from './fixed-base/registry.js';
import type { Problem } from './problem.js';

/** A table's size, and the work of one power from it. In variable time the counts are means over uniform exponents. */
export interface Plan {
  readonly method: Method;
  readonly kernel: KernelName;
  /** What the table occupies. */
  readonly bytes: number;
  /** The group elements stored. */
  readonly entries: number;
  readonly multiplications: number;
  readonly squarings: number;
  /** The bytes of the table that a constant-time power reads to hide its look-ups; 0 in variable time. */
  readonly scannedBytes: number;
  /** The estimated time of a power, in multiplications, with squarings, scans and recoding weighed in. */
  readonly cost: number;
  readonly constantTime: boolean;
}

/** A plan, with the means to build and use its table. */
export interface Choice {
  /** A name for caches: choices with equal keys have the same programs. */
  readonly key: string;
  readonly plan: Plan;
  readonly layout: Layout;
}

interface Candidate {
  readonly family: AnyFamily;
  readonly method: Method;
  readonly shape: Shape;
  readonly bytes: number;
  readonly cost: number;
  /** What the planner minimises: the cost, and a little for size. */
  readonly score: number;
}

/** A table of twice the size must save about 2% of a call, or it is not worth its memory and its time to build. */
const SIZE_PENALTY = 0.03;
/** Cache misses eat up the gain of a very large table, so the score grows with size, and at this size it is doubled. */
const HUGE_BYTES = 0x2000_0000;
/** What a call costs besides its power, in multiplications. */
const CALL_COST = 2;
/** The search skips a candidate whose operations alone cost this many times the best so far, since it cannot win. */
const SEARCH_MARGIN = 1.08;
const UNBOUNDED: Bounds = { entries: Infinity, operations: Infinity };
const CACHED_SEARCHES = 64;

let searches: BoundedCache<string, Candidate | undefined> | undefined;

/** The families that the planner may pick from, or with `only`, the one candidate that a user has asked for. */
export interface Shortlist {
  readonly families: readonly AnyFamily[];
  readonly only?: Candidate;
}

/** The fastest plan within the budget. `method` settles the family by its name, or the parameters as well. */
export function choose(problem: Problem, budgetBytes: number, method?: Method | MethodName): Choice {
  return chooseIn(shortlistFor(problem, method), problem, budgetBytes);
}

/** Every plan that `choose` gives for some budget: bytes rising, cost falling. */
export function frontierOf(problem: Problem, method?: Method | MethodName): Plan[] {
  return frontierIn(shortlistFor(problem, method), problem);
}

/**
 * Keeps the families that can solve the problem. Unlike `choose`, this and `chooseAmong` do not use the registry, so a
 * bundle that calls only these holds only the families that it passes.
 */
export function shortlistOf(families: readonly AnyFamily[], problem: Problem): Shortlist {
  return { families: families.filter((family) => problem.variableTime || family.recoders) };
}

/** The fastest plan within the budget, by one of these families. */
export function chooseAmong(families: readonly AnyFamily[], problem: Problem, budgetBytes: number): Choice {
  return chooseIn(shortlistOf(families, problem), problem, budgetBytes);
}

function chooseIn(shortlist: Shortlist, problem: Problem, budgetBytes: number): Choice {
  const { families, only } = shortlist;
  searches ??= new BoundedCache(CACHED_SEARCHES);
  const key = `${problem.key} ${budgetBytes} ${families.map(({ name }) => name)}`;
  const best = only ?? searches.obtain(key, () => search(problem, families, budgetBytes));
  if (!best || best.bytes > budgetBytes) {
    const [least] = frontierIn(shortlist, problem);
    const table = families.length > 1 ? 'the smallest table' : `this '${least.method.name}' table`;
    const message = `a budget of ${budgetBytes} bytes is too small: ${table} needs ${least.bytes} bytes`;
    throw new SplitpowError('BUDGET_TOO_SMALL', message, { field: 'budget' });
  }
  const { family, method } = best;
  return {
    key: problem.key + JSON.stringify(method),
    plan: planOf(best, problem),
    layout: family.layout(method, problem),
  };
}

export function frontierIn({ families, only }: Shortlist, problem: Problem): Plan[] {
  const all = only
    ? [only]
    : families.flatMap((family) => family.candidates(problem, UNBOUNDED).map((one) => weigh(family, one, problem)));
  const plans: Plan[] = [];
  let best = Infinity;
  for (const candidate of all.sort((a, b) => a.bytes - b.bytes || a.score - b.score)) {
    if (candidate.score >= best || obstacle(candidate, problem)) continue;
    best = candidate.score;
    plans.push(planOf(candidate, problem));
  }
  if (plans.length === 0) throw obstacle(all[0], problem)?.();
  return plans;
}

function shortlistFor(problem: Problem, method: Method | MethodName | undefined): Shortlist {
  if (method === undefined) return shortlistOf(FAMILIES, problem);
  const family = familyOf(method);
  if (!problem.variableTime && !family.recoders) {
    const message = `method '${family.name}' cannot be constant time: set variableTime: true if exponents are public`;
    throw invalidOption('method', message);
  }
  if (typeof method === 'string') return { families: [family] };
  const only = weigh(family, method, problem);
  const refuse = obstacle(only, problem);
  if (refuse) throw refuse();
  return { families: [family], only };
}

/** Each family is asked only for what could beat the best so far. That keeps a process's first plan quick. */
function search(problem: Problem, families: readonly AnyFamily[], budgetBytes: number): Candidate | undefined {
  const entries = Math.min(budgetBytes, MAX_TABLE_BYTES) / problem.entryBytes;
  let best: Candidate | undefined;
  for (const family of families) {
    const operations = best ? SEARCH_MARGIN * (best.cost + CALL_COST) : Infinity;
    for (const method of family.candidates(problem, { entries, operations })) {
      const candidate = weigh(family, method, problem);
      const better = !best || candidate.score < best.score;
      if (better && candidate.bytes <= budgetBytes && !obstacle(candidate, problem)) best = candidate;
    }
  }
  return best;
}

function weigh(family: AnyFamily, method: Method, problem: Problem): Candidate {
  const shape = family.shape(method, problem);
  const bytes = shape.entries * (shape.signed && !problem.freeInverse ? 2 : 1) * problem.entryBytes;
  const cost = costOf(shape.counts, shape.recodingSteps, bytes, problem);
  return {
    family,
    method,
    shape,
    bytes,
    cost,
    score: (cost + CALL_COST) * bytes ** SIZE_PENALTY * (1 + (bytes / HUGE_BYTES) ** 2),
  };
}

/** Whether something rules a candidate out. The error is made on demand, since a search discards hundreds. */
function obstacle({ method, shape, bytes }: Candidate, problem: Problem): (() => SplitpowError) | undefined {
  if (!problem.invertible && (shape.signed || shape.inverts)) {
    const advice = "the base shares a factor with the modulus: use an unsigned 'comb' or 'radix'";
    return () => unfit('NO_INVERSE', method, `needs an inverse, but ${advice}`);
  }
  if (bytes > MAX_TABLE_BYTES) {
    return () => unfit('LIMIT_EXCEEDED', method, `would need a table of ${bytes} bytes; the limit is 2 GiB`);
  }
  if ((shape.registers ?? 0) > MAX_REGISTERS) {
    return () => unfit('LIMIT_EXCEEDED', method, `would need too many buckets; the limit is ${MAX_REGISTERS - 1}`);
  }
  return undefined;
}

function unfit(code: ErrorCode, { name }: Method, fault: string): SplitpowError {
  return new SplitpowError(code, `method '${name}' ${fault}`, { field: 'method' });
}

function planOf({ method, shape: { counts }, bytes, cost }: Candidate, problem: Problem): Plan {
  return Object.freeze({
    method: Object.freeze(method),
    kernel: problem.kernel,
    bytes,
    entries: bytes / problem.entryBytes,
    multiplications: (counts.entryProducts ?? 0) + (counts.products ?? 0),
    squarings: counts.squarings ?? 0,
    scannedBytes: (counts.scannedEntries ?? 0) * problem.entryBytes,
    cost,
    constantTime: !problem.variableTime,
  });
}
