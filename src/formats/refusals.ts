/** The errors of reading a key. None may quote the input, except through `shown`. */
import { SplitpowError } from '../support/errors.js';
import { MAX_KEY_BYTES, MAX_KEY_DEPTH } from '../support/limits.js';

export function invalidKey(message: string): SplitpowError {
  return new SplitpowError('INVALID_KEY', message);
}

export function damaged(what: string): SplitpowError {
  return invalidKey(`${what} is damaged or cut short; copy the whole key again from its source`);
}

export function mismatchedHalves(): SplitpowError {
  return invalidKey("the key's public half does not match its private half; copy the key again from its source");
}

export function checkInputSize(length: number): void {
  if (length <= MAX_KEY_BYTES) return;
  const message = `the key input is larger than the limit of ${MAX_KEY_BYTES / 2 ** 20} MiB; pass only the key`;
  throw new SplitpowError('LIMIT_EXCEEDED', message);
}

export function nestedTooDeep(): SplitpowError {
  const message = `the key input is nested deeper than the limit of ${MAX_KEY_DEPTH}; pass only the key`;
  return new SplitpowError('LIMIT_EXCEEDED', message);
}

/** Quotes a name from the input, provided that it is too short to be a misplaced secret. */
export function shown(name: unknown): string {
  return typeof name === 'string' && /^[\w +.-]{1,20}$/.test(name) ? `'${name}'` : 'unknown';
}

/** Refuses a key that is recognised, but is of a kind that is not read. */
export function unsupportedKey(what: string, wayOut: string): SplitpowError {
  return new SplitpowError('UNSUPPORTED_KEY', `this is ${what}; ${wayOut}`);
}

export function symmetricKey(): SplitpowError {
  return unsupportedKey('a symmetric key', 'pass a private or public key');
}
