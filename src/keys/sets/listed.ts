/** What the readers of a key set find. */

import type { KeySetEntry } from '../api.js';
import type { Candidate } from '../choose.js';
import { invalidKey } from '../refusals.js';

/** One place in a set. Every place counts in an error's index, also one whose key is left out. */
export type Listed = Candidate & {
  /** Reads what the set says about the key. */
  details?(): Omit<KeySetEntry, 'key'>;
  /** Its line in the file, from 1. */
  readonly line?: number;
  readonly isRevoked?: boolean;
};

/** A place that holds no key, and says so when it is read. */
export function faulty(message: string): Listed {
  return {
    role: 'other',
    read() {
      throw invalidKey(message);
    },
  };
}
