/** What the manual's charts have in common. */
import { parse, View } from 'vega';
import { compile, type TopLevelSpec } from 'vega-lite';

/** Okabe and Ito's colours, which stay apart for colour-blind readers. */
export const COLOURS = {
  black: '#000000',
  grey: '#999999',
  sky: '#56b4e9',
  blue: '#0072b2',
  green: '#009e73',
  orange: '#e69f00',
  red: '#d55e00',
  purple: '#cc79a7',
} as const;

/** Gives SVG text. The chart has its own white ground, so it reads the same on a dark page. */
export function draw(chart: TopLevelSpec): Promise<string> {
  const axis = { gridColor: '#eeeeee', titleFontWeight: 'normal', ...chart.config?.axis } as const;
  const { spec } = compile({ ...chart, background: 'white', padding: 12, config: { ...chart.config, axis } });
  return new View(parse(spec), { renderer: 'none' }).toSVG();
}
