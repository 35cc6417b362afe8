import { readCount } from '../api/input/options.js';
import { readOperand } from '../api/input/values.js';
import { SplitpowError } from '../support/errors.js';
import type { Operand } from '../support/integer.js';
import { MAX_EXPONENT_BITS } from '../support/limits.js';

export function readExponentBits(value: unknown): number {
  return readCount(value, 'exponentBits', 1, MAX_EXPONENT_BITS);
}

/** An exponent is never cut: one that does not fit `exponentBits`, or else the limit, is refused. */
export function readExponent(value: unknown, exponentBits: number | undefined): Operand {
  if (exponentBits === undefined) return readOperand(value, 'exponent', MAX_EXPONENT_BITS);
  return readOperand(value, 'exponent', exponentBits, doesNotFit);
}

function doesNotFit(bits: number): SplitpowError {
  const message = `the exponent does not fit exponentBits, which is ${bits}; raise that, or reduce the exponent`;
  return new SplitpowError('OUT_OF_RANGE', message);
}
