/** Numbers as rows of words, and the lessons that multiply and square them. */
import { type Integer, integerPower } from '../../support/integer.js';
import { describe, type Fields, TWO_DIGITS } from '../input.js';
import type { Lesson, Named, Steps } from '../lesson.js';

export type WordsInput = {
  /** The size of a word: 10 by default, 2^32 or 2^64 in a computer. */
  radix?: Integer | undefined;
  /** The words in an operand: by default, as few as will do. */
  words?: number | undefined;
};

const MAX_WORDS = 64;

/** Reads `radix` and `words` for the named operands, which must fit. */
export function readWords(input: Fields, operands: Record<string, bigint>): { radix: bigint; words: number } {
  const radix = input.has('radix') ? input.atLeast('radix', 2n, TWO_DIGITS) : 10n;
  if (radix > 1n << 64n) input.refuse('radix', "must be at most 2^64: that is the size of a computer's word");
  let needed = 1;
  for (const [name, value] of Object.entries(operands)) {
    for (; integerPower(radix, needed) <= value; needed++) {
      if (needed === MAX_WORDS)
        input.refuse(
          name,
          `must fit in ${MAX_WORDS} words of ${describe('size W', radix)}: more would take too many steps, so use a smaller number or a larger W`,
          'LIMIT_EXCEEDED',
        );
    }
  }
  const words = input.has('words') ? input.count('words', 1, MAX_WORDS, 'even 0 takes one word') : needed;
  if (words < needed) input.refuse('words', `must be at least ${needed}: the numbers do not fit in fewer`);
  return { radix, words };
}

/** Puts the lowest `count` words of a number on the sheet, and returns them, lowest first. */
export function defineWords(steps: Steps, name: string, value: bigint, radix: bigint, count: number): Named[] {
  return Array.from({ length: count }, (_, j) => {
    const word = { name: `${name}_${j}`, value: (value / integerPower(radix, j)) % radix };
    steps.define(word.name, j ? `word ${j} of ${name}` : `the lowest word of ${name}`, word.value);
    return word;
  });
}

/** Writes the number that has these digits, highest first, as in 't_2 · W^2 + t_1 · W + t_0'. */
export function inPlaces(digits: readonly Named[], radix: string): string {
  const term = (name: string, place: number): string => (place ? `${name} · ${weight(radix, place)}` : name);
  return digits.map(({ name }, at) => term(name, digits.length - 1 - at)).join(' + ');
}

/** Writes what a digit is worth in a place above the lowest. */
export function weight(radix: string, place: number): string {
  return place === 1 ? radix : `${radix}^${place}`;
}

/** A running total t, as a row of words. Every change to a word or to the carry is a step. */
export class Total {
  /** Lowest first. A word that no step has written is absent, and is left out of the sums. */
  readonly words: Named[] = [];
  readonly #steps: Steps;
  readonly #W: Named;
  #x: Named = { name: 'x', value: 0n };
  #position = 0;
  #carry: Named | undefined;

  constructor(steps: Steps, radix: bigint) {
    this.#steps = steps;
    this.#W = { name: 'W', value: radix };
    steps.define('W', 'the size of a word, as 10 is for a decimal digit', radix);
    steps.define('t_j', 'word j of the running total; use its latest value');
    steps.define('x', 'the latest sum, before it is cut into a word and a carry');
    steps.define('C', 'the latest carry');
  }

  /** Adds the product of `factors`, if there are any, and the carry to the word at `position`, and keeps the low word. */
  add(position: number, factors: readonly Named[], why: string): void {
    const terms = [[this.words[position]], factors, [this.#carry]].filter(([first]) => first) as Named[][];
    const sum = terms.reduce((sum, term) => sum + term.reduce((product, { value }) => product * value, 1n), 0n);
    const expression = terms.map((term) => term.map(({ name }) => name).join(' · ')).join(' + ');
    const known = terms.flat().filter(({ name }) => !/^\d/.test(name));
    this.#x = this.#steps.derive(`x = ${expression}`, known, sum, why);
    this.#position = position;
    const keep = `The low word of x stays, as word ${position} of the total.`;
    this.words[position] = this.#steps.derive(`t_${position} = x mod W`, [this.#x, this.#W], sum % this.#W.value, keep);
  }

  /** What the last sum has beyond its low word. */
  get excess(): bigint {
    return this.#x.value / this.#W.value;
  }

  /** Works out the last sum's carry. It goes into the next sum, or if `endsRow`, becomes a new top word. */
  carry(endsRow: boolean): void {
    const top = this.#position + 1;
    const fate = endsRow ? `ends the row, as a new word ${top}` : `is carried to word ${top}`;
    const overflow =
      this.excess >= this.#W.value ? ' Doubling has pushed it past one word, and none of it may be dropped.' : '';
    const formula = `${endsRow ? `t_${top}` : 'C'} = ⌊x / W⌋`;
    const carry = this.#steps.derive(formula, [this.#x, this.#W], this.excess, `The rest of x ${fate}.${overflow}`);
    if (endsRow) this.words[top] = carry;
    // A row that ends leaves no carry for the next one.
    this.#carry = endsRow ? undefined : carry;
  }

  /** Starts a row after one whose carry has run out. */
  dropCarry(): void {
    this.#carry = undefined;
  }

  /** Reads the words from `lowest` up as one number, called `name`. */
  join(name: string, lowest: number, why: string): bigint {
    const words = this.words.slice(lowest).reverse();
    const value = words.reduce((sum, word) => sum * this.#W.value + word.value, 0n);
    return this.#steps.derive(`${name} = ${inPlaces(words, 'W')}`, [...words, this.#W], value, why).value;
  }
}

// Word-by-word multiplication and squaring ("High-Speed Implementation of the RSA Cryptosystem", 4.1 and 4.2).

export const multiply: Lesson<{ a: Integer; b: Integer } & WordsInput, { product: bigint; wordProducts: number }> = {
  title: 'Schoolbook multiplication',
  fields: ['a', 'b', 'radix', 'words'],
  run(input, steps) {
    const operands = { a: input.natural('a'), b: input.natural('b') };
    const { radix, words } = readWords(input, operands);
    steps.define('a', 'the first factor', operands.a);
    steps.define('b', 'the second factor', operands.b);
    const total = new Total(steps, radix);
    const [a, b] = Object.entries(operands).map(([name, value]) => defineWords(steps, name, value, radix, words));
    steps.define('product', 'a times b');
    for (let i = 0; i < words; i++) {
      steps.section = `Row ${i}: a times word ${i} of b`;
      for (let j = 0; j < words; j++) {
        total.add(i + j, [a[j], b[i]], `Word ${j} of a times word ${i} of b belongs in word ${i + j} of the total.`);
        total.carry(j === words - 1);
      }
    }
    steps.section = 'Read off the product';
    const product = total.join('product', 0, 'The words of the total, from the top, are the product.');
    return { given: { ...operands, radix, words }, result: { product, wordProducts: words * words } };
  },
};

export const square: Lesson<{ a: Integer } & WordsInput, { square: bigint; wordProducts: number }> = {
  title: 'Schoolbook squaring',
  fields: ['a', 'radix', 'words'],
  run(input, steps) {
    const value = input.natural('a');
    const { radix, words } = readWords(input, { a: value });
    steps.define('a', 'the number to square', value);
    const total = new Total(steps, radix);
    const a = defineWords(steps, 'a', value, radix, words);
    steps.define('square', 'a times a');
    const two = { name: '2', value: 2n };
    for (let i = 0; i < words; i++) {
      steps.section = `Row ${i}: word ${i} of a times itself and the words above it`;
      for (let j = i; j < words; j++) {
        if (j === i) total.add(i + j, [a[i], a[i]], 'A word meets itself only once, so this product is not doubled.');
        else total.add(i + j, [two, a[j], a[i]], 'Two different words meet twice, so one product is doubled.');
        total.carry(j === words - 1);
      }
    }
    steps.section = 'Read off the square';
    const square = total.join('square', 0, 'The words of the total, from the top, are the square.');
    return { given: { a: value, radix, words }, result: { square, wordProducts: (words * (words + 1)) / 2 } };
  },
};
