import { attempt, type Field, integers, preset, type Values } from '../ui/example.js';
import { plural } from '../ui/format.js';
import { type Lesson, lesson } from './lesson.js';
import { type Curve, type Point, pointsOf, pointText } from './pictures/curve-plot.js';
import { drawMultiples, drawSigning, drawSum } from './pictures/curve-scenes.js';

const CURVE: Field[] = [
  { name: 'p', label: 'Prime p', role: 'curve.p' },
  { name: 'a', label: 'Coefficient a', role: 'curve.a' },
  { name: 'b', label: 'Constant b', role: 'curve.b' },
];

/** This curve has 19 points, and so every one but O generates them all. */
const TINY = { p: 17, a: 2, b: 2 };
/** This one has the a of the NIST curves, and 37 points. */
const SMALL = { p: 43, a: -3, b: 10 };
/** This one has 13 points. That is fewer than p, so an x can be too large for r, and need reducing. */
const FEW_POINTS = { p: 17, a: 6, b: 8 };

/** Finding a generator may take a trace for each point, so the points of larger curves are not looked for. */
const MAX_SEARCHED = 1000n;

function pointFields(name: string, letter: string, follows = true): Field[] {
  return ['x', 'y'].map((axis) => ({
    name: `${name}.${axis}`,
    label: `Point ${axis}_${letter}`,
    ...(follows && { role: `curve.${axis}` }),
  }));
}

function at(name: string, x: number | bigint, y: number | bigint): Values {
  return { [`${name}.x`]: x, [`${name}.y`]: y };
}

/** The learner's curve and point, with all of the curve's points if it is small enough to search. */
function search(values: Record<string, string>, name: string): { curve: Curve; own: Point; points: Point[] } {
  const { p, a, b, [`${name}.x`]: x, [`${name}.y`]: y } = integers(values);
  const curve = { p, a, b };
  return { curve, own: { x, y }, points: p > 0n && p <= MAX_SEARCHED ? pointsOf(curve) : [] };
}

/** Each distinct one, from the smallest up. */
function primeFactors(n: number): number[] {
  const factors: number[] = [];
  for (let factor = 2; factor <= n; factor++) {
    if (n % factor === 0 && factors.every((smaller) => factor % smaller !== 0)) factors.push(factor);
  }
  return factors;
}

const SPARE_SECRETS = [5n, 4n, 3n, 2n, 1n];

/** A key and a nonce that sign, the present ones if they do. In a tiny group, every nonce may give r = 0 or s = 0. */
function suitSecrets(
  group: Curve & { generator: Point; order: number },
  present: Record<string, bigint>,
): Values | undefined {
  return [present.d, ...SPARE_SECRETS]
    .flatMap((d) => [present.k, ...SPARE_SECRETS].map((k) => ({ d, k })))
    .find((secrets) => attempt({ kind: 'ecdsa', ...group, ...secrets, digest: present.digest }));
}

export const CURVE_LESSONS: Lesson[] = [
  lesson('curve-add', {
    name: 'Adding points',
    intro:
      'The curve is every (x, y) with y^2 = x^3 + ax + b modulo p. A line through two points meets a third, whose mirror image is their sum.',
    fields: [...CURVE, ...pointFields('first', 'P'), ...pointFields('second', 'Q', false)],
    presets: [
      preset('Two points', { ...TINY, ...at('first', 5, 1), ...at('second', 10, 11) }),
      preset('Doubling', { ...TINY, ...at('first', 5, 1), ...at('second', 5, 1) }),
      preset('A point and its mirror image', { ...TINY, ...at('first', 5, 1), ...at('second', 5, 16) }),
      preset('A vertical tangent', { p: 23, a: 1, b: 1, ...at('first', 4, 0), ...at('second', 4, 0) }),
      preset('A larger curve', { ...SMALL, ...at('first', 6, 6), ...at('second', 0, 15) }),
    ],
    derive(values) {
      const { own, points } = search(values, 'first');
      const wanted = pointText(search(values, 'second').own);
      const { x, y } =
        points.find((point) => pointText(point) === wanted) ?? points.find(({ x }) => x !== own.x) ?? own;
      return at('second', x, y);
    },
    conclude: ({ given, result: { sum } }) =>
      `${pointText(given.first)} + ${pointText(given.second)} = ${sum ? pointText(sum) : 'O, the point at infinity'}.`,
    aside: drawSum,
  }),
  lesson('curve-multiply', {
    name: 'Multiples of a point',
    intro:
      'After the leading 1 of k, double for every bit, and add P if that bit is 1. It is the binary method, on points.',
    fields: [...CURVE, ...pointFields('point', 'P'), { name: 'k', label: 'Multiple k', role: 'curve.k' }],
    presets: [
      preset('13P', { ...TINY, ...at('point', 5, 1), k: 13 }),
      preset('All the way round', { ...TINY, ...at('point', 5, 1), k: 19 }),
      preset('A larger curve', { ...SMALL, ...at('point', 6, 6), k: 22 }),
    ],
    conclude: ({ given, result: { product, doublings, additions } }) =>
      `${given.k} · ${pointText(given.point)} = ${product ? pointText(product) : 'O, the point at infinity'}, in ${plural(doublings, 'doubling')} and ${plural(additions, 'addition')}.`,
    aside: drawMultiples,
  }),
  lesson('ecdsa', {
    name: 'ECDSA beside DSA',
    intro: 'ECDSA is DSA in another group: where DSA raises g to a power, ECDSA takes a multiple of the point G.',
    fields: [
      ...CURVE,
      ...pointFields('generator', 'G'),
      { name: 'order', label: 'Order q' },
      { name: 'd', label: 'Private key d', role: 'curve.d' },
      { name: 'k', label: 'Nonce k', role: 'curve.k' },
      { name: 'digest', label: 'Digest z', role: 'curve.digest' },
    ],
    presets: [
      preset('q = 13', { ...FEW_POINTS, ...at('generator', 1, 7), order: 13, d: 5, k: 6, digest: 7 }),
      preset('q = 19', { ...TINY, ...at('generator', 5, 1), order: 19, d: 3, k: 10, digest: 14 }),
      preset('q = 37', { ...SMALL, ...at('generator', 6, 6), order: 37, d: 24, k: 12, digest: 20 }),
    ],
    derive(values) {
      // The learner's own point comes first, and then the largest subgroup in which anything can be signed.
      const { curve, own, points } = search(values, 'generator');
      const present = integers(values);
      const orders = primeFactors(points.length + 1).reverse();
      for (const candidates of [[own], points]) {
        for (const order of orders) {
          const generator = candidates.find(
            (point) => attempt({ kind: 'curve-multiply', ...curve, point, k: order })?.result.product === null,
          );
          const secrets = generator && suitSecrets({ ...curve, generator, order }, present);
          if (secrets) return { ...at('generator', generator.x, generator.y), order, ...secrets };
        }
      }
      return {};
    },
    conclude: ({ result }) =>
      `The signature is (r = ${result.r}, s = ${result.s}), and it verifies under the public key Q = ${pointText(result.publicKey)}.`,
    aside: drawSigning,
  }),
];
