/** The chart of speed against the size of a batch. It is narrow and has large type, so that a phone can show it. */
import { BATCH } from '../support/contest.js';
import { COLOURS, draw } from '../support/draw.js';
import { nativeRatio, type Records } from './records.js';

const ENGINE = 'Node 24';
const LENGTHS = [1, 4, 16, 64, BATCH];
const SERIES = [
  { label: 'Ed25519 verify', title: 'Ed25519 verifyMany', colour: COLOURS.red, shape: 'square' },
  { label: 'Ed25519 sign', title: 'Ed25519 signMany', colour: COLOURS.orange, shape: 'diamond' },
  { label: 'P-256 verify', title: 'P-256 verifyMany', colour: COLOURS.blue, shape: 'circle' },
  { label: 'P-256 sign', title: 'P-256 signMany', colour: COLOURS.sky, shape: 'triangle-up' },
];
const FONT_SIZE = 14;

export function batchChart(records: Records): Promise<string> {
  const values = SERIES.flatMap(({ label, title }) =>
    LENGTHS.map((length) => {
      const { ratio } = nativeRatio(records, ENGINE, length === BATCH ? title : `${title}, a list of ${length}`);
      return { label, length, ratio: ratio.median };
    }),
  );
  const domain = SERIES.map(({ label }) => label);
  const legend = {
    title: null,
    orient: 'top',
    columns: 2,
    labelFontSize: FONT_SIZE,
    symbolSize: 110,
    symbolOpacity: 1,
  } as const;
  const peer = { data: { values: [{ length: BATCH, ratio: 1 }] } };
  return draw({
    title: { text: 'Times as fast as node:crypto', anchor: 'start', fontSize: 16, offset: 10 },
    width: 340,
    height: 240,
    data: { values },
    encoding: {
      x: {
        field: 'length',
        type: 'quantitative',
        scale: { type: 'log', base: 2, nice: false, padding: 10 },
        axis: { title: `Signatures in a batch, on ${ENGINE}`, values: LENGTHS, grid: false },
      },
      y: { field: 'ratio', type: 'quantitative', axis: { title: null, tickCount: 5, labelExpr: "datum.label + '×'" } },
    },
    layer: [
      {
        ...peer,
        mark: { type: 'rule', strokeDash: [5, 4], strokeWidth: 1.5 },
        encoding: { x: { value: 0 }, x2: { value: 'width' } },
      },
      { ...peer, mark: { type: 'text', text: 'node:crypto', align: 'right', dy: 10, fontSize: FONT_SIZE } },
      {
        encoding: { color: { field: 'label', scale: { domain, range: SERIES.map(({ colour }) => colour) }, legend } },
        layer: [
          { mark: { type: 'line', strokeWidth: 2.5 } },
          {
            mark: { type: 'point', filled: true, size: 80, opacity: 1 },
            encoding: { shape: { field: 'label', scale: { domain, range: SERIES.map(({ shape }) => shape) }, legend } },
          },
        ],
      },
    ],
    config: { axis: { labelFontSize: FONT_SIZE, titleFontSize: FONT_SIZE } },
  });
}
