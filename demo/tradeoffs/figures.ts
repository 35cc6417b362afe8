/** The chart's figures, as tables. */
import type { Results } from '../measure/results.js';
import { h } from '../ui/dom.js';
import { figure, formatBytes, formatTime } from '../ui/format.js';
import { describeParameters, methodLabel } from '../ui/methods.js';
import { badge, type Column, table } from '../ui/table.js';
import type { Budget } from './budget.js';
import { contenders, type Model, type Point } from './model.js';
import { methodKey } from './series-style.js';

const COLUMNS: Column[] = [
  { name: 'Method' },
  { name: 'Parameters' },
  { name: 'Table', numeric: true },
  { name: 'Cost', numeric: true },
];

const PERCENT = new Intl.NumberFormat('en-US', { style: 'percent', signDisplay: 'always', minimumFractionDigits: 1 });

const cells = ({ method, bytes, cost }: Point) => [
  methodKey(method.name),
  describeParameters(method),
  formatBytes(bytes),
  figure(cost),
];

/** The table of each method's best, and the reason if one of them costs less than the winner. */
export function budgetFigures(model: Model, budget: Budget, winner: Point): HTMLElement[] {
  const rivals = contenders(model.series, budget.bytes).filter(({ method }) => method.name !== winner.method.name);
  const rows = [winner, ...rivals].map((point) => ({
    best: point === winner,
    cells: [...cells(point), point === winner ? badge('Best') : PERCENT.format(point.cost / winner.cost - 1)],
  }));
  const columns = [...COLUMNS, { name: 'Against the best', numeric: true }];
  const figures = table(`Each method at its best within ${budget.text}`, columns, rows);
  const [cheapest] = rivals;
  return cheapest && cheapest.cost < winner.cost ? [figures, whyPassedOver(cheapest, winner)] : [figures];
}

/** This puts into words the planner's penalty on size, which is SIZE_PENALTY in src/methods/planner.ts. */
function whyPassedOver(rival: Point, winner: Point): HTMLElement {
  const saving = Number((100 * (1 - rival.cost / winner.cost)).toPrecision(2));
  const growth = figure(100 * (rival.bytes / winner.bytes - 1));
  return h(
    'p',
    { class: 'note', id: 'passed-over' },
    `${methodLabel(rival.method.name)} costs ${saving}% less, but its table is ${growth}% larger. `,
    'To repay its memory and the time to build it, a table of twice the size must save about 2%',
    rival.bytes > 2 ** 26 ? ', and much more past 64 MiB, where it misses the cache.' : '.',
  );
}

export function curvesTables({ series, singles, unit }: Model): HTMLElement[] {
  const list = (caption: string, points: readonly Point[]): HTMLElement =>
    table(
      `${caption}; cost in ${unit}s`,
      COLUMNS,
      points.map((point) => ({ cells: cells(point) })),
    );
  const curves = list(
    'Every point of the curves',
    series.flatMap(({ points }) => points),
  );
  return singles ? [curves, list('The best tables for one power at a time', singles)] : [curves];
}

/** `settings` names what was measured. Only a table within the budget is marked, and with no budget none is. */
export function timingsTable(
  { timings, baseline }: Results,
  settings: string,
  budget: Budget | undefined,
): HTMLElement {
  const sorted = timings.toSorted((a, b) => a.microseconds - b.microseconds);
  const fastest = budget && sorted.find(({ bytes }) => bytes <= budget.bytes);
  const rows = sorted.map((timing) => {
    const [method, parameters, ...numbers] = cells(timing);
    const isOver = budget && timing.bytes > budget.bytes;
    const remark =
      timing === fastest ? badge('Fastest in budget') : isOver && h('span', { class: 'over' }, 'over budget');
    return {
      best: timing === fastest,
      cells: [
        method,
        [parameters, ' ', remark],
        ...numbers,
        formatTime(timing.buildMicroseconds),
        formatTime(timing.microseconds),
        baseline && `${(baseline.microseconds / timing.microseconds).toFixed(2)}×`,
      ],
    };
  });
  const measured = ['Build', 'One power', 'Speed against bigint'].map((name) => ({ name, numeric: true }));
  const reference = baseline && {
    cells: ['bigint', baseline.description, '', '', '', formatTime(baseline.microseconds), '1.00×'],
  };
  return table(
    `Measured on this device, fastest first: ${settings}`,
    [...COLUMNS, ...measured],
    reference ? [...rows, reference] : rows,
  );
}
