/** Montgomery's product and power on whole numbers ("High-Speed Implementation of the RSA Cryptosystem", 5.1.3, 5.2). */
import { bitLength, type Integer } from '../../support/integer.js';
import { describe, type Fields } from '../input.js';
import type { Lesson } from '../lesson.js';
import { gcd, inverse } from '../numbers.js';
import type { Steps } from '../steps.js';

interface Constants {
  n: bigint;
  r: bigint;
  rInverse: bigint;
  nPrime: bigint;
}

export const montgomeryProduct: Lesson<
  { a: Integer; b: Integer; modulus: Integer; r?: Integer },
  { rInverse: bigint; nPrime: bigint; product: bigint }
> = {
  title: 'The Montgomery product',
  fields: ['a', 'b', 'modulus', 'r'],
  run(input, steps) {
    const constants = setUp(input, steps);
    const { n, r, rInverse, nPrime } = constants;
    const [a, b] = ['a', 'b'].map((name) => input.below(name, 0n, n, 'the modulus n'));
    const { t, m, u } = reduce(a, b, constants);
    steps.section = 'Multiply and reduce';
    steps.add('t = a · b', { a, b }, t, 'Start with the ordinary product.');
    steps.add('m = t · n′ mod r', { t, 'n′': nPrime, r }, m, 'Adding this many copies of n makes t a multiple of r.');
    steps.add(
      'u = (t + m · n) / r',
      { t, m, n, r },
      u,
      'The division is exact, and only drops words when r is a power of the radix.',
    );
    return { given: { a, b, modulus: n, r }, result: { rInverse, nPrime, product: subtractOnce(steps, u, n) } };
  },
};

export const montgomeryPower: Lesson<
  { base: Integer; exponent: Integer; modulus: Integer; r?: Integer },
  { rInverse: bigint; nPrime: bigint; power: bigint }
> = {
  title: 'A power by Montgomery products',
  fields: ['base', 'exponent', 'modulus', 'r'],
  run(input, steps) {
    const constants = setUp(input, steps);
    const { n, r, rInverse, nPrime } = constants;
    const [a, exponent] = [input.below('base', 0n, n, 'the modulus n'), input.integer('exponent', 1n)];
    const product = (
      formula: string,
      known: Record<string, bigint>,
      left: bigint,
      right: bigint,
      why: string,
    ): bigint => {
      const { t, m, u } = reduce(left, right, constants);
      return steps.add(`${formula} · r^−1 mod n`, { ...known, r, n, t, m }, u < n ? u : u - n, why);
    };
    steps.section = 'Into Montgomery form';
    const A = steps.add(
      'A = a · r mod n',
      { a, r, n },
      (a * r) % n,
      'Every number now carries one factor of r, which a Montgomery product keeps.',
    );
    let X = steps.add('X = r mod n', { r, n }, r % n, 'The running power starts as 1, in the same form.');
    steps.section = `Square and multiply along ${bitLength(exponent) > 32 ? "the exponent's bits" : `the bits ${exponent.toString(2)}`}`;
    for (const bit of exponent.toString(2)) {
      X = product('X′ = X · X', { X }, X, X, `Square, to make room for the next bit, a ${bit}.`);
      if (bit === '1') X = product('X′ = A · X', { A, X }, A, X, 'The bit is 1, so multiply by the base.');
    }
    steps.section = 'Out of Montgomery form';
    const power = product('power = X · 1', { X }, X, 1n, 'A Montgomery product with 1 removes the factor of r.');
    return { given: { base: a, exponent, modulus: n, r }, result: { rInverse, nPrime, power } };
  },
};

/** The last step of a Montgomery product, for u < 2n. */
export function subtractOnce(steps: Steps, u: bigint, n: bigint): bigint {
  return u < n
    ? steps.add('product = u', { u, n }, u, 'u is below n already, and it is a · b · r^−1 modulo n.')
    : steps.add(
        'product = u − n',
        { u, n },
        u - n,
        'u is at least n but below 2n, so one subtraction leaves a · b · r^−1 modulo n.',
      );
}

/** Reads `modulus` and `r`, by default the first power of 2 above it. */
function setUp(input: Fields, steps: Steps): Constants {
  const n = input.integer('modulus', 2n);
  const r = input.has('r') ? input.integer('r') : 1n << BigInt(bitLength(n));
  if (r <= n) input.refuse('r', `must be greater than ${describe('the modulus n', n)}`);
  if (gcd(r, n) !== 1n) input.refuse('modulus', `must share no factor with ${describe('r', r)}`, 'NO_INVERSE');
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
