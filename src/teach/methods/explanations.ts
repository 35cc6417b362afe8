/**
 * What the fixed-base lesson says about particular methods: how their digits arise, and how their tables fall into
 * rows. The digits themselves come from the library. These words are kept out of the families, so that only a program
 * that teaches ships them. A method need not appear here: its trace then shows its table and explains each operation.
 */

import type { Method, Recoded } from '../../methods/fixed-base/registry.js';
import { integerPower } from '../../support/integer.js';
import { type Steps, signed } from '../steps.js';

type Named<Name> = Extract<Method, { name: Name }>;
export type SplitMethod = Named<'rns-split' | 'regular-rns-split' | 'prime-split'>;
export type SplitDigits = Extract<Recoded, { name: SplitMethod['name'] }>;

/** Whether a method, or its digits, belong to one of the splittings, which gather entries in buckets. */
export function isSplitting<T extends Method | Recoded>(value: T): value is Extract<T, { name: SplitMethod['name'] }> {
  return value.name === 'rns-split' || value.name === 'regular-rns-split' || value.name === 'prime-split';
}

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

export function splitRadix(method: SplitMethod): bigint {
  return BigInt(method.name === 'prime-split' ? method.radix : method.m0 * method.m1);
}

/** The exponent that a splitting's lowest row stores for an index. */
export function rowExponent(method: SplitMethod, firstRow: readonly bigint[], index: number): bigint {
  if (method.name === 'prime-split') return firstRow[index - 1] ?? 0n;
  return firstRow.find((e) => e % BigInt(method.m0) === BigInt(index)) as bigint;
}

/** Adds the steps that work out the digits of k, if there are words for this method. */
export function describeDigits(
  steps: Steps,
  k: bigint,
  method: Method,
  recoded: Recoded,
  firstRow: readonly bigint[],
): void {
  steps.section = 'Recode the exponent';
  if (isSplitting(recoded)) describeSplitting(steps, k, method as SplitMethod, recoded, firstRow);
  else if (recoded.name === 'naf') {
    const why = `The digit is odd, and is chosen so that the next ${(method as Named<'naf'>).width - 1} digits are 0.`;
    describeSignedDigits(steps, k, 2n, recoded.digits, why);
  } else if (recoded.name === 'radix' || recoded.name === 'comb') {
    const odd = 'This form can write only odd numbers, so it takes k + 1 and divides by g at the end.';
    const target = recoded.correction ? steps.add('k′ = k + 1', { k }, k + 1n, odd) : k;
    if (method.name === 'comb') describeComb(steps, method, recoded.digits);
    else if (method.name === 'radix' && method.signed) {
      const why = 'A negative digit uses the inverse of an entry, and the next digit makes up for it.';
      describeSignedDigits(steps, target, BigInt(method.radix), recoded.digits, why);
    } else describePlainDigits(steps, k, (method as Named<'radix'>).radix, recoded.digits);
  }
}

export function describePlainDigits(steps: Steps, k: bigint, R: number, digits: readonly number[]): void {
  digits.forEach((digit, i) => {
    const why = digit ? `Digit ${i} of k picks an entry from row ${i} of the table.` : 'A digit of 0 needs no entry.';
    steps.add(`d_${i} = ⌊k / R^i⌋ mod R`, { k, R, i }, BigInt(digit), why);
  });
}

function describeSignedDigits(steps: Steps, k: bigint, R: bigint, digits: readonly number[], why: string): void {
  let rest = k;
  digits.forEach((digit, i) => {
    if (digit === 0) return;
    rest = steps.add(
      `rest′ = rest − d_${i} · R^i`,
      { rest, [`d_${i}`]: digit, R, i },
      rest - BigInt(digit) * integerPower(R, i),
      why,
    );
  });
}

function describeComb(steps: Steps, { teeth, signed }: Named<'comb'>, digits: readonly number[]): void {
  digits.forEach((digit, i) => {
    const bits = Array.from(
      { length: teeth },
      (_, tooth) => [`b_${i + tooth * digits.length}`, (digit >> tooth) & 1] as const,
    );
    const sum = bits.map(([name], tooth) => (tooth ? `${2 ** tooth} · ${name}` : name)).join(' + ');
    const why = signed
      ? `The teeth pick out signs ${digits.length} places apart, 1 for plus and 0 for minus, and their pattern names an entry.`
      : `The teeth pick out bits of k that lie ${digits.length} places apart, and their pattern names an entry.`;
    steps.add(`d_${i} = ${sum}`, { ...Object.fromEntries(bits), i }, BigInt(digit), why);
  });
}

function describeSplitting(
  steps: Steps,
  k: bigint,
  method: SplitMethod,
  { digits, top }: SplitDigits,
  firstRow: readonly bigint[],
): void {
  const R = splitRadix(method);
  let C = 0n;
  digits.forEach(({ index, bucket, sign }, i) => {
    steps.section = `Split digit ${i}`;
    const d = (k / integerPower(R, i)) % R;
    const borrows = method.name === 'rns-split' && d < C;
    const x = borrows
      ? steps.add(
          `x = d_${i} − C + R`,
          { [`d_${i}`]: d, C, R, i },
          d - C + R,
          'The carry is larger than the digit, so borrow R from the next one.',
        )
      : steps.add(
          `x = d_${i} − C`,
          { [`d_${i}`]: d, C, i },
          d - C,
          `Take digit ${i} of k in radix ${R}, less the carry from below.`,
        );
    const e = rowExponent(method, firstRow, index);
    const b = BigInt(bucket);

    let product = { formula: 'bucket · e', known: { bucket, e } as Record<string, bigint | number>, value: b * e };
    if (method.name === 'prime-split') {
      product = { formula: 'sign · bucket · e', known: { sign, bucket, e }, value: BigInt(sign) * b * e };
      const fraction = `${signed(sign * bucket)}/${index}`;
      const why = `Euclid's algorithm, stopped below ${method.bound}, writes x as ${fraction} modulo R: bucket ${bucket} takes the entry for 1/${index}.`;
      if (index) steps.add('e = index^−1 mod R', { index, R, bucket, sign, i }, e, why);
    } else {
      describeResidues(steps, method, { x, bucket: b, index: BigInt(index), e, i });
      if (bucket === 0) product = { formula: 'e − 1', known: { e }, value: e - 1n };
    }
    const carry = (product.value - x) / R + (borrows ? 1n : 0n);
    const why = `The split stands for ${signed(product.value)}, which equals x modulo R, and the next digit makes up the difference.`;
    C = steps.add(
      `C′ = (${product.formula} − x) / R${borrows ? ' + 1' : ''}`,
      { ...product.known, x, R, i },
      carry,
      why,
    );
  });
  steps.section = 'The top digit';
  const why = top
    ? 'The last carry becomes one more digit, which has an entry of its own.'
    : 'No carry is left over, so nothing more is needed.';
  steps.add('top = −C', { C, i: digits.length }, BigInt(top), why);
}

function describeResidues(
  steps: Steps,
  { name, m0: m_0, m1: m_1 }: Named<'rns-split' | 'regular-rns-split'>,
  { x, bucket, index, e, i }: Record<'x' | 'bucket' | 'index' | 'e', bigint> & { i: number },
): void {
  if (name === 'rns-split')
    steps.add(
      'bucket = x mod m_1',
      { x, m_1, i },
      bucket,
      bucket
        ? 'The residue modulo m_1 is the small factor, which names the bucket.'
        : 'A residue of 0 is the special case: this digit takes two entries of weight 1, which go into bucket 1.',
    );
  else
    steps.add(
      'bucket = (x − 1) mod m_1 + 1',
      { x, m_1, i },
      bucket,
      'The residue modulo m_1 names the bucket, counted from 1 so that it is never 0.',
    );
  const entry = `the entry e = ${e}, which leaves ${index} modulo m_0 and 1 modulo m_1`;
  if (bucket)
    steps.add('index = x · bucket^−1 mod m_0', { x, bucket, m_0, e, i }, index, `The other factor is ${entry}.`);
  else
    steps.add(
      'index = (x + 1) mod m_0',
      { x, m_0, e, i },
      index,
      `Nothing divides by 0, so write x as 1 less than ${entry}.`,
    );
}
