/** Makes RSA keys from random probable primes, under the conditions of FIPS 186-5, appendices A.1.1 and A.1.3. */

import { readCount } from '../../api/input/options.js';
import { readBigint } from '../../api/input/values.js';
import type { KeyGenerator } from '../../keys/generate.js';
import { readKernel } from '../../modular/kernels.js';
import { findPrime } from '../../modular/primes.js';
import { SplitpowError } from '../../support/errors.js';
import type { KernelName } from '../../support/kernel-name.js';
import { MAX_MODULUS_BITS } from '../../support/limits.js';
import { randomBetween } from '../../support/random-integer.js';
import { type Task, taskPart } from '../../support/task.js';
import { gcd } from './factor.js';
import { checkRsaKey, privateExponent, type RsaMaterial } from './key.js';

const DEFAULT_BITS = 2048;
const LEAST_BITS = 512;
const DEFAULT_E = 65_537n;
const E_BITS = 256;
/** The square root of 2, times 2^63, rounded up. */
const ROOT_TWO = 0xb504_f333_f9de_6485n;

export const rsaKeyGenerator: KeyGenerator = {
  name: 'rsa',
  options: ['bits', 'e'],
  start({ bits = DEFAULT_BITS, e = DEFAULT_E, kernel }) {
    const chosen = readKernel(kernel);
    return findKey(readCount(bits, 'bits', LEAST_BITS, MAX_MODULUS_BITS), readPublicExponent(e), chosen);
  },
};

function readPublicExponent(value: unknown): bigint {
  const e = readBigint(value, 'e', 'INVALID_OPTION');
  if (e >= 3n && e % 2n === 1n && e >> BigInt(E_BITS) === 0n) return e;
  throw new SplitpowError('INVALID_OPTION', `e must be odd, at least 3 and below 2^${E_BITS}; the usual one is 65537`);
}

function* findKey(bits: number, e: bigint, kernel: KernelName): Task<RsaMaterial> {
  const half = bits >> 1;
  const a = yield* taskPart(drawFactor(bits - half, e, kernel), 0, 0.5);
  const b = yield* taskPart(drawFactor(half, e, kernel), 0.5, 1);
  const [p, q] = a > b ? [a, b] : [b, a];
  yield 1;
  const d = privateExponent(e, p, q);
  // Close primes fall to Fermat's factoring, and a small d to Wiener's attack. Good random numbers give either with a
  // probability near 2^-100, so it is a sign of a source that repeats itself.
  if (p - q <= 1n << BigInt(half - 100) || d <= 1n << BigInt(half)) {
    throw new SplitpowError('FAULT_DETECTED', 'the primes that were drawn make a weak key; suspect the random source');
  }
  return checkRsaKey({ type: 'rsa', n: p * q, e, d, p, q });
}

/** Both primes are above 2^(bits - 1/2), so their product has its full length. */
function drawFactor(bits: number, e: bigint, kernel: KernelName): Task<bigint> {
  const [least, limit] = [ROOT_TWO << BigInt(bits - 64), 1n << BigInt(bits)];
  const draw = (): bigint | undefined => {
    const candidate = randomBetween(least, limit) | 1n;
    return gcd(candidate - 1n, e) === 1n ? candidate : undefined;
  };
  return findPrime({ bits, kernel, draw });
}
