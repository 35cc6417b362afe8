/** Textbook RSA keys ("High-Speed Implementation of the RSA Cryptosystem", 2.1). */

import type { Integer } from '../../support/integer.js';
import { describe, type Fields, MAX_TOY } from '../input.js';
import type { Steps } from '../lesson.js';
import { gcd, inverse, mod, power } from '../numbers.js';
import { powerWork, primeTestWork } from '../work.js';

export type RsaKeyInput = {
  p: Integer;
  q: Integer;
  e: Integer;
};

export type RsaKey = {
  n: bigint;
  phi: bigint;
  d: bigint;
};

export type Primes = Record<'p' | 'q', bigint>;

export const KEY_FIELDS = ['p', 'q', 'e'] as const;

/** Why a message or a ciphertext must be below the modulus. */
export const REMAINDERS = 'RSA works on remainders, so any other number would come back as a different one';
export const TWO_PRIMES = 'the keys undo each other only if n is the product of two primes';

export function readPrimes(input: Fields): Primes {
  const [p, q] = [input.prime('p', TWO_PRIMES), input.prime('q', TWO_PRIMES)];
  if (p === q)
    input.refuse('q', 'must differ from the other prime: anyone can take the square root of p · p', 'INVALID_ARGUMENT');
  return { p, q };
}

/** Reads an exponent that has an inverse modulo phi. */
export function readExponent(input: Fields, name: string, least: bigint, phi: bigint): bigint {
  const exponent = input.atLeast(name, least, 'the exponent 0 turns every number into 1, and 1 hides nothing');
  if (gcd(exponent, phi) === 1n) return exponent;
  let next = exponent;
  while (phi < MAX_TOY && gcd(next, phi) !== 1n) next++;
  const advice = next !== exponent && next < MAX_TOY ? `Try ${next}` : 'Try a prime';
  const rule = `it must share no factor with ${describe('(p − 1)(q − 1)', phi)}`;
  return input.refuse(name, `has no inverse, so no other exponent undoes it: ${rule}. ${advice}`, 'NO_INVERSE');
}

/**
 * Reads p, q and e, derives the rest, and defines them all. `owner` is a subscript that tells two people's keys apart,
 * and `whose` does so in words.
 */
export function makeKey(
  input: Fields,
  steps: Steps,
  owner = '',
  whose = 'the',
): { given: Record<keyof RsaKeyInput, bigint>; key: RsaKey } {
  const { p, q } = readPrimes(input);
  const [n, phi] = [p * q, (p - 1n) * (q - 1n)];
  const e = readExponent(input, 'e', 2n, phi);
  const d = inverse(e, phi);
  const [P, Q, Phi] = ['p', 'q', 'φ'].map((name) => name + owner);
  steps.define(P, `${whose} first secret prime`, p);
  steps.define(Q, `${whose} second secret prime`, q);
  steps.define(`e${owner}`, `${whose} public exponent`, e);
  steps.define(`n${owner}`, `${whose} public modulus`);
  steps.define(Phi, `how many numbers below n${owner} share no factor with it`);
  steps.define(`d${owner}`, `${whose} private exponent`);
  const hard = 'The modulus is public, and finding its factors is the hard problem that RSA rests on.';
  steps.add(`n${owner} = ${P} · ${Q}`, { [P]: p, [Q]: q }, n, hard);
  const cycle = 'Powers modulo n repeat every φ steps, and only someone who knows p and q can work φ out.';
  steps.add(`${Phi} = (${P} − 1) · (${Q} − 1)`, { [P]: p, [Q]: q }, phi, cycle);
  const why = 'The private exponent undoes the public one, because e · d is 1 more than a multiple of φ.';
  steps.add(`d${owner} = e${owner}^−1 mod ${Phi}`, { [`e${owner}`]: e, [Phi]: phi }, d, why);
  return { given: { p, q, e }, key: { n, phi, d } };
}

/** Raises numbers to a positive exponent modulo p q, by the Chinese remainder theorem. */
export function raising({ p, q }: Primes, exponent: bigint): (base: bigint) => bigint {
  const qInverse = inverse(q, p);
  return (base) => {
    const [modP, modQ] = [p, q].map((prime) => power(base, shorten(exponent, prime), prime));
    return modQ + q * mod((modP - modQ) * qInverse, p);
  };
}

/** The work of testing the primes, and of raising one number to e and one to d, which is about as long as they are. */
export function keyWork({ p, q, e }: Primes & { e: bigint }): { tests: number; roundTrip: number } {
  const roundTripModulo = (prime: bigint): number => powerWork(shorten(e, prime), prime) + powerWork(prime, prime);
  return { tests: primeTestWork(p) + primeTestWork(q), roundTrip: roundTripModulo(p) + roundTripModulo(q) };
}

/** Reduces an exponent modulo prime - 1, which keeps its powers. It never returns 0, since that would make 0^e be 1. */
function shorten(exponent: bigint, prime: bigint): bigint {
  return ((exponent - 1n) % (prime - 1n)) + 1n;
}
