/**
 * Yacobi's method ("Exponentiating faster with addition chains"; section 2.3 of the sliding-window paper). The exponent
 * is parsed from its low end, skipping zeros between phrases. Each new phrase is a known one with one more high bit,
 * and its power costs a product if that bit is 1. It gains only on exponents that compress.
 */
import { bitsAt } from '../digits.js';
import type { Term } from './chain.js';

interface Phrase {
  readonly register: number;
  /** The known phrases that extend this one, indexed by the bit that they add. */
  readonly longer: (Phrase | undefined)[];
}

export function lempelZiv({ k, bits, powers, factors }: Term): void {
  /** squares[i] holds base^(2^i). */
  const squares = [powers.registers[1]];
  const one: Phrase = { register: squares[0], longer: [] };

  /** Adds the phrase that has one more bit, and returns it. Once the registers are full it returns undefined. */
  function extend(phrase: Phrase, length: number, bit: number): Phrase | undefined {
    if (powers.spare < Math.max(length + 1 - squares.length, 0) + 1) return undefined;
    for (let i = squares.length; bit && i <= length; i++) squares.push(powers.product(squares[i - 1], squares[i - 1]));
    phrase.longer[bit] = {
      register: bit ? powers.product(phrase.register, squares[length]) : phrase.register,
      longer: [],
    };
    return phrase.longer[bit];
  }

  for (let at = 0; at < bits; ) {
    if (bitsAt(k, at, 1) === 0) {
      at++;
      continue;
    }
    let [phrase, length] = [one, 1];
    for (let known = true; known && at + length < bits; length++) {
      const bit = bitsAt(k, at + length, 1);
      known = phrase.longer[bit] !== undefined;
      const next = phrase.longer[bit] ?? extend(phrase, length, bit);
      if (!next) break;
      phrase = next;
    }
    factors[at] = phrase.register;
    at += length;
  }
}
