import { rethrowIfOutOfStack } from '../support/errors.js';

/** Gives undefined if the call fails. Its error is dropped, since it might hold a secret. */
export function attempt<T>(call: () => T): T | undefined {
  try {
    return call();
  } catch (error) {
    rethrowIfOutOfStack(error);
    return undefined;
  }
}
