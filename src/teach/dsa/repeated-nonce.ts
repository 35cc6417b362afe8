import type { Integer } from '../../support/integer.js';
import type { Lesson } from '../lesson.js';
import { inverse, mod, power } from '../numbers.js';
import { type DsaGroupInput, readGroup } from './group.js';
import { commit, respond } from './signature.js';

/** Two signatures with one nonce are two linear equations in k and x, so this lesson solves them for the key. */
export const dsaRepeatedNonce: Lesson<
  DsaGroupInput & { x: Integer; k: Integer; digest1: Integer; digest2: Integer },
  { r: bigint; s1: bigint; s2: bigint; recoveredK: bigint; recoveredX: bigint }
> = {
  title: 'A repeated nonce gives the DSA key away',
  fields: ['p', 'q', 'g', 'x', 'k', 'digest1', 'digest2'],
  run(input, steps) {
    const { p, q, g } = readGroup(input);
    const [x, k] = [input.below('x', 1n, q, 'q'), input.below('k', 1n, q, 'q')];
    const [z_1, z_2] = [input.integer('digest1'), input.integer('digest2')];
    if (z_1 % q === z_2 % q)
      input.refuse('digest2', 'must differ from digest1 modulo q, or the two signatures are one');

    steps.section = 'The signer uses one nonce twice';
    const same = 'The same nonce gives the same r both times, for anyone to notice.';
    const r = commit(input, steps, steps.add('K = g^k mod p', { g, k, p }, power(g, k, p), same), q);
    const s_1 = respond(input, steps, '_1', { q, x, k, z: z_1, r });
    const s_2 = respond(input, steps, '_2', { q, x, k, z: z_2, r });

    steps.section = 'An onlooker solves for the key';
    const recoveredK = steps.add(
      'k′ = (z_1 − z_2) · (s_1 − s_2)^−1 mod q',
      { z_1, z_2, s_1, s_2, q },
      mod((z_1 - z_2) * inverse(s_1 - s_2, q), q),
      'Subtracting one signature from the other cancels the key, and leaves the nonce in terms of public values.',
    );
    const recoveredX = steps.add(
      'x′ = (s_1 · k′ − z_1) · r^−1 mod q',
      { s_1, 'k′': recoveredK, z_1, r, q },
      mod((s_1 * recoveredK - z_1) * inverse(r, q), q),
      'With the nonce known, the private key is the only unknown left in either signature.',
    );
    return {
      given: { p, q, g, x, k, digest1: z_1, digest2: z_2 },
      result: { r, s1: s_1, s2: s_2, recoveredK, recoveredX },
    };
  },
};
