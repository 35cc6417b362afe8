import { describe, expect, test } from 'vitest';
import { curveParameters, fixedPoint, multiMultiply, multiMultiplyBytes } from '../../src/entries/curves.js';
import * as p256 from '../../src/entries/p256.js';
import { expectError } from '../support/errors.js';
import { kernels } from '../support/kernels.js';
import { seeded, toBytes } from '../support/reference.js';
import {
  CURVE_NAMES,
  expectedMultiple,
  orderOf,
  peerMultiple,
  primeOf,
  sizeOf,
  smallOrderPoints,
  WEIERSTRASS_NAMES,
  X_WHERE_Y_IS_1,
} from './support.js';

/** What the peer gives for k G as bytes. It has no encoding for a Weierstrass curve's infinity. */
function expectedBytes(curve, k, compressed) {
  return expectedMultiple(curve, k) ? peerMultiple(curve, k).toBytes(compressed) : Uint8Array.of(0);
}

describe.each(CURVE_NAMES)('%s', (curve) => {
  const [order, size] = [orderOf(curve), sizeOf(curve)];
  const random = seeded(`sums on ${curve}`);
  const largest = (1n << BigInt(8 * size)) - 1n;
  const edges = [0n, 1n, 2n, order - 2n, order - 1n, order, order + 1n, order >> 1n, largest];
  const logs = Array.from({ length: 12 }, () => random.below(order));
  const points = new Map();
  const pointAt = (log) => points.get(log) ?? points.set(log, expectedMultiple(curve, log)).get(log);

  test("curveParameters gives the peer's", () => {
    expect(curveParameters(curve)).toEqual({ p: primeOf(curve), order, generator: expectedMultiple(curve, 1n) });
  });

  describe.each(kernels.flatMap((kernel) => [false, true].map((variableTime) => ({ kernel, variableTime }))))(
    'on $kernel, variableTime $variableTime',
    ({ kernel, variableTime }) => {
      const options = { curve, kernel, variableTime };

      /** A term is [a, k] for the point a G, so the peer needs only one multiple to find the sum. */
      function expectSum(terms, pointOf = pointAt) {
        const sum = terms.reduce((total, [log, k]) => total + log * k, 0n);
        const given = terms.map(([log, k]) => [pointOf(log), k]);
        expect(multiMultiply(given, options)).toEqual(expectedMultiple(curve, sum));
      }

      test('one multiple, by scalars at the edges and of either sign', () => {
        for (const k of [...edges, random.below(order)]) for (const sign of [1n, -1n]) expectSum([[logs[0], sign * k]]);
      });

      test('one multiple whose last window meets an equal or an opposite point', () => {
        for (let below = 0n; below < 130n; below += variableTime ? 13n : 1n) expectSum([[logs[0], order - below]]);
      });

      test('no terms, infinity, and equal and opposite points', () => {
        const [a, k] = [logs[0], random.below(order)];
        expectSum([]);
        expectSum([[0n, k]]);
        for (const other of [0n, a, -a, 2n * a, -16n * a]) {
          for (const [first, second] of [
            [1n, 1n],
            [k, k],
            [k, -k],
            [0n, 0n],
            [0n, k],
            [k, order - k],
            [16n, 1n],
          ]) {
            expectSum([
              [a, first],
              [other, second],
            ]);
          }
        }
      });

      test.each([3, 11, 12, 16, 17, 32, 33, 70, 300])('%i random terms', (count) => {
        expectSum(Array.from({ length: count }, (_, i) => [logs[i % logs.length], random.below(2n * order) - order]));
      });

      test('tables of every kind and kernel, beside plain points', () => {
        const kinds = ['radix', 'comb', 'prime-split'].map((method) => ({ method }));
        if (variableTime) kinds.push({ variableTime }, { variableTime, method: 'naf' });
        for (const kind of kinds.flatMap((one) => kernels.map((own) => ({ ...one, kernel: own })))) {
          const table = fixedPoint({ curve, point: pointAt(logs[0]), budget: '64 KiB', ...kind });
          const pointOf = (log) => (log === logs[0] ? table : pointAt(log));
          for (const k of [0n, 1n, order, largest, -random.below(order)]) {
            expectSum([[logs[0], k]], pointOf);
            expectSum(
              [
                [logs[0], k],
                [logs[0], k],
                [logs[1], 5n],
              ],
              pointOf,
            );
            expectSum(
              [
                [logs[0], k],
                [-logs[0], k],
              ],
              pointOf,
            );
          }
        }
      });

      test('encodings, in and out', () => {
        for (const compressed of [false, true]) {
          for (const k of [0n, 1n, 2n, 3n, order - 1n]) {
            const terms = [[expectedBytes(curve, logs[0], !compressed), toBytes(k, size)]];
            const expected = expectedBytes(curve, logs[0] * k, compressed);
            expect(multiMultiplyBytes(terms, { ...options, compressed })).toEqual(expected);
          }
        }
      });

      if (!variableTime) return;
      const many = (count, term) => Array.from({ length: count }, (_, i) => term(i));

      test('buckets that meet equal and opposite points', () => {
        const [a, b, k] = [logs[0], logs[1], random.below(order)];
        // With one scalar, all points share a bucket. Each pattern makes its running sum, or a half of it, double or vanish.
        for (const pattern of [[a], [a, -a], [a, a, -a, -a], [a, b, a + b], [a, b, -a - b], [a, a, 2n * a, -4n * a]]) {
          for (const count of [240, 241]) expectSum(many(count, (i) => [pattern[i % pattern.length], k]));
        }
        // With one point, the sum of the buckets meets the running sum, and a window meets those above it.
        expectSum(many(240, (i) => [a, i % 2 ? k : -k]));
        expectSum(many(240, (i) => [i % 3 ? a : -a, random.below(order)]));
        expectSum(many(241, (i) => [a, i % 2 ? k + BigInt(i) : order - k]));
      });

      test('buckets for scalars at the edges, and of mixed lengths', () => {
        expectSum(many(300, (i) => [logs[i % logs.length], edges[i % edges.length]]));
        expectSum(many(600, (i) => [logs[i % logs.length], random.bits(i % (8 * size + 1))]));
        for (const k of [0n, 1n, largest]) expectSum(many(200, (i) => [logs[i % logs.length], k]));
      });

      test('the fewest terms that take buckets, when their sum is infinity or their scalars are short and negative', () => {
        const [a, k] = [logs[0], random.below(order)];
        const terms = many(11, (i) => [logs[i], (k * BigInt(i)) % order]);
        expectSum([...terms, [1n, -terms.reduce((sum, [log, scalar]) => sum + log * scalar, 0n) % order]]);
        expectSum([...terms, ...terms.map(([log, scalar]) => [log, -scalar])]);
        expectSum(many(12, (i) => [i ? a : -11n * a, k]));
        // A point at infinity is no term of the buckets.
        for (const count of [12, 13]) expectSum(many(count, (i) => [i === 7 ? 0n : a, -BigInt(i)]));
        expectSum(many(33, (i) => [logs[i % logs.length], (-2n) ** BigInt(112 + i) - 1n]));
      });

      // Affine buckets take at most 4,096 terms at once.
      test.runIf(curve === 'P-256')('two batches of buckets whose sums are equal or opposite', () => {
        const half = many(2049, (i) => [logs[i % logs.length], BigInt(i)]);
        for (const sign of [1n, -1n]) expectSum([...half, ...half.map(([log, scalar]) => [log, sign * scalar])]);
      });

      test.runIf(curve === 'P-521')('the largest batches of the largest points fit the working memory', () => {
        for (const count of [2048, 4096]) expectSum(many(count, (i) => [logs[i % logs.length], -BigInt(i)]));
      });

      test.runIf(curve === 'secp256k1')('more terms than one batch of buckets takes', () => {
        expectSum(many(2 ** 14 + 5, (i) => [logs[i % logs.length], BigInt(i) * 0x9e3779b9n]));
      });
    },
  );

  test('a table gives compressed points, and still serves as a callback', () => {
    const table = fixedPoint({ curve, budget: '16 KiB' });
    const scalars = [0n, 1n, 2n, 3n, order - 1n];
    const expected = (compressed) => scalars.map((k) => expectedBytes(curve, k, compressed));
    expect(scalars.map((k) => table.multiplyBytes(k, { compressed: true }))).toEqual(expected(true));
    expect(scalars.map(table.multiplyBytes)).toEqual(expected(false));
    expectError(() => table.multiplyBytes(1n, 0), 'INVALID_ARGUMENT', /not a number/);
    const key = { name: 'a key' };
    expect(table.multiplyBytes(1n, key, new Map([[key, 1n]]))).toEqual(expected(false)[1]);
    expectError(() => table.multiplyBytes(1n, { compresed: true }), 'INVALID_OPTION', /compresed.*compressed/);
    expectError(() => table.multiplyBytes(1n, { compressed: 1 }), 'INVALID_OPTION', /compressed/);
    expectError(() => table.multiplyBytes(1n, true), 'INVALID_ARGUMENT');
  });

  test('a bad term is named', () => {
    const good = pointAt(logs[0]);
    const table = (options) => fixedPoint({ curve, budget: '16 KiB', ...options });
    const disposed = table();
    disposed.dispose();
    for (const [term, code, pattern] of [
      [[{ x: good.x, y: good.y ^ 1n }, 0n], 'OUT_OF_RANGE', 'is not on'],
      [[{ x: 0n, y: 0n }, 1n], 'OUT_OF_RANGE', 'is not on'],
      [[{ x: good.x + primeOf(curve), y: good.y }, 1n], 'OUT_OF_RANGE', 'outside the field'],
      [[Uint8Array.of(0), 1n], 'INVALID_ARGUMENT', 'an encoded point'],
      [[undefined, 1n], 'INVALID_ARGUMENT', 'null for infinity'],
      [[good, largest + 1n], 'OUT_OF_RANGE', `fit ${size} bytes`],
      [[null, -largest - 1n], 'OUT_OF_RANGE', `fit ${size} bytes`],
      [[good, '1'], 'INVALID_ARGUMENT', 'k must be'],
      [[good], 'INVALID_ARGUMENT', 'is not one'],
      [[disposed, 1n], 'DISPOSED', 'disposed'],
      [[{ ...table() }, 1n], 'INVALID_ARGUMENT', 'table is not one that fixedPoint made'],
      [[table({ variableTime: true }), 1n], 'INVALID_ARGUMENT', 'built with variableTime'],
      [[table({ curve: curve === 'P-256' ? 'secp256k1' : 'P-256' }), 1n], 'INVALID_ARGUMENT', 'this table is for'],
    ]) {
      expectError(() => multiMultiply([[good, 1n], term], { curve }), code, new RegExp(`terms\\[1\\].*${pattern}`));
    }
  });
});

test.each(WEIERSTRASS_NAMES)('on %s, a y of 0 is not taken for infinity, nor for a y of 1', (curve) => {
  const x = curve === 'secp256k1' ? X_WHERE_Y_IS_1 : 5n;
  if (curve === 'secp256k1') expect(multiMultiply([[{ x, y: 1n }, 1n]], { curve })).toEqual({ x, y: 1n });
  expectError(() => multiMultiply([[{ x, y: 0n }, 1n]], { curve }), 'OUT_OF_RANGE', /is not on/);
});

test('Ed25519 takes back the identity that it gives, but no encoding of it, and no point of another order', () => {
  const options = { curve: 'Ed25519' };
  const [identity, ...torsion] = smallOrderPoints();
  expect(multiMultiply([[multiMultiply([], options), 5n]], options)).toEqual({ x: 0n, y: 1n });
  const mixed = peerMultiple('Ed25519', 9n).add(torsion[3]);
  for (const point of [identity.toBytes(), ...[mixed, ...torsion].flatMap((one) => [one.toBytes(), one.toAffine()])]) {
    expectError(() => multiMultiply([[point, 8n]], options), 'OUT_OF_RANGE', /terms\[0\].*(order|subgroup)/);
  }
});

test('a point may have any other members, even one that a table has', () => {
  const point = expectedMultiple('P-256', 3n);
  expect(p256.multiMultiply([[{ ...point, plan: 'a' }, 1n]])).toEqual(point);
});

test('a getter can neither spoil an earlier term nor lengthen the list', () => {
  const { x, y } = expectedMultiple('P-256', 1n);
  const table = p256.fixedPoint({ budget: '16 KiB' });
  const running = (effect) => Object.defineProperty({ y }, 'x', { get: () => (effect() ?? true) && x });
  const terms = [
    [table, 2n],
    [running(() => terms.push([{ x, y }, 1n])), 3n],
  ];
  expect(p256.multiMultiply(terms)).toEqual(expectedMultiple('P-256', 5n));
  expectError(
    () =>
      p256.multiMultiply([
        [table, 2n],
        [running(table.dispose), 3n],
      ]),
    'DISPOSED',
    /terms\[0\]/,
  );
});

test.each([
  [() => multiMultiply([]), 'INVALID_OPTION', /curve/],
  [() => multiMultiply(null, { curve: 'P-256' }), 'INVALID_ARGUMENT', /pairs/],
  [() => multiMultiply([], { curve: 'P-256', compressed: true }), 'INVALID_OPTION', /compressed/],
  [() => multiMultiply(new Array(2 ** 20 + 1), { curve: 'P-256' }), 'LIMIT_EXCEEDED', /1048576/],
  [() => p256.multiMultiply([], { curve: 'P-384' }), 'INVALID_OPTION', /P-256/],
  [() => p256.curveParameters('P-384'), 'INVALID_OPTION', /P-256/],
  [() => curveParameters('toString'), 'INVALID_OPTION', /curve/],
])('refuses %s', expectError);

test('a number in place of the options is no index, where the curve must be named', () => {
  for (const sum of [multiMultiply, multiMultiplyBytes])
    expectError(() => sum([], 5), 'INVALID_ARGUMENT', /options object/);
});
