import { type Integer, integerPower } from '../../support/integer.js';
import { describe, type Fields } from '../input.js';

export interface WordsInput {
  /** The size of a word: 10 by default, 2^32 or 2^64 in a computer. */
  radix?: Integer;
  /** The words in an operand: by default, as few as will do. */
  words?: number;
}

const MAX_WORDS = 64;

/** Reads `radix` and `words` for the named operands, which must fit. */
export function readWords(input: Fields, operands: Record<string, bigint>): { radix: bigint; words: number } {
  const radix = input.has('radix') ? input.below('radix', 2n, (1n << 64n) + 1n, '2^64 + 1') : 10n;
  let needed = 1;
  for (const [name, value] of Object.entries(operands)) {
    for (; integerPower(radix, needed) <= value; needed++) {
      if (needed === MAX_WORDS)
        input.refuse(name, `must fit in ${MAX_WORDS} words of ${describe('radix', radix)}`, 'LIMIT_EXCEEDED');
    }
  }
  const words = input.has('words') ? input.count('words', 1, MAX_WORDS) : needed;
  if (words < needed)
    input.refuse('words', `must be at least ${needed}, to hold ${Object.keys(operands).join(' and ')}`);
  return { radix, words };
}

/** A number as a row of words, lowest first. */
export class Words {
  value: bigint;
  readonly #radix: bigint;
  readonly #weights: bigint[] = [];

  constructor(value: bigint, radix: bigint) {
    this.value = value;
    this.#radix = radix;
  }

  at(position: number): bigint {
    return (this.value / this.#weight(position)) % this.#radix;
  }

  add(position: number, amount: bigint): void {
    this.value += amount * this.#weight(position);
  }

  /** Keeps the low word of `total` at `position`. Returns it, the carry, and the whole number as it now stands. */
  keep(position: number, total: bigint): { sum: bigint; carry: bigint; partial: bigint } {
    const sum = total % this.#radix;
    this.add(position, sum - this.at(position));
    return { sum, carry: total / this.#radix, partial: this.value };
  }

  #weight(position: number): bigint {
    this.#weights[position] ??= integerPower(this.#radix, position);
    return this.#weights[position];
  }
}
