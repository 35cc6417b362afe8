/** What each lesson on curves has found so far, as a picture. */
import { type Step, type Trace, trace } from 'splitpow/teach';
import { h } from '../../ui/dom.js';
import { math } from '../../ui/math.js';
import { table } from '../../ui/table.js';
import { answersOf, nameOf } from './answers.js';
import { MAX_DRAWN, type Mark, type Picker, type Point, plotCurve } from './curve-plot.js';

export function drawSum({ given, steps }: Trace<'curve-add'>, shown: number, pick: Picker): HTMLElement {
  const { first, second } = given;
  const { run, λ, x_R: x, y_R, y_S } = answersOf(steps, shown);
  const marks: Mark[] = [
    { point: first, name: 'P', style: 'given' },
    { point: second, name: 'Q', style: 'given' },
  ];
  const [R, S] = [y_R, y_S].map((y) => (x === undefined || y === undefined ? undefined : { x, y }));
  if (R) marks.push({ point: R, name: 'R', style: 'passing' });
  if (S) marks.push({ point: S, name: 'P + Q', style: 'found' });
  if (run === 0n) marks.push({ point: null, name: 'P + Q', style: 'found' });
  const slope = run === 0n ? null : λ;
  return plotCurve(given, {
    marks,
    line: slope === undefined ? undefined : { through: first, slope },
    mirror: R && S && [R, S],
    notes: [
      slope === null && 'The line is vertical, and meets no third point: P + Q = O.',
      !!S && 'The sum is the mirror image of R, since y and p − y have the same square.',
    ],
    pick,
  });
}

/** The most multiples to mark. More would hide each other, so only the latest are drawn. */
const MOST_MULTIPLES = 8;

export function drawMultiples({ given, steps }: Trace<'curve-multiply'>, shown: number, pick: Picker): HTMLElement {
  const multiples = multiplesIn(given, steps.slice(0, shown)).slice(-MOST_MULTIPLES);
  const passesInfinity = multiples.slice(0, -1).some(({ point }) => !point);
  return plotCurve(given, {
    marks: [{ point: given.point, name: 'P', style: 'given' }, ...multiples],
    notes: [
      passesInfinity
        ? 'O doubled is O, and O + P is P again. Neither takes a step.'
        : multiples.length > 1 && 'The multiples land all over the grid. On a large curve, that is what hides k.',
    ],
    pick,
  });
}

/**
 * Follows the doublings and additions as far as these steps go. Each starts with its `run`, and ends there if that is 0,
 * or else with the y of its result. One that starts from O has no steps.
 */
function multiplesIn({ point: P, k }: Trace<'curve-multiply'>['given'], steps: readonly Step[]): Mark[] {
  const endings = steps.filter((step) => (nameOf(step) === 'run' ? step.answer === 0n : nameOf(step).startsWith('y_')));
  const marks: Mark[] = [];
  let [point, multiple]: [Point | null, bigint] = [P, 1n];
  for (const bit of k.toString(2).slice(1)) {
    for (const isDoubling of bit === '1' ? [true, false] : [true]) {
      multiple += isDoubling ? multiple : 1n;
      if (point) {
        const step = endings.shift();
        if (!step) return marks;
        point = nameOf(step) === 'run' ? null : { x: step.values[nameOf(step).replace('y', 'x')], y: step.answer };
      } else if (!isDoubling) point = P;
      const name = k < 1n << 16n ? `${multiple}P` : multiple === k ? 'kP' : `P${marks.length + 2}`;
      marks.push({ point, name, style: multiple === k ? 'found' : 'passing' });
    }
  }
  return marks;
}

/** Each row's name, its equation in DSA and in ECDSA, and the steps of ECDSA that it covers. */
const SCHEMES: [string, string, string, string[]][] = [
  ['Group', 'Powers of g modulo p', 'Multiples of the point G', []],
  ['Order', 'g^q mod p = 1', 'q · G = O', []],
  ['Public key', 'y = g^x mod p', 'Q = d · G', ['x_Q', 'y_Q']],
  ['Sign', 'K = g^k mod p', 'K = k · G', ['x_K']],
  ['First half', 'r = K mod q', 'r = x_K mod q', ['r']],
  ['Second half', 's = k^−1 · (z + x · r) mod q', 's = k^−1 · (z + d · r) mod q', ['k′', 's']],
  ['Verify', 'w = s^−1 mod q', 'w = s^−1 mod q', ['w']],
  ['Shares', 'u_1 = z · w, u_2 = r · w mod q', 'u_1 = z · w, u_2 = r · w mod q', ['u_1', 'u_2']],
  ['Rebuild K', 'V = g^u_1 · y^u_2 mod p', 'V = u_1 · G + u_2 · Q', ['x_V1', 'y_V1', 'x_V2', 'y_V2', 'x_V']],
  ['Accept if', 'V mod q = r', 'x_V mod q = r', ['v']],
];

/** The step after which each point is known. */
const SIGNING_POINTS: Record<string, Omit<Mark, 'point'>> = {
  y_Q: { name: 'Q', style: 'given' },
  x_K: { name: 'K', style: 'found' },
  y_V1: { name: 'V₁', style: 'passing' },
  y_V2: { name: 'V₂', style: 'passing' },
  x_V: { name: 'V', style: 'found' },
};

export function drawSigning({ given, steps }: Trace<'ecdsa'>, shown: number, pick: Picker): HTMLElement {
  const latest = shown > 0 && nameOf(steps[shown - 1]);
  const rows = SCHEMES.map(([name, dsa, ecdsa, covered]) => ({
    best: covered.some((step) => step === latest),
    cells: [name, math(dsa), math(ecdsa)],
  }));
  const schemes = table('The same scheme in two groups', [{ name: 'Part' }, { name: 'DSA' }, { name: 'ECDSA' }], rows);
  const drawn = given.p > MAX_DRAWN ? [] : steps.slice(0, shown).filter((step) => nameOf(step) in SIGNING_POINTS);
  const marks = drawn.map((step) => ({ ...SIGNING_POINTS[nameOf(step)], point: pointFoundBy(step) }));
  const plot = plotCurve(given, { marks: [{ point: given.generator, name: 'G', style: 'given' }, ...marks], pick });
  return h('div', { class: 'stack' }, schemes, plot);
}

/** Gives the point that a step finds. The step holds only one coordinate, so its detail is traced to get both. */
function pointFoundBy({ detail }: Step): Point {
  if (detail?.kind === 'curve-add') return trace(detail).result.sum as Point;
  return trace(detail as Step['detail'] & { kind: 'curve-multiply' }).result.product as Point;
}
