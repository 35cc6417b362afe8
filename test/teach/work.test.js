import { describe, expect, test } from 'vitest';
import { ffdhe4096, modp1536, modp4096, srp1536 } from '../../src/entries/groups.js';
import { formatTrace, trace } from '../../src/entries/teach.js';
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

test('two of the longest keys are within the bound', () => {
  const longest = ones(MAX_BITS);
  expect(4 * primeTestWork(longest) + 6 * powerWork(longest, longest)).toBeLessThanOrEqual(MAX_WORK);
});

describe('rsa-blocks', () => {
  const key = { kind: 'rsa-blocks', p: modp4096.p, q: ffdhe4096.p, e: ones(4093) };
  const blocks = Array.from({ length: 64 }, () => random.bits(4000));

  test('takes as many blocks as its refusal says, and no more', () => {
    expect(() => trace({ ...key, blocks: blocks.slice(0, 3) })).toThrow(tooMuch('blocks', /at most 2 .* short e/));
    const { result } = trace({ ...key, blocks: blocks.slice(0, 2) });
    expect(result.ciphertext[1]).toBe(referencePow(blocks[1], key.e, result.n));
  });

  test('does not advise a short e if it has one', () => {
    expect(() => trace({ ...key, e: 65537, blocks })).toThrow(tooMuch('blocks', /fewer blocks or smaller primes$/));
  });

  test('refuses before it tests a prime', () => {
    expect(() => trace({ ...key, p: key.p + 1n, blocks })).toThrow(tooMuch('blocks'));
  });

  test('counts a repeated block once, and 0 and 1 not at all', () => {
    const repeats = Array.from({ length: 64 }, (_, at) => [0n, 1n, ...blocks][at % 4]);
    expect(trace({ ...key, blocks: repeats }).result.decrypted).toEqual(repeats);
  });

  test('refuses 64 blocks under the longest primes, even with the usual e', () => {
    expect(() => trace({ ...key, e: 65537, blocks })).toThrow(tooMuch('blocks', /at most 6 /));
  });

  test('takes 64 blocks under a key of 3072 bits with the usual e', () => {
    const short = blocks.map((block) => block >> 1000n);
    const { n, ciphertext, decrypted } = trace({ ...key, p: modp1536.p, q: srp1536.p, e: 65537, blocks: short }).result;
    expect(ciphertext).toEqual(short.map((block) => referencePow(block, 65537n, n)));
    expect(decrypted).toEqual(short);
  });

  test('is sound with the prime 2, and with an e far longer than the primes', () => {
    const all = Array.from({ length: 22 }, (_, block) => block);
    expectSound(trace({ ...key, p: 2, q: 11, blocks: all }));
    expectSound(trace({ ...key, p: 11, q: 2, blocks: all }));
  });
});

test('rsa-signed-message refuses two of the longest keys if each has a long e', () => {
  const sender = { p: modp4096.p, q: ffdhe4096.p, e: ones(4093) };
  const recipient = { p: modp4096.order, q: ffdhe4096.order, e: sender.e };
  expect(() => trace({ kind: 'rsa-signed-message', sender, recipient, message: 2 })).toThrow(tooMuch('recipient.e'));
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
