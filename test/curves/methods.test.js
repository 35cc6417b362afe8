/** Every method on every curve against @noble/curves. */
import { describe, expect, test } from 'vitest';
import { fixedPoint } from '../../src/entries/curves.js';
import { mod, seeded } from '../support/reference.js';
import { CURVE_NAMES, expectedMultiple, orderOf, sizeOf } from './support.js';

const CONSTANT_TIME = [
  { name: 'radix', radix: 2 },
  { name: 'radix', radix: 16 },
  { name: 'radix', radix: 32 },
  { name: 'radix', radix: 21 },
  { name: 'radix', radix: 8, signed: false },
  { name: 'comb', teeth: 5, blocks: 3 },
  { name: 'comb', teeth: 4, blocks: 1, signed: false },
  { name: 'regular-rns-split', m0: 7, m1: 4 },
  { name: 'prime-split', radix: 53, bound: 4 },
];
const VARIABLE_TIME = [...CONSTANT_TIME, { name: 'rns-split', m0: 7, m1: 4 }, { name: 'naf', width: 4, passes: 3 }];

/** Scalars whose top digit in this radix equals the sum of the lower ones, mod the order: the last addition doubles. */
function lastAdditionDoubles(order, radix) {
  let last = 1n;
  while (last * radix < order) last *= radix;
  return Array.from({ length: Number(radix) }, (_, digit) => mod(2n * BigInt(digit) * last, order));
}

describe.each(CURVE_NAMES)('%s', (curve) => {
  const order = orderOf(curve);
  const bits = BigInt(order.toString(2).length);
  const random = seeded(`methods ${curve}`);
  const edges = [0n, 1n, 2n, 3n, order / 2n, order / 2n + 1n, order - 2n, order - 1n, order, order + 1n];
  edges.push(256n ** BigInt(sizeOf(curve)) - 1n, 1n << (bits - 1n), (1n << (bits - 1n)) - 1n, 1n << 128n);
  const scalars = [...edges, ...Array.from({ length: 6 }, () => random.below(order))];
  const known = new Map();

  function expectAgreement(table, list) {
    for (const k of list) {
      if (!known.has(k)) known.set(k, expectedMultiple(curve, k));
      expect(table.multiply(k), `k = ${k}`).toEqual(known.get(k));
    }
  }

  test.each([
    ...CONSTANT_TIME.map((method) => [method, false]),
    ...VARIABLE_TIME.map((method) => [method, true]),
    [undefined, false],
    [undefined, true],
  ])('%j, variableTime %s', (method, variableTime) => {
    const table = fixedPoint({ curve, method, variableTime });
    expect(table.plan).toMatchObject({ constantTime: !variableTime, method: method ?? {} });
    const doubling = method?.name === 'radix' ? lastAdditionDoubles(order, BigInt(method.radix)) : [];
    expectAgreement(table, [...scalars, ...doubling]);
  });

  // With one tooth the comb is double-and-add, so scalars near the order meet equal and opposite points at the end.
  test.each([false, true])('a comb of one tooth near the order, variableTime %s', (variableTime) => {
    const table = fixedPoint({ curve, method: { name: 'comb', teeth: 1, blocks: 1 }, variableTime });
    expectAgreement(
      table,
      [0n, 1n, 2n, 3n, 4n, 5n, 6n].flatMap((k) => [k, order - k]),
    );
  });
});
