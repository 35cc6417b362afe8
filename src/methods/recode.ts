import { refuseSurplus } from '../api/input/arguments.js';
import { readWholeMethod } from '../api/input/methods.js';
import { readCount } from '../api/input/options.js';
import { readOperand } from '../api/input/values.js';
import { SplitpowError } from '../support/errors.js';
import { fitsBits, type Integer } from '../support/integer.js';
import { MAX_EXPONENT_BITS } from '../support/limits.js';
import { FAMILIES, familyOf, type Method, type Recoded } from './fixed-base/registry.js';

/**
 * The digits that a method makes of 0 <= k < 2^exponentBits, lowest first. This is for study and for other
 * implementations: it is not constant time, and a table's `pow` does its own recoding.
 *
 * @example
 * ```js
 * import { recode } from 'splitpow';
 *
 * // 45 = 3 - 1 * 7 + 1 * 49
 * const { digits } = recode(45, { name: 'radix', radix: 7, signed: true }, 6);
 * digits; // => [3, -1, 1]
 * ```
 */
export function recode<M extends Method>(k: Integer, method: M, exponentBits: number): Recoded & { name: M['name'] };
export function recode<M extends Method>(
  k: Integer,
  method: M,
  exponentBits: number,
  ...surplus: unknown[]
): Recoded & { name: M['name'] } {
  refuseSurplus(surplus, 'recode');
  const { negative, bytes } = readOperand(k, 'k');
  const whole = readWholeMethod(method, FAMILIES);
  const bits = readCount(exponentBits, 'exponentBits', 1, MAX_EXPONENT_BITS);
  if (negative || !fitsBits(bytes, bits)) {
    throw new SplitpowError('OUT_OF_RANGE', `k must be at least 0 and fit exponentBits, which is ${bits}`);
  }
  return familyOf(whole).recode(whole, bytes, bits);
}
