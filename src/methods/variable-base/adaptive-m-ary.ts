/**
 * The adaptive m-ary method (the RSA thesis, Table 3.6) builds only the powers that the digits need. For the octal
 * digits 3, 7, 2 of 250 those are 2, 3, 4 and 7.
 */
import { bitsAt } from '../digits.js';
import type { SmallPowers, Term } from './chain.js';
import { mAryWidth, takeDigits } from './m-ary.js';

/** Writes base^n as a product of two powers that are held if there are such, and otherwise of its halves. */
function obtain(powers: SmallPowers, n: number): void {
  const held = powers.registers;
  if (n === 0 || held[n]) return;
  let part = n >> 1;
  while (part && !(held[part] && held[n - part])) part--;
  part ||= n >> 1;
  obtain(powers, part);
  obtain(powers, n - part);
  powers.add(part, n - part);
}

export function adaptiveMAry(term: Term, width = mAryWidth(term)): void {
  const digits = new Set<number>();
  for (let at = 0; at < term.bits; at += width) digits.add(bitsAt(term.k, at, width));
  for (const digit of [...digits].sort((a, b) => a - b)) obtain(term.powers, digit);
  takeDigits(term, width);
}
