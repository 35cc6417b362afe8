/**
 * The curve y^2 = x^3 + a x + b modulo a prime, in affine coordinates (SEC 1, 2.2.1), and the lessons on its points.
 */
import { bitLength, type Integer } from '../../support/integer.js';
import { type Fields, TOO_SLOW } from '../input.js';
import type { Lesson, Steps } from '../lesson.js';
import { inverse, mod } from '../numbers.js';

export type CurveInput = {
  p: Integer;
  a: Integer;
  b: Integer;
};

export type PointInput = {
  x: Integer;
  y: Integer;
};

export type Curve = Record<keyof CurveInput, bigint>;

/** Where a point may be the one at infinity, null stands for it. */
export type Point = Record<keyof PointInput, bigint>;

/**
 * The longest number on a curve. It admits P-521, and keeps the inverses of an ECDSA lesson, one for each sum, within
 * MAX_WORK.
 */
const MAX_CURVE_BITS = 521;

/** Up to this prime, a refusal can afford to search the curve for what to suggest. */
export const MAX_SEARCHED = 1000n;

export function readCurve(input: Fields): Curve {
  input.atLeast('p', 3n, 'the slope of a tangent is divided by 2, so p must be an odd prime');
  readShort(input, 'p');
  const p = input.prime('p', 'a slope is a division modulo p, so every number needs an inverse');
  const [a, b] = ['a', 'b'].map((name) => readShort(input, name));
  if ((4n * a * a * a + 27n * b * b) % p === 0n) {
    const complaint = 'makes the curve singular: 4a³ + 27b² is 0 modulo p, so one point has no tangent. Change a or b';
    input.refuse('b', complaint, 'INVALID_ARGUMENT');
  }
  return { p, a, b };
}

export function readShort(input: Fields, name: string): bigint {
  const value = input.integer(name);
  if (bitLength(value < 0n ? -value : value) <= MAX_CURVE_BITS) return value;
  return input.refuse(name, `must have at most ${MAX_CURVE_BITS} bits: ${TOO_SLOW}`, 'LIMIT_EXCEEDED');
}

export function readPoint(input: Fields, name: string, curve: Curve): Point {
  const fields = input.nested(name, ['x', 'y']);
  const [x, y] = ['x', 'y'].map((coordinate) =>
    fields.below(coordinate, 0n, curve.p, 'p', 'a coordinate is a remainder modulo p'),
  );
  if (residue(curve, { x, y }) === 0n) return { x, y };
  const refuse = (coordinate: string, advice: string): never =>
    fields.refuse(coordinate, `puts the point off the curve: ${advice}`, 'INVALID_ARGUMENT');
  if (curve.p > MAX_SEARCHED) refuse('y', 'y² must equal x³ + ax + b modulo p');

  const heights = heightsAt(curve, x);
  if (heights.length) refuse('y', `with x = ${x}, y must be ${heights.join(' or ')}`);
  const others: string[] = [];
  for (let other = 0n; other < curve.p && others.length < 3; other++) {
    const [height] = heightsAt(curve, other);
    if (height !== undefined) others.push(`(${other}, ${height})`);
  }
  return refuse(
    'x',
    others.length ? `no point has x = ${x}. Try ${others.join(' or ')}` : 'this curve has no points, so change a or b',
  );
}

function heightsAt(curve: Curve, x: bigint): bigint[] {
  return Array.from({ length: Number(curve.p) }, (_, y) => BigInt(y)).filter((y) => residue(curve, { x, y }) === 0n);
}

function residue({ p, a, b }: Curve, { x, y }: Point): bigint {
  return mod(y * y - x * x * x - a * x - b, p);
}

/** The line through two points, which is the tangent if they are one. A vertical line has a run of 0, and no sum. */
export type Line = { tangent: boolean; rise: bigint; run: bigint } & (
  | { sum: null }
  | { sum: Point; runInverse: bigint; slope: bigint }
);

function lineThrough({ p, a }: Curve, P: Point, Q: Point): Line {
  const tangent = P.x === Q.x && P.y === Q.y;
  const rise = mod(tangent ? 3n * P.x * P.x + a : Q.y - P.y, p);
  const run = mod(tangent ? 2n * P.y : Q.x - P.x, p);
  if (run === 0n) return { tangent, rise, run, sum: null };
  const runInverse = inverse(run, p);
  const slope = (rise * runInverse) % p;
  const x = mod(slope * slope - P.x - Q.x, p);
  return { tangent, rise, run, runInverse, slope, sum: { x, y: mod(slope * (P.x - x) - P.y, p) } };
}

export function addPoints(curve: Curve, P: Point | null, Q: Point | null): Point | null {
  return P && Q ? lineThrough(curve, P, Q).sum : (P ?? Q);
}

export function multiplyPoint(curve: Curve, k: bigint, P: Point): Point | null {
  let sum: Point | null = null;
  for (const bit of k.toString(2)) {
    sum = addPoints(curve, sum, sum);
    if (bit === '1') sum = addPoints(curve, sum, P);
  }
  return sum;
}

export function defineCurve(steps: Steps, { p, a, b }: Curve): void {
  steps.define('p', 'the prime modulus', p);
  steps.define('a', 'the coefficient of x in the curve y^2 = x^3 + a · x + b', a);
  steps.define('b', "the curve's constant term", b);
}

/** Defines x and y with the subscript `tag`. They have values only if the point is given. */
export function definePoint(steps: Steps, tag: string, meaning: string, point?: Point): void {
  steps.define(`x_${tag}`, `the x of ${meaning}`, point?.x);
  steps.define(`y_${tag}`, `the y of ${meaning}`, point?.y);
}

/** A point's coordinates under the names that `definePoint` gives them. */
export function coordinates(tag: string, { x, y }: Point): Record<string, bigint> {
  return { [`x_${tag}`]: x, [`y_${tag}`]: y };
}

/** Ends a lesson: puts the point that it found into the curve's equation, and then gives that point. */
function checkPoint(steps: Steps, curve: Curve, [x, y]: [string, string], point: Point): void {
  steps.section = 'Check the result';
  steps.define('check', "the difference between the two sides of the curve's equation");
  steps.add(
    `check = (${y}^2 − ${x}^3 − a · ${x} − b) mod p`,
    { ...curve, [x]: point.x, [y]: point.y },
    residue(curve, point),
    'The two sides of the equation agree, so the result is a point of the curve.',
  );
  steps.restate(
    'x',
    'the x of the result',
    { name: x, value: point.x },
    'The result is a point, and this is its first coordinate.',
  );
  steps.restate(
    'y',
    'the y of the result',
    { name: y, value: point.y },
    'This is its second coordinate, which completes the result.',
  );
}

// The sum of two points, by chord and tangent (SEC 1, 2.2.1).

export const curveAdd: Lesson<
  CurveInput & { first: PointInput; second: PointInput },
  { slope: bigint | null; sum: Point | null }
> = {
  title: 'Adding points on an elliptic curve',
  fields: ['p', 'a', 'b', 'first', 'second'],
  run(input, steps) {
    const curve = readCurve(input);
    const { p, a } = curve;
    const [P, Q] = ['first', 'second'].map((name) => readPoint(input, name, curve));
    const given = { ...curve, first: P, second: Q };
    const line = lineThrough(curve, P, Q);
    const { tangent, rise, run } = line;
    defineCurve(steps, curve);
    definePoint(steps, 'P', tangent ? 'the point P, which is added to itself' : 'the first point, P', P);
    if (!tangent) definePoint(steps, 'Q', 'the second point, Q', Q);
    steps.define('rise', "the numerator of the line's slope");
    steps.define('run', "the denominator of the line's slope");

    const vertical = 'The line is vertical and meets the curve nowhere else, so the sum is O, the point at infinity.';
    if (tangent) {
      steps.section = 'Find the slope of the tangent at P';
      const touches = 'One point gives no chord, so take the tangent, whose slope comes from the derivative.';
      steps.add('rise = (3 · x_P^2 + a) mod p', { x_P: P.x, a, p }, rise, touches);
      steps.add('run = 2 · y_P mod p', { y_P: P.y, p }, run, run ? 'This is the derivative of y^2.' : vertical);
    } else {
      steps.section = 'Find the slope of the line through P and Q';
      const up = 'The line climbs this far from P to Q, wrapping around at p.';
      steps.add('rise = (y_Q − y_P) mod p', { y_Q: Q.y, y_P: P.y, p }, rise, up);
      steps.add('run = (x_Q − x_P) mod p', { x_Q: Q.x, x_P: P.x, p }, run, run ? 'It goes this far across.' : vertical);
    }
    if (!line.sum) return { given, result: { slope: null, sum: null } };

    const { runInverse, slope: λ, sum } = line;
    steps.define('run′', 'the inverse of the run');
    steps.define('λ', "the line's slope");
    steps.add('run′ = run^−1 mod p', { run, p }, runInverse, 'To divide modulo p is to multiply by an inverse.');
    steps.add(
      'λ = rise · run′ mod p',
      { rise, 'run′': runInverse, p },
      λ,
      'Each step to the right takes the line up by λ, and what leaves at the top comes back at the bottom.',
    );

    steps.section = 'Find where the line meets the curve again';
    definePoint(steps, 'R', 'R, where the line meets the curve again');
    const x_R = steps.add(
      tangent ? 'x_R = (λ^2 − 2 · x_P) mod p' : 'x_R = (λ^2 − x_P − x_Q) mod p',
      { λ, x_P: P.x, ...(!tangent && { x_Q: Q.x }), p },
      sum.x,
      `A line meets the curve three times${tangent ? ', counting P twice' : ''}, and the three x add up to λ^2.`,
    );
    const y_R = steps.add(
      'y_R = (y_P + λ · (x_R − x_P)) mod p',
      { ...coordinates('P', P), λ, x_R, p },
      mod(-sum.y, p),
      'Follow the line from P as far as x_R.',
    );

    steps.section = 'Take its mirror image';
    steps.define('y_S', 'the y of the sum S, whose x is x_R');
    const why = 'Three points on a line add up to nothing, so the sum is −R, the point (x_R, y_S).';
    steps.add('y_S = (p − y_R) mod p', { y_R, p }, sum.y, why);
    checkPoint(steps, curve, ['x_R', 'y_S'], sum);
    return { given, result: { slope: λ, sum } };
  },
};

// A multiple of a point by double-and-add, which is the binary method with sums in place of products.

/** A point, and the subscript of its coordinates in the formulas. */
type Tagged = Point & { tag: string };

export const curveMultiply: Lesson<
  CurveInput & { point: PointInput; k: Integer },
  { product: Point | null; doublings: number; additions: number }
> = {
  title: 'A multiple of a point, by doubling and adding',
  fields: ['p', 'a', 'b', 'point', 'k'],
  run(input, steps) {
    const curve = readCurve(input);
    const point = readPoint(input, 'point', curve);
    input.atLeast('k', 1n, 'the method starts from the highest 1 bit of k, and 0 has none');
    const k = readShort(input, 'k');
    // For a small k, a point's subscript is its multiple, as in x_12. A long one would bury the formula, so then the
    // points are numbered in order.
    const toy = k < 1n << 16n;
    defineCurve(steps, curve);
    steps.define('k', 'the multiple of P that is wanted', k);
    definePoint(steps, '1', 'the point P', point);
    definePoint(steps, 'i', toy ? 'the multiple iP' : 'P_i, the latest multiple of P, where P_1 is P');
    steps.define('run', "the denominator of a line's slope");
    steps.define('run′', 'the inverse of the run');
    steps.define('λ', "the line's slope");

    const P = { ...point, tag: '1' };
    const result = { doublings: 0, additions: 0 };
    let [sum, multiple, name]: [Tagged | null, bigint, string] = [P, 1n, 'P'];
    const bits = k.toString(2);
    for (let at = 1; at < bits.length; at++) {
      for (const doubling of bits[at] === '1' ? [true, false] : [true]) {
        multiple += doubling ? multiple : 1n;
        result[doubling ? 'doublings' : 'additions']++;
        const tag = String(toy ? multiple : 1 + result.doublings + result.additions);
        const next = toy ? `${tag}P` : `P_${tag}`;
        const place = `bit ${at + 1} from the top${toy ? ` of binary ${bits}` : ''}`;
        steps.section = doubling
          ? `Double for ${place}: ${next} = ${name} + ${name}`
          : `Add P, as that bit is 1: ${next} = ${name} + P`;
        // Neither doubling O nor adding P to it takes any arithmetic.
        if (sum) sum = describeSum(steps, curve, [sum, doubling ? sum : P], tag, multiple);
        else if (!doubling) sum = P;
        name = next;
      }
    }
    if (sum) checkPoint(steps, curve, [`x_${sum.tag}`, `y_${sum.tag}`], sum);
    return { given: { ...curve, point, k }, result: { product: sum && { x: sum.x, y: sum.y }, ...result } };
  },
};

function describeSum(steps: Steps, curve: Curve, [A, B]: Tagged[], tag: string, multiple: bigint): Tagged | null {
  const { p, a } = curve;
  const line = lineThrough(curve, A, B);
  const { tangent, run } = line;
  const [xA, yA, xB, yB] = [`x_${A.tag}`, `y_${A.tag}`, `x_${B.tag}`, `y_${B.tag}`];
  const slant = tangent
    ? 'A point is added to itself along its tangent, and this is the denominator of the slope.'
    : 'The line through the two points goes this far across.';
  const vertical =
    'The line is vertical, so this multiple is O, the point at infinity. O doubled is O, and O + P is P again.';
  const why = run ? slant : vertical;
  if (tangent) steps.add(`run = 2 · ${yA} mod p`, { [yA]: A.y, p }, run, why);
  else steps.add(`run = (${xB} − ${xA}) mod p`, { [xB]: B.x, [xA]: A.x, p }, run, why);
  if (!line.sum) return null;

  const { runInverse, slope: λ, sum } = line;
  steps.add('run′ = run^−1 mod p', { run, p }, runInverse, 'To divide modulo p is to multiply by an inverse.');
  steps.add(
    `λ = (${tangent ? `3 · ${xA}^2 + a` : `${yB} − ${yA}`}) · run′ mod p`,
    { ...(tangent ? { [xA]: A.x, a } : { [yB]: B.y, [yA]: A.y }), 'run′': runInverse, p },
    λ,
    'The slope is the rise over the run.',
  );
  steps.add(
    `x_${tag} = (λ^2 − ${xA} − ${xB}) mod p`,
    { λ, [xA]: A.x, [xB]: B.x, p },
    sum.x,
    'A line meets the curve three times, and the three x add up to λ^2.',
  );
  steps.add(
    `y_${tag} = (λ · (${xA} − x_${tag}) − ${yA}) mod p`,
    { λ, ...coordinates(A.tag, A), [`x_${tag}`]: sum.x, p, multiple },
    sum.y,
    'Follow the line to the third point, and take its mirror image.',
  );
  return { ...sum, tag };
}
