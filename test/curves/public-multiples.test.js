/**
 * Public multiples of points that have no table, against @noble/curves. The chain, the ladder and the buckets share their
 * split of a scalar (wasm/curves/digits.h), so each gets the same scalars. A term is [a, k], for k times the point a G.
 */
import { describe, expect, test } from 'vitest';
import { SECP256K1 } from '../../src/curves/secp256k1.js';
import { CURVES } from '../../src/entries/all-curves.js';
import { sumByBuckets } from '../../src/kernel/curve-group.js';
import { kernels } from '../support/kernels.js';
import { mod, seeded, toBytes } from '../support/reference.js';
import { CURVE_NAMES, expectedMultiple, orderOf, PEERS, primeOf, sizeOf } from './support.js';

const around = (k) => [k - 1n, k, k + 1n];

const { beta, basis } = SECP256K1.endomorphism;
const [[a1, b1], [a2, b2]] = basis;
const { Fn, BASE } = PEERS.secp256k1.Point;
const lambda = Fn.div(a1, Fn.create(-b1));

/** The scalars at which secp256k1's split into k1 + k2 lambda is most likely to go wrong. */
function splitEdges() {
  const joined = (firsts, seconds) => firsts.flatMap((k1) => seconds.map((k2) => k1 + k2 * lambda));
  // The parts are largest near the corners of the basis's cell, where both roundings are about to go the other way.
  const corners = [1n, -1n].flatMap((i) =>
    [1n, -1n].flatMap((j) => joined(around((i * a1 + j * a2) / 2n), around((i * b1 + j * b2) / 2n))),
  );
  const roundingSteps = [Fn.ORDER / (2n * b2), Fn.ORDER / (-2n * b1)].flatMap(around);
  // A digit takes three bits of each part, so these scalars are all the digits.
  const residues = [-3n, -2n, -1n, 0n, 1n, 2n, 3n, 4n];
  return [...corners, ...roundingSteps, ...joined(residues, residues), ...joined([0n, 1n], [1n << 126n])];
}

test("secp256k1's constants are those of an endomorphism", () => {
  expect(BASE.multiply(lambda).toAffine()).toEqual({ x: (BASE.x * beta) % primeOf('secp256k1'), y: BASE.y });
  expect([Fn.create(a1 + b1 * lambda), Fn.create(a2 + b2 * lambda), a1 * b2 - a2 * b1]).toEqual([0n, 0n, Fn.ORDER]);
  expect(b1 < 0n && b2 > 0n).toBe(true);
});

describe.each(CURVE_NAMES)('%s', (name) => {
  const [order, size] = [orderOf(name), sizeOf(name)];
  const top = 1n << BigInt(order.toString(2).length - 1);
  const random = seeded(`public multiples on ${name}`);
  const [a, b, long] = [0, 1, 2].map(() => random.below(order));
  const small = [0n, 1n, 2n, 3n, 15n, 16n, 17n, 31n, 32n, 33n];
  const withZeroDigits = [
    1n << 60n,
    (1n << 120n) + 1n,
    top / 2n + 1n,
    (long >> 100n) << 100n,
    long & ~(top / 256n - 256n),
  ];
  const scalars = [
    ...[...small, ...withZeroDigits].flatMap((k) => [k, -k]),
    ...[order / 2n, order / 2n + 2n, top, top / 2n, 1n << 128n].flatMap(around),
    ...(name === 'secp256k1' ? splitEdges() : []),
    long,
  ].map((k) => mod(k, order));
  /** The factors by which a point gives the points that are equal or opposite to it, or to one of its images. */
  const twins = (name === 'secp256k1' ? [1n, lambda, lambda * lambda] : [1n]).flatMap((factor) => [factor, -factor]);

  const known = new Map();
  function pointAt(logarithm) {
    const k = mod(logarithm, order);
    return (known.has(k) ? known : known.set(k, expectedMultiple(name, k))).get(k);
  }

  describe.each(kernels)('on %s', (kernel) => {
    const curve = CURVES[name].on(kernel);
    const { group } = curve;
    const pointsOf = (terms) => terms.map(([logarithm]) => curve.base(pointAt(logarithm)).load(group));
    const bytesOf = (terms) => terms.map(([, k]) => toBytes(mod(k, order), size));
    const naturalsOf = (terms) => bytesOf(terms).map((k) => group.number(k));
    const read = (point) => curve.coordinatesOf(group.affine(point));

    const sums = { chain: (terms) => group.publicProduct(pointsOf(terms), bytesOf(terms)) };
    if (name !== 'Ed25519') sums.buckets = (terms) => sumByBuckets(group, pointsOf(terms), naturalsOf(terms));

    describe.each(Object.keys(sums))('the %s', (method) => {
      function expectSum(terms) {
        const total = terms.reduce((sum, [logarithm, k]) => sum + logarithm * k, 0n);
        const sum = group.machine.scope(() => read(sums[method](terms)));
        expect(sum, `${terms.length} terms, from ${terms[0]}`).toEqual(pointAt(total));
      }

      test('each scalar alone, and all of them together', () => {
        for (const k of scalars) expectSum([[a, k]]);
        for (const count of [0, 2, 11, 12, 33, scalars.length])
          expectSum(scalars.slice(scalars.length - count).map((k, i) => [i % 3 ? a : b, k]));
      });

      test('two multiples that are equal or opposite, of points that are so too, or are images of each other', () => {
        const { Fn: field } = PEERS[name].Point;
        for (const k of [0n, 1n, long]) {
          for (const factor of twins) {
            const same = field.div(k, mod(factor, order));
            for (const l of [k, same, -same]) {
              expectSum([
                [a, k],
                [a * factor, l],
              ]);
            }
          }
        }
      });
    });

    describe('the ladder', () => {
      /** A term may have a third member c, and its multiple is then added to c G in place of the identity. */
      function expectMultiples(terms) {
        const found = group.machine.scope(() => {
          const totals = group.elements(terms.length);
          for (const [i, [, , start]] of terms.entries()) group.copy(totals[i], sums.chain(start ? [[start, 1n]] : []));
          group.multiplyByPublicPowers(totals, pointsOf(terms), naturalsOf(terms));
          return group.allAffine(totals).map((point) => curve.coordinatesOf(point));
        });
        expect(found).toEqual(terms.map(([logarithm, k, start = 0n]) => pointAt(start + logarithm * k)));
      }

      test('each scalar in either lane, beside one that is 0, short or long', () => {
        const terms = scalars.map((k) => [a, k]);
        expectMultiples(terms);
        // A term in front moves every scalar to the other lane, and gives it another neighbour.
        const mixed = terms.flatMap((term, i) => [term, [b, [0n, 1n, long][i % 3]]]);
        for (const front of [[], [[b, 0n]]]) expectMultiples([...front, ...mixed]);
      });

      // Ladders start at 6 terms, or at 2 on Ed25519, and take 128 at a time. Any that are left over start again.
      test.each([1, 2, 3, 5, 6, 7, 127, 128, 129, 133, 134])('%i terms', (count) => {
        expectMultiples(
          Array.from({ length: count }, (_, i) => (i % 3 ? [a, scalars.at(-1 - (i % scalars.length))] : [b, long])),
        );
      });

      test('a multiple that is equal or opposite to the point that it is added to', () => {
        const terms = [1n, 2n, long].flatMap((k) => [1n, -1n, 0n].map((sign) => [a, k, sign * a * k]));
        terms.push([a, 0n, b]);
        for (const list of [terms, terms.slice(1), ...terms.map((term) => [term])]) expectMultiples(list);
      });
    });
  });
});
