import { kindOf, SplitpowError } from '../support/errors.js';
import type { KernelName } from '../support/kernel-name.js';
import { MAX_MODULUS_BITS } from '../support/limits.js';
import { type OptionsOrPlace, readOptions } from '../support/options.js';
import { randomBetween } from '../support/random-integer.js';
import { optionsIn, signalIn } from '../support/surplus.js';
import { PROGRESS_OPTIONS, type ProgressOptions, runTaskAsync, type Task, taskPart } from '../support/task.js';
import { readKernel } from './kernels.js';
import { averageCaseRounds } from './miller-rabin.js';
import { testPrime } from './primes.js';

export interface GeneratePrimeOptions extends ProgressOptions {
  kernel?: KernelName | undefined;
}

/**
 * A random prime of exactly this many bits.
 *
 * @example
 * ```js
 * import { generatePrime } from 'splitpow';
 *
 * const prime = await generatePrime(512);
 * prime.toString(2).length; // => 512
 * ```
 */
export async function generatePrime(bits: number, ...rest: OptionsOrPlace<GeneratePrimeOptions>): Promise<bigint>;
export async function generatePrime(bits: number, ...rest: unknown[]): Promise<bigint> {
  const options = optionsIn(rest, 'generatePrime', 'no numbers') ?? { signal: signalIn(rest) };
  checkBits(bits);
  const given = readOptions(options, [...PROGRESS_OPTIONS, 'kernel'], 'generatePrime');
  return runTaskAsync(randomPrime(bits, readKernel(given.kernel)), given);
}

function checkBits(bits: unknown): void {
  if (typeof bits !== 'number' || !Number.isInteger(bits)) {
    const given = typeof bits === 'number' ? bits : kindOf(bits);
    throw new SplitpowError('INVALID_ARGUMENT', `bits must be a whole number, not ${given}`);
  }
  if (bits < 2) throw new SplitpowError('OUT_OF_RANGE', `bits must be at least 2, not ${bits}`);
  if (bits > MAX_MODULUS_BITS) {
    throw new SplitpowError('LIMIT_EXCEEDED', `bits is ${bits}; the limit is ${MAX_MODULUS_BITS}`);
  }
}

export function randomPrime(bits: number, kernel: KernelName): Task<bigint> {
  const least = 1n << BigInt(bits - 1);
  const lowBit = bits === 2 ? 0n : 1n;
  return findPrime({ bits, kernel, draw: () => randomBetween(least, 2n * least) | lowBit });
}

export interface PrimeSearch {
  readonly bits: number;
  readonly kernel: KernelName;
  /** Draws a fresh odd candidate. Stepping on from the last one would favour some primes, and leak more of the one found. */
  draw(): bigint;
  /** The rounds must be given unless the candidates are uniform over a large part of the odd numbers of their length. */
  readonly rounds?: number;
}

/** Progress is the chance that a search would have ended by now, and then the rounds that the prime has passed. */
export function* findPrime(search: PrimeSearch): Task<bigint> {
  const { bits, kernel, rounds = averageCaseRounds(bits) } = search;
  const expectedDraws = (bits * Math.LN2) / 2;
  for (let draws = 0; ; draws++) {
    const fraction = 1 - Math.exp(-draws / expectedDraws);
    yield fraction;
    const candidate = search.draw();
    if (yield* taskPart(testPrime(candidate, rounds, kernel), fraction, 1)) return candidate;
  }
}
