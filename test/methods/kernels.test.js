/** Every method through the public API, against bigint. */
import { describe, expect, test } from 'vitest';
import { rfc5114_2048_256 } from '../../src/entries/groups.js';
import { fixedBase, modPow } from '../../src/entries/index.js';
import { FAMILIES } from '../../src/methods/fixed-base/registry.js';
import { kernels } from '../support/kernels.js';
import { referencePow, seeded } from '../support/reference.js';
import { edgeExponents, isConstantTime, SMALL_METHODS, upTo } from './support.js';

const random = seeded('methods on the kernels');

function group(base, modulus, exponentBits, exponents) {
  return { base, modulus, exponentBits, exponents, powers: exponents.map((k) => referencePow(base, k, modulus)) };
}

/** 2 generates all 226 units mod 227. */
const tiny = group(2n, 227n, 8, upTo(8));
const even = group(7n, 15n << 70n, 40, [...edgeExponents(40), random.bits(40)]);
const real = group(rfc5114_2048_256.g, rfc5114_2048_256.p, 256, [...edgeExponents(256), random.bits(256)]);

const timesOf = (method) => (isConstantTime(method) ? [false, true] : [true]);

describe.each(kernels)('%s kernel', (kernel) => {
  function expectTable({ exponents, powers, ...options }, method) {
    for (const variableTime of timesOf(typeof method === 'string' ? { name: method } : method)) {
      const table = fixedBase({ ...options, method, variableTime, kernel, budget: '400 KiB' });
      expect(exponents.map(table.pow), `variableTime: ${variableTime}`).toEqual(powers);
    }
  }

  test.each(SMALL_METHODS)('%j is right in a tiny group, and for an even modulus', (method) => {
    expectTable(tiny, method);
    expectTable(even, method);
  });

  test.each([
    ...FAMILIES.map(({ name }) => name),
    { name: 'radix', radix: 16, signed: true },
    { name: 'radix', radix: 21, signed: true },
    { name: 'comb', teeth: 6, blocks: 4, signed: true },
  ])('%j is right at 2048 bits', (method) => expectTable(real, method));

  test('the most buckets fit the widest modulus', () => {
    const modulus = (1n << 32_768n) - 1n;
    const method = { name: 'prime-split', radix: 1103, bound: 1100 };
    const table = fixedBase({ base: 2, modulus, exponentBits: 10, method, variableTime: true, kernel });
    expect(table.pow(1000)).toBe(1n << 1000n);
  });

  const windowed = ['m-ary', 'adaptive-m-ary', 'sliding-window', 'tree-code', 'fixed-window'];
  test.each(['binary', 'lempel-ziv', ...windowed, ...windowed.map((name) => ({ name, width: 7 }))])(
    'modPow by %j',
    (method) => {
      for (const variableTime of (method.name ?? method) === 'fixed-window' ? [false, true] : [true]) {
        for (const { base, modulus, exponents, powers } of [tiny, even, real]) {
          expect(exponents.map((k) => modPow(base, k, modulus, { method, variableTime, kernel }))).toEqual(powers);
        }
      }
    },
  );
});
