/** The steps by which the three splittings turn each digit into a bucket, an entry and a carry. */

import type { Method, Recoded } from '../../methods/fixed-base/registry.js';
import { type Steps, signed } from '../lesson.js';
import { inverse, mod } from '../numbers.js';
import type { Term, TermOf } from './program-steps.js';

export type SplitMethod = Extract<Method, { name: 'rns-split' | 'regular-rns-split' | 'prime-split' }>;
export type SplitDigits = Extract<Recoded, { name: SplitMethod['name'] }>;
type PrimeMethod = Extract<SplitMethod, { name: 'prime-split' }>;
type Digit = SplitDigits['digits'][number] & { i: number; x: bigint; e: bigint };

/** Adds the steps that split a digit's x, and returns what the split stands for, as a formula and as a number. */
type Splitter = (digit: Digit) => Pick<Term, 'formula' | 'known'> & { value: bigint; why?: string };

/** Whether a method, or its digits, belong to one of the splittings, which gather entries in buckets. */
export function isSplitting<T extends Method | Recoded>(value: T): value is Extract<T, { name: SplitMethod['name'] }> {
  return value.name === 'rns-split' || value.name === 'regular-rns-split' || value.name === 'prime-split';
}

export function splitRadix(method: SplitMethod): bigint {
  return BigInt(method.name === 'prime-split' ? method.radix : method.m0 * method.m1);
}

/** The exponent that a splitting's lowest row stores for an index. */
export function rowExponent(method: SplitMethod, firstRow: readonly bigint[], index: number): bigint {
  if (method.name === 'prime-split') return firstRow[index - 1] ?? 0n;
  return firstRow.find((e) => e % BigInt(method.m0) === BigInt(index)) as bigint;
}

export function describeSplitting(
  steps: Steps,
  k: bigint,
  method: SplitMethod,
  { digits, top }: SplitDigits,
  firstRow: readonly bigint[],
): TermOf {
  const R = splitRadix(method);
  const prime = method.name === 'prime-split';
  steps.define('R', prime ? 'the radix, a prime' : 'the radix, m_0 · m_1', R);
  steps.define('C_i', 'the carry into digit i, which comes off it');
  steps.define('C_0', 'the carry into the lowest digit', 0);
  steps.define('x', 'a digit of k in radix R, less the carry');
  steps.define('bucket', 'the small factor of x, which says where its entry goes');
  steps.define('e_i', 'the other factor of digit i: the entry that it takes has the exponent e_i · R^i');
  const split = prime ? fractionSplitter(steps, method) : residueSplitter(steps, method);

  let [C, higher] = [0n, k];
  const factors = digits.map((digit, i) => {
    steps.section = `Split digit ${i}`;
    const d = higher % R;
    higher /= R;
    const borrows = method.name === 'rns-split' && d < C;
    const x = steps.add(
      `x = (${i ? `⌊k / R^${i}⌋` : 'k'} mod R) − C_${i}${borrows ? ' + R' : ''}`,
      { k, R, [`C_${i}`]: C, i, [`d_${i}`]: d },
      d - C + (borrows ? R : 0n),
      borrows
        ? `Digit ${i} of k is ${d}, which is less than the carry, so borrow R from the next digit.`
        : `Digit ${i} of k in radix ${R} is ${d}, and the carry from below comes off it.`,
    );
    const e = rowExponent(method, firstRow, digit.index);
    const { formula, known, value, why } = split({ ...digit, i, x, e });
    const carry = (value - x) / R + (borrows ? 1n : 0n);
    const stands = `The split stands for ${signed(value)}, which ${value === x ? 'is x itself' : 'equals x modulo R'}`;
    const next = i + 1 < digits.length ? 'the next digit' : `a top digit, −C_${i + 1},`;
    const settled = carry
      ? `${next} makes up for ${value === x ? 'what was borrowed' : 'the difference'}`
      : 'nothing is carried';
    C = steps.add(
      `C_${i + 1} = (${formula} − x) / R${borrows ? ' + 1' : ''}`,
      { ...known, x, R, i },
      carry,
      `${why ?? stands}, and ${settled}.`,
    );
    return { ...digit, e, named: `e_${i}` in known };
  });

  return ({ row: i, column }) => {
    const weight = { formula: `R^${i}`, known: { R, i } };
    if (i === digits.length) {
      return { ...weight, negative: top < 0, reason: `The last carry leaves a top digit of ${signed(top)}.` };
    }
    const { bucket, sign, e, named } = factors[i];
    if (firstRow[column] < 0n)
      return { ...weight, negative: true, reason: `Digit ${i} is e_${i} − 1, and this is the −1.` };
    const reason = bucket
      ? `Digit ${i} has the factor ${bucket}${sign < 0 ? ' and a minus sign' : ''}.`
      : `Digit ${i} is e_${i} − 1, and both parts count once.`;
    if (!named) return { ...weight, reason };
    return { formula: `e_${i} · R^${i}`, known: { [`e_${i}`]: e, R, i }, negative: sign < 0, reason };
  };
}

function residueSplitter(steps: Steps, { name, m0, m1 }: Exclude<SplitMethod, PrimeMethod>): Splitter {
  const [m_0, m_1] = [BigInt(m0), BigInt(m1)];
  steps.define('m_0', 'the larger modulus, which gives the index', m_0);
  steps.define('m_1', 'the smaller modulus, which gives the bucket', m_1);
  steps.define('index', 'what e_i leaves modulo m_0');
  steps.define('u', 'the inverse of m_1 modulo m_0');
  steps.define('v', 'the inverse of the bucket modulo m_0');
  steps.section = 'Once for all digits';
  const once = 'This inverse will turn each index into the exponent of its entry.';
  const u = steps.add('u = m_1^−1 mod m_0', { m_1, m_0 }, inverse(m_1, m_0), once);

  return ({ i, x, bucket, index, e }) => {
    const b = BigInt(bucket);
    if (name === 'rns-split') {
      const why = bucket
        ? 'The residue modulo m_1 is the small factor, which names the bucket.'
        : 'A residue of 0 is the special case: this digit takes two entries, which both go into bucket 1.';
      steps.add('bucket = x mod m_1', { x, m_1, i }, b, why);
    } else {
      const why = 'The residue modulo m_1 names the bucket, counted from 1 so that it is never 0.';
      steps.add('bucket = ((x − 1) mod m_1) + 1', { x, m_1, i }, b, why);
    }
    if (bucket) {
      const divide = 'To divide x by the bucket modulo m_0, multiply by this inverse.';
      const v = steps.add('v = bucket^−1 mod m_0', { bucket, m_0, i }, inverse(b, m_0), divide);
      steps.add('index = x · v mod m_0', { x, v, m_0, i }, BigInt(index), 'This is the other factor, modulo m_0.');
    } else {
      const why = 'Nothing divides by 0, so write x as 1 less than an entry.';
      steps.add('index = (x + 1) mod m_0', { x, m_0, i }, BigInt(index), why);
    }
    const why = `This is the one number below R that leaves ${index} modulo m_0 and 1 modulo m_1.`;
    steps.add(`e_${i} = 1 + m_1 · ((index − 1) · u mod m_0)`, { m_1, index, u, m_0, i }, e, why);
    return bucket
      ? { formula: `bucket · e_${i}`, known: { bucket, [`e_${i}`]: e }, value: b * e }
      : { formula: `e_${i} − 1`, known: { [`e_${i}`]: e }, value: e - 1n };
  };
}

/** Euclid's cofactors alternate in sign, so the steps follow only their sizes, and count the rounds for the sign. */
function fractionSplitter(steps: Steps, { radix, bound }: PrimeMethod): Splitter {
  const [R, c] = [BigInt(radix), BigInt(bound)];
  steps.define('c', "the bound: Euclid's algorithm on R and x stops at the first remainder below it, the bucket", c);
  steps.define('r_j', 'the remainder of round j');
  steps.define('t_j', 'its cofactor: x · t_j is −r_j modulo R if j is odd, and r_j if it is even');
  steps.define('index', 'the last cofactor, so that x is ±bucket / index modulo R');

  return ({ i, x, bucket, index, sign, e }) => {
    const reduced = mod(x, R);
    if (reduced < c) {
      const why = bucket
        ? `Modulo R, x is already below c, so it is ${bucket}/1: bucket ${bucket} takes the first entry of the row`
        : 'Modulo R, x is 0, so it needs no entry';
      return { formula: '(x mod R)', known: { bucket, ...(bucket && { index, sign }) }, value: reduced, why };
    }
    if (reduced !== x) steps.add('r_0 = x mod R', { x, R, i }, reduced, "Euclid's algorithm starts between 0 and R.");
    let older = { r: 'R', remainder: R, t: '0', cofactor: 0n };
    let old = { r: reduced === x ? 'x' : 'r_0', remainder: reduced, t: '1', cofactor: 1n };
    for (let j = 1; old.remainder >= c; j++) {
      const remainder = older.remainder % old.remainder;
      const cofactor = older.cofactor + (older.remainder / old.remainder) * old.cofactor;
      const last = remainder < c;
      const [r, t] = last ? ['bucket', 'index'] : [`r_${j}`, `t_${j}`];
      const known = { [older.r]: older.remainder, [old.r]: old.remainder, i };
      const verdict = last ? `below c = ${c}, so it names the bucket` : `not below c = ${c}, so another round follows`;
      steps.add(
        `${r} = ${older.r} mod ${old.r}`,
        known,
        remainder,
        `The remainder of Euclid's round ${j} is ${verdict}.`,
      );

      const quotient = `⌊${older.r} / ${old.r}⌋`;
      const cofactors = { ...(j > 2 && { [older.t]: older.cofactor }), ...(j > 1 && { [old.t]: old.cofactor }) };
      const fraction = `${signed(j % 2 ? -remainder : remainder)}/${cofactor}`;
      steps.add(
        `${t} = ${j === 1 ? quotient : `${older.t} + ${quotient} · ${old.t}`}`,
        { ...cofactors, ...known, ...(last && { sign }) },
        cofactor,
        `Round ${j} is ${j % 2 ? 'odd, so the sign is minus' : 'even, so the sign is plus'}: x is ${fraction} modulo R.`,
      );
      [older, old] = [old, { r, remainder, t, cofactor }];
    }
    const why = `The table has an entry for 1/${index} modulo R, and this is that number.`;
    steps.add(`e_${i} = index^−1 mod R`, { index, R, i }, e, why);
    const formula = `${sign < 0 ? '−' : ''}bucket · e_${i}`;
    return { formula, known: { bucket, [`e_${i}`]: e }, value: BigInt(sign * bucket) * e };
  };
}
