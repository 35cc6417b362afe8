/**
 * What the order of squarings and products gives away (Kocher, Jaffe and Jun, "Differential Power Analysis", 2). The
 * regular method is square-and-multiply-always, the simplest whose order does not depend on the exponent's bits.
 */

import type { Integer } from '../../support/integer.js';
import { BY_ONE } from '../input.js';
import type { Lesson, Named, Steps } from '../lesson.js';

const METHODS = ['binary', 'regular'] as const;

export const timingLeak: Lesson<
  { base: Integer; exponent: Integer; modulus: Integer; method: (typeof METHODS)[number] },
  {
    power: bigint;
    /** The operations in order, with S for a squaring and M for a product. */
    sequence: string;
    /** How many exponents give this sequence. */
    candidates: bigint;
    /** The exponent, or null if it stays hidden. */
    recovered: bigint | null;
  }
> = {
  title: 'What squarings and products give away',
  question: 'What does the onlooker learn about the exponent?',
  fields: ['base', 'exponent', 'modulus', 'method'],
  run(input, steps) {
    const given = {
      base: input.natural('base'),
      exponent: input.atLeast('exponent', 2n, 'a smaller one takes no squaring, so an onlooker would see nothing'),
      modulus: input.atLeast('modulus', 2n, BY_ONE),
      method: input.choice('method', METHODS),
    };
    const { base: g, modulus: n } = given;
    const regular = given.method === 'regular';
    steps.define('g', 'the base', g);
    steps.define('n', 'the modulus', n);
    steps.define('C_i', "the result of the device's operation number i");

    steps.section = 'The device works out the power, from the top bit of the secret exponent down';
    let sequence = '';
    let kept = { name: 'g', value: g };
    const operate = (letter: 'S' | 'M', why: string): Named => {
      sequence += letter;
      const [name, other] = [`C_${sequence.length}`, letter === 'S' ? kept : { name: 'g', value: g }];
      const formula = `${name} = ${kept.name} · ${other.name} mod n`;
      return steps.derive(formula, [kept, other, { name: 'n', value: n }], (kept.value * other.value) % n, why);
    };
    for (const bit of given.exponent.toString(2).slice(1)) {
      kept = operate('S', 'Every bit after the leading 1 starts with a squaring, and an onlooker sees S.');
      if (bit === '1') kept = operate('M', 'This bit is 1, so the base is multiplied in, and the onlooker sees M.');
      else if (regular) operate('M', 'This bit is 0, so the product is thrown away. The onlooker sees M all the same.');
    }

    steps.section = 'An onlooker reads the order of the operations';
    const found = regular ? countCandidates(steps, sequence) : readExponent(steps, sequence);
    return { given, result: { power: kept.value, sequence, ...found } };
  },
};

function readExponent(steps: Steps, sequence: string): { candidates: bigint; recovered: bigint } {
  steps.define('E_0', 'the leading bit of any exponent', 1n);
  steps.define('E_i', 'the exponent as far as the onlooker has read it, after i squarings');
  let E = 1n;
  for (const [i, seen] of (sequence.match(/SM?/g) as string[]).entries()) {
    const [formula, known] = [`E_${i + 1} = 2 · E_${i}`, { [`E_${i}`]: E }];
    if (seen === 'S') E = steps.add(formula, known, 2n * E, 'No product follows this squaring, so its bit is 0.');
    else E = steps.add(`${formula} + 1`, known, 2n * E + 1n, 'A product follows this squaring, so its bit is 1.');
  }
  return { candidates: 1n, recovered: E };
}

function countCandidates(steps: Steps, { length }: string): { candidates: bigint; recovered: null } {
  steps.define('seen', 'the number of operations that the onlooker sees', length);
  steps.define('t', 'the number of bits after the leading 1');
  steps.define('candidates', 'the number of exponents that would look the same');
  const alike = 'Every bit shows as S and then M, so the onlooker learns only how many bits there are.';
  const t = steps.add('t = seen / 2', { seen: length }, BigInt(length / 2), alike);
  const why = 'Each of those bits could be 0 or 1, so every exponent of this length fits.';
  return { candidates: steps.add('candidates = 2^t', { t }, 1n << t, why), recovered: null };
}
