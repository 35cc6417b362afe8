import type { Params } from '../route.js';
import { asText, attempt, type Field, integers, preset, type Values } from '../ui/example.js';
import { plural } from '../ui/format.js';
import { type Lesson, type Load, lesson } from './lesson.js';
import {
  type Curve,
  MAX_DRAWN,
  type Picker,
  type Point,
  plotCurve,
  pointsOf,
  pointText,
} from './pictures/curve-plot.js';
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

// What a click on the picture does in each lesson.

/** The point that is clicked becomes Q, and the earlier Q becomes P. If that is off the curve, the new point is both. */
const pickTerms = (earlier: Point | undefined, load: Load): Picker => ({
  hint: 'Click two points to add them, or one point twice to double it.',
  choose(point) {
    const first = earlier ?? point;
    load(asText({ ...at('first', first.x, first.y), ...at('second', point.x, point.y) }));
  },
});

const pickPoint = (load: Load): Picker => ({
  hint: 'Click a point to make it P.',
  choose: ({ x, y }) => load(asText(at('point', x, y))),
});

/** The order of each point that can sign, by its text. Finding them takes hundreds of traces, so the last are kept. */
let generators: { key: string; orders: Map<string, number> } | undefined;

/** The point that is clicked becomes G, with its order, and with the present key and nonce if they still sign. */
function pickGenerator({ p, a, b }: Curve, secrets: Partial<Record<'d' | 'k' | 'digest', bigint>>, load: Load): Picker {
  const curve = { p, a, b };
  const { d = 1n, k = 1n, digest = 1n } = secrets;
  // A bad digest has a complaint of its own, and must not bar every point.
  const present = { d, k, digest: digest < 0n ? 1n : digest };
  const key = [p, a, b, present.digest].join();
  if (generators?.key !== key) {
    generators = { key, orders: new Map() };
    const points = p > MAX_DRAWN ? [] : pointsOf(curve);
    for (const order of primeFactors(points.length + 1)) {
      for (const generator of points) {
        const hasOrder =
          attempt({ kind: 'curve-multiply', ...curve, point: generator, k: order })?.result.product === null;
        if (hasOrder && suitSecrets({ ...curve, generator, order }, { ...present, d: 1n, k: 1n })) {
          generators.orders.set(pointText(generator), order);
        }
      }
    }
  }
  const { orders } = generators;
  return {
    hint: orders.size
      ? 'Click a point to make it G. Its order must be a prime that is large enough to sign, so any other point is faint.'
      : 'No point of this curve has a prime order that is large enough to sign. Change a or b.',
    allows: (point) => orders.has(pointText(point)),
    choose(generator) {
      const order = orders.get(pointText(generator)) as number;
      const suited = suitSecrets({ ...curve, generator, order }, present);
      load(asText({ ...at('generator', generator.x, generator.y), order, ...suited }));
    },
  };
}

/**
 * Draws the curve of a form that has a bad number, if p, a and b are sound. `names` gives the letter of each point in
 * the form. Those that lie on the curve are marked, and handed to `pick`.
 */
function sketchCurve(
  values: Params,
  names: Record<string, string>,
  pick: (curve: Curve, given: Partial<Record<string, Point>>) => Picker,
): HTMLElement | undefined {
  const { p = 0n, a, b, ...rest } = integers(values);
  if (p < 1n || p > MAX_DRAWN || a === undefined || b === undefined) return undefined;
  const curve = { p, a, b };
  const points = pointsOf(curve);
  // The lessons refuse a p that is not prime and a curve that is singular, whatever the point.
  if (!points.length || !attempt({ kind: 'curve-multiply', ...curve, point: points[0], k: 1 })) return undefined;
  const marks = Object.entries(names).flatMap(([field, name]) => {
    const point = points.find(({ x, y }) => x === rest[`${field}.x`] && y === rest[`${field}.y`]);
    return point ? [{ point, name, style: 'given' as const }] : [];
  });
  const given = Object.fromEntries(marks.map(({ name, point }) => [name, point]));
  return plotCurve(curve, { marks, pick: pick(curve, given) });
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
    aside: (trace, shown, load) => drawSum(trace, shown, pickTerms(trace.given.second, load)),
    sketch: (values, load) =>
      sketchCurve(values, { first: 'P', second: 'Q' }, (_, { P, Q }) => pickTerms(Q ?? P, load)),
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
    aside: (trace, shown, load) => drawMultiples(trace, shown, pickPoint(load)),
    sketch: (values, load) => sketchCurve(values, { point: 'P' }, () => pickPoint(load)),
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
      // The learner's own point is the generator if its order is prime and it can sign. Otherwise the generator comes
      // from the largest subgroup of prime order in which anything can be signed.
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
    aside: (trace, shown, load) => drawSigning(trace, shown, pickGenerator(trace.given, trace.given, load)),
    sketch: (values, load) =>
      sketchCurve(values, { generator: 'G' }, (curve) => pickGenerator(curve, integers(values), load)),
  }),
];
