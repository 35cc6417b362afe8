/**
 * RSA decryption by the Chinese remainder theorem ("High-Speed Implementation of the RSA Cryptosystem", 6.2 and 6.3).
 * The mixed-radix form is that of PKCS #1; the thesis's equation 6.2 has p and q swapped.
 */

import type { Integer } from '../../support/integer.js';
import type { Lesson } from '../lesson.js';
import { inverse, mod, power } from '../numbers.js';
import { REMAINDERS, readExponent, readPrimes } from './keys.js';

const CONVERSIONS = ['mixed-radix', 'single-radix'] as const;

export const rsaCrt: Lesson<
  { p: Integer; q: Integer; d: Integer; ciphertext: Integer; conversion?: (typeof CONVERSIONS)[number] | undefined },
  { m1: bigint; m2: bigint; qInverse: bigint; message: bigint }
> = {
  title: 'RSA by the Chinese remainder theorem',
  fields: ['p', 'q', 'd', 'ciphertext', 'conversion'],
  run(input, steps) {
    const { p, q } = readPrimes(input);
    for (const [name, prime] of Object.entries({ p, q })) {
      if (prime === 2n) input.refuse(name, 'must be an odd prime: for 2, the shortened exponent would always be 0');
    }
    const n = p * q;
    const d = readExponent(input, 'd', 1n, (p - 1n) * (q - 1n));
    const C = input.below('ciphertext', 0n, n, 'p · q', REMAINDERS);
    const conversion = input.choice('conversion', CONVERSIONS, 'mixed-radix');

    steps.define('p', 'the first secret prime', p);
    steps.define('q', 'the second secret prime', q);
    steps.define('d', 'the private exponent', d);
    steps.define('C', 'the ciphertext', C);
    steps.define('d_1', 'the exponent to use modulo p');
    steps.define('d_2', 'the exponent to use modulo q');
    steps.define('q′', 'the inverse of q modulo p');
    steps.define('m_1', 'the message modulo p');
    steps.define('m_2', 'the message modulo q');
    steps.define('M', 'the message');

    steps.section = 'Prepare, once for each key';
    const d_1 = steps.add(
      'd_1 = d mod (p − 1)',
      { d, p },
      d % (p - 1n),
      'Powers modulo p repeat every p − 1 steps, so an exponent of half the length will do.',
    );
    const d_2 = steps.add('d_2 = d mod (q − 1)', { d, q }, d % (q - 1n), 'The same holds modulo q.');
    const qInverse = steps.add(
      'q′ = q^−1 mod p',
      { q, p },
      inverse(q, p),
      'Then q′ · q leaves 1 modulo p and 0 modulo q.',
    );
    let pInverse = 0n;
    if (conversion === 'single-radix') {
      steps.define('p′', 'the inverse of p modulo q');
      steps.define('n', 'the public modulus');
      steps.define('sum', 'a number that is right modulo both primes');
      const second = 'Single-radix conversion needs the inverse the other way round as well.';
      pInverse = steps.add('p′ = p^−1 mod q', { p, q }, inverse(p, q), second);
      steps.add('n = p · q', { p, q }, n, 'It also needs the modulus, for its last step.');
    } else steps.define('h', 'how many copies of q are added to m_2');

    steps.section = 'Two small powers';
    const m_1 = steps.add(
      'm_1 = C^d_1 mod p',
      { C, d_1, p },
      power(C, d_1, p),
      'Half the exponent on half the modulus is an eighth of the work.',
    );
    const m_2 = steps.add(
      'm_2 = C^d_2 mod q',
      { C, d_2, q },
      power(C, d_2, q),
      'The two powers together cost about a quarter of one power modulo p · q.',
    );

    steps.section = `Recombine by ${conversion} conversion`;
    let message: bigint;
    if (conversion === 'single-radix') {
      const known = { m_1, 'q′': qInverse, q, m_2, 'p′': pInverse, p };
      const why = 'Each term is right modulo one prime and 0 modulo the other, so the sum is right modulo both.';
      const sum = steps.add('sum = m_1 · q′ · q + m_2 · p′ · p', known, m_1 * qInverse * q + m_2 * pInverse * p, why);
      message = steps.add(
        'M = sum mod n',
        { sum, n },
        sum % n,
        'The sum can exceed n, so this form needs a full-size reduction.',
      );
    } else {
      const why = 'm_2 is right modulo q already, and adding h copies of q makes it right modulo p too.';
      const h = steps.add(
        'h = (m_1 − m_2) · q′ mod p',
        { m_1, m_2, 'q′': qInverse, p },
        mod((m_1 - m_2) * qInverse, p),
        why,
      );
      message = steps.add(
        'M = m_2 + h · q',
        { m_2, h, q },
        m_2 + h * q,
        'This is below p · q as it stands, so no last reduction is needed.',
      );
    }
    return { given: { p, q, d, ciphertext: C, conversion }, result: { m1: m_1, m2: m_2, qInverse, message } };
  },
};
