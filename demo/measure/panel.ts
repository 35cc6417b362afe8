import { contenders, type Model, type Point } from '../tradeoffs/model.js';
import type { Problem } from '../tradeoffs/problems.js';
import { button, h, mark } from '../ui/dom.js';
import { formatBytes, plural } from '../ui/format.js';
import { type Job, type Report, type Results, withTiming } from './results.js';

/** What is on the chart. `key` names the problem and its timing. */
export interface Target {
  readonly key: string;
  readonly problem: Problem;
  readonly variableTime: boolean;
  readonly model: Model;
  readonly budget: number;
}

export interface MeasurePanel {
  readonly element: HTMLElement;
  /** Returns what has been measured of the target so far. A change of target cancels a measurement. */
  show(target: Target | undefined): Results | undefined;
}

/** These budgets are measured along with the chosen one, to give the shape of each curve. */
const USUAL_BUDGETS = [2 ** 15, 2 ** 17, 2 ** 19, 2 ** 21];
const IDLE = 'Builds the real tables, checks them against bigint, and times them.';

/**
 * A measurement first calls `prepare`, which must make the view `show` a target, and then `onChange` for each result.
 */
export function createMeasurePanel(prepare: () => void, onChange: () => void): MeasurePanel {
  const measured = new Map<string, Results>();
  let target: Target | undefined;
  let worker: Worker | undefined;

  const action = button('', () => (worker ? stop('Cancelled.') : start()), { id: 'measure' });
  const progress = h('progress', { max: 1, 'aria-label': 'Measuring' });
  const status = h('p', { class: 'note', id: 'measure-status', role: 'status' });
  const element = h(
    'section',
    { class: 'card stack measure screen-only', 'aria-label': 'Measure' },
    action,
    progress,
    status,
  );

  function setWorker(next: Worker | undefined, message: string): void {
    worker?.terminate();
    worker = next;
    action.textContent = worker ? 'Cancel' : 'Measure on this device';
    mark(action, 'class', !worker && 'primary');
    progress.hidden = !worker;
    progress.value = 0;
    status.textContent = message;
  }

  function stop(message: string): void {
    setWorker(undefined, message);
  }

  function start(): void {
    prepare();
    if (!target) return;
    const { key, problem, variableTime } = target;
    const wanted = pointsToMeasure(target);
    const tooLarge = wanted.filter(({ bytes }) => bytes > roomForTable()).map(({ bytes }) => bytes);
    const job: Job = { problem, variableTime, points: wanted.filter(({ bytes }) => bytes <= roomForTable()) };
    let results: Results = { timings: [] };

    function receive(report: Report): void {
      if (report.type === 'progress') progress.value = report.fraction;
      else if (report.type === 'too-large') tooLarge.push(report.bytes);
      else if (report.type === 'failed') stop(`The measurement failed: ${report.message}`);
      else if (report.type === 'done') stop(summary(results, report.kernel, tooLarge));
      else {
        results =
          report.type === 'timing' ? withTiming(results, report.timing) : { ...results, baseline: report.baseline };
        measured.set(key, results);
        onChange();
      }
    }

    try {
      const started = new Worker('worker.js');
      started.onmessage = ({ data }) => started === worker && receive(data);
      started.onerror = () => stop('The measurement stopped: its worker could not load, or ran out of memory.');
      started.postMessage(job);
      setWorker(started, `Measuring ${plural(job.points.length, 'table')}…`);
    } catch {
      stop('This browser will not start a worker here. Serve the page over HTTP, as npm run demo does.');
    }
  }

  stop(IDLE);
  return {
    element,
    show(next) {
      if (next?.key !== target?.key) stop(IDLE);
      target = next;
      return target && measured.get(target.key);
    },
  };
}

/** Lists each method's best table at each budget. The chosen budget comes last, when the engine is at its warmest. */
function pointsToMeasure({ model, budget }: Target): Point[] {
  return [...new Set([...USUAL_BUDGETS, budget].flatMap((bytes) => contenders(model.series, bytes)))];
}

/**
 * A system short of memory may end the whole tab, with no error to catch. So a table gets a sixteenth of the device's
 * memory, which is taken to be 4 GiB where the browser does not tell.
 */
function roomForTable(): number {
  return (((navigator as { deviceMemory?: number }).deviceMemory ?? 4) * 2 ** 30) / 16;
}

function summary({ timings }: Results, kernel: string, tooLarge: number[]): string {
  const skipped = tooLarge.length
    ? ` Left out as too large for this device: ${plural(tooLarge.length, 'table')}, from ${formatBytes(Math.min(...tooLarge))}.`
    : '';
  return `Measured ${plural(timings.length, 'table')} on the ${kernel} kernel. The time axis is scaled so that the median table lies on its curve.${skipped}`;
}
