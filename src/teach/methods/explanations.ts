/**
 * What the fixed-base lesson says about particular methods: how their digits arise, and how their tables fall into
 * rows. These words are kept out of the families, so that only a program that teaches ships them. A method need not
 * appear here: its trace then shows its table and explains each operation.
 *
 * A step that concerns one digit has that digit's place among its values, as `i`.
 */

import type { Method, Recoded } from '../../methods/fixed-base/registry.js';
import { bitLength } from '../../support/integer.js';
import type { Named, Steps } from '../lesson.js';
import type { Term, TermOf } from './program-steps.js';
import { describeSplitting, isSplitting, type SplitMethod } from './splittings.js';

type MethodCalled<Name> = Extract<Method, { name: Name }>;

/**
 * Says how to fold a table into rows for a reader: `skipped` entries on a row of their own, as g is in a signed comb,
 * and then rows of `width`. The table of any other method is shown as one row.
 */
export function rowShape(method: Method, recoded: Recoded, entries: number): { skipped: number; width: number } {
  if (isSplitting(recoded)) return { skipped: 0, width: (entries - 1) / recoded.digits.length };
  switch (method.name) {
    case 'radix':
      return { skipped: 0, width: method.signed ? method.radix >> 1 : method.radix - 1 };
    case 'naf':
      return { skipped: 0, width: 2 ** (method.width - 2) };
    case 'comb':
      return method.signed
        ? { skipped: 1, width: 2 ** (method.teeth - 1) }
        : { skipped: 0, width: 2 ** method.teeth - 1 };
    default:
      return { skipped: 0, width: entries };
  }
}

const CORRECTION: Term = {
  formula: '1',
  known: {},
  negative: true,
  reason: 'The digits stand for k + 1, which is one g too many.',
};

/**
 * Adds the steps that work out the digits of k, and returns how each entry that is read follows from them. Returns
 * undefined if there are no words for this method.
 */
export function describeDigits(
  steps: Steps,
  k: bigint,
  method: Method,
  recoded: Recoded,
  table: readonly bigint[][],
): TermOf | undefined {
  steps.section = 'Recode the exponent';
  if (isSplitting(recoded)) return describeSplitting(steps, k, method as SplitMethod, recoded, table[0]);
  if (recoded.name === 'naf')
    return combTerms(describeNaf(steps, k, method as MethodCalled<'naf'>, recoded.digits), table);
  if (recoded.name !== 'radix' && recoded.name !== 'comb') return undefined;
  const termOf =
    method.name === 'comb'
      ? combTerms(describeComb(steps, k, method, recoded.digits), table)
      : describeRadix(steps, k, method as MethodCalled<'radix'>, recoded.digits);
  return (lookUp) => (recoded.correction && lookUp.last ? CORRECTION : termOf(lookUp));
}

function digitTerm(i: number, digit: bigint | number, weight: string, known: Term['known']): Term {
  const reason = digit < 0 ? `Digit ${i} is negative, so it takes an inverse.` : `Digit ${i} names an entry.`;
  return { formula: `d_${i} · ${weight}`, known: { [`d_${i}`]: digit, ...known, i }, reason };
}

function describeRadix(steps: Steps, k: bigint, { radix: R, signed }: MethodCalled<'radix'>, digits: number[]): TermOf {
  steps.define('R', 'the radix', R);
  steps.define('d_i', `digit i of k, which has the weight R^i${signed ? ' and may be negative' : ''}`);
  if (signed) describeSignedDigits(steps, k, R, digits);
  else describePlainDigits(steps, k, R, digits);
  return ({ row }) => digitTerm(row, digits[row], `R^${row}`, { R });
}

function describePlainDigits(steps: Steps, k: bigint, R: number, digits: readonly number[]): void {
  digits.forEach((digit, i) => {
    const why = digit ? `Digit ${i} of k picks an entry from row ${i} of the table.` : 'A digit of 0 needs no entry.';
    steps.add(`d_${i} = ${quotient('R', i)} mod R`, { k, R, i }, BigInt(digit), why);
  });
}

function quotient(radix: string, place: number): string {
  return place ? `⌊k / ${radix}^${place}⌋` : 'k';
}

function signOf(digit: number): string {
  if (digit === 0) return 'It is 0, so it needs no entry.';
  return digit < 0
    ? 'It is negative, so it will take the inverse of an entry.'
    : 'It is positive, so it will take an entry as it is.';
}

/** A radix that is a power of two has odd digits, and any other has the digits nearest to 0. */
function describeSignedDigits(steps: Steps, k: bigint, R: number, digits: readonly number[]): void {
  const odd = (R & (R - 1)) === 0;
  const h = (R - 1) >> 1;
  if (!odd) steps.define('h', 'how far below 0 a digit may go', h);
  steps.define('k_i', 'the rest: what the digits from place i up must stand for');
  const even = 'Odd digits can write only odd numbers, so take k + 1, and divide by g at the end.';
  let rest: Named = { name: 'k', value: k };
  if (odd && k % 2n === 0n) rest = steps.derive('k_0 = k + 1', [rest], k + 1n, even);

  const top = digits.length - 1;
  if (top === 0) {
    const why = `One digit is enough. ${signOf(digits[0])}`;
    steps.add(`d_0 = ${rest.name} mod R`, { [rest.name]: rest.value, R, i: 0 }, rest.value, why);
  }
  digits.slice(0, top).forEach((digit, i) => {
    const known = { [rest.name]: rest.value, R, i };
    if (odd) {
      const why = `This odd digit leaves an odd rest for the next. ${signOf(digit)}`;
      steps.add(`d_${i} = (${rest.name} mod (2 · R)) − R`, known, BigInt(digit), why);
    } else {
      const why = `The digit equals the rest modulo R, and is as near to 0 as can be. ${signOf(digit)}`;
      steps.add(`d_${i} = ((${rest.name} + h) mod R) − h`, { ...known, h }, BigInt(digit), why);
    }
    const last = i + 1 === top;
    const [name, value] = [`${last ? 'd' : 'k'}_${i + 1}`, (rest.value - BigInt(digit)) / BigInt(R)];
    const why = last
      ? `The top digit is all that is left. ${signOf(digits[top])}`
      : 'Take the digit off, and move up a place.';
    steps.add(`${name} = (${rest.name} − d_${i}) / R`, { ...known, [`d_${i}`]: digit, i: last ? top : i }, value, why);
    rest = { name, value };
  });
}

function describeNaf(steps: Steps, k: bigint, { width: w }: MethodCalled<'naf'>, digits: readonly number[]): bigint[] {
  const h = 2 ** (w - 1);
  steps.define('h', `the bound for a width of ${w} bits: every digit lies between −h and h`, h);
  steps.define('d_i', 'digit i of k, which has the weight 2^i; a digit that no step works out is 0');
  steps.define('k_i', 'the rest: what is left of k once the digits up to place i are taken off');
  if (k === 0n) steps.add('d_0 = k mod 2', { k, i: 0 }, 0n, 'Every digit is 0, so no entry is needed: g^0 is 1.');
  let rest: Named = { name: 'k', value: k };
  digits.forEach((digit, i) => {
    if (digit === 0) return;
    const { name, value } = rest;
    const why = `The lowest 1 of ${name} is bit ${i}, and the ${w} bits from there give an odd digit. ${signOf(digit)}`;
    steps.add(`d_${i} = ((${name} / 2^${i} + h) mod (2 · h)) − h`, { [name]: value, h, i }, BigInt(digit), why);
    rest = { name: `k_${i}`, value: value - (BigInt(digit) << BigInt(i)) };
    const cleared = rest.value
      ? `Taking the digit off clears ${w} bits, so the next digit that is not 0 is at least ${w} places up.`
      : 'Nothing is left, so any higher digits are 0.';
    steps.add(`k_${i} = ${name} − d_${i} · 2^${i}`, { [name]: value, [`d_${i}`]: digit, i }, rest.value, cleared);
  });
  return digits.map(BigInt);
}

/** Reads each tooth, and then adds up the teeth of one position. Returns what each position is worth. */
function describeComb(
  steps: Steps,
  k: bigint,
  { teeth, signed }: MethodCalled<'comb'>,
  patterns: readonly number[],
): bigint[] {
  const columns = patterns.length;
  const highest = teeth * columns - 1;
  // The only tooth of a comb is the whole digit.
  const nameOf = (place: number): string => `${teeth === 1 ? 'd' : signed ? 's' : 'b'}_${place}`;
  const signs = `the sign of 2^j, when ${k % 2n ? 'k' : 'k + 1'} is written as a sum of ±2^j for j from 0 to ${highest}`;
  steps.define(nameOf(0).replace('0', 'j'), signed ? signs : 'bit j of k');
  if (signed) steps.define(nameOf(highest), 'the highest sign, which is always plus', 1);
  if (teeth > 1) steps.define('d_i', `digit i: what the ${teeth} teeth of the comb read, with the lowest at place i`);
  const start = `Every odd number is a sum of ±2^j, with a sign at each place j${k % 2n ? '' : ', so write k + 1'}. `;

  return patterns.map((pattern, i) => {
    if (teeth > 1) steps.section = `The comb at place ${i}`;
    const read = Array.from({ length: teeth }, (_, tooth) => {
      const [place, bit] = [i + tooth * columns, (pattern >> tooth) & 1];
      const [name, value] = [nameOf(place), BigInt(signed ? 2 * bit - 1 : bit)];
      if (!signed) {
        steps.add(
          `${name} = ${quotient('2', place)} mod 2`,
          { k, i },
          value,
          `Tooth ${tooth} reads bit ${place} of k.`,
        );
      } else if (place < highest) {
        const why = `${place ? '' : start}Each sign comes from the bit above it, plus for 1 and minus for 0. Bit ${place + 1} of k is ${bit}.`;
        steps.add(`${name} = 2 · (${quotient('2', place + 1)} mod 2) − 1`, { k, i }, value, why);
      }
      return { name, value, shift: tooth * columns };
    });
    const digit = read.reduce((sum, { value, shift }) => sum + (value << BigInt(shift)), 0n);
    if (teeth === 1) return digit;
    const sum = read.map(({ name, shift }) => (shift ? `${name} · 2^${shift}` : name)).join(' + ');
    const known = Object.fromEntries(read.map(({ name, value }) => [name, value]));
    const apart = `The teeth lie ${columns === 1 ? 'side by side' : `${columns} places apart`}, and together make one digit.`;
    const use = signed ? signOf(Number(digit)) : digit ? 'It names an entry.' : signOf(0);
    return steps.add(`d_${i} = ${sum}`, { ...known, i }, digit, `${apart} ${use}`);
  });
}

/** In a comb, digit i has the weight 2^i. Its row supplies some of those doublings, and later squarings the others. */
function combTerms(digits: readonly bigint[], table: readonly bigint[][]): TermOf {
  return ({ row, squaringsLeft }) => {
    const [first] = table[row];
    const shift = bitLength(first & -first) - 1;
    const i = shift + squaringsLeft;
    return digitTerm(i, digits[i], `2^${shift}`, {});
  };
}
