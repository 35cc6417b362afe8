/** The C recoders against their reference recoders, digit for digit. */
import { describe, expect, test } from 'vitest';
import { secretDigits } from '../../src/methods/evaluate.js';
import { choose } from '../../src/methods/planner.js';
import { modularMachine } from '../../src/modular/kernels.js';
import { kernels } from '../support/kernels.js';
import { seeded } from '../support/reference.js';
import { bytesOf, edgeExponents, isConstantTime, modular, SMALL_METHODS, secretProgram, upTo } from './support.js';

const GUARD_DIGITS = 4;

/** The widest digits and the most buckets, where the bounds in divide.h are tight. */
const EXTREME_METHODS = [
  ...[4095, 4097, 2 ** 24 - 1, 2 ** 24].flatMap((radix) =>
    [false, true].map((signed) => ({ name: 'radix', radix, signed })),
  ),
  ...[false, true].map((signed) => ({ name: 'comb', teeth: 24, blocks: 1, signed })),
  { name: 'regular-rns-split', m0: 524_287, m1: 2 },
  { name: 'regular-rns-split', m0: 1021, m1: 1020 },
  { name: 'prime-split', radix: 1_048_573, bound: 1100 },
  { name: 'prime-split', radix: 1_048_573, bound: 40 },
  { name: 'prime-split', radix: 66_467, bound: 3 },
];

describe.each(kernels)('%s kernel', (kernel) => {
  function expectSameDigits(method, bits, exponents) {
    const machine = modularMachine(kernel);
    const program = secretProgram(choose(modular(bits, false, { entryBytes: 1 }), Infinity, method).layout);
    const [{ recoder, parameters }] = program.recodings;
    const inC = (k) =>
      machine.scope(() => {
        const digits = machine.allocate(4 * (program.digits + GUARD_DIGITS));
        machine.wasm[`recode_${recoder}`](digits, machine.natural(bytesOf(k, bits), bits).at, bits, ...parameters);
        return machine.words.subarray(digits / 4, digits / 4 + program.digits + GUARD_DIGITS).join();
      });
    const reference = (k) => [...secretDigits(program, [bytesOf(k, bits)]), ...Array(GUARD_DIGITS).fill(0)].join();
    expect(exponents.map(inC), `${bits} bits`).toEqual(exponents.map(reference));
  }

  test.each(SMALL_METHODS.filter(isConstantTime))('%j, for every short exponent', (method) => {
    for (const bits of [1, 2, 5, 10]) expectSameDigits(method, bits, upTo(bits));
  });

  test.each([...SMALL_METHODS.filter(isConstantTime), ...EXTREME_METHODS])('%j, at real sizes', (method) => {
    const random = seeded(JSON.stringify(method));
    for (const bits of [32, 97, 521]) {
      expectSameDigits(method, bits, [...edgeExponents(bits), ...Array.from({ length: 8 }, () => random.bits(bits))]);
    }
  });

  test('the longest exponent', () => {
    expectSameDigits({ name: 'regular-rns-split', m0: 67, m1: 12 }, 65_536, [seeded('longest').bits(65_536)]);
  });
});
