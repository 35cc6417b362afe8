/** The public functions that test and make primes. */

import { bestKernel } from '../modular/kernels.js';
import { WORST_CASE_ROUNDS } from '../modular/miller-rabin.js';
import { randomPrime, testPrime } from '../modular/primes.js';
import { SplitpowError } from '../support/errors.js';
import { bytesToBigint, type Integer } from '../support/integer.js';
import type { KernelName } from '../support/kernel-name.js';
import { MAX_MODULUS_BITS } from '../support/limits.js';
import { runTask, runTaskAsync } from '../support/task.js';
import { optionsIn, refuseRest, signalIn } from './input/arguments.js';
import {
  type OptionsOrPlace,
  PROGRESS_OPTIONS,
  type ProgressOptions,
  readKernelName,
  readOptions,
  readProgressOptions,
} from './input/options.js';
import { kindOf, readOperand } from './input/values.js';

/**
 * True for every prime. A composite, however it was chosen, gives true with probability at most 2^-128. It is exact
 * below 2^32. Above that it divides by small primes, and runs 64 rounds of Miller-Rabin with random bases. No negative number is prime.
 *
 * @example
 * ```js
 * import { isProbablePrime } from 'splitpow';
 *
 * isProbablePrime(2n ** 127n - 1n); // => true
 * isProbablePrime(561); // => false
 * ```
 */
export function isProbablePrime(n: Integer): boolean;
export function isProbablePrime(n: Integer, ...surplus: unknown[]): boolean {
  refuseRest(surplus, 'isProbablePrime', 'no numbers');
  const { negative, bytes } = readOperand(n, 'n', MAX_MODULUS_BITS);
  return !negative && runTask(testPrime(bytesToBigint(bytes), WORST_CASE_ROUNDS, bestKernel()));
}

export interface GeneratePrimeOptions extends ProgressOptions {
  kernel?: KernelName | undefined;
}

/**
 * A uniformly random prime of exactly this many bits, from 2 up. Nobody chose its candidates, so they need fewer rounds for an
 * error of 2^-128: 6 at 1024 bits, and 3 at 2048.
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
  return runTaskAsync(randomPrime(bits, readKernelName(given.kernel) ?? bestKernel()), readProgressOptions(given));
}

function checkBits(bits: unknown): void {
  const details = { field: 'bits' };
  if (typeof bits !== 'number' || !Number.isInteger(bits)) {
    const given = typeof bits === 'number' ? bits : kindOf(bits);
    throw new SplitpowError('INVALID_ARGUMENT', `bits must be a whole number, not ${given}`, details);
  }
  if (bits < 2) throw new SplitpowError('OUT_OF_RANGE', `bits must be at least 2, not ${bits}`, details);
  if (bits > MAX_MODULUS_BITS) {
    throw new SplitpowError('LIMIT_EXCEEDED', `bits is ${bits}; the limit is ${MAX_MODULUS_BITS}`, details);
  }
}
