import { optionsIn, signalIn } from '../api/input/arguments.js';
import { type OptionsOrPlace, PROGRESS_OPTIONS, readOptions, readProgressOptions } from '../api/input/options.js';
import { kindOf } from '../api/input/values.js';
import { SplitpowError } from '../support/errors.js';
import type { KernelName } from '../support/kernel-name.js';
import { MAX_MODULUS_BITS } from '../support/limits.js';
import { randomBetween } from '../support/random-integer.js';
import { keepsFailing } from '../support/retry.js';
import { type ProgressOptions, runTaskAsync, type Task, taskPart } from '../support/task.js';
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
  return runTaskAsync(randomPrime(bits, readKernel(given.kernel)), readProgressOptions(given));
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

/** Progress is the chance that a search would have ended by now, and then the rounds that the prime has passed. */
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
