import type { Scale } from 'chart.js';
import { colour } from './series-style.js';

export interface Span {
  readonly min: number;
  readonly max: number;
}

/** Chart.js's options for a logarithmic axis. `ticks` may reach past the span. */
export function axis(title: string, span: Span, ticks: readonly number[], format: (value: number) => string) {
  return {
    type: 'logarithmic' as const,
    ...span,
    title: { display: title !== '', text: title, color: colour('muted') },
    afterBuildTicks(scale: Scale): void {
      scale.ticks = ticks.filter((value) => value >= span.min && value <= span.max).map((value) => ({ value }));
    },
    ticks: {
      color: colour('muted'),
      maxRotation: 0,
      autoSkipPadding: 12,
      callback: (value: string | number) => format(Number(value)),
    },
    grid: { color: colour('grid') },
    border: { color: colour('line') },
  };
}

export const SIZE_TICKS = Array.from({ length: 16 }, (_, at) => 4 ** at);

export function roundTicks({ min, max }: Span): number[] {
  const steps = max / min > 20 ? [1, 2, 5] : [1, 1.5, 2, 3, 4, 5, 7];
  return Array.from({ length: 8 }, (_, at) => 10 ** (at - 1)).flatMap((decade) => steps.map((step) => step * decade));
}
