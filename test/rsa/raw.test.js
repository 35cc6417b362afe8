import { constants, privateEncrypt } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { rfc5114_1024_160 } from '../../src/entries/groups.js';
import { rsaPrivate, rsaPublic } from '../../src/entries/rsa.js';
import { importKey } from '../../src/entries/sign.js';
import { materialOf } from '../../src/keys/key.js';
import { modularMachine } from '../../src/modular/kernels.js';
import { privateOperation, publicOperation } from '../../src/schemes/rsa/primitives.js';
import { expectError } from '../support/errors.js';
import { kernels } from '../support/kernels.js';
import { fromBytes, referencePow, seeded, toBytes } from '../support/reference.js';
import { keyObjectOf, lengthOf, numbersFor, seededKey } from './keys.js';

describe.each(kernels)('raw operations on the %s kernel', (kernel) => {
  function expectRight(numbers, inputs) {
    const key = materialOf(importKey(numbers));
    const { n, d } = numbers;
    for (const x of inputs) {
      const bytes = toBytes(x, lengthOf(n));
      const result = privateOperation(key, kernel, bytes);
      expect(result).toEqual(toBytes(referencePow(x, d, n), lengthOf(n)));
      expect(publicOperation(key, kernel, result)).toEqual(bytes);
    }
  }

  test.each([
    [3n, 5n, 3n],
    [5n, 3n, 7n],
    [3n, 131n, 7n],
    [17n, 23n, 13n],
  ])('every input of the toy key %s x %s', (p, q, e) => {
    expectRight(
      numbersFor(p, q, e),
      Array.from({ length: Number(p * q) }, (_, x) => BigInt(x)),
    );
  });

  test.each([
    [32, 32],
    [33, 31],
    [64, 65],
    [20, 700],
    [700, 20],
    [296, 297],
    [513, 512],
    [512, 1024],
  ])('primes of %i and %i bits, on edge inputs', (pBits, qBits) => {
    const numbers = seededKey(pBits, qBits);
    const { n, p, q } = numbers;
    expectRight(numbers, [0n, 1n, 2n, n - 1n, p, q, n - p, p - 1n, q + 1n, seeded('edge').below(n)]);
  });

  test.each([3n, 2n ** 32n + 1n, seeded('e').odd(1000)])('a small or a large e (%#)', (e) => {
    const numbers = seededKey(512, 512, { e });
    expectRight(numbers, [seeded('input').below(numbers.n)]);
  });

  test('nothing is left in wasm memory', () => {
    expectRight(seededKey(512), [12345n]);
    const { heap, wasm } = modularMachine(kernel);
    for (const part of [
      heap.subarray(0, wasm.__stack_high.value),
      heap.subarray(wasm.__heap_base.value, heap.length / 2),
    ]) {
      expect(Buffer.alloc(part.length).equals(part)).toBe(true);
    }
  });
});

test('a public key at the limit of 32,768 bits', () => {
  const random = seeded('limit');
  const n = random.odd(32768);
  const x = random.below(n);
  expect(rsaPublic({ type: 'rsa', n, e: 65537 }, toBytes(x, 4096))).toEqual(toBytes(referencePow(x, 65537n, n), 4096));
});

test('a private key of over 20,000 bits', () => {
  // Mersenne primes, as finding others of this size takes many minutes.
  const numbers = numbersFor(2n ** 11213n - 1n, 2n ** 9941n - 1n);
  const key = importKey(numbers);
  const result = rsaPrivate(key, Uint8Array.of(3));
  expect(referencePow(fromBytes(result), numbers.e, numbers.n)).toBe(3n);
  expect(fromBytes(rsaPublic(key, result))).toBe(3n);
});

describe('rsaPublic and rsaPrivate', () => {
  const toy = { type: 'rsa', n: 2773, e: 17, d: 157 };

  test('a toy key without its primes', () => {
    expect(rsaPrivate(toy, Uint8Array.of(100))).toEqual(toBytes(1605n, 2));
    expect(rsaPublic(toy, toBytes(1605n, 2))).toEqual(Uint8Array.of(0, 100));
  });

  test('the input counts by its value, and only its view is read', () => {
    expect(rsaPrivate(toy, new Uint8Array(0))).toEqual(Uint8Array.of(0, 0));
    expect(rsaPrivate(toy, Buffer.from([9, 0, 0, 0, 100, 9]).subarray(1, 5))).toEqual(toBytes(1605n, 2));
  });

  test("they agree with node:crypto, for an 'rsa-pss' key too", () => {
    const numbers = seededKey(512);
    const input = toBytes(seeded('node').below(numbers.n), 128);
    const theirs = privateEncrypt({ key: keyObjectOf(numbers), padding: constants.RSA_NO_PADDING }, input);
    for (const type of ['rsa', 'rsa-pss']) {
      expect(rsaPrivate({ ...numbers, type }, input)).toEqual(Uint8Array.from(theirs));
      expect(rsaPublic({ ...numbers, type }, theirs)).toEqual(input);
    }
  });

  test.each([rsaPublic, rsaPrivate])('bad input is refused (%#)', (operation) => {
    for (const x of [2773n, 4095n, 4096n, 2n ** 16n + 100n, 2n ** 64n]) {
      expectError(() => operation(toy, toBytes(x, lengthOf(x))), 'OUT_OF_RANGE', /below/);
    }
    for (const x of [100, 100n, '100', [100], undefined]) expectError(() => operation(toy, x), 'INVALID_ARGUMENT');
    const { p, g, order: q } = rfc5114_1024_160;
    expectError(() => operation({ type: 'dsa', p, q, g, x: 5 }, Uint8Array.of(1)), 'UNSUPPORTED_KEY', /RSA key/);
  });

  test('a public key cannot do the private operation', () => {
    expectError(() => rsaPrivate(importKey(toy).publicKey, Uint8Array.of(1)), 'PRIVATE_KEY_REQUIRED');
  });
});
