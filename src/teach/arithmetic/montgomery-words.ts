/**
 * Montgomery's product a word at a time ("High-Speed Implementation of the RSA Cryptosystem", 5.1.3), with the carry
 * out of the top word kept.
 */
import { type Integer, integerPower } from '../../support/integer.js';
import { describe } from '../input.js';
import type { Lesson } from '../lesson.js';
import { gcd, inverse, mod } from '../numbers.js';
import { subtractOnce } from './montgomery.js';
import { readWords, Words, type WordsInput } from './words.js';

export const montgomeryWords: Lesson<
  { a: Integer; b: Integer; modulus: Integer } & WordsInput,
  { n0Prime: bigint; multipliers: bigint[]; product: bigint }
> = {
  title: 'The Montgomery product, word by word',
  fields: ['a', 'b', 'modulus', 'radix', 'words'],
  run(input, steps) {
    const modulus = input.integer('modulus', 2n);
    const { radix: W, words: s } = readWords(input, { modulus });
    if (gcd(W, modulus) !== 1n)
      input.refuse('modulus', `must share no factor with ${describe('the radix W', W)}`, 'NO_INVERSE');
    const [a, b] = ['a', 'b'].map((name) => input.below(name, 0n, modulus, 'the modulus n'));
    const n = new Words(modulus, W);

    steps.section = 'Set up';
    const lowest = 'Only the lowest word of the modulus needs an inverse.';
    const n0Prime = steps.add('n_0′ = −n_0^−1 mod W', { n_0: n.at(0), W }, mod(-inverse(n.at(0), W), W), lowest);
    const t = new Words(steps.add('t = a · b', { a, b }, a * b, 'Start with the ordinary product.'), W);

    const multipliers: bigint[] = [];
    let top = 0n;
    for (let i = 0; i < s; i++) {
      steps.section = `Clear word ${i}`;
      const known = { [`t_${i}`]: t.at(i), 'n_0′': n0Prime, W };
      const clears = `Adding this many copies of n at word ${i} turns that word into 0.`;
      const m = steps.add(`m = t_${i} · n_0′ mod W`, known, (t.at(i) * n0Prime) % W, clears);
      multipliers.push(m);
      let C = 0n;
      for (let at = i; at < 2 * s; at++) {
        const j = at - i;
        const known = { [`t_${at}`]: t.at(at), ...(j < s && { m, [`n_${j}`]: n.at(j) }), C };
        const total = t.at(at) + m * n.at(j) + C;
        const kept = t.keep(at, total);
        const why =
          at === 2 * s - 1 && kept.carry
            ? 'The carry leaves the top word, and must be kept in one word more.'
            : `${j < s ? `Add word ${j} of m · n` : 'Pass the carry on'}: keep ${kept.sum} and carry ${kept.carry}.`;
        steps.add(`x = t_${at}${j < s ? ` + m · n_${j}` : ''} + C`, { ...known, ...kept }, total, why);
        C = kept.carry;
      }
      top += C;
    }
    t.add(2 * s, top);

    steps.section = 'Finish';
    const r = integerPower(W, s);
    const u = steps.add(
      'u = t / r',
      { t: t.value, r },
      t.value / r,
      'The low words are all 0 now, so dividing by r only drops them.',
    );
    const product = subtractOnce(steps, u, modulus);
    return { given: { a, b, modulus, radix: W, words: s }, result: { n0Prime, multipliers, product } };
  },
};
