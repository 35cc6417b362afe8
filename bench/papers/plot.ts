/** Time against storage, as one SVG with a panel for each size. */
import { COLOURS, draw } from '../support/draw.js';

export interface Dot {
  readonly panel: string;
  readonly series: string;
  readonly bytes: number;
  readonly microseconds: number;
}

/** Each series has its own colour and shape. */
const STYLES: Readonly<Record<string, readonly [colour: string, shape: string]>> = {
  'Comb, one block': [COLOURS.grey, 'square'],
  Radix: [COLOURS.sky, 'diamond'],
  m0m1: [COLOURS.orange, 'triangle-up'],
  'Prime R': [COLOURS.purple, 'triangle-down'],
  'Regular m0m1': [COLOURS.red, 'circle'],
  'NAF comb': [COLOURS.green, 'triangle-right'],
  'Lim-Lee comb': [COLOURS.black, 'cross'],
  'Signed radix': [COLOURS.blue, 'triangle-left'],
  'Signed comb': [COLOURS.black, 'cross'],
};

export function plot(title: string, all: readonly Dot[]): Promise<string> {
  // The slowest few would flatten all the rest.
  const dots = all.filter((dot) =>
    all.every((other) => other.panel !== dot.panel || dot.microseconds <= 2 * other.microseconds),
  );
  const domain = [...new Set(all.map(({ series }) => series))];
  const panels = [...new Set(dots.map(({ panel }) => panel))];
  const legend = { title: null, orient: 'bottom', labelFontSize: 12, symbolSize: 90, symbolOpacity: 1 } as const;
  return draw({
    title: { text: title, anchor: 'start', fontSize: 15, offset: 12 },
    data: { values: dots.map((dot) => ({ ...dot, kibibytes: dot.bytes / 1024 })) },
    facet: { field: 'panel', sort: panels, header: { title: null, labelFontSize: 13, labelFontWeight: 'bold' } },
    columns: 2,
    resolve: { scale: { x: 'independent', y: 'independent' } },
    spec: {
      width: 370,
      height: 260,
      encoding: {
        x: {
          field: 'kibibytes',
          type: 'quantitative',
          scale: { type: 'log', base: 2, nice: false, padding: 10 },
          axis: { title: 'Table, KiB', format: ',d', values: Array.from({ length: 20 }, (_, i) => 2 ** i) },
        },
        y: {
          field: 'microseconds',
          type: 'quantitative',
          scale: { zero: false, nice: false, padding: 10 },
          axis: { title: 'One call, µs', tickCount: 6 },
        },
        color: { field: 'series', scale: { domain, range: domain.map((name) => STYLES[name][0]) }, legend },
      },
      layer: [
        { mark: { type: 'line', strokeWidth: 1.5 } },
        {
          mark: { type: 'point', filled: true, size: 50, opacity: 1 },
          encoding: {
            shape: { field: 'series', scale: { domain, range: domain.map((name) => STYLES[name][1]) }, legend },
          },
        },
      ],
    },
  });
}
