import { refuseSurplus } from '../api/input/arguments.js';
import { readOperand } from '../api/input/values.js';
import { type ReadOperand, withOperand } from '../kernel/terms.js';
import type { Integer } from '../support/integer.js';
import { bestKernel, modularMachine } from './kernels.js';
import { Modulus, withModulus } from './modulus.js';

/**
 * The x from 0 to modulus - 1 with value * x = 1 mod modulus. Both are treated as secrets.
 *
 * @example
 * ```js
 * import { modInverse } from 'splitpow';
 *
 * modInverse(17n, 3120n); // => 2753n
 * ```
 */
export function modInverse(value: Integer, modulus: Integer): bigint;
export function modInverse(value: Integer, modulus: Integer, ...surplus: unknown[]): bigint {
  refuseSurplus(surplus, 'modInverse');
  const read: ReadOperand = (given) => readOperand(given, 'value');
  return withOperand(value, read, (operand) =>
    withModulus(modulus, (bytes) =>
      Modulus.once(modularMachine(bestKernel()), bytes).computeBigint((ring) => ring.inverse(ring.load(operand))),
    ),
  );
}
