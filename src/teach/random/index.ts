import { optionsIn } from '../../api/input/arguments.js';
import { readOptions, requireChoice } from '../../api/input/options.js';
import { kindOf } from '../../api/input/values.js';
import { SplitpowError } from '../../support/errors.js';
import { randomBytes } from '../../support/random.js';
import { blaming, isReadable, MAX_BITS } from '../input.js';
import type { TraceInput, TraceKind } from '../trace.js';
import * as arithmetic from './arithmetic.js';
import * as curves from './curves.js';
import { Dice } from './dice.js';
import * as dsa from './dsa.js';
import * as methods from './methods.js';
import * as rsa from './rsa.js';

interface RandomInputOptions {
  /** Such as a student's name or number. An integer is the same seed as its decimal string. */
  seed?: string | number | bigint | undefined;
}

const DRAWS: { [K in TraceKind]: (dice: Dice) => Omit<TraceInput<K>, 'kind'> } = {
  rsa: rsa.rsa,
  'rsa-blocks': rsa.rsaBlocks,
  'rsa-text': rsa.rsaText,
  // A message that e changes is changed by d too.
  'rsa-signature': rsa.rsa,
  'rsa-signed-message': rsa.rsaSignedMessage,
  'rsa-crt': rsa.rsaCrt,
  'miller-rabin': rsa.millerRabin,
  'dsa-parameters': dsa.dsaParameters,
  dsa: dsa.dsa,
  'dsa-verify': dsa.dsaVerify,
  'dsa-table': dsa.dsaTable,
  'dsa-repeated-nonce': dsa.dsaRepeatedNonce,
  'curve-add': curves.curveAdd,
  'curve-multiply': curves.curveMultiply,
  ecdsa: curves.ecdsa,
  power: methods.power,
  'timing-leak': methods.timingLeak,
  'fixed-base': methods.fixedBase,
  'window-width': methods.windowWidth,
  'bucket-combination': methods.bucketCombination,
  multiply: arithmetic.multiply,
  square: arithmetic.square,
  'restoring-division': arithmetic.division,
  'non-restoring-division': arithmetic.division,
  'extended-euclid': arithmetic.extendedEuclid,
  'word-inverse': arithmetic.wordInverse,
  'montgomery-product': arithmetic.montgomeryProduct,
  'montgomery-words': arithmetic.montgomeryWords,
  'montgomery-power': arithmetic.montgomeryPower,
};

/**
 * Makes up an input for `trace` that is small enough to work by hand. A seed gives the same input again on any runtime,
 * though another release may give another. With no seed, the input is fresh.
 *
 * @example
 * ```js
 * import { randomInput, trace } from 'splitpow/teach';
 *
 * const [sheet, key] = [1, 2].map(() => trace(randomInput('rsa', { seed: 'Ada Lovelace' })));
 * sheet.result.d === key.result.d; // => true
 * trace(randomInput('dsa')).result.valid; // => true
 * ```
 */
export function randomInput<K extends TraceKind>(
  kind: K,
  // TypeScript cannot pass a generic function with overloads to `map`, so one signature takes both lists of arguments.
  ...rest: [options?: RandomInputOptions | undefined] | [index: number, kinds: readonly unknown[]]
): TraceInput<K>;
export function randomInput(kind: TraceKind, ...rest: unknown[]): TraceInput {
  const { seed } = readOptions(optionsIn(rest, 'randomInput', 'no numbers'), ['seed'], 'randomInput');
  blaming('kind', () => requireChoice(kind, 'kind', Object.keys(DRAWS)));
  // The kind is part of the seed, so that one student's sheets do not all share a key.
  const dice = new Dice(seed === undefined ? randomBytes(16) : `${kind} ${readSeed(seed)}`);
  return { kind, ...DRAWS[kind](dice) } as TraceInput;
}

function readSeed(seed: unknown): string {
  // Systems differ in whether they store an accent apart from its letter, and the name is the same either way.
  if (typeof seed === 'string') return seed.normalize('NFC');
  if (Number.isSafeInteger(seed) || (typeof seed === 'bigint' && isReadable(seed))) return String(seed);
  if (typeof seed === 'bigint') throw new SplitpowError('LIMIT_EXCEEDED', `seed must have at most ${MAX_BITS} bits`);
  const given = typeof seed === 'number' ? seed : kindOf(seed);
  throw new SplitpowError('INVALID_OPTION', `seed must be a string, a safe integer or a bigint, not ${given}`);
}
