/** Each method keeps one colour, one dash and one marker, so that no reader depends on the colour. */
import type { PointStyle } from 'chart.js';
import type { MethodName } from 'splitpow';
import { h } from '../ui/dom.js';
import { METHOD_NAMES, methodLabel } from '../ui/methods.js';

interface SeriesStyle {
  /** The name under which the style sheet has the colour, and the legend's shape. */
  ink: string;
  dash: number[];
  marker: PointStyle;
  rotation?: number;
}

const STYLES: Partial<Record<MethodName, Omit<SeriesStyle, 'ink'>>> = {
  comb: { dash: [], marker: 'circle' },
  radix: { dash: [8, 4], marker: 'rect' },
  'regular-rns-split': { dash: [], marker: 'triangle' },
  'prime-split': { dash: [2, 3], marker: 'rectRot' },
  'rns-split': { dash: [10, 3, 2, 3], marker: 'triangle', rotation: 180 },
  naf: { dash: [4, 4], marker: 'crossRot' },
};

/** The methods that have no style above take these in turn. */
const SPARES: Omit<SeriesStyle, 'dash'>[] = [
  { ink: 'spare-1', marker: 'cross' },
  { ink: 'spare-2', marker: 'triangle', rotation: 90 },
  { ink: 'spare-3', marker: 'triangle', rotation: 270 },
];

export function seriesStyle(name: MethodName): SeriesStyle {
  const own = STYLES[name];
  if (own) return { ink: name, ...own };
  const turn = METHOD_NAMES.filter((other) => !STYLES[other]).indexOf(name);
  // Each turn adds a dot to the dash, so that lines still differ once the spares repeat.
  const dots = Array.from({ length: turn + 2 }, () => [2, 3]).flat();
  return { ...SPARES[turn % SPARES.length], dash: [14, 3, ...dots] };
}

/** The current value of a custom property of the style sheet. */
export function colour(name: string): string {
  return getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
}

/** The method's name after its marker, which the style sheet draws. */
export function methodKey(name: MethodName): HTMLElement {
  return h('span', { class: 'key', 'data-ink': seriesStyle(name).ink }, methodLabel(name));
}
