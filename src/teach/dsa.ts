/** The lessons on DSA. The first is on its domain parameters (FIPS 186-4, 4.1 and A.2.1). */
import { bitLength, type Integer } from '../support/integer.js';
import { describe, type Fields, MAX_TOY, TWO_DIGITS } from './input.js';
import type { Lesson, Named, Steps } from './lesson.js';
import { runFixedBase, runVariableBase } from './methods/run-program.js';
import { inverse, mod, power, smallestFactor } from './numbers.js';

export type DsaGroupInput = {
  p: Integer;
  q: Integer;
  g: Integer;
};

export type DsaGroup = Record<keyof DsaGroupInput, bigint>;

const NO_POWERS = 'the lesson works modulo p, and the powers of 0 and 1 never change';
/** Why a private key or a nonce must lie between 0 and q. */
export const SECRET_RANGE = 'it counts only modulo q, and 0 would hide nothing';

export const dsaParameters: Lesson<{ p: Integer; q: Integer; h: Integer }, { cofactor: bigint; g: bigint }> = {
  title: 'DSA parameters',
  fields: ['p', 'q', 'h'],
  run(input, steps) {
    const { p, q } = readPrimes(input, steps);
    const h = input.below('h', 2n, p, 'p', NO_POWERS);
    steps.define('h', 'any number to start from', h);
    steps.define('c', 'the cofactor');
    steps.define('g', 'the generator');
    steps.define('check', 'a test of the generator');
    steps.section = 'Find a generator';
    const divides = 'The numbers modulo p hold a subgroup of q elements exactly when q divides p − 1.';
    const c = steps.add('c = (p − 1) / q', { p, q }, (p - 1n) / q, divides);
    const g = steps.add(
      'g = h^c mod p',
      { h, c, p },
      power(h, c, p),
      'Raising any number to the cofactor lands it in that subgroup.',
    );
    if (g === 1n) input.refuse('h', 'gives g = 1, which generates nothing: try another h');
    steps.section = 'Check it';
    const why =
      'The powers of g come back to 1 after q steps, so exponents count modulo q and can be far shorter than p.';
    steps.add('check = g^q mod p', { g, q, p }, power(g, q, p), why);
    steps.restate(
      'generator',
      'g, once it has passed that test',
      { name: 'g', value: g },
      'The check holds, so g is the generator.',
    );
    return { given: { p, q, h }, result: { cofactor: c, g } };
  },
};

/** Reads p, q and g, and puts them on the sheet. */
function readGroup(input: Fields, steps: Steps): DsaGroup {
  const primes = readPrimes(input, steps);
  const g = readMember(input, 'g', primes);
  steps.define('g', 'the generator, whose powers modulo p repeat every q steps', g);
  return { ...primes, g };
}

/** Reads an element of order q. */
function readMember(input: Fields, name: string, { p, q }: { p: bigint; q: bigint }): bigint {
  const member = input.below(name, 2n, p, 'p', NO_POWERS);
  if (power(member, q, p) === 1n) return member;
  let other = 1n;
  for (let h = 2n; p < MAX_TOY && other === 1n; h++) other = power(h, (p - 1n) / q, p);
  const why = `exponents count modulo q only if its powers repeat every q steps${other > 1n ? `. Try ${other}` : ''}`;
  return input.refuse(name, `must have order q, but ${name}^q mod p is not 1: ${why}`, 'INVALID_ARGUMENT');
}

function readPrimes(input: Fields, steps: Steps): { p: bigint; q: bigint } {
  const p = input.prime('p', 'the method rests on powers that repeat every p − 1 steps');
  const q = input.prime('q', 'signing and verifying divide modulo q, so every number needs an inverse');
  if ((p - 1n) % q !== 0n) {
    let largest = p - 1n;
    while (p < MAX_TOY && smallestFactor(largest) < largest) largest /= smallestFactor(largest);
    const advice = p > 2n && p < MAX_TOY ? `Try ${largest}` : 'Change p or q';
    const why = `only then can the powers of a number modulo p repeat every q steps. ${advice}`;
    input.refuse('q', `must divide ${describe('p − 1', p - 1n)}: ${why}`, 'INVALID_ARGUMENT');
  }
  steps.define('p', 'the prime modulus', p);
  steps.define('q', 'a prime that divides p − 1', q);
  return { p, q };
}

// DSA signing and verifying (FIPS 186-4, 4.6 and 4.7). The digest z is a number, and is taken whole.

export const NONCE = 'the nonce, a secret that is meant for one signature';
const DIGEST = 'the digest of the message';
const FIRST_HALF = 'the first half of the signature';
const SECOND_HALF = 'the second half of the signature';

export const dsa: Lesson<
  DsaGroupInput & { x: Integer; k: Integer; digest: Integer },
  { y: bigint; r: bigint; s: bigint; valid: boolean }
> = {
  title: 'DSA signing',
  fields: ['p', 'q', 'g', 'x', 'k', 'digest'],
  run(input, steps) {
    const group = readGroup(input, steps);
    const { p, q, g } = group;
    const [x, k] = ['x', 'k'].map((name) => input.below(name, 1n, q, 'q', SECRET_RANGE));
    const z = input.natural('digest');
    steps.define('x', 'the private key', x);
    steps.define('k', NONCE, k);
    steps.define('z', DIGEST, z);
    steps.define('y', 'the public key');
    steps.section = 'Make the public key';
    const hides = 'Finding the private key x from y is the discrete logarithm problem.';
    const y = steps.add('y = g^x mod p', { g, x, p }, power(g, x, p), hides);
    steps.section = 'Sign';
    const costly = 'This power of the fixed base g is nearly all the work of signing, and is what a table speeds up.';
    const r = commit(input, steps, raiseToNonce(steps, group, k, costly), q);
    const kInverse = invertNonce(steps, k, q);
    steps.define('s', SECOND_HALF);
    const s = respond(input, steps, '', { q, x, kInverse, z, r });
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
  question: 'Is the signature valid?',
  fields: ['p', 'q', 'g', 'y', 'digest', 'r', 's'],
  run(input, steps) {
    const group = readGroup(input, steps);
    const [y, z] = [readMember(input, 'y', group), input.natural('digest')];
    const [r, s] = ['r', 's'].map((name) =>
      input.below(name, 1n, group.q, 'q', 'a signer gives no other, so a verifier refuses it at once'),
    );
    steps.define('y', 'the public key', y);
    steps.define('z', DIGEST, z);
    steps.define('r', FIRST_HALF, r);
    steps.define('s', SECOND_HALF, s);
    const v = verify(steps, group, { y, z, r, s });
    return { given: { ...group, y, digest: z, r, s }, result: { v, valid: v === r } };
  },
};

function raiseToNonce(steps: Steps, { p, g }: DsaGroup, k: bigint, why: string): Named {
  steps.define('K', "the nonce's power of g");
  return { name: 'K', value: steps.add('K = g^k mod p', { g, k, p }, power(g, k, p), why) };
}

/** Works out r, the first half of a signature, from g^k mod p. */
export function commit(input: Fields, steps: Steps, { name, value: K }: Named, q: bigint): bigint {
  if (K % q === 0n) input.refuse('k', 'gives r = 0, which would leave the key out of the signature: choose another k');
  steps.define('r', FIRST_HALF);
  const why = 'The first half of the signature depends on the nonce k alone.';
  return steps.add(`r = ${name} mod q`, { [name]: K, q }, K % q, why);
}

export function invertNonce(steps: Steps, k: bigint, q: bigint): bigint {
  steps.define('k′', 'the inverse of k modulo q');
  const why = 'The second half is divided by k, and modulo q that means multiplying by its inverse.';
  return steps.add('k′ = k^−1 mod q', { k, q }, inverse(k, q), why);
}

/** Works out s, the second half of a signature. `tag` is a subscript that tells two signatures apart. */
function respond(
  input: Fields,
  steps: Steps,
  tag: string,
  { q, x, kInverse, z, r }: Record<'q' | 'x' | 'kInverse' | 'z' | 'r', bigint>,
): bigint {
  const s = (kInverse * (z + x * r)) % q;
  if (s === 0n) input.refuse('k', 'gives s = 0, which has no inverse for the verifier: choose another k');
  const why = 'The second half ties the digest to the private key, and the secret nonce hides that key.';
  return steps.add(`s${tag} = k′ · (z${tag} + x · r) mod q`, { 'k′': kInverse, [`z${tag}`]: z, x, r, q }, s, why);
}

function verify(steps: Steps, { p, q, g }: DsaGroup, { y, z, r, s }: Record<'y' | 'z' | 'r' | 's', bigint>): bigint {
  steps.define('w', 'the inverse of s modulo q');
  steps.define('u_1', "the verifier's exponent for g");
  steps.define('u_2', "the verifier's exponent for y");
  steps.define('V_1', 'the power of g');
  steps.define('V_2', 'the power of y');
  steps.define('V', 'their product');
  steps.define('v', 'what the verifier compares with r');
  steps.section = 'Verify';
  const w = steps.add(
    'w = s^−1 mod q',
    { s, q },
    inverse(s, q),
    "For a true signature, w · (z + x · r) is the signer's nonce k again, where x is the private key.",
  );
  const u_1 = steps.add('u_1 = z · w mod q', { z, w, q }, (z * w) % q, "This is the digest's share of k.");
  const u_2 = steps.add(
    'u_2 = r · w mod q',
    { r, w, q },
    (r * w) % q,
    'The rest of k is x times this, and y supplies the x without revealing it.',
  );
  const V_1 = steps.add('V_1 = g^u_1 mod p', { g, u_1, p }, power(g, u_1, p), "Raise g to the digest's share of k.");
  const rest = 'Since y is g^x, this raises g to x · u_2, which is the rest of k.';
  const V_2 = steps.add('V_2 = y^u_2 mod p', { y, u_2, p }, power(y, u_2, p), rest);
  const rebuilds = 'If the signature is true, this rebuilds g^k from public values alone.';
  const V = steps.add('V = V_1 · V_2 mod p', { V_1, V_2, p }, (V_1 * V_2) % p, rebuilds);
  const verdict =
    V % q === r ? 'v equals r, so the signature is valid.' : 'v differs from r, so the signature is refused.';
  return steps.add('v = V mod q', { V, q, r }, V % q, verdict);
}

const MAX_RADIX = 256;

/** The first half of a DSA signature, by the library's radix program. */
export const dsaTable: Lesson<
  DsaGroupInput & { k: Integer; radix: number },
  { r: bigint; entries: number; operations: number; operationsWithoutTable: number }
> = {
  title: 'DSA with a table',
  fields: ['p', 'q', 'g', 'k', 'radix'],
  run(input, steps) {
    const { p, q, g } = readGroup(input, steps);
    const [k, R] = [input.below('k', 1n, q, 'q', SECRET_RANGE), input.count('radix', 2, MAX_RADIX, TWO_DIGITS)];
    const method = { name: 'radix', radix: R } as const;
    const run = runFixedBase(method, bitLength(q), k, '');
    steps.define('k', NONCE, k);
    steps.define('R', 'the radix', R);
    steps.define('G_i', 'the first entry in row i of the table, which is g to the power R^i');
    steps.define('G_0', 'the first entry of all, which is g', g);
    steps.define('d_i', 'digit i of k in radix R, counted from the lowest');
    steps.define('T_i', 'the entry in row i that digit i picks, if that is not G_i');
    steps.define('K_i', 'the product of the picked entries, up to row i');

    steps.section = 'Build the table, once for all signatures';
    const G = [g];
    for (let i = 1; i * (R - 1) < run.table.length; i++) {
      const why = `Row ${i} stores G_${i} and its next powers, one for each value that digit ${i} of a nonce can take.`;
      G[i] = steps.add(
        `G_${i} = G_${i - 1}^R mod p`,
        { [`G_${i - 1}`]: G[i - 1], R, p },
        power(G[i - 1], BigInt(R), p),
        why,
      );
    }

    steps.section = `Write the nonce in radix ${R}`;
    let rest = k;
    const digits = G.map((_, i) => {
      const digit = rest % BigInt(R);
      rest /= BigInt(R);
      const why = digit ? `Digit ${i} of k picks an entry from row ${i} of the table.` : 'A digit of 0 needs no entry.';
      return steps.add(`d_${i} = ${i ? `⌊k / R${i > 1 ? `^${i}` : ''}⌋` : 'k'} mod R`, { k, R }, digit, why);
    });

    steps.section = 'Multiply one entry from each row';
    const modulus = { name: 'p', value: p };
    let K: Named | undefined;
    for (const [i, digit] of digits.entries()) {
      if (!digit) continue;
      let T = { name: `G_${i}`, value: G[i] };
      if (digit > 1n) {
        const stored = `Row ${i} of the table holds this power already, so the signer only looks it up.`;
        const known = [T, { name: `d_${i}`, value: digit }, modulus];
        T = steps.derive(`T_${i} = G_${i}^d_${i} mod p`, known, power(G[i], digit, p), stored);
      }
      const why = `Digit ${i} is ${digit} and picks ${T.name}, which costs one product and no squaring.`;
      K = K ? steps.derive(`K_${i} = ${K.name} · ${T.name} mod p`, [K, T, modulus], (K.value * T.value) % p, why) : T;
    }
    // The nonce is not 0, so some digit has picked an entry.
    const r = commit(input, steps, K as Named, q);

    const plain = runVariableBase({ name: 'binary' }, 0n, k, 1n);
    const operations = {
      operations: run.multiplications,
      operationsWithoutTable: plain.multiplications + plain.squarings,
    };
    return { given: { p, q, g, k, radix: R }, result: { r, entries: run.table.length, ...operations } };
  },
};

/** Two signatures with one nonce are two linear equations in k and x, so this lesson solves them for the key. */
export const dsaRepeatedNonce: Lesson<
  DsaGroupInput & { x: Integer; k: Integer; digest1: Integer; digest2: Integer },
  { r: bigint; s1: bigint; s2: bigint; recoveredK: bigint; recoveredX: bigint }
> = {
  title: 'A repeated nonce gives the DSA key away',
  fields: ['p', 'q', 'g', 'x', 'k', 'digest1', 'digest2'],
  run(input, steps) {
    const group = readGroup(input, steps);
    const { p, q, g } = group;
    const [x, k] = ['x', 'k'].map((name) => input.below(name, 1n, q, 'q', SECRET_RANGE));
    const [z_1, z_2] = [input.natural('digest1'), input.natural('digest2')];
    if (z_1 % q === z_2 % q)
      input.refuse(
        'digest2',
        'must differ from the first digest modulo q: otherwise the two signatures are the same, and give nothing away',
      );
    steps.define('x', 'the private key', x);
    steps.define('k', NONCE, k);
    steps.define('z_1', 'the digest of the first message', z_1);
    steps.define('z_2', 'the digest of the second message', z_2);

    steps.section = 'The signer uses one nonce twice';
    const same = 'The same nonce gives the same r both times, for anyone to notice.';
    const r = commit(input, steps, raiseToNonce(steps, group, k, same), q);
    const kInverse = invertNonce(steps, k, q);
    steps.define('s_i', 'the second half of the signature of message i');
    const s_1 = respond(input, steps, '_1', { q, x, kInverse, z: z_1, r });
    const s_2 = respond(input, steps, '_2', { q, x, kInverse, z: z_2, r });

    steps.define('D', 'the difference of the second halves');
    steps.define('D′', 'the inverse of D modulo q');
    steps.define('k_found', "the onlooker's value for the nonce");
    steps.define('r′', 'the inverse of r modulo q');
    steps.define('x_found', "the onlooker's value for the private key");
    steps.section = 'An onlooker solves for the key';
    const cancels = 'Subtracting one signature from the other cancels the key: k · D leaves z_1 − z_2 modulo q.';
    const D = steps.add('D = (s_1 − s_2) mod q', { s_1, s_2, q }, mod(s_1 - s_2, q), cancels);
    const DInverse = steps.add('D′ = D^−1 mod q', { D, q }, inverse(D, q), 'To solve for k, divide by D.');
    const recoveredK = steps.add(
      'k_found = (z_1 − z_2) · D′ mod q',
      { z_1, z_2, 'D′': DInverse, q },
      mod((z_1 - z_2) * DInverse, q),
      'The nonce has come from public values alone.',
    );
    const solve = 'Now x is the only unknown in s_1 · k = z_1 + x · r. To solve for it, divide by r.';
    const rInverse = steps.add('r′ = r^−1 mod q', { r, q }, inverse(r, q), solve);
    const recoveredX = steps.add(
      'x_found = (s_1 · k_found − z_1) · r′ mod q',
      { s_1, k_found: recoveredK, z_1, 'r′': rInverse, q },
      mod((s_1 * recoveredK - z_1) * rInverse, q),
      'This is the private key, and with it the onlooker can sign anything.',
    );
    return {
      given: { p, q, g, x, k, digest1: z_1, digest2: z_2 },
      result: { r, s1: s_1, s2: s_2, recoveredK, recoveredX },
    };
  },
};
