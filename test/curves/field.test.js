/** The integer kernel's limb bounds (wasm/curves/integer/element.h), at their extremes. */
import { describe, expect, test } from 'vitest';
import { CURVES } from '../../src/entries/all-curves.js';
import { integerShape, limbCount } from '../../wasm/curves/constants.js';
import { mod, seeded } from '../support/reference.js';
import { CURVE_NAMES, primeOf } from './support.js';

/** Stands for an output among a call's operands. */
const OUT = [];

describe.each(CURVE_NAMES)('the field of %s', (name) => {
  const p = primeOf(name);
  const { parameters } = CURVES[name];
  const [limbBits, limbs] = [parameters.limbBits, limbCount(parameters)];
  const r = integerShape(parameters).isMontgomery ? 1n << BigInt(limbBits * limbs) : 1n;
  const radix = 2 ** limbBits;
  const topWeight = 1n << BigInt(limbBits * (limbs - 1));
  const random = seeded(`field ${name}`);

  const numberOf = (a) => a.reduceRight((sum, limb) => sum * BigInt(radix) + BigInt(limb), 0n);
  const carried = (x) =>
    Array.from({ length: limbs }, (_, i) => {
      const rest = x >> BigInt(limbBits * i);
      return Number(i < limbs - 1 ? BigInt.asUintN(limbBits, rest) : rest);
    });

  /** Limbs of this width, all at an extreme, under top limbs that make the value about `size` times p, or 0. */
  function extremes(width, size) {
    const [most, top] = [width * radix, Number((BigInt(size) * p) / topWeight) - width - 1];
    const patterns = [() => most, () => -most, (i) => (i % 2 ? most : -most), () => 0];
    patterns.push(() => (Number(random.below(3n)) - 1) * most);
    return patterns.flatMap((low) =>
      [top, -top, 0].map((high) => Array.from({ length: limbs }, (_, i) => (i < limbs - 1 ? low(i) : high))),
    );
  }
  const reduced = [1n - p, -1n, 0n, 1n, p - 1n, p, p + 1n, 2n * p - 1n, random.below(p)].map(carried);

  /** Calls an export with arrays passed as elements, and gives each OUT's value, which must be reduced. */
  function call(operation, ...operands) {
    const { machine } = CURVES[name].on('integer').group;
    const results = machine.scope(() => {
      const given = operands.map((a) => {
        if (!Array.isArray(a)) return a;
        const at = machine.allocate(4 * limbs);
        machine.words.set(a, at / 4);
        return at;
      });
      machine.wasm[operation](...given);
      return given
        .filter((_, i) => operands[i] === OUT)
        .map((at) => [...machine.words.subarray(at / 4, at / 4 + limbs)]);
    });
    return results.map((result) => {
      const value = numberOf(result);
      expect(result.slice(0, -1).every((limb) => limb >= 0 && limb < radix) && value > -p && value < 2n * p).toBe(true);
      return value;
    });
  }

  /** The same for an export on pairs, whose operands are given as two elements. It gives the result's two values. */
  function callOnPairs(operation, ...operands) {
    const { machine } = CURVES[name].on('integer').group;
    const result = machine.scope(() => {
      const [out, ...given] = [[[], []], ...operands].map((both) => {
        if (!Array.isArray(both)) return both;
        const at = machine.allocate(8 * (limbs + 1));
        machine.words.set(
          both[0].flatMap((limb, i) => [limb, both[1][i]]),
          at / 4,
        );
        return at;
      });
      machine.wasm[operation](out, ...given);
      return [...machine.words.subarray(out / 4, out / 4 + 2 * limbs)];
    });
    return [0, 1].map((lane) => numberOf(result.filter((_, i) => i % 2 === lane)));
  }

  const expectProduct = (product, a, b) => expect(mod(product * r - numberOf(a) * numberOf(b), p)).toBe(0n);

  test('multiplies width 3 and size 8 by width 1 and size 4, either way round and in either lane', () => {
    const [wide, narrow] = [extremes(3, 8), extremes(1, 4)].map((list) => [...list, ...reduced]);
    for (const [i, a] of wide.entries()) {
      for (const [j, b] of narrow.entries()) {
        const [c, d] = [wide[j], narrow[i]];
        const products = [
          ...call('field_multiply_two', OUT, a, b, OUT, d, c),
          ...call('field_multiply_two', OUT, b, a, OUT, c, d),
        ];
        for (const [k, product] of products.entries()) expectProduct(product, ...(k % 2 ? [c, d] : [a, b]));
        expect(callOnPairs('pair_multiply_padded', [a, d], [b, c])).toEqual(products.slice(0, 2));
      }
    }
  });

  test('squares a difference in either lane', () => {
    const operands = [...extremes(1, 5), ...reduced];
    for (const [i, a] of operands.entries()) {
      const b = operands.at(i - 1);
      const [first, second] = call('field_square_two', OUT, a, OUT, b);
      expectProduct(first, a, a);
      expectProduct(second, b, b);
      expect(callOnPairs('pair_square_padded', [a, b])).toEqual([first, second]);
    }
  });

  test.each([
    [16, 16],
    [16, -16],
    [-1, 0],
  ])('reduces %i a + %i b', (j, k) => {
    const operands = [...extremes(3, 8), ...reduced];
    for (const [i, a] of operands.entries()) {
      for (const b of operands.slice(i)) {
        const results = [
          [a, b],
          [b, a],
        ].map(([x, y]) => {
          const [result] = call('field_combine', OUT, j, x, k, y);
          expect(mod(result - BigInt(j) * numberOf(x) - BigInt(k) * numberOf(y), p)).toBe(0n);
          return result;
        });
        expect(callOnPairs('pair_combine', j, [a, b], k, [b, a])).toEqual(results);
      }
    }
  });
});
