/** Derives the macros of digits.h: the digits of a public scalar, the table that they name, and the split by an endomorphism. */

import assert from 'node:assert/strict';
import type { CurveParameters, Endomorphism } from '../../src/curves/parameters.js';
import { wordsFor } from '../../src/kernel/abi.js';

/** The number a + b lambda. Without an endomorphism, b is 0. */
type Value = readonly [a: number, b: number];

interface DigitSet {
  readonly windowBits: number;
  readonly turns: number;
  /** Each is the sum of two digits of earlier entries. Those that a sparse recoding needs come first. */
  readonly entries: readonly Value[];
}

const PLAIN: DigitSet = {
  windowBits: 5,
  turns: 1,
  entries: [1, 2, 3, 5, 7, 9, 11, 13, 15, 4, 6, 8, 10, 12, 14, 16].map((a) => [a, 0]),
};

/** These are the shortest numbers in each class modulo 8, up to the six factors +-lambda^i. */
const TURNED: DigitSet = {
  windowBits: 3,
  turns: 3,
  entries: ['10', '21', '31', '32', '30', '41', '43', '52', '20', '40', '42'].map(([a, b]) => [Number(a), Number(b)]),
};

/** Multiplies by lambda, whose square is -1 - lambda. */
const turned = ([a, b]: Value, times: number): Value => (times ? turned([-b, a - b], times - 1) : [a, b]);

function tableMacros({ windowBits, turns, entries }: DigitSet): Record<string, string | number> {
  const radix = 1 << windowBits;
  const digits = entries.flatMap((value, entry) =>
    Array.from({ length: 2 * turns }, (_, unit) => {
      const [a, b] = turned(value, unit >> 1).map((part) => (unit & 1 ? -part : part));
      return { code: 8 * (entry + 1) + unit, entry, a, b };
    }),
  );
  const byResidue = Array.from({ length: turns > 1 ? radix * radix : radix }, (_, residue) => {
    const digit = digits.find(({ a, b }) => (a & (radix - 1)) + radix * (b & (radix - 1)) === residue);
    assert.ok(digit || residue === 0, `no digit has the residue ${residue}`);
    return digit ? `{${digit.code},{${[digit.a, digit.b].slice(0, turns > 1 ? 2 : 1)}}}` : '{0}';
  });
  const summands = entries.map(([a, b], entry) => {
    const known = digits.filter((digit) => digit.entry < entry);
    const pairs = known.flatMap((first) => known.map((second) => [first, second]));
    const sums = pairs.filter(([first, second]) => first.a + second.a === a && first.b + second.b === b);
    assert.ok(sums.length > 0 || entry === 0, `entry ${entry} is no sum of earlier ones`);
    // A doubling costs more than any other sum.
    return `{${(sums.find(([first, second]) => first !== second) ?? sums[0])?.map(({ code }) => code) ?? 0}}`;
  });
  return {
    WINDOW_BITS: windowBits,
    TURNS: turns,
    ENTRIES: entries.length,
    DIGIT_OF_RESIDUE: `{${byResidue}}`,
    ENTRY_SUMMANDS: `{${summands}}`,
  };
}

function splitMacros({ bits, order }: CurveParameters, { basis }: Endomorphism): Record<string, string | number> {
  const [[a1, b1], [a2, b2]] = basis;
  const isShortest = basis.every(([a, b]) => a * a - a * b + b * b === order);
  assert.ok(isShortest && a1 * b2 - a2 * b1 === order && b1 < 0n && b2 > 0n, 'the basis is not as Endomorphism says');
  const partBits = Math.ceil(bits / 2);
  const words = wordsFor(partBits) + 1;
  const factors = [b2, -b1].map((b) => (b << BigInt(32 * (wordsFor(bits) + 1))) / order);
  const fits = factors.every((factor) => factor >> BigInt(32 * words) === 0n);
  // A part is at most half the sum of the basis's sizes in its coordinate.
  const size = (x: bigint): bigint => (x < 0n ? -x : x);
  const areShort = [size(a1) + size(a2), b2 - b1].every((sum) => sum < 2n << BigInt(partBits));
  assert.ok(fits && areShort, 'the basis is too long');
  const naturals = (values: readonly bigint[]): string =>
    `{${values.map((x) => `{${Array.from({ length: words }, (_, i) => BigInt.asUintN(32, x >> BigInt(32 * i)))}}`)}}`;
  return {
    PART_BITS: partBits,
    SPLIT_FACTORS: naturals(factors),
    SPLIT_STEPS: `{${naturals([-a1, -b1])},${naturals([-a2, -b2])}}`,
  };
}

export function digitMacros(curve: CurveParameters): Record<string, string | number> {
  return 'endomorphism' in curve
    ? { ...tableMacros(TURNED), ...splitMacros(curve, curve.endomorphism) }
    : { ...tableMacros(PLAIN), PART_BITS: curve.bits - 1 };
}
