/** Says which function draws the input of each kind of trace. */
import { randomBytes } from '../../support/random.js';
import type { TraceInput, TraceKind } from '../trace.js';
import * as arithmetic from './arithmetic.js';
import { Dice } from './dice.js';
import * as methods from './methods.js';
import * as schemes from './schemes.js';

export const DRAWS: { [K in TraceKind]: (dice: Dice) => Omit<TraceInput<K>, 'kind'> } = {
  rsa: schemes.rsa,
  'rsa-blocks': schemes.rsaBlocks,
  'rsa-text': schemes.rsaText,
  // The draw avoids a message that e leaves as it is. d leaves the same messages as they are, so it suits signing too.
  'rsa-signature': schemes.rsa,
  'rsa-signed-message': schemes.rsaSignedMessage,
  'rsa-crt': schemes.rsaCrt,
  'miller-rabin': schemes.millerRabin,
  'dsa-parameters': schemes.dsaParameters,
  dsa: schemes.dsa,
  'dsa-verify': schemes.dsaVerify,
  'dsa-table': schemes.dsaTable,
  'dsa-repeated-nonce': schemes.dsaRepeatedNonce,
  'curve-add': schemes.curveAdd,
  'curve-multiply': schemes.curveMultiply,
  ecdsa: schemes.ecdsa,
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

/** Without a seed, the input is fresh. */
export function drawInput(kind: TraceKind, seed: string | undefined): TraceInput {
  // The kind is part of the seed, so that one student's sheets do not all share a key.
  const dice = new Dice(seed === undefined ? randomBytes(16) : `${kind} ${seed}`);
  return { kind, ...DRAWS[kind](dice) } as TraceInput;
}
