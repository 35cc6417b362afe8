import { rethrowIfOutOfStack } from './errors.js';

/** Gives undefined if the call fails. Its error is dropped, so it can leak no secret; only a full stack's gets through. */
export function attempt<T>(call: () => T): T | undefined {
  try {
    return call();
  } catch (error) {
    rethrowIfOutOfStack(error);
    return undefined;
  }
}
