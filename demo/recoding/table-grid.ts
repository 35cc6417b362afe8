import type { Method } from 'splitpow';
import { h } from '../ui/dom.js';
import { math } from '../ui/math.js';
import { abridge, excerpt } from './excerpt.js';
import { entrySpot, type Progress } from './progress.js';

const MAX_ROWS = 7;
/** The room for a row's label, and the least for a cell. `width` is in rem too. */
const LABEL_REM = 4;
const CELL_REM = 2.4;

/** The stored exponents, each row with its common factor taken out. An entry that was read says where it went. */
export function tableGrid(
  table: readonly bigint[][],
  method: Method,
  { lookUps, from }: Progress,
  width: number,
): HTMLElement {
  // Any radix gives true labels, but the method's own, if its parameters tell it, gives the shortest.
  const { m0, m1, radix: given = 2 } = method as { m0?: number; m1?: number; radix?: number };
  const radix = BigInt(m0 && m1 ? m0 * m1 : given);
  const rows = excerpt(table.length, lookUps.at(-1)?.row ?? 0, MAX_ROWS).map((row) => {
    if (row === undefined) return h('div', { class: 'gap' }, '⋮');
    let places = 0;
    for (let unit = radix; table[row].every((exponent) => exponent % unit === 0n); unit *= radix) places++;
    const labels = table[row].map((exponent) => abridge(exponent / radix ** BigInt(places)));
    const read = lookUps.filter((lookUp) => lookUp.row === row);
    const cellWidth = Math.max(
      CELL_REM,
      0.6 + 0.55 * labels.reduce((longest, { length }) => Math.max(longest, length), 0),
    );
    const fitting = Math.max(3, Math.floor((width - LABEL_REM) / cellWidth));
    const cells = excerpt(labels.length, read.at(-1)?.column ?? 0, fitting).map((column) => {
      if (column === undefined) return h('span', { class: 'cell gap' }, '…');
      const use = read.findLast((lookUp) => lookUp.column === column);
      const spot = entrySpot(row, column);
      const tag = use && h('small', {}, math(`${use.inverted ? '− ' : ''}${use.to}`));
      return h(
        'span',
        { class: `cell${use ? ' used' : ''}${spot === from ? ' active' : ''}`, 'data-spot': spot },
        labels[column],
        tag,
      );
    });
    const element = h('div', {}, h('span', { class: 'scale' }, math(`${radix}^${places} ×`)), ...cells);
    element.style.setProperty('--cell', `${cellWidth}rem`);
    return element;
  });
  return h('div', { class: 'grid' }, ...rows);
}
