/**
 * The m-ary method, for m = 2^w (the RSA thesis, 3.2; the binary method of 3.1 is w = 1). It builds every power below
 * m, in m - 2 operations, then takes w squarings and at most one product for each digit. In octal, 250 is 3, 7, 2.
 */
import { bitsAt } from '../digits.js';
import { bestWidth, type Term } from './chain.js';

export function mAryWidth({ bits, powers }: Term): number {
  return bestWidth(powers.spare, (w) => 2 ** w + (Math.ceil(bits / w) - 1) * (1 - 2 ** -w));
}

/** Cuts k into digits of `width` bits, and makes the power for each digit that is not 0 a factor at its position. */
export function takeDigits({ k, bits, powers, factors }: Term, width: number): void {
  for (let at = 0; at < bits; at += width) factors[at] = powers.registers[bitsAt(k, at, width)] ?? 0;
}

export function mAry(term: Term, width = mAryWidth(term)): void {
  term.powers.tabulate(1 << width, 1 << width);
  takeDigits(term, width);
}
