import { SplitpowError } from '../../support/errors.js';
import { readBigint } from '../../support/integer.js';

/** An Integer that is given as an option, so that its fault is the option's. */
export function readIntegerOption(value: unknown, name: string): bigint {
  try {
    return readBigint(value, name);
  } catch (error) {
    throw error instanceof SplitpowError ? new SplitpowError('INVALID_OPTION', error.message) : error;
  }
}
