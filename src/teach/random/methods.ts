import type { Method } from '../../methods/fixed-base/registry.js';
import type { PowerMethod } from '../../methods/variable-base/registry.js';
import type { Dice } from './dice.js';
import { hasMixedBits, isTellingPower } from './dice.js';

type Operands = Record<'base' | 'exponent' | 'modulus', number>;

function drawOperands(dice: Dice, least: number, most: number): Operands {
  return dice.until(() => {
    const [base, exponent, modulus] = [dice.between(2, 20), dice.between(least, most), 2 * dice.between(11, 49) + 1];
    return isTellingPower(base, exponent, modulus) && { base, exponent, modulus };
  });
}

export function power(dice: Dice): Operands & { method: PowerMethod } {
  const name = dice.pick(['binary', 'm-ary', 'adaptive-m-ary', 'sliding-window']);
  return { ...drawOperands(dice, 70, 500), method: name === 'binary' ? { name } : { name, width: dice.between(2, 3) } };
}

export function timingLeak(dice: Dice): Operands & { method: 'binary' | 'regular' } {
  return { ...drawOperands(dice, 17, 127), method: dice.pick(['binary', 'regular']) };
}

export function fixedBase(dice: Dice): { exponent: number; exponentBits: number; method: Method } {
  const signed = dice.pick([false, true]);
  const [m0, m1] = dice.pick([
    [5, 3],
    [7, 3],
    [7, 4],
    [11, 4],
  ]);
  const [radix, bound] = dice.pick([
    [17, 4],
    [23, 5],
    [29, 5],
    [37, 6],
  ]);
  const method = dice.pick<Method>([
    { name: 'radix', radix: dice.pick([8, 10, 16]), signed },
    { name: 'comb', teeth: 3, blocks: dice.between(1, 2), signed },
    { name: 'naf', width: dice.between(3, 4), passes: dice.between(3, 4) },
    { name: 'rns-split', m0, m1 },
    { name: 'regular-rns-split', m0, m1 },
    { name: 'prime-split', radix, bound },
  ]);
  return dice.until(() => {
    const exponent = dice.between(2048, 4095);
    return hasMixedBits(exponent) && { exponent, exponentBits: 12, method };
  });
}

export function windowWidth(dice: Dice): { exponentBits: number } {
  return { exponentBits: 8 * dice.between(8, 256) };
}

/** The lesson takes a step for each bucket, so the range is kept short enough for a sheet. */
export function bucketCombination(dice: Dice): { buckets: number } {
  return { buckets: dice.between(5, 36) };
}
