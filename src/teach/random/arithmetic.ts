import { euclidRows } from '../numbers.js';
import type { Dice } from './dice.js';
import { areCoprime, isTellingPower } from './dice.js';

/** Three decimal words, none of them 0 or 1. */
function drawWords(dice: Dice): number {
  return 100 * dice.between(2, 9) + 10 * dice.between(2, 9) + dice.between(2, 9);
}

export function multiply(dice: Dice): Record<'a' | 'b' | 'radix' | 'words', number> {
  return dice.until(() => {
    const [a, b] = [drawWords(dice), drawWords(dice)];
    return a !== b && { a, b, radix: 10, words: 3 };
  });
}

export function square(dice: Dice): Record<'a' | 'radix' | 'words', number> {
  return { a: drawWords(dice), radix: 10, words: 3 };
}

/** The quotient has a 0 among its ones, so some trial subtraction fails, and there is always a remainder. */
export function division(dice: Dice): Record<'dividend' | 'divisor', number> {
  return dice.until(() => {
    const [divisor, quotient] = [dice.between(19, 99), dice.between(9, 45)];
    return /01/.test(quotient.toString(2)) && { dividend: quotient * divisor + dice.between(1, divisor - 1), divisor };
  });
}

/** There is an inverse, and it takes four to six divisions to find. */
export function extendedEuclid(dice: Dice): Record<'value' | 'modulus', number> {
  return dice.until(() => {
    const [value, modulus] = [dice.between(11, 60), dice.between(61, 199)];
    const divisions = euclidRows(BigInt(value), BigInt(modulus)).length - 2;
    const isOwnInverse = (value * value) % modulus === 1;
    return areCoprime(value, modulus) && divisions >= 4 && divisions <= 6 && !isOwnInverse && { value, modulus };
  });
}

export function wordInverse(dice: Dice): Record<'value' | 'bits', number> {
  return dice.until(() => {
    const bits = dice.between(6, 8);
    const value = 2 * dice.between(2, (1 << (bits - 1)) - 1) + 1;
    return (value * value) % (1 << bits) !== 1 && { value, bits };
  });
}

/** Draws a and b whose product does not end in 0, so that the reduction has a lowest word to clear. */
function drawProduct(dice: Dice): Record<'a' | 'b' | 'modulus', number> {
  return dice.until(() => {
    const modulus = 10 * dice.between(5, 9) + dice.pick([1, 3, 7, 9]);
    const [a, b] = [dice.between(11, modulus - 2), dice.between(11, modulus - 2)];
    return modulus !== 99 && a !== b && (a * b) % 10 !== 0 && areCoprime(a * b, modulus) && { a, b, modulus };
  });
}

export function montgomeryProduct(dice: Dice): Record<'a' | 'b' | 'modulus' | 'r', number> {
  return { ...drawProduct(dice), r: 100 };
}

export function montgomeryWords(dice: Dice): Record<'a' | 'b' | 'modulus' | 'radix' | 'words', number> {
  return { ...drawProduct(dice), radix: 10, words: 2 };
}

/** The modulus is not r − 1, for which every number would be its own Montgomery form. */
export function montgomeryPower(dice: Dice): Record<'base' | 'exponent' | 'modulus' | 'r', number> {
  return dice.until(() => {
    const [base, exponent, modulus] = [dice.between(2, 15), dice.between(9, 27), 2 * dice.between(8, 14) + 1];
    return isTellingPower(base, exponent, modulus) && { base, exponent, modulus, r: 32 };
  });
}
