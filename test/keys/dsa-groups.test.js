/** The test of a DSA group's primes, and the limit on the work of one call. */
import { afterEach, describe, expect, test, vi } from 'vitest';
import * as groups from '../../src/entries/groups.js';
import { generateKey, importKey, importKeys } from '../../src/entries/sign.js';
import * as millerRabin from '../../src/modular/miller-rabin.js';
import * as primes from '../../src/modular/primes.js';
import { expectError } from '../support/errors.js';
import { referenceInverse, referencePow, seeded } from '../support/reference.js';
import { sshLine, sshMembers } from './encodings.js';
import { groupFor, nextPrime } from './samples.js';

const random = seeded('DSA groups');
const keyOn = ({ p, q, g }, x = 1n) => ({ type: 'dsa', p, q, g, y: referencePow(g, x, p) });
const fileOf = (keys) => keys.map((key) => sshLine(sshMembers(key)).trim()).join('\n');

/** Gives the numbers that are tested for primality from now on. With `verdict`, none is really tested. */
function watchTests(verdict) {
  const { testPrime } = primes;
  const tested = [];
  vi.spyOn(primes, 'testPrime').mockImplementation(function* (n, ...rest) {
    tested.push(n);
    return verdict ?? (yield* testPrime(n, ...rest));
  });
  return tested;
}

afterEach(() => vi.restoreAllMocks());

/** A group that is sound but for its p, which is the product of these primes. Each must be 1 modulo q. */
function groupOver(factors, q) {
  const p = factors.reduce((a, b) => a * b);
  const parts = factors.map((r) => referencePow(3n, (r - 1n) / q, r) * (p / r) * referenceInverse(p / r, r));
  return { p, q, g: parts.reduce((a, b) => a + b) % p };
}

describe('a p that is not prime', () => {
  const q = nextPrime(random.odd(160));
  const factors = (count) => Array.from({ length: count }, () => nextPrime(2n * q * random.odd(140) + 1n, 2n * q));

  test.each([2, 7])('is refused, if made of %i primes', async (count) => {
    const group = groupOver(factors(count), q);
    for (const key of [keyOn(group), { type: 'dsa', ...group, x: 5n }]) {
      expectError(() => importKey(key), 'INVALID_KEY', /p must be prime/);
    }
    expectError(() => importKeys(fileOf([keyOn(group)])), 'INVALID_KEY', /p must be prime/);
    await expect(generateKey({ type: 'dsa', group })).rejects.toThrow(/p must be prime/);
  });

  test('is refused by the Lucas test, although it passes every round of Miller-Rabin', () => {
    const key = keyOn(groupOver(factors(2), q));
    importKey(keyOn(groupFor(q, 512)));
    vi.spyOn(millerRabin, 'millerRabin').mockImplementation(function* () {
      yield 0;
      return true;
    });
    expectError(() => importKey(key), 'INVALID_KEY', /p must be prime/);
  });
});

test('each prime is tested once, for any number of keys and generators', () => {
  const { p, q, g } = groupFor(nextPrime(random.odd(160)), 512);
  const keys = Array.from({ length: 40 }, (_, i) => keyOn({ p, q, g: referencePow(g, BigInt(i + 1), p) }));
  const tested = watchTests();
  expect(importKeys(fileOf(keys))).toHaveLength(40);
  importKey(keys[0]);
  expect(tested).toEqual([q, p]);
});

test('generateKey does not rest on the quicker test that an imported p has had', async () => {
  const group = groupFor(nextPrime(random.odd(160)), 512);
  importKey(keyOn(group));
  const tested = watchTests();
  for (let i = 0; i < 2; i++) await generateKey({ type: 'dsa', group });
  expect(tested).toEqual([group.p]);
  expect(primes.testPrime.mock.calls[0][1]).toBe(64);
});

test.each(Object.entries(groups))('%s is known, so no long prime of it is tested', (_, { p, g, order }) => {
  // SRP's generators are of order 2q, which makes their squares of order q.
  const q = order % 2n === 0n ? order / 2n : order;
  const tested = watchTests(true);
  importKey(keyOn({ p, q, g: (g * g) % p }));
  expect(tested.filter((n) => n > 2n ** 256n)).toEqual([]);
});

describe("a call's work", () => {
  const named = ({ p, g, order }, x) => keyOn({ p, q: order, g }, x);

  test('is limited, and the error names the key at which it ran out', () => {
    const file = fileOf(Array.from({ length: 12 }, (_, i) => named(groups.ffdhe8192, BigInt(i + 1))));
    expectError(() => importKeys(file), 'LIMIT_EXCEEDED', /index 9 \(line 10\).*import the set in parts/);
  });

  test('counts a test that fails each time, since only one that passes is remembered', () => {
    const { p } = groups.ffdhe8192;
    const file = fileOf(Array(12).fill(named({ ...groups.ffdhe8192, g: p - 2n }, 1n)));
    expectError(() => importKeys(file), 'LIMIT_EXCEEDED', /index 9.*import the set in parts/);
  });

  test('admits sixty keys on one group of 2048 bits', () => {
    const file = fileOf(Array.from({ length: 60 }, (_, i) => named(groups.ffdhe2048, BigInt(i + 1))));
    expect(importKeys(file)).toHaveLength(60);
  });

  test('leaves out its first group, however costly, but not its second, even if that is remembered', () => {
    // q = 2^4423 - 1 is prime, and 64 rounds on it are past the limit. Its test is not what is tried here.
    const q = 2n ** 4423n - 1n;
    const cofactor = 2n * 4718n;
    const p = cofactor * q + 1n;
    const costly = keyOn({ p, q, g: referencePow(2n, cofactor, p) });
    const cheap = named(groups.rfc5114_1024_160);
    watchTests(true);
    expect(importKeys(fileOf([costly, cheap, costly]))).toHaveLength(3);
    expectError(() => importKeys(fileOf([cheap, costly])), 'LIMIT_EXCEEDED', /index 1/);
  });
});
