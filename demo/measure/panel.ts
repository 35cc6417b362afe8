import { contenders, describeMethod, type Model, type Point } from '../tradeoffs/model.js';
import type { Problem } from '../tradeoffs/problems.js';
import { enable, h, mark, say, startOrCancel } from '../ui/dom.js';
import { formatBytes, plural } from '../ui/format.js';
import { type Job, type Report, type Results, withTiming } from './results.js';

/** What is on the chart. `key` names the problem, its timing and its batch. */
export interface Target {
  readonly key: string;
  readonly problem: Problem;
  readonly variableTime: boolean;
  readonly batch: number;
  readonly model: Model;
  /** It is undefined while the field holds no budget. */
  readonly budget: number | undefined;
}

export interface MeasurePanel {
  readonly element: HTMLElement;
  /** Returns what has been measured of the target so far. A change of target cancels a measurement. The papers' formulas are no target. */
  show(target: Target | undefined): Results | undefined;
}

/** These budgets are measured along with the chosen one, to give the shape of each curve. */
const USUAL_BUDGETS = [2 ** 15, 2 ** 17, 2 ** 19, 2 ** 21];
const IDLE = 'Builds the real tables, for this budget and four usual ones, checks them against bigint, and times them.';
const NO_TARGET = "The papers' formulas only count. Turn them off to measure real tables.";
const NO_BUDGET = 'Give a budget to measure its tables.';

/**
 * `onChange` is called for each result. The panel never scrolls the page, not even to show the chart at the end: a finger
 * may be on its way to Cancel just then, and on a phone it would land on the chart or the budget instead.
 */
export function createMeasurePanel(onChange: () => void): MeasurePanel {
  /** By the target's key: what was measured, and how that ended. */
  const measured = new Map<string, Results>();
  const endings = new Map<string, string>();
  let target: Target | undefined;
  let running: { worker: Worker; key: string; tables: number } | undefined;
  /** Whether choosing the present target cancelled a measurement of another. */
  let interrupted = false;

  const action = startOrCancel(() => (running ? cancel() : start()), { id: 'measure' });
  const progress = h('progress', { max: 1, 'aria-label': 'Measuring' });
  const status = h('p', { class: 'note', id: 'measure-status', role: 'status' });
  const element = h(
    'section',
    { class: 'card stack measure screen-only', 'aria-label': 'Measure' },
    action,
    progress,
    status,
  );

  function draw(): void {
    say(action, running ? 'Cancel' : 'Measure on this device');
    say(status, describe());
    mark(action, 'class', !running && 'primary');
    enable(action, !!running || target?.budget !== undefined);
    progress.hidden = !running;
  }

  function describe(): string {
    if (running) return `Measuring ${plural(running.tables, 'table')}…`;
    const cause = interrupted ? 'The new settings cancelled the measurement. ' : '';
    if (!target) return cause + NO_TARGET;
    const { key, model, budget } = target;
    const ending = endings.get(key);
    if (budget === undefined) return cause + (ending ?? NO_BUDGET);
    if (!ending) return cause + IDLE;
    const best = model.best(budget);
    const timings = measured.get(key)?.timings ?? [];
    const isMissing =
      best &&
      best.bytes <= roomForTable() &&
      timings.length > 0 &&
      !timings.some(({ method }) => describeMethod(method) === describeMethod(best.method));
    return cause + ending + (isMissing ? ' The best table for this budget is not among them.' : '');
  }

  function stop(ending: string): void {
    if (!running) return;
    running.worker.terminate();
    endings.set(running.key, ending);
    running = undefined;
    draw();
  }

  function cancel(): void {
    if (!running) return;
    stop(`Cancelled after ${measured.get(running.key)?.timings.length ?? 0} of ${plural(running.tables, 'table')}.`);
  }

  function start(): void {
    if (target?.budget === undefined) return;
    const { key, problem, variableTime, batch } = target;
    const wanted = pointsToMeasure(target.model, target.budget);
    const tooLarge = wanted.filter(({ bytes }) => bytes > roomForTable()).map(({ bytes }) => bytes);
    const job: Job = { problem, variableTime, batch, points: wanted.filter(({ bytes }) => bytes <= roomForTable()) };
    let results: Results = { timings: [] };

    function receive(report: Report): void {
      if (report.type === 'progress') progress.value = report.fraction;
      else if (report.type === 'too-large') tooLarge.push(report.bytes);
      else if (report.type === 'failed') stop(`The measurement failed: ${report.message}`);
      else if (report.type === 'done') stop(summary(results, batch, report.kernel, tooLarge));
      else {
        results =
          report.type === 'timing' ? withTiming(results, report.timing) : { ...results, baseline: report.baseline };
        measured.set(key, results);
        onChange();
      }
    }

    try {
      const worker = new Worker('worker.js');
      worker.onmessage = ({ data }) => worker === running?.worker && receive(data);
      worker.onerror = () =>
        worker === running?.worker && stop('The measurement stopped: its worker could not load, or ran out of memory.');
      worker.postMessage(job);
      running = { worker, key, tables: job.points.length };
    } catch {
      endings.set(key, 'This browser will not start a worker here. Serve the page over HTTP, as npm run demo does.');
    }
    measured.delete(key);
    interrupted = false;
    progress.value = 0;
    onChange();
  }

  return {
    element,
    show(next) {
      const isOther = next?.key !== target?.key;
      target = next;
      if (isOther) {
        interrupted = !!running;
        cancel();
      }
      draw();
      return target && measured.get(target.key);
    },
  };
}

/** Lists each method's best table at each budget. The chosen budget comes last, when the engine is at its warmest. */
function pointsToMeasure(model: Model, budget: number): Point[] {
  return [...new Set([...USUAL_BUDGETS, budget].flatMap((bytes) => contenders(model.series, bytes)))];
}

/**
 * A system short of memory may end the whole tab, with no error to catch. So a table gets a sixteenth of the device's
 * memory, which is taken to be 4 GiB where the browser does not tell.
 */
function roomForTable(): number {
  return (((navigator as { deviceMemory?: number }).deviceMemory ?? 4) * 2 ** 30) / 16;
}

function summary({ timings }: Results, batch: number, kernel: string, tooLarge: number[]): string {
  const skipped = tooLarge.length
    ? ` Left out as too large for this device: ${plural(tooLarge.length, 'table')}, from ${formatBytes(Math.min(...tooLarge))}.`
    : '';
  const lists = batch > 1 ? `, with lists of ${batch}. Each time is for one item` : '';
  return `Measured ${plural(timings.length, 'table')} on the ${kernel} kernel${lists}. The chart marks the times, on an axis scaled so that the median table lies on its curve.${skipped}`;
}
