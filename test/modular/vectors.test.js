import { checkPrimeSync, getDiffieHellman } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import * as named from '../../src/entries/groups.js';
import { fixedBase, modPow, multiPow } from '../../src/entries/index.js';
import { kernels } from '../support/kernels.js';
import { fromBytes } from '../support/reference.js';
import { describeVectors, hexToBigint } from '../support/vectors.js';

const groups = { ...named };
const numbers = (record, ...names) => names.map((name) => hexToBigint(record[name]));
const casesOf = (...lists) => lists.flat().flatMap(({ cases }) => cases);

describeVectors('modpow.json', (vectors) => {
  describe.each(kernels)('%s kernel', (kernel) => {
    test.each([false, true])('powers, variableTime %s', (variableTime) => {
      for (const vector of casesOf(vectors.modPow, vectors.modPowNegative)) {
        const [base, exponent, modulus, result] = numbers(vector, 'base', 'exp', 'mod', 'result');
        expect(modPow(base, exponent, modulus, { kernel, variableTime })).toBe(result);
      }
    });

    test('products', () => {
      for (const vector of casesOf(vectors.modMul, vectors.modMulNegative)) {
        const [a, b, modulus, result] = numbers(vector, 'a', 'b', 'mod', 'result');
        const terms = [a, b].map((factor) => [factor, 1]);
        expect(multiPow(terms, modulus, { kernel, exponentBits: 1 })).toBe(result);
      }
    });
  });
});

describeVectors('srp.json', ({ exchange }) => {
  test.each(kernels)('both sides of an SRP exchange on the %s kernel', (kernel) => {
    for (const { group, cases } of exchange) {
      const { p: N, g } = groups[group.replace('-', '')];
      const table = fixedBase({ base: g, modulus: N, exponentBits: 512, budget: '64 KiB', kernel });
      for (const vector of cases) {
        const [k, x, v, a, b, A, B, u, S] = numbers(vector, ...'kxvabABuS');
        expect([table.pow(x), table.pow(a), (k * v + table.pow(b)) % N]).toEqual([v, A, B]);
        expect(modPow(B - k * v, a + u * x, N, { kernel })).toBe(S);
        expect(modPow(A * modPow(v, u, N, { kernel }), b, N, { kernel })).toBe(S);
      }
    }
  });
});

describeVectors('groups.json', (published) => {
  test.each(Object.keys(published).filter((name) => /^(modp|ffdhe|srp|rfc)/.test(name)))('%s', (name) => {
    const { p, g, q, order = q } = published[name];
    const ours = groups[name.replace(/^([a-z]+)-/, '$1').replaceAll('-', '_')];
    expect(ours).toEqual({ p: hexToBigint(p), g: hexToBigint(g), order: hexToBigint(order) });
  });
});

describe('named groups', () => {
  test.each(Object.keys(groups))('the order of g in %s', (name) => {
    const { p, g, order } = groups[name];
    expect(modPow(g, order, p, { variableTime: true })).toBe(1n);
    if (order % 2n === 0n) expect(modPow(g, order / 2n, p, { variableTime: true })).toBe(p - 1n);
  });

  test("the MODP primes are node:crypto's", () => {
    const numbered = { modp1536: 5, modp2048: 14, modp3072: 15, modp4096: 16, modp6144: 17, modp8192: 18 };
    for (const [name, id] of Object.entries(numbered)) {
      expect(groups[name].p).toBe(fromBytes(getDiffieHellman(`modp${id}`).getPrime()));
    }
  });

  test('srp1536, which the outside vectors lack, is a safe prime', () => {
    const { p } = groups.srp1536;
    expect([checkPrimeSync(p), checkPrimeSync(p / 2n), p.toString(2).length]).toEqual([true, true, 1536]);
  });
});
