/** ECDSA (FIPS 186-5, 6.4), in the order and with the names of the DSA lesson. The digest z is taken whole. */
import type { Integer } from '../../support/integer.js';
import { commit, invertNonce, NONCE, SECRET_RANGE } from '../dsa.js';
import type { Fields } from '../input.js';
import type { Lesson, Steps } from '../lesson.js';
import { inverse, isPrime } from '../numbers.js';
import {
  addPoints,
  type Curve,
  type CurveInput,
  coordinates,
  defineCurve,
  definePoint,
  MAX_SEARCHED,
  multiplyPoint,
  type Point,
  type PointInput,
  readCurve,
  readPoint,
  readShort,
} from './points.js';

export const ecdsa: Lesson<
  CurveInput & { generator: PointInput; order: Integer; d: Integer; k: Integer; digest: Integer },
  { publicKey: Point; r: bigint; s: bigint; valid: boolean }
> = {
  title: 'ECDSA signing',
  fields: ['p', 'a', 'b', 'generator', 'order', 'd', 'k', 'digest'],
  run(input, steps) {
    const curve = readCurve(input);
    const G = readPoint(input, 'generator', curve);
    const q = readOrder(input, curve, G);
    const [d, k] = ['d', 'k'].map((name) => input.below(name, 1n, q, 'the order q', SECRET_RANGE));
    const z = input.natural('digest');
    defineCurve(steps, curve);
    definePoint(steps, 'G', 'the generator G', G);
    steps.define('q', 'the order of G', q);
    steps.define('d', 'the private key', d);
    steps.define('k', NONCE, k);
    steps.define('z', 'the digest of the message', z);
    // A sheet has no details to open, so its symbols carry the rule for adding points.
    steps.define('x', 'x(…) is the x of a sum or multiple of points. (x_1, y_1) + (x_2, y_2) has x = λ^2 − x_1 − x_2');
    steps.define('y', 'y(…) is its y. That sum has y = λ · (x_1 − x) − y_1, all modulo p');
    steps.define('λ', 'the slope in that sum: (y_2 − y_1) / (x_2 − x_1), or (3 · x_1^2 + a) / (2 · y_1) to double');

    steps.section = 'Make the public key';
    definePoint(steps, 'Q', 'the public key Q');
    const Q = describeMultiple(steps, curve, 'Q', ['d', d], ['G', G], {
      x: 'Where DSA raises g to a power, ECDSA takes a multiple of the point G.',
      y: 'Finding the private key d from Q is the discrete logarithm problem on the curve.',
    });

    steps.section = 'Sign';
    steps.define('x_K', "the x of the nonce's point K");
    const K = describeMultiple(steps, curve, 'K', ['k', k], ['G', G], {
      x: 'This multiple of the fixed point G is nearly all the work of signing, and is what a table speeds up.',
    });
    const r = commit(input, steps, { name: 'x_K', value: K.x }, q);
    const kInverse = invertNonce(steps, k, q);
    steps.define('s', 'the second half of the signature');
    const s = (kInverse * (z + d * r)) % q;
    if (s === 0n) input.refuse('k', 'gives s = 0, which has no inverse for the verifier: choose another k');
    const ties = 'The second half ties the digest to the private key, and the secret nonce hides that key.';
    steps.add('s = k′ · (z + d · r) mod q', { 'k′': kInverse, z, d, r, q }, s, ties);

    return {
      given: { ...curve, generator: G, order: q, d, k, digest: z },
      result: { publicKey: Q, r, s, valid: verify(steps, curve, { G, Q }, { q, z, r, s }) === r },
    };
  },
};

function readOrder(input: Fields, curve: Curve, G: Point): bigint {
  const q = readShort(input, 'order');
  if (isPrime(q) && !multiplyPoint(curve, q, G)) return q;
  const complaint = 'must be a prime q for which q · G is the point at infinity';
  const code = q < 2n ? 'OUT_OF_RANGE' : 'INVALID_ARGUMENT';
  if (curve.p > MAX_SEARCHED) input.refuse('order', `${complaint}: signing counts multiples of G modulo q`, code);
  let order = 1n;
  for (let sum: Point | null = G; sum; order++) sum = addPoints(curve, sum, G);
  const advice = isPrime(order) ? '' : ', which is not prime, so choose another G';
  return input.refuse('order', `${complaint}: this G has order ${order}${advice}`, code);
}

/** Gives a step to each coordinate that has a `why`. The factor is in [1, q), so the multiple is never at infinity. */
function describeMultiple(
  steps: Steps,
  curve: Curve,
  tag: string,
  [factor, k]: [string, bigint],
  [base, point]: [string, Point],
  whys: { x: string; y?: string },
): Point {
  const multiple = multiplyPoint(curve, k, point) as Point;
  for (const [axis, why] of Object.entries(whys)) {
    steps.add(
      `${axis}_${tag} = ${axis}(${factor} · (x_${base}, y_${base}))`,
      { [factor]: k, ...coordinates(base, point) },
      multiple[axis as keyof Point],
      why,
      { kind: 'curve-multiply', ...curve, point: { ...point }, k },
    );
  }
  return multiple;
}

function verify(
  steps: Steps,
  curve: Curve,
  { G, Q }: Record<'G' | 'Q', Point>,
  { q, z, r, s }: Record<'q' | 'z' | 'r' | 's', bigint>,
): bigint {
  steps.section = 'Verify';
  steps.define('w', 'the inverse of s');
  steps.define('u_1', "the verifier's multiple of G");
  steps.define('u_2', "the verifier's multiple of Q");
  const undo = 'For a true signature, w · (z + d · r) is the nonce k again.';
  const w = steps.add('w = s^−1 mod q', { s, q }, inverse(s, q), undo);
  const u_1 = steps.add('u_1 = z · w mod q', { z, w, q }, (z * w) % q, "This is the digest's share of k.");
  const rest = 'The rest of k is d times this, and Q supplies the d without revealing it.';
  const u_2 = steps.add('u_2 = r · w mod q', { r, w, q }, (r * w) % q, rest);

  let V: Point;
  if (u_1 === 0n) {
    V = describeMultiple(steps, curve, 'V', ['u_2', u_2], ['Q', Q], {
      x: 'u_1 · G is the point at infinity, which adds nothing, so this multiple alone rebuilds K.',
    });
  } else {
    definePoint(steps, 'V1', 'the point V_1 = u_1 · G');
    definePoint(steps, 'V2', 'the point V_2 = u_2 · Q');
    const V_1 = describeMultiple(steps, curve, 'V1', ['u_1', u_1], ['G', G], {
      x: "The point V_1 takes the place of DSA's g^u_1.",
      y: 'Adding two points takes both coordinates of each.',
    });
    const V_2 = describeMultiple(steps, curve, 'V2', ['u_2', u_2], ['Q', Q], {
      x: "The point V_2 takes the place of DSA's y^u_2.",
      y: 'V_2 is u_2 · d times G, and the verifier finds it without knowing d.',
    });
    V = addPoints(curve, V_1, V_2) as Point;
    steps.add(
      'x_V = x((x_V1, y_V1) + (x_V2, y_V2))',
      { ...coordinates('V1', V_1), ...coordinates('V2', V_2) },
      V.x,
      'If the signature is true, this rebuilds K from public values alone.',
      { kind: 'curve-add', ...curve, first: V_1, second: V_2 },
    );
  }
  steps.define('x_V', 'the x of the point V = u_1 · G + u_2 · Q');
  steps.define('v', 'what the verifier compares with r');
  return steps.add('v = x_V mod q', { x_V: V.x, q }, V.x % q, 'v equals r, so the signature is valid.');
}
