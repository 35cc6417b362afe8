/** What the chart draws over its curves. It needs no layout, so it can follow the slider cheaply. */
import type { Chart, Plugin } from 'chart.js';
import { methodLabel } from '../ui/methods.js';
import type { Budget } from './budget.js';
import type { Point } from './model.js';
import { colour } from './series-style.js';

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

export function overlay(marks: Marks, fontSize: () => number): Plugin<'scatter'> {
  /** A label that would cover an earlier one goes under it. */
  function write({ ctx, canvas, chartArea, width: chartWidth }: Chart, labels: Label[]): void {
    const line = 1.2 * fontSize();
    ctx.font = `600 ${fontSize()}px ${getComputedStyle(canvas).fontFamily}`;
    ctx.textBaseline = 'middle';
    ctx.setLineDash([]);
    Object.assign(ctx, { strokeStyle: colour('card'), lineWidth: 5, lineJoin: 'round', fillStyle: colour('text') });
    const taken: Record<'left' | 'right' | 'y', number>[] = [];
    for (let { text, x, y, side } of labels.toSorted((a, b) => a.y - b.y)) {
      const { width } = ctx.measureText(text);
      const [before, after] = [x - width - fontSize(), x + fontSize()];
      const fitsBefore = before >= chartArea.left;
      const wanted = (side === 'left' || after + width > chartArea.right) && fitsBefore ? before : after;
      // On a phone a label may fit on neither side.
      const left = Math.max(0, Math.min(wanted, chartWidth - width));
      const right = left + width;
      for (const other of taken) if (left < other.right && other.left < right) y = Math.max(y, other.y + line);
      taken.push({ left, right, y });
      ctx.strokeText(text, left, y);
      ctx.fillText(text, left, y);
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
          x: x + fontSize() / 2,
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
