/** The option `passphrase`. */

import { invalidOption, SplitpowError } from '../../support/errors.js';
import { MAX_KEY_BYTES } from '../../support/limits.js';
import { isOptionsObject, isPlainObject, readOptions } from './options.js';
import { asBytes, kindOf } from './values.js';

/** Runs `use` on a copy of the passphrase among the options, if there is one, and wipes the copy. */
export function withPassphrase<T>(options: unknown, caller: string, use: (passphrase?: Uint8Array) => T): T {
  // An object such as a secret KeyObject would pass for empty options, though the caller may mean it as the passphrase.
  if (isOptionsObject(options) && !isPlainObject(options) && !('passphrase' in options)) {
    throw new SplitpowError('INVALID_ARGUMENT', `${caller} takes an options object, as in { passphrase }`, {
      field: 'options',
    });
  }
  const passphrase = copyPassphrase(readOptions(options, ['passphrase'], caller).passphrase);
  try {
    return use(passphrase);
  } finally {
    passphrase?.fill(0);
  }
}

function copyPassphrase(value: unknown): Uint8Array | undefined {
  if (value === undefined) return undefined;
  const given = typeof value === 'string' ? value : asBytes(value);
  if (given === undefined) {
    throw invalidOption('passphrase', `passphrase must be a string or bytes, not ${kindOf(value)}`);
  }
  if (given.length > MAX_KEY_BYTES) {
    throw new SplitpowError('LIMIT_EXCEEDED', `passphrase is longer than the limit of ${MAX_KEY_BYTES / 2 ** 20} MiB`, {
      field: 'passphrase',
    });
  }
  return typeof given === 'string' ? new TextEncoder().encode(given) : new Uint8Array(given);
}
