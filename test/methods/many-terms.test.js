/** The methods for sums and long products, run over the whole numbers, where a power is a plain multiple. */
import { describe, expect, test } from 'vitest';
import { modularTimings } from '../../src/kernel/ring-costs.js';
import { evaluate } from '../../src/methods/evaluate.js';
import { Flag, Op, Program } from '../../src/methods/program.js';
import { writeOddPowers, writeOddWindows } from '../../src/methods/variable-base/odd-window.js';
import { bucketWidth, EXPONENT_GAP, writeBucketWindows } from '../../src/methods/variable-base/pippenger.js';
import { significantBits } from '../../src/support/integer.js';
import { seeded, toBytes } from '../support/reference.js';

const SUMS = { identity: 0n, multiply: (a, b) => a + b, invert: (a) => -a };
const random = seeded('many terms');
const dot = (bases, ks) => bases.reduce((sum, base, i) => sum + base * ks[i], 0n);

describe.each([false, true])('buckets, signed %s', (signed) => {
  function byBuckets(bases, ks, width) {
    const stride = 13 + EXPONENT_GAP;
    const exponents = {
      bytes: Uint8Array.from(ks.toReversed().flatMap((k) => [...toBytes(k, stride)])),
      starts: Int32Array.from(ks, (_, i) => 8 * stride * i),
      lengths: Int32Array.from(ks, (k) => significantBits(toBytes(k, 13))),
    };
    const program = new Program(true);
    const observe = ({ entry }) => expect(signed || !entry?.inverted).toBe(true);
    let sum = 0n;
    for (const _ of writeBucketWindows(program, exponents, width, signed)) {
      sum = evaluate(program, SUMS, { registers: [undefined, sum], tables: [bases], observe });
    }
    return sum;
  }

  test.each([1, 2, 3])('every pair of short exponents, at width %i', (width) => {
    for (let both = 0n; both < 1024n; both++) {
      const ks = [both & 15n, both >> 4n];
      expect(byBuckets([1n, 1000n], ks, width)).toBe(dot([1n, 1000n], ks));
    }
  });

  test.each([1, 4, 7, 8, 9, 14])('exponents of every length, at width %i', (width) => {
    const ks = Array.from({ length: 101 }, (_, bits) => (bits % 3 ? random.bits(bits) : (1n << BigInt(bits)) - 1n));
    const bases = ks.map(() => random.bits(64));
    expect(byBuckets(bases, ks, width)).toBe(dot(bases, ks));
  });
});

test('buckets are chosen for many terms, and not for a few, or where one exponent is far the longest', () => {
  const settings = { signed: false, timings: modularTimings(2048, 'integer'), chainTerms: 32 };
  expect(bucketWidth(Array(40).fill(256), settings)).toBe(0);
  expect(bucketWidth([65_536, ...Array(999).fill(8)], settings)).toBe(0);
  expect(bucketWidth(Array(10_000).fill(256), settings)).toBeGreaterThanOrEqual(9);
});

describe.each([1, 2, 3, 4, 5])('odd windows of width %i', (width) => {
  function byWindows(bases, ks, bits, observe) {
    const [rows, power, table] = [new Program(), new Program(), []];
    writeOddPowers(rows, bases.length, width);
    evaluate(rows, SUMS, { registers: [undefined, ...bases], tables: [table] });
    writeOddWindows(power, bases.length, bits, width);
    return evaluate(power, SUMS, { registers: [], tables: [table], exponents: ks.map((k) => toBytes(k, 2)), observe });
  }

  test.each([521n, 1021n, 1031n])('a distinct product meets no exception, for any exponent below %i', (order) => {
    let distinct = 0;
    function observe({ op, flags, entry, registers: [after] }) {
      if (op !== Op.MultiplyScan || !(flags & Flag.Distinct)) return;
      const before = after - entry.value;
      if ([before, after, before - entry.value].some((x) => x % order === 0n)) throw new Error('an exception');
      distinct++;
    }
    for (let k = 0n; k < order; k++) expect(byWindows([1n], [k], order.toString(2).length, observe)).toBe(k);
    if (width < 5) expect(distinct).toBeGreaterThan(0);
  });

  test('several bases have no distinct product', () => {
    const [bases, ks] = [
      [5n, -5n, 777n],
      [0n, 1023n, 514n],
    ];
    expect(byWindows(bases, ks, 10, ({ flags }) => expect(flags & Flag.Distinct).toBe(0))).toBe(dot(bases, ks));
  });
});
