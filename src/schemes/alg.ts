/** The option `alg`: a signature's name in JOSE (RFC 7518), which stands for several other options. */

import type { Options } from '../api/input/options.js';
import { respell } from '../hash/hashes.js';
import { eitherOf, SplitpowError } from '../support/errors.js';

/** A value of `alg`, with each option that it sets and the values that agree with it, of which it takes the first. */
export type Alg = readonly [name: string, sets: Readonly<Record<string, readonly unknown[]>>];

/** Gives the options with those that their `alg` stands for. `algs` are all that suit the key. */
export function expandAlg(options: Options, algs: readonly Alg[]): Options {
  const [alg, sets] = algs.find(([name]) => name === options.alg) ?? [];
  if (!sets) {
    const choices = eitherOf(algs.map(([name]) => `'${name}'`));
    throw new SplitpowError('INVALID_OPTION', `for this key, alg must be ${choices || 'left out, as none suits it'}`);
  }
  const expanded = { ...options };
  for (const [name, values] of Object.entries(sets)) {
    const given = name === 'hash' ? respell(options.hash) : options[name];
    if (given !== undefined && !values.includes(given)) {
      throw new SplitpowError(
        'INVALID_OPTION',
        `alg ${alg} sets ${name} to '${values[0]}'; leave out the option ${name}`,
      );
    }
    expanded[name] = values[0];
  }
  return expanded;
}
