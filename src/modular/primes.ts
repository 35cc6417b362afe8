import { refuseRest } from '../api/input/arguments.js';
import { readOperand } from '../api/input/values.js';
import { bitLength, bytesToBigint, type Integer } from '../support/integer.js';
import type { KernelName } from '../support/kernel-name.js';
import { MAX_MODULUS_BITS } from '../support/limits.js';
import { runTask, type Task } from '../support/task.js';
import { bestKernel, modularMachine } from './kernels.js';
import { millerRabin, WORST_CASE_ROUNDS } from './miller-rabin.js';
import { hasSmallFactor, isSmallPrime } from './trial-division.js';

/**
 * True for every prime. A composite, however it was chosen, gives true with probability at most 2^-128.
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

/** Tests n >= 0, by division and then by this many rounds of Miller-Rabin. */
export function* testPrime(n: bigint, rounds: number, kernel: KernelName): Task<boolean> {
  const bits = bitLength(n);
  if (bits <= 32) return isSmallPrime(Number(n));
  if ((n & 1n) === 0n || hasSmallFactor(n, bits)) return false;
  return yield* millerRabin(modularMachine(kernel), n, rounds);
}
