/** Montgomery's product and power on whole numbers ("High-Speed Implementation of the RSA Cryptosystem", 5.1.3, 5.2). */
import { bitLength, type Integer, integerPower } from '../../support/integer.js';
import { BY_ONE, describe, type Fields, isReadable, LEADING_ONE, MAX_TOY } from '../input.js';
import type { Lesson, Named, Steps } from '../lesson.js';
import { gcd, inverse, mod } from '../numbers.js';
import { defineWords, readWords, Total, type WordsInput } from './words.js';

interface Constants {
  n: bigint;
  r: bigint;
  rInverse: bigint;
  nPrime: bigint;
}

const REDUCED = 'a Montgomery product subtracts n only once, which is enough only for such numbers';
const ONE: Named = { name: '1', value: 1n };

export const montgomeryProduct: Lesson<
  { a: Integer; b: Integer; modulus: Integer; r?: Integer | undefined },
  { rInverse: bigint; nPrime: bigint; product: bigint }
> = {
  title: 'The Montgomery product',
  fields: ['a', 'b', 'modulus', 'r'],
  run(input, steps) {
    const { n, r } = readModulus(input);
    const [a, b] = ['a', 'b'].map((name) => input.below(name, 0n, n, 'the modulus n', REDUCED));
    steps.define('a', 'the first factor', a);
    steps.define('b', 'the second factor', b);
    const constants = setUp(steps, n, r);
    const { rInverse, nPrime } = constants;
    steps.define('t', 'the ordinary product');
    steps.define('m', 'how many copies of n are added to t');
    steps.define('u', 'that sum, divided by r');
    steps.define('product', 'the Montgomery product, a · b · r^−1 mod n');
    const { t, m, u } = reduce(a, b, constants);
    steps.section = 'Multiply and reduce';
    steps.add('t = a · b', { a, b }, t, 'Start with the ordinary product.');
    steps.add('m = t · n′ mod r', { t, 'n′': nPrime, r }, m, 'Adding this many copies of n makes t a multiple of r.');
    steps.add(
      'u = (t + m · n) / r',
      { t, m, n, r },
      u,
      'The division is exact, and only drops words when r is a power of the word size.',
    );
    const product = subtractOnce(steps, u, n);
    return { given: { a, b, modulus: n, r }, result: { rInverse, nPrime, product } };
  },
};

export const montgomeryPower: Lesson<
  { base: Integer; exponent: Integer; modulus: Integer; r?: Integer | undefined },
  { rInverse: bigint; nPrime: bigint; power: bigint }
> = {
  title: 'A power by Montgomery products',
  fields: ['base', 'exponent', 'modulus', 'r'],
  run(input, steps) {
    const { n, r } = readModulus(input);
    const [a, exponent] = [
      input.below('base', 0n, n, 'the modulus n', REDUCED),
      input.atLeast('exponent', 1n, LEADING_ONE),
    ];
    steps.define('a', 'the base', a);
    steps.define('e', 'the exponent', exponent);
    const constants = setUp(steps, n, r);
    const { rInverse, nPrime } = constants;
    steps.define('A', 'the base in Montgomery form');
    steps.define('X_i', 'the running power in Montgomery form, after i products');
    steps.define('power', 'a^e mod n');
    const product = (name: string, left: Named, right: Named, why: string): Named => {
      const { u } = reduce(left.value, right.value, constants);
      const known = { [left.name]: left.value, ...(right !== ONE && { [right.name]: right.value }), 'r′': rInverse, n };
      // The default r of the longest modulus is too long to be an input. It is then left out, and the detail's own
      // default is the same.
      const detail = { a: left.value, b: right.value, modulus: n, ...(isReadable(r) && { r }) };
      const formula = `${name} = ${left.name} · ${right.name} · r′ mod n`;
      return {
        name,
        value: steps.add(formula, known, u < n ? u : u - n, why, { kind: 'montgomery-product', ...detail }),
      };
    };
    steps.section = 'Into Montgomery form';
    const form = 'Every number now carries one factor of r, which a Montgomery product keeps.';
    const A = { name: 'A', value: steps.add('A = a · r mod n', { a, r, n }, (a * r) % n, form) };
    const one = 'The running power starts as 1, in the same form.';
    let X = { name: 'X_0', value: steps.add('X_0 = r mod n', { r, n }, r % n, one) };
    steps.section = `Square and multiply along the bits of e${bitLength(exponent) > 32 ? '' : `, ${exponent.toString(2)}`}`;
    let count = 0;
    for (const bit of exponent.toString(2)) {
      X = product(`X_${++count}`, X, X, `Square by a Montgomery product, to make room for the next bit, a ${bit}.`);
      if (bit === '1') X = product(`X_${++count}`, A, X, 'The bit is 1, so multiply by the base.');
    }
    steps.section = 'Out of Montgomery form';
    const power = product('power', X, ONE, 'A Montgomery product with 1 removes the factor of r.').value;
    return { given: { base: a, exponent, modulus: n, r }, result: { rInverse, nPrime, power } };
  },
};

/** The last step of a Montgomery product, for u < 2n. Its formula does not tell whether the subtraction is needed. */
function subtractOnce(steps: Steps, u: bigint, n: bigint): bigint {
  const outcome = u < n ? 'it is below n already, so it stays as it is' : 'it is at least n, so subtract n once';
  const why = `u is always below 2n, so this takes no division: ${outcome}.`;
  return steps.add('product = u mod n', { u, n }, u < n ? u : u - n, why);
}

/** Reads `modulus` and `r`, by default the first power of 2 above it. */
function readModulus(input: Fields): { n: bigint; r: bigint } {
  const n = input.atLeast('modulus', 2n, BY_ONE);
  const r = input.has('r') ? input.integer('r') : 1n << BigInt(bitLength(n));
  if (r <= n)
    input.refuse(
      'r',
      `must be greater than ${describe('the modulus n', n)}: only then does dividing by r bring a product below 2n`,
    );
  requireCoprime(input, n, 'r', r);
  return { n, r };
}

function requireCoprime(input: Fields, n: bigint, name: string, radix: bigint): void {
  const shared = gcd(n, radix);
  if (shared === 1n) return;
  const fault = `must share no factor with ${describe(name, radix)}${shared < MAX_TOY ? `, but ${shared} divides both` : ''}`;
  const why = `the method divides by ${name} modulo n, which takes an inverse. Change either one`;
  input.refuse('modulus', `${fault}: ${why}`, 'NO_INVERSE');
}

function setUp(steps: Steps, n: bigint, r: bigint): Constants {
  steps.define('n', 'the modulus', n);
  steps.define('r', 'a number above n that is easy to divide by', r);
  steps.define('r′', 'the inverse of r modulo n');
  steps.define('n′', 'the negative of the inverse of n, modulo r');
  steps.section = 'Set up, once for each modulus';
  const rInverse = steps.add(
    'r′ = r^−1 mod n',
    { r, n },
    inverse(r, n),
    'r and n share no factor, so r has an inverse.',
  );
  const why = 'Then n · n′ leaves −1 modulo r, which lets a multiple of n cancel the low words of any number.';
  const nPrime = steps.add('n′ = (r · r′ − 1) / n', { r, 'r′': rInverse, n }, (r * rInverse - 1n) / n, why);
  return { n, r, rInverse, nPrime };
}

function reduce(a: bigint, b: bigint, { n, r, nPrime }: Constants): { t: bigint; m: bigint; u: bigint } {
  const t = a * b;
  const m = ((t % r) * nPrime) % r;
  return { t, m, u: (t + m * n) / r };
}

// Montgomery's product a word at a time ("High-Speed Implementation of the RSA Cryptosystem", 5.1.3), with the carry
// out of the top word kept.

export const montgomeryWords: Lesson<
  { a: Integer; b: Integer; modulus: Integer } & WordsInput,
  { n0Prime: bigint; multipliers: bigint[]; product: bigint }
> = {
  title: 'The Montgomery product, word by word',
  fields: ['a', 'b', 'modulus', 'radix', 'words'],
  run(input, steps) {
    const modulus = input.atLeast('modulus', 2n, BY_ONE);
    const { radix: W, words: s } = readWords(input, { modulus });
    requireCoprime(input, modulus, 'the word size W', W);
    const [a, b] = ['a', 'b'].map((name) => input.below(name, 0n, modulus, 'the modulus n', REDUCED));
    steps.define('a', 'the first factor', a);
    steps.define('b', 'the second factor', b);
    steps.define('n', 'the modulus', modulus);
    const total = new Total(steps, W);
    const n = defineWords(steps, 'n', modulus, W, s);
    steps.define('y', 'the inverse of n_0 modulo W');
    steps.define('n_0′', 'the negative of that inverse');
    steps.define('t', 'the ordinary product, which the total starts as');
    steps.define('m_i', 'how many copies of n are added at word i');
    steps.define('u', 'the total without its cleared words');
    steps.define('product', `the Montgomery product, a · b · W^−${s} mod n`);

    steps.section = 'Set up';
    const [n_0, bits] = [n[0].value, bitLength(W) - 1];
    const byBits = W === 1n << BigInt(bits) ? ({ kind: 'word-inverse', value: n_0, bits } as const) : undefined;
    const lowest = 'Only the lowest word of the modulus needs an inverse.';
    const y = steps.add('y = n_0^−1 mod W', { n_0, W }, inverse(n_0, W), lowest, byBits);
    const cancels = 'Then n_0 · n_0′ leaves −1 modulo W, which lets a multiple of n cancel any word.';
    const n0Prime = steps.add('n_0′ = −y mod W', { y, W }, mod(-y, W), cancels);

    steps.section = 'Multiply';
    const t = steps.add('t = a · b', { a, b }, a * b, 'Start with the ordinary product.');
    for (let j = 0; j < 2 * s; j++) {
      const formula = `t_${j} = ${j ? `⌊t / W${j > 1 ? `^${j}` : ''}⌋` : 't'} mod W`;
      const value = steps.add(formula, { t, W }, (t / integerPower(W, j)) % W, `This is word ${j} of the product.`);
      total.words[j] = { name: `t_${j}`, value };
    }

    const multipliers: bigint[] = [];
    for (let i = 0; i < s; i++) {
      steps.section = `Clear word ${i}`;
      const word = total.words[i].value;
      const known = { [`t_${i}`]: word, 'n_0′': n0Prime, W };
      const clears = `Adding this many copies of n at word ${i} turns that word into 0.`;
      multipliers[i] = steps.add(`m_${i} = t_${i} · n_0′ mod W`, known, (word * n0Prime) % W, clears);
      const m = { name: `m_${i}`, value: multipliers[i] };
      total.dropCarry();
      for (let j = 0; i + j < 2 * s && (j < s || total.excess); j++) {
        if (j < s) total.add(i + j, [m, n[j]], `Add m_${i} times word ${j} of n to word ${i + j} of the total.`);
        else total.add(i + j, [], 'The words of n have run out, but the carry has not.');
        // A carry out of the top word must be kept, in one word more. The total has room for only one such carry.
        total.carry(i + j === 2 * s - 1 && !total.words[2 * s]?.value);
      }
    }

    steps.section = 'Finish';
    const u = total.join('u', s, `The low words are all 0 now, so dividing by W^${s} only drops them.`);
    const product = subtractOnce(steps, u, modulus);
    return { given: { a, b, modulus, radix: W, words: s }, result: { n0Prime, multipliers, product } };
  },
};
