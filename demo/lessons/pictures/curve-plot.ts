/** Every point of a toy curve, with some of them marked and a line through them. */
import { fill, h, mark } from '../../ui/dom.js';
import { signed } from '../../ui/format.js';
import { math } from '../../ui/math.js';
import { svg } from './svg.js';

export type Curve = Record<'p' | 'a' | 'b', bigint>;
export type Point = Record<'x' | 'y', bigint>;

export interface Mark {
  /** Null stands for O, the point at infinity. */
  readonly point: Point | null;
  readonly name: string;
  readonly style: 'given' | 'passing' | 'found';
}

export interface Scene {
  readonly marks: readonly Mark[];
  /** A slope of null makes the line vertical. */
  readonly line?: { through: Point; slope: bigint | null } | undefined;
  /** Two points to join, as each other's mirror image. */
  readonly mirror?: readonly [Point, Point] | undefined;
  /** Sentences to go under the list of the marks. */
  readonly notes?: readonly (string | false)[];
  readonly pick?: Picker | undefined;
}

/** What a click on a point does. */
export interface Picker {
  readonly hint: string;
  /** Tells whether a point may be chosen. Without it, any may. */
  allows?(point: Point): boolean;
  /** It draws the lesson again before it returns. */
  choose(point: Point): void;
}

/** Above this prime, the points would run together on a phone. */
export const MAX_DRAWN = 127n;

const SIDE = 360;
const MARGIN = { left: 30, top: 38, right: 22, bottom: 26 };
/** O has no coordinates, so it is drawn above the grid. */
const INFINITY_AT = [SIDE, -24];
/** The pointer aims at the nearest point within this distance, on the scale of SIDE. */
const REACH = 24;

/** The points of a toy curve, found by trying every x. */
export function pointsOf({ p, a, b }: Curve): Point[] {
  const all = Array.from({ length: Number(p) }, (_, at) => BigInt(at));
  const roots = all.map((): bigint[] => []);
  for (const y of all) roots[Number((y * y) % p)].push(y);
  return all.flatMap((x) => {
    const square = (x * x * x + (a % p) * x + (b % p) + p * p * p) % p;
    return roots[Number(square)].map((y) => ({ x, y }));
  });
}

export function pointText({ x, y }: Point): string {
  return `(${x}, ${y})`;
}

export function plotCurve(curve: Curve, scene: Scene): HTMLElement {
  if (curve.p > MAX_DRAWN) {
    return h(
      'p',
      { class: 'card note' },
      `This curve has too many points to draw. A prime up to ${MAX_DRAWN} has a picture.`,
    );
  }
  const points = pointsOf(curve);
  const p = Number(curve.p);
  const unit = SIDE / p;
  const across = (x: bigint | number): number => (Number(x) + 0.5) * unit;
  const up = (y: bigint | number): number => SIDE - across(y);
  const radius = Math.max(2, Math.min(4.5, unit / 3));
  const placeOf = (point: Point | null): number[] => (point ? [across(point.x), up(point.y)] : INFINITY_AT);
  const dot = (point: Point | null, r: number, style: string): SVGElement => {
    const [cx, cy] = placeOf(point);
    return svg('circle', { cx, cy, r, class: style });
  };
  const label = (point: Point | null, text: string): SVGElement => {
    const [x, y] = placeOf(point);
    const place = x > 0.75 * SIDE ? { x: x - 10, 'text-anchor': 'end' } : { x: x + 8, 'text-anchor': 'start' };
    return svg('text', { ...place, y: point ? y - 8 : y + 5 }, text);
  };

  const every = [1, 2, 5, 10, 20].find((step) => p / step <= 12) as number;
  const ticks = Array.from({ length: Math.ceil(p / every) }, (_, at) => at * every);
  const axes = [
    svg('path', { class: 'grid', d: ticks.map((at) => `M${across(at)} 0V${SIDE}M0 ${up(at)}H${SIDE}`).join('') }),
    svg('rect', { class: 'frame', width: SIDE, height: SIDE }),
    ...ticks.flatMap((at) => [
      svg('text', { class: 'tick', x: across(at), y: SIDE + 17, 'text-anchor': 'middle' }, String(at)),
      svg('text', { class: 'tick', x: -6, y: up(at) + 4, 'text-anchor': 'end' }, String(at)),
    ]),
    svg('text', { class: 'tick', x: SIDE + 8, y: SIDE + 4 }, 'x'),
    svg('text', { class: 'tick', x: -4, y: -8 }, 'y'),
  ];

  const { line, mirror, pick } = scene;
  const wrapped = line && wrapLine(p, line.through, line.slope);
  const strokes = wrapped?.pieces.map(([x1, y1, x2, y2]) => `M${across(x1)} ${up(y1)}L${across(x2)} ${up(y2)}`);
  const isAllowed = (point: Point): boolean => pick?.allows?.(point) ?? true;
  const dots = points.map((point) => dot(point, radius, `point dot${isAllowed(point) ? '' : ' barred'}`));

  // Marks on one point share a label, and the latest gives it its colour.
  const places = new Map<string, Mark[]>();
  for (const one of scene.marks) {
    const text = one.point ? pointText(one.point) : 'O';
    places.set(text, [...(places.get(text) ?? []), one]);
  }
  const marked = Array.from(places, ([text, marks]) => ({
    ...marks[marks.length - 1],
    names: marks.map(({ name }) => name),
    text,
  }));
  const labels = marked.map(({ point, names, style }) => {
    // The caption has room for all of a point's names, and the picture for two.
    const few = names.length > 2 ? [names[0], '…', names[names.length - 1]] : names;
    const text = (point ? few : [...few, 'O']).join(' = ');
    return svg('g', { class: `mark ${style}` }, dot(point, radius + 2.5, 'dot'), label(point, text));
  });
  const sight = svg('g', { class: 'sight' });

  const { left, top, right, bottom } = MARGIN;
  const picture = svg(
    'svg',
    {
      viewBox: `${-left} ${-top} ${SIDE + left + right} ${SIDE + top + bottom}`,
      role: 'img',
      'aria-label': `The ${points.length} points of the curve on a grid of ${p} by ${p}${line ? ', and a line' : ''}. The caption lists those that are marked.`,
    },
    ...axes,
    // An inner <svg> cuts the line off at the frame.
    strokes && svg('svg', { width: SIDE, height: SIDE }, svg('path', { class: 'line', d: strokes.join('') })),
    mirror && svg('path', { class: 'mirror', d: `M${across(mirror[0].x)} ${up(mirror[0].y)}V${up(mirror[1].y)}` }),
    ...dots,
    ...labels,
    sight,
  ) as SVGSVGElement;

  // Points can lie closer together than a target that is large enough to hit, so the nearest one is taken. A click's
  // own coordinates are rounded to whole pixels, so it takes the point at which the pointer went down.
  let aimed: Point | undefined;
  function aim(event: PointerEvent): void {
    const at = new DOMPoint(event.clientX, event.clientY).matrixTransform(picture.getScreenCTM()?.inverse());
    const distances = points.map(({ x, y }) => Math.hypot(across(x) - at.x, up(y) - at.y));
    aimed = points[distances.indexOf(Math.min(REACH, ...distances))];
    fill(sight, aimed && dot(aimed, radius + 4, 'ring'), aimed && label(aimed, pointText(aimed)));
    mark(picture, 'class', !!pick && !!aimed && isAllowed(aimed) && 'aiming');
  }
  picture.addEventListener('pointermove', aim);
  picture.addEventListener('pointerdown', aim);
  picture.addEventListener('pointerleave', () => fill(sight));
  picture.addEventListener('click', () => {
    const point = aimed;
    if (pick && point && isAllowed(point)) holdStill(() => pick.choose(point));
  });

  const notes = [wrapped?.note, ...(scene.notes ?? [])].filter((note): note is string => !!note);
  const caption = h(
    'figcaption',
    {},
    h('p', { class: 'curve-name' }, math(equationOf(curve))),
    h('p', { class: 'note' }, `It has these ${points.length} points, and O, the point at infinity.`),
    h('ul', {}, ...marked.map(({ names, text, style }) => h('li', { class: style }, [...names, text].join(' = ')))),
    ...notes.map((note) => h('p', {}, math(note))),
    pick && h('p', { class: 'note screen-only' }, pick.hint),
  );
  return h('figure', { class: 'card curve' }, picture, caption);
}

/**
 * Draws the lesson again, and puts the new picture where the old one was in the window. What lies above a picture changes
 * its height with the numbers, and a second click must find the same point under the pointer.
 */
function holdStill(redraw: () => void): void {
  const find = (): HTMLElement | null => document.querySelector('figure.curve');
  const topOf = (figure: HTMLElement | null): number => figure?.getBoundingClientRect().top ?? 0;
  const top = topOf(find());
  redraw();
  const figure = find();
  if (!figure) return;
  const scroll = (): number => {
    scrollBy(0, topOf(figure) - top);
    return topOf(figure) - top;
  };
  // A page that is now too short to scroll far enough, either way, gets a margin until its next drawing.
  const excess = scroll();
  if (excess <= -1) figure.style.marginTop = `${-excess}px`;
  if (excess >= 1) {
    const ample = excess + innerHeight;
    figure.style.marginBottom = `${ample}px`;
    scroll();
    figure.style.marginBottom = `${ample - Math.floor(document.body.getBoundingClientRect().bottom - innerHeight)}px`;
  }
}

function equationOf({ p, a, b }: Curve): string {
  const term = (value: bigint, x: string): string => {
    const size = value < 0n ? -value : value;
    return size ? ` ${value < 0n ? '−' : '+'} ${size === 1n && x ? '' : size}${x}` : '';
  };
  return `y^2 = x^3${term(a, 'x')}${term(b, '')} modulo ${p}`;
}

/**
 * A line modulo p is p points, and any fraction rise / run that equals its slope modulo p joins them all. The fraction
 * with the smallest terms wraps around the fewest times, and so is the one that still looks like a line.
 */
function wrapLine(p: number, through: Point, slope: bigint | null): { pieces: number[][]; note?: string } {
  const [x, y] = [Number(through.x), Number(through.y)];
  if (slope === null) return { pieces: [[x, -1, x, p]] };
  const [[rise, run]] = Array.from({ length: p - 1 }, (_, at) => {
    const climb = (Number(slope) * (at + 1)) % p;
    return [2 * climb > p ? climb - p : climb, at + 1];
  }).sort(([a, b], [c, d]) => Math.hypot(a, b) - Math.hypot(c, d));
  const turns = Math.abs(rise) + run;
  const pieces = Array.from({ length: 2 * turns + 1 }, (_, at) => {
    const height = (column: number): number => y + (rise * (column - x) + (at - turns) * p) / run;
    return [-1, height(-1), p, height(p)];
  });
  const drawn = run === 1 ? signed(rise) : `${signed(rise)}/${run}`;
  const same = drawn === String(slope) ? '' : ` It is drawn with the slope ${drawn}, which is ${slope} modulo ${p}.`;
  return { pieces, note: `The strokes are one line, which wraps around at the edges.${same}` };
}
