/** A fixed-base power as a picture: digits choose entries, entries go into buckets, and buckets into the result. */
import type { Trace } from 'splitpow/teach';
import { fill, h, mark } from '../ui/dom.js';
import { math } from '../ui/math.js';
import { bucketsOf } from './cards.js';
import { abridge } from './excerpt.js';
import { type Progress, progressAt } from './progress.js';
import { type Box, type Room, type Row, type Scene, sceneOf } from './scene.js';

const SVG = 'http://www.w3.org/2000/svg';

const WIDE = { lines: 1, rows: 7, registers: 8, figures: 12, blank: '?', empty: 'empty' };
/** On a phone the picture must leave room on the screen for its step. */
const NARROW = { ...WIDE, rows: 5, registers: 9, figures: 10 };
/** A page's width cannot be measured before it is printed. This fits both A4 and US Letter. */
const PAPER: Room = { ...WIDE, width: 48, tableWidth: 48, lines: 4, rows: 16, registers: 24 };
const WORKSHEET: Room = { ...PAPER, blank: '___', empty: '' };

export interface Picture {
  readonly element: HTMLElement;
  /** Draws the state once `shown` steps have their answers on show, and marks what step `at`, counted from 0, names. */
  draw(trace: Trace<'fixed-base'>, shown: number, at: number): void;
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
  const narrow = matchMedia('(width < 40rem)');
  let latest: Parameters<Picture['draw']> | undefined;
  let printing = false;

  function paint(trace: Trace<'fixed-base'>, progress: Progress, room: Room): Scene {
    const scene = sceneOf(trace, progress, room);
    const hasBuckets = !!bucketsOf(trace);
    const cards = scene.digits.map((card) => (card ? digitCard(card) : gap('li', '…')));
    const strip = h('ol', { class: `digits${hasBuckets ? ' split' : ''}` }, ...cards);
    fill(digits, heading(`Digits of k = ${abridge(trace.given.exponent)}`), strip);
    const rows = scene.rows.map((row) => (row ? tableRow(row) : gap('div', '⋮')));
    fill(table, heading('Table: the exponent of g in each entry'), h('div', { class: 'grid' }, ...rows));
    const boxes = scene.registers.map((box) => (box ? register(box) : gap('div', '⋯')));
    buckets.hidden = boxes.length === 0;
    fill(buckets, heading(hasBuckets ? 'Buckets' : 'Registers'), h('div', { class: 'registers' }, ...boxes));
    fill(result, heading('Result'), register(scene.result));
    return scene;
  }

  function draw(trace: Trace<'fixed-base'>, shown: number, at: number): void {
    latest = [trace, shown, at];
    if (printing) {
      paint(trace, progressAt(trace, shown), shown ? PAPER : WORKSHEET);
      return;
    }
    const rem = Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
    const progress = progressAt(trace, shown, at);
    const room = (): Room => ({
      ...(narrow.matches ? NARROW : WIDE),
      width: digits.clientWidth / rem,
      tableWidth: table.clientWidth / rem,
    });
    const before = room();
    let scene = paint(trace, progress, before);
    // The table's width changes when the buckets come or go.
    if (room().tableWidth !== before.tableWidth) scene = paint(trace, progress, room());
    const place = (spot: string): DOMRect =>
      (element.querySelector(`[data-spot="${spot}"]`) as Element).getBoundingClientRect();
    const origin = canvas.getBoundingClientRect();
    mark(wire, 'd', scene.arrows.map(([from, to]) => arrow(place(from), place(to), origin, rem)).join('') || false);
  }

  const redraw = (): void => (latest && element.offsetParent ? draw(...latest) : undefined);
  addEventListener('resize', redraw);
  document.fonts.addEventListener('loadingdone', redraw);
  // The stepper then has the view drawn again, with every step on show, or for a worksheet none.
  for (const type of ['beforeprint', 'afterprint']) {
    addEventListener(type, () => (printing = type === 'beforeprint'), { capture: true });
  }
  return { element, draw };
}

function heading(text: string): HTMLElement {
  return h('p', { class: 'part-name' }, text);
}

function gap(tag: 'li' | 'div', dots: string): HTMLElement {
  return h(tag, { class: 'gap' }, dots);
}

function classOf(kind: string, { used, active }: { used?: boolean; active: boolean }): string {
  return `${kind}${used ? ' used' : ''}${active ? ' active' : ''}`;
}

function digitCard(card: NonNullable<Scene['digits'][number]>): HTMLElement {
  return h(
    'li',
    { class: classOf('digit', card) },
    h('small', {}, math(card.name)),
    h('b', {}, card.value),
    card.details.length > 0 && h('span', {}, card.details.join('\n')),
  );
}

function tableRow({ scale, cellWidth, cells }: Row): HTMLElement {
  const boxes = cells.map((cell) => {
    if (!cell) return h('span', { class: 'cell gap' }, '…');
    const tag = cell.tag && h('small', {}, math(cell.tag));
    return h('span', { class: classOf('cell', cell), 'data-spot': cell.spot }, cell.text, tag);
  });
  const element = h('div', {}, h('span', { class: 'scale' }, math(`${scale} ×`)), ...boxes);
  element.style.setProperty('--cell', `${cellWidth}rem`);
  return element;
}

function register(box: Box): HTMLElement {
  return h('div', { class: classOf('register', box), 'data-spot': box.spot }, h('small', {}, math(box.spot)), box.text);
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
