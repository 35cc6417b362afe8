import { describe, expect, test } from 'vitest';
import { ffdhe2048, ffdhe4096, modp2048, modp4096 } from '../../src/groups.js';
import { formatTrace, trace } from '../../src/teach/index.js';
import { MAX_BITS } from '../../src/teach/input.js';
import { power } from '../../src/teach/numbers.js';
import { MAX_WORK, powerWork, primeTestWork } from '../../src/teach/work.js';
import { referencePow, seeded } from '../support/reference.js';
import { expectSound } from './working.js';

const random = seeded('teach work');
const ones = (bits) => (1n << BigInt(bits)) - 1n;
const tooMuch = (field, pattern = /./) =>
  expect.objectContaining({ field, code: 'LIMIT_EXCEEDED', message: expect.stringMatching(pattern) });

test('windows give the same power, on both sides of the length where they start', () => {
  for (let bits = 0; bits < 140; bits++) {
    for (const exponent of [random.bits(bits), ones(bits), ones(bits) + 1n]) {
      const [base, modulus] = [random.bits(150), random.bits(bits) + 1n];
      expect(power(base, exponent, modulus)).toBe(referencePow(base, exponent, modulus));
    }
  }
});

test('the heaviest lesson that counts nothing is within the bound', () => {
  const longest = ones(MAX_BITS);
  expect(4 * primeTestWork(longest) + 6 * powerWork(longest, longest)).toBeLessThanOrEqual(MAX_WORK);
});

describe('rsa-blocks', () => {
  const key = { kind: 'rsa-blocks', p: modp4096.p, q: ffdhe4096.p, e: ones(4093) };
  const blocks = Array.from({ length: 64 }, () => random.bits(4000));

  test('takes as many blocks as its refusal says, and no more', () => {
    expect(() => trace({ ...key, blocks: blocks.slice(0, 6) })).toThrow(tooMuch('blocks', /at most 5 .* shorter e/));
    const { result } = trace({ ...key, blocks: blocks.slice(0, 5) });
    expect(result.ciphertext[4]).toBe(referencePow(blocks[4], key.e, result.n));
  });

  test('refuses before it tests a prime', () => {
    expect(() => trace({ ...key, p: key.p + 1n, blocks })).toThrow(tooMuch('blocks'));
  });

  test('counts a repeated block once, and 0 and 1 not at all', () => {
    const repeats = Array.from({ length: 64 }, (_, at) => [0n, 1n, ...blocks][at % 7]);
    expect(trace({ ...key, blocks: repeats }).result.decrypted).toEqual(repeats);
  });

  test.each([
    [4096, modp2048.p, ffdhe2048.p],
    [8192, key.p, key.q],
  ])('takes 64 blocks under a key of %i bits with the usual e', (_, p, q) => {
    const { n, d, ciphertext, decrypted } = trace({ ...key, p, q, e: 65537, blocks }).result;
    expect(ciphertext).toEqual(blocks.map((block) => referencePow(block, 65537n, n)));
    expect(decrypted).toEqual(blocks);
    expect(referencePow(ciphertext[63], d, n)).toBe(blocks[63]);
  });

  test('is sound with the prime 2, and with an e far longer than the primes', () => {
    const all = Array.from({ length: 22 }, (_, block) => block);
    expectSound(trace({ ...key, p: 2, q: 11, blocks: all }));
    expectSound(trace({ ...key, p: 11, q: 2, blocks: all }));
  });
});

describe('formatTrace', () => {
  const toy = trace({ kind: 'square', a: 12 });
  const doubled = (value, depth) => (depth ? doubled([value, value], depth - 1) : value);
  const cycle = {};
  cycle.self = cycle;

  test.each([
    ['result', 'a very long number', { square: -ones(2 ** 22) }],
    ['result', 'a long number many times', doubled(ones(4096), 16)],
    ['result', 'a list that doubles', doubled(1, 21)],
    ['given', 'a sparse list', { a: new Array(2 ** 32 - 1) }],
    ['given', 'a cycle', cycle],
    ['steps', 'a sparse list', new Array(2 ** 24)],
    ['steps', 'one long step many times', new Array(30_000).fill({ ...toy.steps[0], why: 'long '.repeat(1000) })],
  ])('refuses %s that holds %s', (field, _, value) => {
    expect(() => formatTrace({ ...toy, [field]: value })).toThrow(tooMuch(field));
  });

  test('takes the longest text that a lesson gives', () => {
    const modulus = ones(4096) - 2n;
    const worked = trace({ kind: 'montgomery-power', base: random.below(modulus), exponent: ones(4096), modulus });
    expect(formatTrace(worked).length).toBeGreaterThan(40e6);
  });

  test('takes a trace with its answers blanked out', () => {
    const steps = toy.steps.map((step) => ({ ...step, answer: '____', why: undefined }));
    expect(formatTrace({ ...toy, steps })).toContain('= ____');
  });
});
