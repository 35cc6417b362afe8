/** What passes between the page and the worker that measures. */
import type { Point } from '../tradeoffs/model.js';
import type { Problem } from '../tradeoffs/problems.js';

export interface Job {
  readonly problem: Problem;
  readonly variableTime: boolean;
  /** How many exponents each call gets. */
  readonly batch: number;
  readonly points: readonly Point[];
}

export interface Timing extends Point {
  /** The time for each power, also in a batch. */
  readonly microseconds: number;
  readonly buildMicroseconds: number;
}

export interface Baseline {
  readonly description: string;
  readonly microseconds: number;
}

export type Report =
  | { type: 'progress'; fraction: number }
  | { type: 'baseline'; baseline: Baseline }
  | { type: 'timing'; timing: Timing }
  | { type: 'too-large'; bytes: number }
  | { type: 'failed'; message: string }
  | { type: 'done'; kernel: string };

export interface Results {
  readonly timings: readonly Timing[];
  readonly baseline?: Baseline | undefined;
  /** The median over the timings. It ties the chart's time axis to its cost axis. */
  readonly microsecondsPerCost?: number | undefined;
}

export function withTiming(results: Results, timing: Timing): Results {
  const timings = [...results.timings, timing];
  return {
    ...results,
    timings,
    microsecondsPerCost: median(timings.map(({ microseconds, cost }) => microseconds / cost)),
  };
}

export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}
