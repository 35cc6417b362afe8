/** Cost against storage, on logarithmic axes. */
import {
  Chart,
  type ChartDataset,
  type ChartOptions,
  LineElement,
  LogarithmicScale,
  type Plugin,
  PointElement,
  ScatterController,
  Tooltip,
} from 'chart.js';
import type { MethodName } from 'splitpow';
import type { Results } from '../measure/results.js';
import { fill, h } from '../ui/dom.js';
import { figure, formatBytes, formatTime } from '../ui/format.js';
import { methodLabel } from '../ui/methods.js';
import { axis, roundTicks, SIZE_TICKS, type Span } from './axes.js';
import type { Budget } from './budget.js';
import { describeMethod, type Model, type Point, type Series, sizesOf } from './model.js';
import { colour, methodKey, seriesStyle } from './series-style.js';

Chart.register(ScatterController, LineElement, PointElement, LogarithmicScale, Tooltip);

/** In pixels. */
const PRINTED_SIZE = [700, 320] as const;
/** In pixels. A narrower chart has no room for the time axis's title. */
const ROOMY_WIDTH = 480;
/** In characters. A typed budget may be of any length. */
const LONGEST_LABEL = 24;

export interface CostChart {
  readonly element: HTMLElement;
  draw(model: Model, results: Results | undefined, budget: Marks['budget'], winner: Point | undefined): void;
}

export function createCostChart(): CostChart {
  const label = 'Cost against table size for each method. The tables below hold its figures.';
  const canvas = h('canvas', { role: 'img', 'aria-label': label });
  const legend = h('p', { class: 'legend' });
  const element = h('figure', { class: 'card chart' }, legend, h('div', { class: 'plot' }, canvas));
  const marks: Marks = { budget: undefined, winner: undefined, baseline: undefined };
  let fontSize = 0;
  let chart: Chart<'scatter', Datum[]> | undefined;
  let plotted: { model: Model; results: Results | undefined; sizes: Span; look: string } | undefined;

  function plot(): void {
    if (!plotted || !canvas.isConnected) return;
    const { model, results, sizes } = plotted;
    const style = getComputedStyle(canvas);
    fontSize = 0.85 * Number.parseFloat(style.fontSize);
    Object.assign(Chart.defaults.font, { family: style.fontFamily, size: fontSize });
    const [perCost, time] = [results?.microsecondsPerCost, results?.baseline?.microseconds];
    marks.baseline = perCost && time ? { label: `bigint: ${formatTime(time)}`, cost: time / perCost } : undefined;

    const curves = model.series.map((series) => curve(series, sizes.max, model.unit));
    const points = results ? model.series.map((series) => measured(series, results)) : [];
    if (model.singles) curves.push(singlesCurve(model.singles, sizes.max, model.unit));
    const dearest = model.singles?.findLast(({ bytes }) => bytes <= sizes.min) ?? model.best(sizes.min);
    const costs = costsOf(curves, points, marks, dearest);
    const options = optionsFor(model.unit, sizes, costs, perCost, element.clientWidth >= ROOMY_WIDTH);
    const data = { datasets: [...curves, ...points] };
    if (chart) Object.assign(chart, { data, options }).update();
    else chart = new Chart(canvas, { type: 'scatter', data, options, plugins: [overlay(marks, () => fontSize)] });
    fill(
      legend,
      ...model.series.map(({ name }) => methodKey(name)),
      model.singles && h('span', { class: 'singles-key' }, 'Single calls'),
      // This key keeps its place while it is unseen, so that the first timing moves nothing under the chart.
      h('span', { class: `measured-key${perCost === undefined ? ' unseen' : ''}` }, 'Measured'),
    );
  }

  addEventListener('resize', plot);
  // A canvas prints as it was last painted, so it is painted again in the colours and the shape of a sheet.
  addEventListener('beforeprint', () => {
    plot();
    if (canvas.isConnected) chart?.resize(...PRINTED_SIZE);
  });
  addEventListener('afterprint', () => {
    if (canvas.isConnected) chart?.resize();
    plot();
  });
  document.fonts.addEventListener('loadingdone', plot);

  return {
    element,
    draw(model, results, budget, winner) {
      Object.assign(marks, { budget, winner });
      const sizes = budget ? widened(sizesOf(model), budget.bytes) : sizesOf(model);
      const look = [
        sizes.min,
        sizes.max,
        document.documentElement.dataset.theme,
        canvas.isConnected,
        innerWidth,
        innerHeight,
      ].join();
      const same = plotted?.model === model && plotted.results === results && plotted.look === look;
      plotted = { model, results, sizes, look };
      if (same) chart?.draw();
      else plot();
    },
  };
}

/** Makes room for a typed budget outside the slider's range, as far as any table goes. */
function widened({ min, max }: Span, bytes: number): Span {
  const doublings = Math.max(6, Math.min(31, Math.log2(bytes)));
  return { min: Math.min(min, 2 ** Math.floor(doublings)), max: Math.max(max, 2 ** Math.ceil(doublings)) };
}

/**
 * Returns the span of the cost axis. It holds every winner up to `dearest`, and everything measured. Curves that lose
 * badly may leave through the top.
 */
function costsOf(curves: Dataset[], points: Dataset[], { baseline }: Marks, dearest: Point | undefined): Span {
  const costs = (datasets: Dataset[]): number[] => datasets.flatMap(({ data }) => data.map(({ y }) => y));
  const shown = [...costs(points), ...(baseline ? [baseline.cost] : [])];
  const least = Math.min(...costs(curves), ...shown);
  const most = Math.max(dearest?.cost ?? Math.max(...costs(curves)), ...shown);
  // The budget's label needs room above the baseline.
  return { min: 0.8 * least, max: Math.max(1.25 * most, 1.7 * (baseline?.cost ?? 0)) };
}

function optionsFor(
  unit: string,
  sizes: Span,
  costs: Span,
  perCost: number | undefined,
  isRoomy: boolean,
): ChartOptions<'scatter'> {
  const times = { min: costs.min * (perCost ?? 1), max: costs.max * (perCost ?? 1) };
  const tip = ({ raw }: { raw: unknown }): string | undefined => (raw as Datum).tip;
  return {
    animation: false,
    maintainAspectRatio: false,
    interaction: { mode: 'nearest', intersect: true },
    plugins: { tooltip: { displayColors: false, filter: (item) => !!tip(item), callbacks: { label: tip } } },
    scales: {
      x: axis('Table size', sizes, SIZE_TICKS, formatBytes),
      y: axis(`Cost, in ${unit}s`, costs, roundTicks(costs), figure),
      time: {
        ...axis(isRoomy ? 'Measured time for each power' : '', times, roundTicks(times), formatTime),
        axis: 'y',
        position: 'right',
        display: perCost !== undefined,
        grid: { display: false },
      },
    },
  };
}

// The model's curves and the measured points, as Chart.js takes them.

/** A datum with no `tip` only carries a line to the chart's edge. */
export type Datum = { x: number; y: number; tip?: string };
export type Dataset = ChartDataset<'scatter', Datum[]>;

/** A line that steps down at each table, and runs on to the largest size. `units` follows each cost in its tip. */
function staircase(points: readonly Point[], largest: number, units: string) {
  const data = points
    .filter(({ bytes }) => bytes <= largest)
    .map((point) => datum(point, point.cost, `${figure(point.cost)} ${units}`));
  if (data.length) data.push({ x: largest, y: data[data.length - 1].y });
  return { data, showLine: true, stepped: 'before', pointHitRadius: 5, clip: 0 } as const;
}

/** It is broad and lies under the methods' curves, so that it still shows where a batch gains nothing. */
function singlesCurve(points: readonly Point[], largest: number, unit: string): Dataset {
  const line = staircase(points, largest, `${unit}s, one at a time`);
  return { ...line, order: 1, borderColor: `${colour('edge')}bf`, borderWidth: 5 * zoom(), pointRadius: 0 };
}

function curve({ name, points }: Series, largest: number, unit: string): Dataset {
  const line = staircase(points, largest, `${unit}s`);
  // A marker about once a doubling names the line without crowding it.
  let marked = 0;
  const pointRadius = line.data.map(({ x, tip }) => {
    if (!tip || x < 1.9 * marked) return 0;
    marked = x;
    return (name === 'comb' ? 3 : 3.8) * zoom();
  });
  const { ink, dash } = seriesStyle(name);
  return {
    ...line,
    ...markers(name),
    backgroundColor: colour(ink),
    borderWidth: 2 * zoom(),
    borderDash: dash,
    pointRadius,
  };
}

function measured({ name }: Series, { timings, microsecondsPerCost = 1 }: Results): Dataset {
  const data = timings
    .filter(({ method }) => method.name === name)
    .map((timing) =>
      datum(timing, timing.microseconds / microsecondsPerCost, `measured ${formatTime(timing.microseconds)}`),
    );
  return {
    data,
    order: -1,
    ...markers(name),
    backgroundColor: colour('card'),
    pointRadius: 7 * zoom(),
    pointHoverRadius: 8 * zoom(),
    pointBorderWidth: 2.5,
  };
}

/** Lines and markers grow with the page's text, for a projector. */
function zoom(): number {
  return Math.max(1, Number.parseFloat(getComputedStyle(document.documentElement).fontSize) / 15);
}

function datum({ method, bytes }: Point, y: number, cost: string): Datum {
  return {
    x: bytes,
    y,
    tip: `${describeMethod(method)}: ${formatBytes(bytes)}, ${cost}`,
  };
}

function markers(name: MethodName): Partial<Dataset> {
  const { ink, marker, rotation = 0 } = seriesStyle(name);
  return { borderColor: colour(ink), pointStyle: marker, pointRotation: rotation } as Partial<Dataset>;
}

// What the chart draws over its curves. It needs no layout, so it can follow the slider cheaply.

export interface Marks {
  budget: Budget | undefined;
  winner: Point | undefined;
  /** The bigint baseline's time, as a cost. */
  baseline: { label: string; cost: number } | undefined;
}

/** A text, and the point that it stands beside. */
interface Label {
  readonly text: string;
  readonly x: number;
  readonly y: number;
  readonly side: 'left' | 'right';
}

function overlay(marks: Marks, fontSize: () => number): Plugin<'scatter'> {
  /** Labels stay between the axes. One that would cover an earlier one goes to the nearest free line. */
  function write({ ctx, canvas, chartArea }: Chart, labels: Label[]): void {
    const line = 1.2 * fontSize();
    ctx.font = `600 ${fontSize()}px ${getComputedStyle(canvas).fontFamily}`;
    ctx.textBaseline = 'middle';
    ctx.setLineDash([]);
    Object.assign(ctx, { strokeStyle: colour('card'), lineWidth: 5, lineJoin: 'round', fillStyle: colour('text') });
    const taken: Record<'left' | 'right' | 'y', number>[] = [];
    const [highest, lowest] = [chartArea.top + line / 2, chartArea.bottom - line / 2];
    for (const { text: whole, x, y: wantedY, side } of labels.toSorted((a, b) => a.y - b.y)) {
      const text = whole.length > LONGEST_LABEL ? `${whole.slice(0, LONGEST_LABEL - 1)}…` : whole;
      const width = Math.min(ctx.measureText(text).width, chartArea.width);
      const [before, after] = [x - width - fontSize(), x + fontSize()];
      const fitsBefore = before >= chartArea.left;
      const wanted = (side === 'left' || after + width > chartArea.right) && fitsBefore ? before : after;
      // On a phone a label may fit on neither side.
      const left = Math.max(chartArea.left, Math.min(wanted, chartArea.right - width));
      const right = left + width;
      const beside = taken.filter((other) => left < other.right && other.left < right);
      const first = Math.max(highest, Math.min(wantedY, lowest));
      const isFree = (y: number): boolean =>
        y >= highest && y <= lowest && beside.every((other) => Math.abs(other.y - y) >= fontSize());
      const y = [0, 1, -1, 2, -2, 3, -3, 4, -4].map((lines) => first + lines * line).find(isFree) ?? first;
      taken.push({ left, right, y });
      ctx.strokeText(text, left, y, width);
      ctx.fillText(text, left, y, width);
    }
  }

  function stroke(ctx: CanvasRenderingContext2D, dash: number[], path: () => void): void {
    Object.assign(ctx, { strokeStyle: colour('text'), lineWidth: 2 });
    ctx.setLineDash(dash);
    ctx.beginPath();
    path();
    ctx.stroke();
  }

  return {
    id: 'overlay',
    afterDatasetsDraw(chart) {
      const { ctx, scales } = chart;
      const { left, right, top, bottom } = chart.chartArea;
      const { budget, winner, baseline } = marks;
      const across = (bytes: number): number =>
        Math.max(left, Math.min(right, scales.x.getPixelForValue(Math.max(1, bytes))));
      const labels: Label[] = [];
      ctx.save();
      if (budget) {
        const edge = across(budget.bytes);
        ctx.fillStyle = colour('veil');
        ctx.fillRect(edge, top, right - edge, bottom - top);
        stroke(ctx, [], () => ctx.rect(edge, top, 0, bottom - top));
        labels.push({ text: `Budget ${budget.text}`, x: edge, y: top + fontSize(), side: 'right' });
      }
      if (baseline) {
        const y = scales.y.getPixelForValue(baseline.cost);
        stroke(ctx, [1, 4], () => ctx.rect(left, y, right - left, 0));
        labels.push({ text: baseline.label, x: left, y: y + fontSize(), side: 'right' });
      }
      if (winner) {
        const [x, y] = [across(winner.bytes), Math.max(top, Math.min(bottom, scales.y.getPixelForValue(winner.cost)))];
        stroke(ctx, [], () => ctx.arc(x, y, 0.7 * fontSize(), 0, 2 * Math.PI));
        labels.push({
          text: `Best: ${methodLabel(winner.method.name)}`,
          x,
          y: Math.min(y + 1.5 * fontSize(), bottom - fontSize()),
          side: 'left',
        });
      }
      // The labels come last, so that no line strikes one through.
      write(chart, labels);
      ctx.restore();
    },
  };
}
