/** DSA signing and verifying (FIPS 186-4, 4.6 and 4.7). The digest z is a number, and is taken whole. */
import type { Integer } from '../../support/integer.js';
import type { Fields } from '../input.js';
import type { Lesson } from '../lesson.js';
import { inverse, power } from '../numbers.js';
import type { Steps } from '../steps.js';
import { type DsaGroup, type DsaGroupInput, readGroup, readMember } from './group.js';

export const dsa: Lesson<
  DsaGroupInput & { x: Integer; k: Integer; digest: Integer },
  { y: bigint; r: bigint; s: bigint; valid: boolean }
> = {
  title: 'DSA signing',
  fields: ['p', 'q', 'g', 'x', 'k', 'digest'],
  run(input, steps) {
    const group = readGroup(input);
    const { p, q, g } = group;
    const [x, k, z] = [input.below('x', 1n, q, 'q'), input.below('k', 1n, q, 'q'), input.integer('digest')];
    steps.section = 'Make the public key';
    const hides = 'Finding the private key x from y is the discrete logarithm problem.';
    const y = steps.add('y = g^x mod p', { g, x, p }, power(g, x, p), hides);
    steps.section = 'Sign';
    const costly = 'This power of the fixed base g is nearly all the work of signing, and is what a table speeds up.';
    const r = commit(input, steps, steps.add('K = g^k mod p', { g, k, p }, power(g, k, p), costly), q);
    const s = respond(input, steps, '', { q, x, k, z, r });
    return {
      given: { ...group, x, k, digest: z },
      result: { y, r, s, valid: verify(steps, group, { y, z, r, s }) === r },
    };
  },
};

export const dsaVerify: Lesson<
  DsaGroupInput & { y: Integer; digest: Integer; r: Integer; s: Integer },
  { v: bigint; valid: boolean }
> = {
  title: 'DSA verifying',
  fields: ['p', 'q', 'g', 'y', 'digest', 'r', 's'],
  run(input, steps) {
    const group = readGroup(input);
    const [y, z] = [readMember(input, 'y', group), input.integer('digest')];
    const [r, s] = ['r', 's'].map((name) => input.below(name, 1n, group.q, 'q'));
    const v = verify(steps, group, { y, z, r, s });
    return { given: { ...group, y, digest: z, r, s }, result: { v, valid: v === r } };
  },
};

/** Works out r, the first half of a signature, from K = g^k mod p. */
export function commit(input: Fields, steps: Steps, K: bigint, q: bigint): bigint {
  if (K % q === 0n) input.refuse('k', 'gives r = 0, which would leave the key out of the signature: choose another k');
  return steps.add('r = K mod q', { K, q }, K % q, 'The first half of the signature depends on the nonce k alone.');
}

/** Works out s, the second half of a signature. `tag` is a subscript that tells two signatures apart. */
export function respond(
  input: Fields,
  steps: Steps,
  tag: string,
  values: Record<'q' | 'x' | 'k' | 'z' | 'r', bigint>,
): bigint {
  const { z, ...known } = values;
  const { q, x, k, r } = known;
  const s = (inverse(k, q) * (z + x * r)) % q;
  if (s === 0n) input.refuse('k', 'gives s = 0, which has no inverse for the verifier: choose another k');
  const why = 'The second half ties the digest to the private key, and the secret nonce hides that key.';
  return steps.add(`s${tag} = k^−1 · (z${tag} + x · r) mod q`, { ...known, [`z${tag}`]: z }, s, why);
}

function verify(steps: Steps, { p, q, g }: DsaGroup, { y, z, r, s }: Record<'y' | 'z' | 'r' | 's', bigint>): bigint {
  steps.section = 'Verify';
  const w = steps.add(
    'w = s^−1 mod q',
    { s, q },
    inverse(s, q),
    'For a true signature, w · (z + x · r) is the nonce k again.',
  );
  const u_1 = steps.add('u_1 = z · w mod q', { z, w, q }, (z * w) % q, "This is the digest's share of k.");
  const u_2 = steps.add(
    'u_2 = r · w mod q',
    { r, w, q },
    (r * w) % q,
    'The rest of k is x times this, and y supplies the x without revealing it.',
  );
  const product = (power(g, u_1, p) * power(y, u_2, p)) % p;
  const V = steps.add(
    'V = g^u_1 · y^u_2 mod p',
    { g, u_1, y, u_2, p },
    product,
    'If the signature is true, this rebuilds g^k from public values alone.',
  );
  const verdict =
    V % q === r ? 'v equals r, so the signature is valid.' : 'v differs from r, so the signature is refused.';
  return steps.add('v = V mod q', { V, q, r }, V % q, verdict);
}
