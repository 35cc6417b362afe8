/** DSA keys (FIPS 186-4), and the checks of a key and of its group. */

import { invalidKey, mismatchedHalves } from '../../formats/refusals.js';
import { checkSize, type KeyFields, type KeyMaterial } from '../../keys/key-type.js';
import { bestKernel } from '../../modular/kernels.js';
import { WORST_CASE_ROUNDS } from '../../modular/miller-rabin.js';
import { modPow } from '../../modular/mod-pow.js';
import { testPrime } from '../../modular/primes.js';
import { BoundedCache } from '../../support/cache.js';
import { bitLength } from '../../support/integer.js';
import { MAX_MODULUS_BITS } from '../../support/limits.js';
import { runTask, type Task } from '../../support/task.js';

export interface DsaGroup {
  readonly p: bigint;
  readonly q: bigint;
  readonly g: bigint;
}

export interface DsaFields extends KeyFields, DsaGroup {
  readonly type: 'dsa';
  readonly y?: bigint;
  readonly x?: bigint;
}

export interface DsaMaterial extends KeyMaterial, DsaGroup {
  readonly type: 'dsa';
  readonly y: bigint;
  /** The exponent x. */
  readonly secret?: bigint;
}

export const LEAST_ORDER_BITS = 160;
/** This is enough for every named group. Testing a longer q for primality would take minutes. */
const MAX_ORDER_BITS = 8192;
const CACHED_GROUPS = 16;

const checkedGroups = /* @__PURE__ */ new BoundedCache<string, true>(CACHED_GROUPS);
const primeModuli = /* @__PURE__ */ new BoundedCache<bigint, true>(CACHED_GROUPS);

export function checkDsaKey({ type, p, q, g, y, x }: DsaFields): DsaMaterial {
  if (x === undefined) {
    if (y === undefined) throw invalidKey('a DSA key needs x (private) or y (public) beside p, q and g');
    runTask(groupCheck(p, q, g));
    if (!hasOrder(y, q, p)) throw invalidKey("the DSA key's y must be between 1 and p, and of order q");
    return { type, bits: bitLength(p), p, q, g, y };
  }
  runTask(groupCheck(p, q, g));
  if (x < 1n || x >= q) throw invalidKey("the DSA key's x must be between 0 and q");
  const derived = modPow(g, x, p, { exponentBits: bitLength(q) });
  if (y !== undefined && y !== derived) throw mismatchedHalves();
  return { type, bits: bitLength(p), p, q, g, y: derived, secret: x };
}

/**
 * Throws unless q is a prime of at least 160 bits that divides p - 1, and g has order q. It does not test p for
 * primality. It is a task, since a long q takes seconds to test.
 */
export function* groupCheck(p: bigint, q: bigint, g: bigint): Task<void> {
  if (p < 3n || p % 2n === 0n) throw invalidKey("the DSA group's p must be an odd prime");
  checkSize(p, "the DSA group's p", MAX_MODULUS_BITS);
  if (q < 0n || bitLength(q) < LEAST_ORDER_BITS) {
    throw invalidKey(
      `the DSA group's q must have at least ${LEAST_ORDER_BITS} bits; for toy sizes, use splitpow/teach`,
    );
  }
  checkSize(q, "the DSA group's q", MAX_ORDER_BITS);
  const name = [p, q, g].map((value) => value.toString(16)).join();
  if (!checkedGroups.has(name)) {
    if ((p - 1n) % q !== 0n) throw invalidKey("the DSA group's q must divide p - 1");
    if (!hasOrder(g, q, p)) throw invalidKey("the DSA group's g must be between 1 and p, and of order q");
    if (!(yield* testPrime(q, WORST_CASE_ROUNDS, bestKernel()))) throw invalidKey("the DSA group's q must be prime");
  }
  checkedGroups.obtain(name, () => true);
}

/** Throws unless p is prime, for a group that has passed groupCheck. */
export function* modulusCheck(p: bigint, q: bigint): Task<void> {
  // g has order q, so q divides r - 1 for a prime r of p. Then r and p / r are both 1 modulo q, as p is, and a p below
  // q^2 has no room for two such factors above 1.
  const isProven = q * q > p;
  if (!isProven && !primeModuli.has(p) && !(yield* testPrime(p, WORST_CASE_ROUNDS, bestKernel()))) {
    throw invalidKey("the DSA group's p must be prime");
  }
  primeModuli.obtain(p, () => true);
}

/** Whether the element has order q, which must be a prime. */
function hasOrder(element: bigint, q: bigint, p: bigint): boolean {
  return element > 1n && element < p && modPow(element, q, p, { variableTime: true }) === 1n;
}
