/** The Miller-Rabin test, to bases of the learner's choosing (FIPS 186-5, B.3.1). */
import { bitLength, type Integer, splitTwos } from '../../support/integer.js';
import type { Fields } from '../input.js';
import type { Lesson, Steps } from '../lesson.js';
import { isPrime, power } from '../numbers.js';
import { decimalWork, MAX_WORK, powerWork, primeTestWork } from '../work.js';

const MAX_BASES = 64;
/**
 * The most steps for all bases together, at up to s each. With the s halvings of n - 1, they stay within a trace's
 * limit.
 */
const MAX_POWERS = 12_288;

export type Round = {
  base: bigint;
  /** base^d and then its squares, as far as the test needed them. */
  powers: bigint[];
  /** Whether the base proves the candidate composite. If it does not and `prime` is false, the base is a liar. */
  witness: boolean;
};

export const millerRabin: Lesson<
  { candidate: Integer; bases: readonly Integer[] },
  { s: number; d: bigint; rounds: Round[]; probablyPrime: boolean; prime: boolean }
> = {
  title: 'The Miller-Rabin test',
  question: 'Does any base prove n composite, or is n probably prime?',
  fields: ['candidate', 'bases'],
  run(input, steps) {
    const n = input.atLeast('candidate', 5n, 'the test needs a base from 2 to n − 2, and an odd n');
    if (n % 2n === 0n) input.refuse('candidate', 'must be odd: an even number above 2 is composite, with no test');
    const { odd: d, twos: s } = splitTwos(n - 1n);
    const bases = readBases(input, n, d, s);
    const prime = isPrime(n);
    steps.define('n', 'the number to test', n);
    for (const [at, base] of bases.entries()) steps.define(`a_${at + 1}`, `base number ${at + 1}`, base);
    steps.define('m_i', 'n − 1, halved i times');
    steps.define('d', 'the odd number that is left when n − 1 has been halved s times');
    const rule = 'The base proves n composite unless x_0 is 1, or x_i is n − 1 for some i below s';
    steps.define('x_i', `the power d of the base in hand, squared i times. ${rule}`);

    steps.section = 'Write n − 1 as 2^s · d, with d odd';
    const fermat = 'If n is prime, every base to the power n − 1 leaves 1. The test climbs to that power by squaring.';
    let m = steps.add('m_0 = n − 1', { n }, n - 1n, fermat);
    for (let i = 1; i <= s; i++) {
      const why = i < s ? 'This is still even, so halve it again.' : `This is odd, so s = ${s} and n − 1 = 2^${s} · d.`;
      m = steps.add(`${i < s ? `m_${i}` : 'd'} = m_${i - 1} / 2`, { [`m_${i - 1}`]: m }, m / 2n, why);
    }

    const rounds = bases.map((base, at) => tryBase(steps, `a_${at + 1}`, base, { n, d, s, prime }));
    const probablyPrime = !rounds.some(({ witness }) => witness);
    return { given: { candidate: n, bases }, result: { s, d, rounds, probablyPrime, prime } };
  },
};

/** Reads as many bases as the candidate leaves work and steps for. No power has been taken yet, so a refusal is quick. */
function readBases(input: Fields, n: bigint, d: bigint, s: number): bigint[] {
  const bases = input.list('bases', MAX_BASES);
  const misfit = bases.findIndex((base) => base < 2n || base > n - 2n);
  if (misfit >= 0) {
    const range = `from 2 to ${n < 1n << 64n ? n - 2n : 'n − 2'}`;
    input.refuse(
      'bases',
      `must each be ${range}, and number ${misfit + 1} is not: 0, 1 and n − 1 prove nothing, and a larger base repeats a smaller`,
      'OUT_OF_RANGE',
      misfit,
    );
  }
  // Each of the s steps of a round writes one new number, and costs about as much again to work out.
  const stepsWork = 2 * s * decimalWork(bitLength(n));
  const affordable = (MAX_WORK - primeTestWork(n) - stepsWork) / (powerWork(d, n) + stepsWork);
  const most = Math.floor(Math.min(affordable, MAX_POWERS / s));
  if (bases.length <= most) return bases;
  return input.refuse(
    'bases',
    `may hold at most ${most} numbers for this candidate: more would take too long to work through`,
    'LIMIT_EXCEEDED',
  );
}

function tryBase(
  steps: Steps,
  name: string,
  base: bigint,
  { n, d, s, prime }: { n: bigint; d: bigint; s: number; prime: boolean },
): Round {
  steps.section = `Try the base ${name}`;
  const powers = [power(base, d, n)];
  for (let i = 0; ; i++) {
    const x = powers[i];
    const passes = x === n - 1n || (x === 1n && i === 0);
    const witness = !passes && (x === 1n || i === s - 1);
    let why = `This is neither 1 nor n − 1, so square it: the test goes as far as x_${s - 1}.`;
    if (passes) {
      const verdict = prime ? 'n passes, as a prime always does' : 'n passes. Yet n is composite: this base is a liar';
      why = `This is ${x === 1n ? '1' : 'n − 1'}, so every later square is 1, and ${verdict}.`;
    } else if (witness) {
      const proof =
        x === 1n
          ? `Modulo a prime only 1 and n − 1 square to 1, and x_${i - 1} is neither`
          : 'A prime would have started at 1 or reached n − 1 by now';
      why = `${proof}, so this base is a witness that n is composite.`;
    }
    if (i === 0) steps.add(`x_0 = ${name}^d mod n`, { [name]: base, d, n }, x, why);
    else steps.add(`x_${i} = x_${i - 1}^2 mod n`, { [`x_${i - 1}`]: powers[i - 1], n }, x, why);
    if (passes || witness) return { base, powers, witness };
    powers.push((x * x) % n);
  }
}
