import { describe, expect, test } from 'vitest';
import { modp3072 } from '../../src/entries/groups.js';
import { formatTrace, paperCost, trace } from '../../src/entries/teach.js';
import { SplitpowError } from '../../src/support/errors.js';
import { expectError } from '../support/errors.js';

const RSA = { kind: 'rsa', p: 47, q: 71, e: 79, message: 688 };
const DSA = { kind: 'dsa', p: 23, q: 11, g: 4, x: 7, k: 3, digest: 5 };
const SPLIT = {
  kind: 'fixed-base',
  exponent: 5,
  exponentBits: 20,
  method: { name: 'prime-split', radix: 89, bound: 8 },
};
const KEY = { p: 11, q: 13, e: 17 };
const HUGE = 1n << 10_000_000n;

describe('a bad input is refused, and its field is named', () => {
  test.each([
    ['kind', 'INVALID_OPTION', { kind: 'elgamal' }],
    ['kind', 'INVALID_OPTION', { kind: 'constructor' }],
    ['kind', 'INVALID_OPTION', {}],
    ['p', 'INVALID_ARGUMENT', { ...RSA, p: 561 }],
    ['p', 'INVALID_ARGUMENT', { ...RSA, p: 3215031751 }],
    ['p', 'INVALID_ARGUMENT', { ...RSA, p: (2n ** 61n - 1n) * (2n ** 89n - 1n) }],
    ['p', 'INVALID_ARGUMENT', { ...RSA, p: '47' }],
    ['p', 'LIMIT_EXCEEDED', { ...RSA, p: HUGE }],
    ['p', 'LIMIT_EXCEEDED', { ...RSA, p: new Uint8Array(2 ** 24) }],
    ['q', 'INVALID_ARGUMENT', { ...RSA, q: 47 }],
    ['e', 'NO_INVERSE', { ...RSA, e: 35 }],
    ['message', 'OUT_OF_RANGE', { ...RSA, message: 3337 }],
    ['message', 'OUT_OF_RANGE', { ...RSA, message: -1 }],
    ['message', 'INVALID_ARGUMENT', { ...RSA, message: undefined }],
    ['blocks', 'OUT_OF_RANGE', { kind: 'rsa-blocks', ...KEY, blocks: [1, 143] }],
    ['blocks', 'INVALID_ARGUMENT', { kind: 'rsa-blocks', ...KEY, blocks: [] }],
    ['blocks', 'INVALID_ARGUMENT', { kind: 'rsa-blocks', ...KEY, blocks: new Array(2) }],
    ['blocks', 'LIMIT_EXCEEDED', { kind: 'rsa-blocks', ...KEY, blocks: new Array(1e6) }],
    ['recipient.e', 'NO_INVERSE', { kind: 'rsa-signed-message', sender: KEY, recipient: { ...KEY, e: 3 }, message: 2 }],
    ['sender', 'INVALID_OPTION', { kind: 'rsa-signed-message', sender: { ...KEY, d: 1 }, recipient: KEY, message: 2 }],
    ['p', 'OUT_OF_RANGE', { kind: 'rsa-crt', p: 2, q: 11, d: 3, ciphertext: 4 }],
    ['q', 'INVALID_ARGUMENT', { ...DSA, q: 7 }],
    ['g', 'INVALID_ARGUMENT', { ...DSA, g: 5 }],
    ['k', 'OUT_OF_RANGE', { ...DSA, k: 11 }],
    ['k', 'OUT_OF_RANGE', { ...DSA, p: 59, q: 29, k: 14 }],
    ['h', 'OUT_OF_RANGE', { kind: 'dsa-parameters', p: 23, q: 11, h: 22 }],
    ['digest2', 'OUT_OF_RANGE', { ...DSA, kind: 'dsa-repeated-nonce', digest: undefined, digest1: 1, digest2: 12 }],
    ['exponent', 'OUT_OF_RANGE', { ...SPLIT, exponent: 2 ** 20 }],
    ['exponentBits', 'LIMIT_EXCEEDED', { ...SPLIT, exponentBits: 1e9 }],
    ['method.radix', 'INVALID_OPTION', { ...SPLIT, method: { ...SPLIT.method, radix: 88 } }],
    ['method', 'INVALID_OPTION', { ...SPLIT, method: 'comb' }],
    ['method.teeth', 'LIMIT_EXCEEDED', { ...SPLIT, method: { name: 'comb', teeth: 20, blocks: 1 } }],
    ['method.m0', 'INVALID_OPTION', { ...SPLIT, method: { name: 'rns-split', m0: 6, m1: 5 } }],
    ['radix', 'LIMIT_EXCEEDED', { kind: 'dsa-table', p: modp3072.p, q: modp3072.order, g: 2, k: 5, radix: 256 }],
    ['text', 'INVALID_ARGUMENT', { kind: 'rsa-text', ...KEY, text: 7 }],
    ['conversion', 'INVALID_OPTION', { kind: 'rsa-crt', p: 7, q: 11, d: 7, ciphertext: 4, conversion: null }],
    ['sender', 'INVALID_ARGUMENT', { kind: 'rsa-signed-message', sender: 7, recipient: KEY, message: 2 }],
    ['method', 'INVALID_OPTION', { kind: 'power', base: 2, exponent: 5, modulus: 7 }],
    ['a', 'LIMIT_EXCEEDED', { kind: 'square', a: 10n ** 64n }],
    ['words', 'OUT_OF_RANGE', { kind: 'multiply', a: 348, b: 857, words: 2 }],
    ['divisor', 'OUT_OF_RANGE', { kind: 'restoring-division', dividend: 5, divisor: 0 }],
    ['value', 'NO_INVERSE', { kind: 'word-inverse', value: 6, bits: 8 }],
    ['modulus', 'NO_INVERSE', { kind: 'montgomery-product', a: 1, b: 1, modulus: 12 }],
    ['modulus', 'NO_INVERSE', { kind: 'montgomery-words', a: 1, b: 1, modulus: 15 }],
    ['r', 'OUT_OF_RANGE', { kind: 'montgomery-power', base: 1, exponent: 1, modulus: 13, r: 8 }],
  ])('%#: %s, %s', (field, code, input) => {
    expect(() => trace(input)).toThrow(SplitpowError);
    // A form puts its own label in the place of the name that starts the message.
    const message = expect.stringMatching(new RegExp(`^${field} `));
    expect(() => trace(input)).toThrow(expect.objectContaining({ field, code, message }));
  });

  test.each([
    ['blocks', { kind: 'rsa-blocks', ...KEY, blocks: [1, 2, 143] }],
    ['blocks', { kind: 'rsa-blocks', ...KEY, blocks: [1, 2, '3'] }],
    ['blocks', { kind: 'rsa-blocks', ...KEY, blocks: [1, 2, HUGE] }],
    ['bases', { kind: 'miller-rabin', candidate: 13, bases: [2, 3, 12] }],
  ])('%#: a bad item of %s has its index', (field, input) => {
    const message = expect.stringMatching(new RegExp(`^${field} .*number 3 `));
    expect(() => trace(input)).toThrow(expect.objectContaining({ field, index: 2, message }));
  });

  test('so are an unknown field, and an input that is no object', () => {
    expectError(() => trace({ ...RSA, d: 5 }), 'INVALID_OPTION', /no option 'd'/);
    expect(() => trace({ ...RSA, d: 5 })).toThrow(expect.not.objectContaining({ field: expect.anything() }));
    expectError(() => trace('rsa'), 'INVALID_ARGUMENT');
    expectError(() => formatTrace(RSA), 'INVALID_ARGUMENT');
  });

  test('a message gives a toy bound, and never a real one', () => {
    expectError(() => trace({ ...RSA, e: 35 }), 'NO_INVERSE', /= 3220\. Try 37$/);
    expectError(() => trace({ ...RSA, p: 2n ** 89n - 1n, e: 2 }), 'NO_INVERSE', /^(?!.*\d{4})/);
  });
});

test('numbers, bigints and bytes are the same input', () => {
  expect(trace({ ...RSA, p: 47n, message: Uint8Array.of(2, 176) })).toEqual(trace(RSA));
  expect(trace(RSA).given).toEqual({ p: 47n, q: 71n, e: 79n, message: 688n });
});

test('formatTrace shows what was given, each equation under its section, and the result', () => {
  const worked = trace(RSA);
  const lines = formatTrace(worked).split('\n');
  expect(lines[1]).toBe('Given: p = 47, q = 71, e = 79, M = 688');
  const at = lines.indexOf('  4. C = M^e mod n = 688^79 mod 3337 = 1570');
  expect([lines[at - 1], lines[at + 1].trim()]).toEqual([worked.steps[3].section, worked.steps[3].why]);
  expect(lines.at(-1)).toBe('Result: n = 3337, phi = 3220, d = 1019, ciphertext = 1570, decrypted = 688');
  expect(formatTrace(trace({ kind: 'extended-euclid', value: 3, modulus: 6 }))).toMatch(/inverse = none$/);
  expect(formatTrace(trace(SPLIT))).toContain('k = 5, exponent bits = 20, method = prime-split, R = 89, c = 8');
});

describe('paperCost', () => {
  const problem = { modulusBits: 3072, exponentBits: 256 };

  test("gives the papers' points", () => {
    expect(paperCost({ name: 'rns-split', m0: 47, m1: 7 }, problem)).toEqual({
      entries: 1489,
      bytes: 1489 * 384,
      cost: expect.closeTo(40.15, 2),
    });
    expect(paperCost({ name: 'prime-split', radix: 571, bound: 3 }, { curve: 'P-256' })).toEqual({
      entries: 5377,
      bytes: 5377 * 64,
      cost: expect.closeTo(318.2, 2),
    });
  });

  test('refuses what they do not price', () => {
    expectError(() => paperCost({ name: 'comb', teeth: 8, blocks: 2 }, problem), 'INVALID_OPTION', /no formula/);
    expectError(() => paperCost({ name: 'regular-rns-split', m0: 47, m1: 7 }, problem), 'INVALID_OPTION', /no formula/);
    expectError(
      () => paperCost({ name: 'rns-split', m0: 47, m1: 7 }, { curve: 'P-256' }),
      'INVALID_OPTION',
      /no formula/,
    );
    expectError(() => paperCost({ name: 'radix', radix: 16 }, { curve: 'Ed25519' }), 'INVALID_OPTION', /P-521/);
    expectError(() => paperCost('radix', problem), 'INVALID_OPTION', /needs its parameters/);
    expectError(() => paperCost({ name: 'radix', radix: 16 }), 'INVALID_OPTION', /modulusBits/);
  });
});
