/** Everything that the picture shows, cut down to the room that it has. This is plain data, and touches no element. */
import type { Trace } from 'splitpow/teach';
import { bucketsOf, type Card, cardsOf } from './cards.js';
import { abridge, excerpt } from './excerpt.js';
import { entrySpot, type LookUp, type Progress, type Spot, writtenBy } from './progress.js';

export interface Room {
  /** The widths in rem of the whole picture, and of its table. */
  readonly width: number;
  readonly tableWidth: number;
  /** The most lines of digits, rows of the table and registers. */
  readonly lines: number;
  readonly rows: number;
  readonly registers: number;
  /** The most characters of a register's number. */
  readonly figures: number;
  /** What stands for a number that is still to be worked out, and for the contents of an unused register. */
  readonly blank: string;
  readonly empty: string;
}

export interface Box {
  readonly spot: Spot;
  readonly text: string;
  readonly used: boolean;
  readonly active: boolean;
}

export interface Row {
  /** The factor that the row's entries share, such as '88^2'. */
  readonly scale: string;
  /** In rem. */
  readonly cellWidth: number;
  /** `tag` says where an entry went, with a minus sign if its inverse did. */
  readonly cells: readonly ((Box & { readonly tag: string | undefined }) | undefined)[];
}

/** In each list, undefined stands for a run that is left out. */
export interface Scene {
  /** Highest first, as a number is written. */
  readonly digits: readonly ((Card & { readonly active: boolean }) | undefined)[];
  readonly rows: readonly (Row | undefined)[];
  readonly registers: readonly (Box | undefined)[];
  readonly result: Box;
  readonly arrows: readonly (readonly [from: Spot, to: Spot])[];
}

/** These are in rem: the least for a row's label and for a cell, a character, and what a box has around its characters. */
const LABEL = 4;
const CELL = 2.4;
const CHARACTER = 0.55;
const MARGIN = 0.6;
/** A row's cells are as wide as the longest of this many, around the one in use. */
const MOST_CELLS = 24;

export function sceneOf(trace: Trace<'fixed-base'>, progress: Progress, room: Room): Scene {
  const { marks, lookUps } = progress;
  const named = [...(marks.to ? [marks.to] : []), ...marks.from];
  const box = (spot: Spot): Box => {
    const exponent = progress.registers.get(spot);
    const text = exponent === undefined ? room.empty : abridge(exponent, room.figures);
    return { spot, text, used: exponent !== undefined, active: named.includes(spot) };
  };
  const places = named.filter((spot) => spot !== 'A').map((spot) => Number(spot.slice(2)) - 1);
  const filled = [...progress.registers.keys()].filter((spot) => spot !== 'A').map((spot) => Number(spot.slice(2)) - 1);
  const registers = excerpt(
    bucketsOf(trace) ?? lastRegister(trace),
    places.length ? places : filled.slice(-1),
    room.registers,
  );

  // While a splitting works out a digit, the row that it will use is the one of interest.
  const row = marks.entry?.row ?? (bucketsOf(trace) ? marks.digit : undefined) ?? lookUps.at(-1)?.row ?? 0;
  const rows = excerpt(trace.result.program.table.length, [row], room.rows);
  const sources = [...(marks.entry ? [entrySpot(marks.entry.row, marks.entry.column)] : []), ...marks.from];
  return {
    digits: digitsOf(trace, progress, room),
    rows: rows.map((at) => (at === undefined ? undefined : rowOf(trace, at, progress, room))),
    registers: registers.map((at) => (at === undefined ? undefined : box(`Y_${at + 1}`))),
    result: box('A'),
    arrows: sources.map((from) => [from, marks.to as Spot]),
  };
}

/** The highest n for which a step writes the register Y_n, or 0 if the steps write only the result. */
function lastRegister({ steps }: Trace<'fixed-base'>): number {
  return steps.reduce((last, step) => Math.max(last, Number(writtenBy(step)?.slice(2) ?? 0)), 0);
}

function digitsOf(trace: Trace<'fixed-base'>, progress: Progress, { width, lines, blank }: Room): Scene['digits'] {
  const cards = cardsOf(trace, progress, blank);
  const { digit } = progress.marks;
  const focus = digit ?? (progress.recoded ? 0 : progress.digits.size);
  const { name, value, details } = cards.at(Math.min(focus, cards.count - 1));
  const longest = Math.max(name.length - 1, value.length * 1.3, ...details.map(({ length }) => length));
  const cardWidth = Math.max(CELL, MARGIN + CHARACTER * longest) + 0.3;
  return excerpt(cards.count, [focus], Math.max(bucketsOf(trace) ? 5 : 3, lines * Math.floor(width / cardWidth)))
    .map((at) => (at === undefined ? undefined : { ...cards.at(at), active: at === digit }))
    .reverse();
}

function rowOf(trace: Trace<'fixed-base'>, row: number, { lookUps, marks }: Progress, room: Room): Row {
  const entries = trace.result.program.table[row];
  const read = lookUps.filter((lookUp) => lookUp.row === row);
  const focus = read.slice(-1).map(({ column }) => column);
  const near = excerpt(entries.length, focus, MOST_CELLS).flatMap((column) =>
    column === undefined ? [] : entries[column],
  );

  // A row's label writes its shared factor as a power. Any radix gives a true label, but the method's own gives the
  // shortest.
  const { m0, m1, radix: given = 2 } = trace.given.method as { m0?: number; m1?: number; radix?: number };
  const radix = BigInt(m0 && m1 ? m0 * m1 : given);
  let [places, unit] = [0, 1n];
  for (let next = radix; entries[0] !== 0n && entries[0] % next === 0n; next *= radix)
    [places, unit] = [places + 1, next];
  while (near.some((exponent) => exponent % unit)) [places, unit] = [places - 1, unit / radix];

  const label = (exponent: bigint): string => abridge(exponent / unit, room.figures);
  const cellWidth = Math.max(CELL, ...near.map((exponent) => MARGIN + CHARACTER * label(exponent).length));
  const scale = `${radix}^${places}`;
  const free = room.tableWidth - Math.max(LABEL, MARGIN + CHARACTER * scale.length);
  const fitting = Math.max(3, Math.min(MOST_CELLS, Math.floor(free / cellWidth)));
  const tagOf = (use: LookUp | undefined): string | undefined => use && `${use.inverted ? '− ' : ''}${use.to}`;
  const cells = excerpt(entries.length, focus, fitting).map((column) => {
    if (column === undefined) return undefined;
    const tag = tagOf(read.findLast((lookUp) => lookUp.column === column));
    const active = marks.entry?.row === row && marks.entry.column === column;
    return { spot: entrySpot(row, column), text: label(entries[column]), used: !!tag, active, tag };
  });
  return { scale, cellWidth, cells };
}
