/** A fixed-base power as a picture: digits choose entries, entries go into buckets, and buckets into the result. */
import type { Method } from 'splitpow';
import type { Step, Trace } from 'splitpow/teach';
import { fill, h, mark } from '../ui/dom.js';
import { math } from '../ui/math.js';
import { digitStrip } from './digit-strip.js';
import { abridge, excerpt } from './excerpt.js';
import { type Progress, progressOf, type Spot } from './progress.js';
import { tableGrid } from './table-grid.js';

const MAX_BUCKETS = 8;
const SVG = 'http://www.w3.org/2000/svg';

export interface Picture {
  readonly element: HTMLElement;
  /** Draws the state after the first `shown` steps. */
  draw(trace: Trace<'fixed-base'>, shown: number): void;
}

export function createPicture(): Picture {
  const [digits, table, buckets, result] = ['digits', 'table', 'buckets', 'result'].map((part) =>
    h('div', { class: `part-${part}` }),
  );
  const wire = document.createElementNS(SVG, 'path');
  const canvas = document.createElementNS(SVG, 'svg');
  canvas.append(wire);
  const label =
    'The digits, the table, the buckets and the result, as they stand after this step. The steps say the same in words.';
  const element = h(
    'div',
    { class: 'card picture', role: 'img', 'aria-label': label },
    digits,
    table,
    buckets,
    result,
    canvas,
  );
  let latest: Parameters<Picture['draw']> | undefined;

  function draw(trace: Trace<'fixed-base'>, shown: number): void {
    latest = [trace, shown];
    const progress = progressOf(trace.steps, shown);
    const { method } = trace.given;
    const bucketCount = bucketsOf(method);
    const count = bucketCount ?? lastRegister(trace.steps);
    const focus = Number(/\d+/.exec(progress.to === 'A' ? (progress.from ?? '') : (progress.to ?? ''))?.[0] ?? 1);
    const boxes = excerpt(count, focus - 1, MAX_BUCKETS).map((at) =>
      at === undefined ? h('div', { class: 'gap' }, '⋮') : register(`Y_${at + 1}`, progress),
    );

    fill(digits, heading(`Digits of k = ${abridge(trace.given.exponent)}`), digitStrip(trace, progress));
    buckets.hidden = count === 0;
    fill(buckets, heading(bucketCount ? 'Buckets' : 'Registers'), h('div', { class: 'registers' }, ...boxes));
    fill(result, heading('Result'), register('A', progress));
    const rem = Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
    fill(
      table,
      heading('Table: the exponent of g in each entry'),
      tableGrid(trace.result.program.table, method, progress, table.clientWidth / rem),
    );
    const [from, to] = [progress.from, progress.to].map((spot) =>
      element.querySelector(`[data-spot="${spot}"]`)?.getBoundingClientRect(),
    );
    mark(wire, 'd', from && to && arrow(from, to, canvas.getBoundingClientRect(), rem));
  }

  const redraw = (): void => (latest && element.offsetParent ? draw(...latest) : undefined);
  addEventListener('resize', redraw);
  document.fonts.addEventListener('loadingdone', redraw);
  return { element, draw };
}

/** A splitting shows all its buckets, even those that this exponent leaves empty. Another method has no such count. */
function bucketsOf(method: Method): number | undefined {
  if (method.name === 'prime-split') return method.bound - 1;
  if (method.name === 'rns-split') return method.m1 - 1;
  return method.name === 'regular-rns-split' ? method.m1 : undefined;
}

/** The highest n for which a step writes the register Y_n, or 0 if the steps write only the result. */
function lastRegister(steps: readonly Step[]): number {
  return steps.reduce((last, { formula }) => Math.max(last, Number(/^Y_(\d+)/.exec(formula)?.[1] ?? 0)), 0);
}

function heading(text: string): HTMLElement {
  return h('p', { class: 'part-name' }, text);
}

function register(spot: Spot, { registers, from, to }: Progress): HTMLElement {
  const exponent = registers.get(spot);
  const state = `${exponent === undefined ? '' : ' used'}${spot === to || spot === from ? ' active' : ''}`;
  return h(
    'div',
    { class: `register${state}`, 'data-spot': spot },
    h('small', {}, math(spot)),
    exponent === undefined ? 'empty' : abridge(exponent),
  );
}

/** An SVG path from one box to another, with a head. It leaves a cell along the gap under its row. */
function arrow(from: DOMRect, to: DOMRect, origin: DOMRect, rem: number): string {
  const at = (x: number, y: number): string => `${x - origin.left} ${y - origin.top}`;
  const middle = (box: DOMRect): [number, number] => [box.left + box.width / 2, box.top + box.height / 2];
  const [[fromX, fromY], [toX, toY]] = [middle(from), middle(to)];
  const head = 0.35 * rem;
  const sideways = `m${-head} ${-head}l${head} ${head}l${-head} ${head}`;
  const fromCell = from.width < to.width / 1.5;
  if (fromCell && to.left >= from.right + 2 * rem) {
    const [lane, turn] = [from.bottom + 0.35 * rem, to.left - 2 * rem];
    return `M${at(fromX, from.bottom)}L${at(fromX, lane)}L${at(Math.max(fromX, turn), lane)}C${at(turn + rem, lane)} ${at(turn + rem / 2, toY)} ${at(to.left, toY)}${sideways}`;
  }
  if (!fromCell && to.left >= from.right)
    return `M${at(from.right, fromY)}C${at(to.left, fromY)} ${at(from.right, toY)} ${at(to.left, toY)}${sideways}`;
  if (Math.abs(to.left - from.left) < 1 && Math.abs(to.width - from.width) < 1) {
    return `M${at(from.left, fromY)}C${at(from.left - 1.5 * rem, fromY)} ${at(to.left - 1.5 * rem, toY)} ${at(to.left, toY)}${sideways}`;
  }
  const downwards = `m${-head} ${-head}l${head} ${head}l${head} ${-head}`;
  return `M${at(fromX, from.bottom)}C${at(fromX, from.bottom + rem)} ${at(toX, to.top - 2 * rem)} ${at(toX, to.top)}${downwards}`;
}
