/** The GLV split, and the multiples that use it, against bigint and @noble/curves. */
import { expect, test } from 'vitest';
import { SECP256K1, secp256k1 } from '../../src/curves/secp256k1.js';
import { splitScalar } from '../../src/kernel/glv-group.js';
import { mod, seeded, toBytes } from '../support/reference.js';
import { expectedMultiple, orderOf, PEERS, peerMultiple, primeOf } from './support.js';

const [order, p] = [orderOf('secp256k1'), primeOf('secp256k1')];
const { beta, basis } = SECP256K1.endomorphism;
const [[a1, b1], [a2, b2]] = basis;
const { Fn, BASE } = PEERS.secp256k1.Point;
const lambda = Fn.div(a1, -b1);
const size = (x) => (x < 0n ? -x : x);
const bounds = [(size(a1) + size(a2)) / 2n, (size(b1) + size(b2)) / 2n];
const random = seeded('glv');
const around = (k) => [-2n, -1n, 0n, 1n, 2n].map((offset) => mod(k + offset, order));

/** The halves are largest near the corners of the basis's cell, where both roundings are about to go the other way. */
const corners = [1n, -1n].flatMap((i) =>
  [1n, -1n].flatMap((j) =>
    around((i * a1 + j * a2) / 2n).flatMap((k1) =>
      around((i * b1 + j * b2) / 2n).map((k2) => mod(k1 + k2 * lambda, order)),
    ),
  ),
);
/** Where each rounding steps, and where a half is 0. */
const edges = [0n, order / 2n, lambda, -lambda, 1n << 128n, order / (2n * b2), order / (-2n * b1)].flatMap(around);
const scalars = [
  ...corners,
  ...edges,
  order,
  2n ** 256n - 1n,
  ...Array.from({ length: 30 }, () => random.below(order)),
];

test('the constants are those of an endomorphism', () => {
  expect(BASE.multiply(lambda).toAffine()).toEqual({ x: (BASE.x * beta) % p, y: BASE.y });
  expect([mod(a1 + b1 * lambda, order), mod(a2 + b2 * lambda, order), a1 * b2 - a2 * b1]).toEqual([0n, 0n, order]);
  expect(b1 < 0n && b2 > 0n).toBe(true);
});

test('the halves make up the scalar, and reach their bounds, of 128 bits, but never pass them', () => {
  const splits = scalars.map((k) => splitScalar(k, basis, order));
  expect(splits.map(([k1, k2]) => mod(k1 + k2 * lambda, order))).toEqual(scalars.map((k) => k % order));
  for (const [i, bound] of bounds.entries()) {
    const sorted = splits.map((halves) => halves[i]).sort((a, b) => (a < b ? -1 : 1));
    for (const room of [bound + sorted[0], bound - sorted.at(-1)]) expect(room >= 0n && room < 8n).toBe(true);
    expect(bound >> 128n).toBe(0n);
  }
});

function sumOf(...terms) {
  const { group } = secp256k1;
  return group.machine.scope(() => {
    const points = terms.map(([logarithm]) =>
      secp256k1.base(peerMultiple('secp256k1', logarithm).toAffine()).load(group),
    );
    return secp256k1.coordinatesOf(
      group.affine(
        group.publicProduct(
          points,
          terms.map(([, k]) => toBytes(k, 32)),
        ),
      ),
    );
  });
}

test('a multiple with no table is right for each of those scalars', () => {
  for (const k of scalars) expect(sumOf([5n, k]), `k = ${k}`).toEqual(expectedMultiple('secp256k1', 5n * k));
});

test('a sum is right when one point is the image of the other, or its negative', () => {
  for (const k of [0n, 1n, lambda, random.below(order)]) {
    for (const other of [lambda, order - lambda, 1n, order - 1n]) {
      for (const l of [k, Fn.div(k, other), Fn.neg(Fn.div(k, other))]) {
        expect(sumOf([1n, k], [other, l])).toEqual(expectedMultiple('secp256k1', k + other * l));
      }
    }
  }
});
