/**
 * Testing and finding primes. Division by small primes runs on bigint, and settles most composites for far less than a
 * power. Miller-Rabin settles the rest.
 */

import { bitLength } from '../support/integer.js';
import type { KernelName } from '../support/kernel-name.js';
import { keepsFailing, randomBetween } from '../support/random.js';
import { type Task, taskPart } from '../support/task.js';
import { modularMachine } from './kernels.js';
import { averageCaseRounds, millerRabin } from './miller-rabin.js';

/** Tests n >= 0, by division and then by this many rounds of Miller-Rabin. */
export function* testPrime(n: bigint, rounds: number, kernel: KernelName): Task<boolean> {
  const bits = bitLength(n);
  if (bits <= 32) return isSmallPrime(Number(n));
  if ((n & 1n) === 0n || hasSmallFactor(n, bits)) return false;
  return yield* millerRabin(modularMachine(kernel), n, rounds);
}

/** Consecutive odd primes whose product is a safe integer, so that one long division serves them all. */
interface Batch {
  readonly primes: readonly number[];
  readonly product: bigint;
}

/** Each batch is made when it is first needed. */
const batches: Batch[] = [];

/** The answer is exact for any n below 2^32. */
function isSmallPrime(n: number): boolean {
  if (n < 3 || n % 2 === 0) return n === 2;
  for (let divisor = 3; divisor * divisor <= n; divisor += 2) if (n % divisor === 0) return false;
  return true;
}

/** Whether a small odd prime divides n >= 2^32. A longer n makes Miller-Rabin cost more, so more primes are tried on it. */
function hasSmallFactor(n: bigint, bits: number): boolean {
  const bound = Math.min(bits ** 2 / 128, 2 ** 17);
  for (let i = 0; ; i++) {
    batches[i] ??= batchAfter(batches[i - 1]?.primes.at(-1) ?? 1);
    const { primes, product } = batches[i];
    if (primes[0] > bound) return false;
    const remainder = Number(n % product);
    for (const prime of primes) if (remainder % prime === 0) return true;
  }
}

function batchAfter(last: number): Batch {
  const primes: number[] = [];
  let product = 1;
  for (let next = last + 2; Number.isSafeInteger(product * next); next += 2) {
    if (!isSmallPrime(next)) continue;
    primes.push(next);
    product *= next;
  }
  return { primes, product: BigInt(product) };
}

export function randomPrime(bits: number, kernel: KernelName): Task<bigint> {
  const least = 1n << BigInt(bits - 1);
  const lowBit = bits === 2 ? 0n : 1n;
  return findPrime({ bits, kernel, draw: () => randomBetween(least, 2n * least) | lowBit });
}

export interface PrimeSearch {
  readonly bits: number;
  readonly kernel: KernelName;
  /**
   * Draws a fresh odd candidate, or gives undefined for one that it rejects itself, which must be at most 4 in 5.
   * Stepping on from the last candidate would favour some primes, and leak more of the one found.
   */
  draw(): bigint | undefined;
  /** The rounds must be given unless the candidates are uniform over a large part of the odd numbers of their length. */
  readonly rounds?: number;
}

/** With good random numbers, a search takes this many times its expected length with probability below 2^-128. */
const PATIENCE = 512;

/**
 * Draws candidates until one is prime. A search has no fixed length, so it reports as progress the chance that a search
 * would have ended by now. From there, progress rises towards 1 as a candidate passes its rounds.
 */
export function* findPrime(search: PrimeSearch): Task<bigint> {
  const { bits, kernel, rounds = averageCaseRounds(bits) } = search;
  const expectedDraws = (bits * Math.LN2) / 2;
  for (let draws = 0, tested = 0; draws < PATIENCE * expectedDraws; draws++) {
    const fraction = 1 - Math.exp(-tested / expectedDraws);
    yield fraction;
    const candidate = search.draw();
    if (candidate === undefined) continue;
    tested++;
    if (yield* taskPart(testPrime(candidate, rounds, kernel), fraction, 1)) return candidate;
  }
  throw keepsFailing('prime');
}
