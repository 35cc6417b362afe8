/**
 * The sliding window (section 3 of the sliding-window paper). At a 1 bit it reads up to w bits and drops the trailing
 * zeros, so only the 2^(w - 1) odd powers are built, and there is a product for about one bit in w + 1.
 * For w = 4, 250 = 1111 101 0 in binary has the words 15 and 5.
 */
import { bitsAt, widthOf } from '../digits.js';
import { bestWidth, type Term } from './chain.js';

/** Picks the width. An exponent has no more windows than 1 bits, so a sparse one, such as 65537, repays no table. */
export function slidingWidth({ k, bits, powers }: Term): number {
  let ones = 0;
  for (let byte of k) for (; byte; byte &= byte - 1) ones++;
  return bestWidth(powers.spare, (w) => (w === 1 ? ones : 2 ** (w - 1) + Math.min(ones, bits / (w + 1))));
}

/** Goes down from the top bit. At each 1 it reads up to `width` bits, and puts back the lowest `unused(word)`. */
export function takeWords({ k, bits, powers, factors }: Term, width: number, unused: (word: number) => number): void {
  for (let end = bits; end > 0; ) {
    if (bitsAt(k, end - 1, 1) === 0) end--;
    else {
      const start = Math.max(end - width, 0);
      const word = bitsAt(k, start, end - start);
      const dropped = unused(word);
      end = start + dropped;
      factors[end] = powers.registers[word >> dropped];
    }
  }
}

export function slidingWindow(term: Term, width = slidingWidth(term)): void {
  term.powers.tabulate(1 << width, 0);
  takeWords(term, width, (word) => widthOf(word & -word) - 1);
}
