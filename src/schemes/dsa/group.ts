/**
 * DSA groups (FIPS 186-4, section 4.1): their check, which does each costly part of it only once, and their making. A new
 * group's primes are random, so it has no seed from which others could derive them again.
 */

import { sha256 } from '../../hash/hashes.js';
import { encodeBase64 } from '../../keys/containers/base64.js';
import { type Charge, checkSize, invalidMember } from '../../keys/key-type.js';
import { passesBailliePsw } from '../../modular/baillie-psw.js';
import { bestKernel, modularMachine } from '../../modular/kernels.js';
import { WORST_CASE_ROUNDS } from '../../modular/miller-rabin.js';
import { Modulus } from '../../modular/modulus.js';
import { publicModPow, slicedPower } from '../../modular/powers.js';
import { findPrime, randomPrime, testPrime } from '../../modular/primes.js';
import { BoundedCache } from '../../support/cache.js';
import { bigintToBytes, bitLength } from '../../support/integer.js';
import type { KernelName } from '../../support/kernel-name.js';
import { LEAST_ORDER_BITS, MAX_MODULUS_BITS } from '../../support/limits.js';
import { randomBetween } from '../../support/random.js';
import { type Task, taskPart } from '../../support/task.js';

export interface DsaGroup {
  readonly p: bigint;
  readonly q: bigint;
  readonly g: bigint;
}

export interface DsaGroupSizes {
  /** The length of p. */
  readonly bits: number;
  /** The length of q. */
  readonly orderBits: number;
}

/** This is enough for every named group. Testing a longer q for primality would take minutes. */
const MAX_ORDER_BITS = 8192;

/**
 * How a prime is tested. 'proven' has an error below 2^-128 for any number. 'quick' is a ninth of that work, which keeps
 * a key with a long p from blocking its reader for many minutes: Baillie-PSW, and the 3 rounds with random bases that
 * FIPS 186-4, table C.1, asks for beside a Lucas test.
 */
const TESTS = { proven: { rounds: WORST_CASE_ROUNDS, powers: WORST_CASE_ROUNDS }, quick: { rounds: 3, powers: 7 } };
type PrimeTest = keyof typeof TESTS;

/** Where a group came from: a key that is imported, or the option `group` of generateKey. An error's field starts with it. */
type Owner = 'key' | 'group';

/**
 * The primes of splitpow/groups that would take long to test, by `nameOf`: the p of RFC 5114's groups, and (p - 1) / 2 of
 * the others. The numbers themselves would add 8 kB to a bundle.
 */
const NAMED_PRIMES = [
  'fE7gbVUBZInhopcVk0EW1miSnE93HYo7hE76nc8NcC8=', // ffdhe2048
  'va/QdqWcdiSdEbUsnY92w/yyDmODSmhu24mo3OFk2O0=', // ffdhe3072
  'UmXujJN7vVo5H9Feks+VHckYBkUSNvCNpILl/Mcv9xM=', // ffdhe4096
  '1fzHdTtvF2NBYKPa7/SIQ4kcGEGz9KrnNcsxSbixiRY=', // ffdhe6144
  'sQ7ZwL8bvHtp58Ai2ZuQd7VSO23AktDR1lclnl7KkZg=', // ffdhe8192
  'Ko4haBjra/ZcqFmrSdrciTnXYfnFDOWIsnIGTwVKijw=', // modp1536
  '2ZfArH2H7w23BLLB6lAmDf93z0k+CzCoovjYr8rKaIA=', // modp2048
  'tR4cMXtsoUy3/X/ppk4Sb5qHblprbJmXsueSu2MCSJA=', // modp3072
  'HLFI2WhR2Ey0u2DlfbHZ/jqypUSGxpypsPPbVNqG3dk=', // modp4096
  'lhe83LyCmYZuTT92iqcK8pZlSkC11ERVcnyQa+VlBjg=', // modp6144
  'mYTy2akilqsCvAkinQnIe8TndDTgzrNrw4ZaO4cYYr0=', // modp8192
  'l//NNPFJCMomLlIy3NfCICSNC6cDXH1YqALTYviV2/Y=', // rfc5114_1024_160
  'upNcuENY56JyeZUZb4HtJEdgJdRGd06LKVmqau8Q9Xw=', // rfc5114_2048_224
  '0y8qHxFEwTGIFwt2Pu3rGzLbt2i4vD7WU0dF4/xsZPU=', // rfc5114_2048_256
  'x0q4i/B/uUs9NtTLn+iG+yc79Vgnbk4S7PIMDboiCW4=', // srp1024
  'DuFd0Ae8WHUxN730FJ4E0f+W2Nvole5ZfuUsd0qQG88=', // srp1536
  'EW+wSOYe/DGUnGlFgPZL3pVDCe6+9e8ChmunS0wclko=', // srp2048
];

/** The names of the primes and the generators that have passed. It holds more than one call may test, so no call tests one twice. */
const passed = /* @__PURE__ */ new BoundedCache<string, true>(4096);

/** The SHA-256 of the numbers' hex digits. */
function nameOf(...numbers: bigint[]): string {
  return encodeBase64(sha256.publicDigest(numbers.map((number) => number.toString(16)).join()));
}

/**
 * Throws unless p and q are primes, q has at least 160 bits and divides p - 1, and g has order q. Modulo a composite p, the
 * public key may give the private one away. It is a task, since a long prime takes seconds to test.
 */
export function* groupCheck({ p, q, g }: DsaGroup, owner: Owner, charge?: Charge): Task<void> {
  const fault = (letter: string, rule: string): Error =>
    invalidMember(letter, `the DSA group's ${letter} must ${rule}`, owner);
  if (p < 3n || p % 2n === 0n) throw fault('p', 'be an odd prime');
  checkSize(p, "the DSA group's p", MAX_MODULUS_BITS, `${owner}.p`);
  if (q < 0n || bitLength(q) < LEAST_ORDER_BITS) {
    throw fault('q', `have at least ${LEAST_ORDER_BITS} bits; for toy sizes, use splitpow/teach`);
  }
  checkSize(q, "the DSA group's q", MAX_ORDER_BITS, `${owner}.q`);
  if ((p - 1n) % q !== 0n) throw fault('q', 'divide p - 1');

  // Work is charged even if its result is remembered, so that what a call can afford does not depend on earlier calls.
  const name = g > 1n && g < p ? nameOf(p, q, g) : '';
  charge?.(bitLength(p), bitLength(q), 1, name);
  if (!passed.has(name) && !hasOrder(g, q, p)) throw fault('g', 'be between 1 and p, and of order q');
  passed.obtain(name, () => true);

  // g has order q, so q divides r - 1 for a prime r of p. Then r and p / r are both 1 modulo q, as p is, and a p below
  // q^2 has no room for two such factors above 1.
  const provesP = q * q > p;
  if (!(yield* taskPart(isPrime(q, 'proven', charge), 0, provesP ? 1 : 0.1))) throw fault('q', 'be prime');
  // Importing a key blocks its caller, so it gets the quick test. generateKey runs in steps, and can afford the long one.
  const testOfP = owner === 'key' ? 'quick' : 'proven';
  if (!provesP && !(yield* taskPart(isPrime(p, testOfP, charge), 0.1, 1))) throw fault('p', 'be prime');
}

function* isPrime(n: bigint, test: PrimeTest, charge: Charge | undefined): Task<boolean> {
  const name = nameOf(n);
  if (NAMED_PRIMES.includes(name)) return true;
  charge?.(bitLength(n), bitLength(n), TESTS[test].powers, test + name);
  if (passed.has(`proven${name}`) || passed.has(test + name)) return true;
  const kernel = bestKernel();
  const passesRounds = yield* testPrime(n, TESTS[test].rounds, kernel);
  if (!passesRounds || (test === 'quick' && !passesBailliePsw(modularMachine(kernel), n))) return false;
  passed.obtain(test + name, () => true);
  return true;
}

/** Whether the element has order q, which must be a prime. */
export function hasOrder(element: bigint, q: bigint, p: bigint): boolean {
  return element > 1n && element < p && publicModPow(element, q, p) === 1n;
}

/** Finds a random prime q, a random prime p = 1 mod 2 q, and a generator as in FIPS 186-4, appendix A.2.1. */
export function* findDsaGroup({ bits, orderBits }: DsaGroupSizes, kernel: KernelName): Task<DsaGroup> {
  const q = yield* taskPart(randomPrime(orderBits, kernel), 0, 0.05);
  const step = 2n * q;
  const [least, limit] = [(1n << BigInt(bits - 1)) / step + 1n, (1n << BigInt(bits)) / step];
  const draw = (): bigint => step * randomBetween(least, limit) + 1n;
  // Miller-Rabin's average-case bound holds for a draw among all odd numbers. These are a tiny part of those, so they get
  // the rounds of the worst case, which also spares the key's check from testing p again.
  const p = yield* taskPart(findPrime({ bits, kernel, draw, rounds: WORST_CASE_ROUNDS }), 0.05, 1);
  passed.obtain(`proven${nameOf(p)}`, () => true);
  return { p, q, g: yield* taskPart(findGenerator(p, q, kernel), 1, 1) };
}

function* findGenerator(p: bigint, q: bigint, kernel: KernelName): Task<bigint> {
  const machine = modularMachine(kernel);
  const modulus = Modulus.kept(machine, p);
  for (let h = 2n; ; h++) {
    yield 0;
    const g = yield* slicedPower(modulus, {
      exponent: bigintToBytes((p - 1n) / q),
      loadBase: (ring) => ring.from(machine.fromBigint(h, 32)),
      finish: (ring, x) => machine.bigintOf(ring.toNatural(x)),
    });
    if (g !== 1n) return g;
  }
}
