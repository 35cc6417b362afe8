/** The limit on the work of checking the keys of one call, which a set and a list of strangers' keys both have. */
import { SplitpowError } from '../support/errors.js';
import { MAX_CHECK_WORK } from '../support/limits.js';
import type { Charge, KeyFields, KeyMaterial, KeyType } from './key-type.js';
import { checked } from './read-object.js';

/** What a short power costs beyond its products, in the units of MAX_CHECK_WORK. */
const POWER_OVERHEAD = 2 ** 26;

/**
 * Counts the work of one call's checks. For each type, the first key that needs any is free, with its group, so that a
 * set of one key opens whenever that key would open alone. The work is counted and not timed, so that a set gets the same
 * answer on every machine. Public keys of RSA or on a curve are not charged, so any number of them fit.
 */
export class WorkLimit {
  readonly #advice: string;
  readonly #typesMet = new Set<string>();
  /** The names of the work that is done once for many keys, such as the test of a prime. */
  readonly #done = new Set<string>();
  #spent = 0;

  /** `advice` ends the message of the error. */
  constructor(advice: string) {
    this.#advice = advice;
  }

  get isSpent(): boolean {
    return this.#spent > MAX_CHECK_WORK;
  }

  check(fields: KeyFields, types: readonly KeyType[]): KeyMaterial {
    const isFree = !this.#typesMet.has(fields.type);
    const names = new Set<string>();
    const charge: Charge = (modulusBits, exponentBits, count = 1, name) => {
      this.#typesMet.add(fields.type);
      if (name && (this.#done.has(name) || names.has(name))) return;
      if (name) names.add(name);
      if (!isFree) this.#spent += count * (modulusBits ** 2 * exponentBits + POWER_OVERHEAD);
      if (!this.isSpent) return;
      const fault = 'checking this key and those before it would take more than a few seconds';
      throw new SplitpowError('LIMIT_EXCEEDED', `${fault}; ${this.#advice}`, { field: 'key' });
    };
    const key = checked(fields, types, charge);
    // A test that fails is not remembered, so the next key with the same numbers pays for it again.
    for (const name of names) this.#done.add(name);
    return key;
  }
}
