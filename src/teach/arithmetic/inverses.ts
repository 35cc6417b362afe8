/** Modular inverses ("High-Speed Implementation of the RSA Cryptosystem", 5.1.2 and 5.1.3). */
import type { Integer } from '../../support/integer.js';
import { BY_ONE } from '../input.js';
import type { Lesson } from '../lesson.js';
import { euclidRows, mod } from '../numbers.js';

const POSITIVE = '0 has no inverse, and this method has no signs';

export const extendedEuclid: Lesson<
  { value: Integer; modulus: Integer },
  { gcd: bigint; valueCofactor: bigint; modulusCofactor: bigint; inverse: bigint | null }
> = {
  title: 'The extended Euclidean algorithm',
  fields: ['value', 'modulus'],
  run(input, steps) {
    const given = { value: input.atLeast('value', 1n, POSITIVE), modulus: input.atLeast('modulus', 2n, BY_ONE) };
    const { value: a, modulus: m } = given;
    const rows = euclidRows(a, m);
    steps.define('a', 'the number to invert', a);
    steps.define('m', 'the modulus', m);
    steps.define('g_i', 'the remainders; the last that is not 0 is the greatest common divisor (gcd) of a and m');
    steps.define('g_0', 'the first of them, which is m', m);
    steps.define('g_1', 'the second, which is a', a);
    steps.define('q_i', 'the quotient in round i');
    steps.define('t_i', 'the cofactor of a: t_i · a leaves g_i modulo m');
    steps.define('t_0', 'the first cofactor', 0);
    steps.define('t_1', 'the second cofactor', 1);
    steps.define('s', 'the cofactor of m in the gcd');
    for (let i = 2; i < rows.length; i++) {
      steps.section = `Round ${i - 1}`;
      const [older, old, { quotient: q, remainder, s, t }] = rows.slice(i - 2, i + 1);
      const remainders = { [`g_${i - 2}`]: older.remainder, [`g_${i - 1}`]: old.remainder };
      const quotient = `q_${i - 1}`;
      const divide = 'Divide the older of the last two remainders by the newer, and round down.';
      steps.add(`${quotient} = ⌊g_${i - 2} / g_${i - 1}⌋`, remainders, q, divide);
      const shrink = remainder
        ? 'Whatever divides two numbers divides their remainder, so the gcd is kept while the numbers shrink.'
        : `Nothing remains, so the remainder before, ${old.remainder}, is the gcd.`;
      steps.add(`g_${i} = g_${i - 2} − ${quotient} · g_${i - 1}`, { ...remainders, [quotient]: q }, remainder, shrink);
      const cofactors = { [`t_${i - 2}`]: older.t, [`t_${i - 1}`]: old.t, [quotient]: q, [`s_${i}`]: s };
      const follow = `The cofactors follow the same rule, so that t_${i} · a leaves g_${i} modulo m.`;
      steps.add(`t_${i} = t_${i - 2} − ${quotient} · t_${i - 1}`, cofactors, t, follow);
    }
    steps.section = 'Result';
    const last = rows.length - 2;
    const { remainder: gcd, s, t } = rows[last];
    const [gName, tName] = [`g_${last}`, `t_${last}`];
    const verdict =
      gcd === 1n ? `It is 1, so ${tName} · a leaves 1 modulo m` : 'It is not 1, so there is no inverse modulo m';
    const bezout = `Now the gcd, ${gName}, is s · m + ${tName} · a. ${verdict}.`;
    steps.add(`s = (${gName} − ${tName} · a) / m`, { [gName]: gcd, [tName]: t, a, m }, s, bezout);
    let inverse: bigint | null = null;
    if (gcd === 1n) {
      steps.define('inverse', 'the inverse of a modulo m');
      const reduce = 'A cofactor may be negative, and adding m then brings it between 0 and m.';
      inverse = steps.add(`inverse = ${tName} mod m`, { [tName]: t, m }, mod(t, m), reduce);
    } else {
      steps.define('divisor', 'the greatest common divisor of a and m');
      const shared = 'Both numbers are multiples of this, so no product with one can leave 1 modulo the other.';
      steps.add(`divisor = s · m + ${tName} · a`, { s, m, [tName]: t, a }, gcd, shared);
    }
    return { given, result: { gcd, valueCofactor: t, modulusCofactor: s, inverse } };
  },
};

export const wordInverse: Lesson<{ value: Integer; bits: number }, { inverse: bigint; negatedInverse: bigint }> = {
  title: 'The inverse of a word',
  fields: ['value', 'bits'],
  run(input, steps) {
    const [x, w] = [
      input.atLeast('value', 1n, POSITIVE),
      input.count('bits', 1, 1024, 'a word with no bits holds no number'),
    ];
    if (x % 2n === 0n)
      input.refuse('value', 'must be odd: an even number has no inverse modulo a power of 2', 'NO_INVERSE');
    steps.define('x', 'the odd number to invert', x);
    steps.define('w', 'the bits in a word', w);
    steps.define('y_i', 'the inverse of x modulo 2^i');
    steps.define('y_1', 'the inverse of any odd number modulo 2', 1);
    steps.define('p_i', 'x times the inverse so far, modulo 2^i');
    steps.define('x′', 'the negative of the inverse of x, modulo 2^w');
    steps.section = 'One bit at a time';
    let y = 1n;
    for (let i = 2; i <= w; i++) {
      const [old, p] = [`y_${i - 1}`, `p_${i}`];
      const check = `Try ${old} on one more bit: only the top bit of this product can be wrong.`;
      const product = steps.add(`${p} = x · ${old} mod 2^${i}`, { x, [old]: y }, BigInt.asUintN(i, x * y), check);
      const why =
        product === 1n
          ? `The product is 1, so ${old} is already the inverse modulo 2^${i}.`
          : `The product is 2^${i - 1} too large. Adding that to ${old} clears the wrong bit, since x is odd.`;
      y = steps.add(`y_${i} = ${old} + ${p} − 1`, { [old]: y, [p]: product }, y + product - 1n, why);
    }
    steps.section = 'For Montgomery';
    const why = 'Montgomery reduction needs only this one word: the negative of the inverse.';
    const negatedInverse = steps.add(`x′ = −y_${w} mod 2^w`, { [`y_${w}`]: y, w }, BigInt.asUintN(w, -y), why);
    const whole = `Every bit of y_${w} is right, so it is the inverse of x for the whole word.`;
    steps.restate('inverse', 'the inverse of x modulo 2^w', { name: `y_${w}`, value: y }, whole);
    return { given: { value: x, bits: w }, result: { inverse: y, negatedInverse } };
  },
};
