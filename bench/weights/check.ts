/** Times the planner's pick against the plans that might beat it. */
import { frontier, type Method, type MethodName, type Plan, type PlanOptions, plan, SplitpowError } from 'splitpow';
import { CURVE_NAMES } from '../support/curves.js';
import { figure } from '../support/format.js';
import { describeMethod, exponentBitsOf, nameOf, type Size, timeTables } from '../support/table-timer.js';

const SIZES: readonly Size[] = [
  { modulusBits: 256, exponentBits: 256 },
  { modulusBits: 1024, exponentBits: 160 },
  { modulusBits: 2048, exponentBits: 256 },
  { modulusBits: 3072, exponentBits: 256 },
  { modulusBits: 2048, exponentBits: 2048 },
  ...CURVE_NAMES.map((curve) => ({ curve })),
];
const CONSTANT_TIME: readonly MethodName[] = ['radix', 'comb', 'regular-rns-split', 'prime-split'];
const TOLERANCE = 0.1;
/** The weights are not so wrong that a plan which they rate this much slower could win. */
const HOPELESS = 1.4;
const RIVALS_PER_METHOD = 3;

/** Parameters on a plain grid. A frontier ends where the weights say that larger tables lose; the grid goes on. */
function grid(): Method[] {
  const range = (from: number, to: number): number[] => Array.from({ length: to - from + 1 }, (_, i) => from + i);
  return [
    ...range(2, 16).map((width): Method => ({ name: 'radix', radix: 2 ** width })),
    ...range(3, 16).flatMap((teeth) => [4, 16].map((blocks): Method => ({ name: 'comb', teeth, blocks }))),
    ...[17, 37, 67, 131].flatMap((m0) => [3, 6, 12].map((m1): Method => ({ name: 'regular-rns-split', m0, m1 }))),
  ];
}

function planIfItFits(options: PlanOptions): Plan[] {
  try {
    return [plan(options)];
  } catch (error) {
    if (error instanceof SplitpowError && /^(BUDGET_TOO_SMALL|LIMIT_EXCEEDED)$/.test(error.code)) return [];
    throw error;
  }
}

/** The pick, then for each method its best few on the grid and the end of its frontier. */
function contenders(options: PlanOptions & { variableTime: boolean }): Plan[] {
  const { budget: _, ...problem } = options;
  const pick = plan(options);
  const onGrid = grid().flatMap((method) => planIfItFits({ ...options, method }));
  const names: readonly MethodName[] = options.variableTime ? [...CONSTANT_TIME, 'naf', 'rns-split'] : CONSTANT_TIME;
  const rivals = names.flatMap((name) => {
    const most = planIfItFits({ ...options, method: name })[0]?.bytes ?? 0;
    const planned = frontier({ ...problem, method: name }).filter(({ bytes }) => bytes <= most);
    const gridded = onGrid.filter(({ method }) => method.name === name).sort((a, b) => a.cost - b.cost);
    return [...planned.slice(-1), ...gridded.slice(0, RIVALS_PER_METHOD)];
  });
  const hopeful = [pick, ...rivals].filter(({ cost }) => cost < HOPELESS * pick.cost);
  return [...new Map(hopeful.map((one) => [describeMethod(one.method), one])).values()];
}

export function checkPicks(only: RegExp, seconds: number, budgets: readonly string[], batch: number): void {
  const calls = batch > 1 ? `batches of ${batch}` : 'single calls';
  console.log(
    `\nThe pick for ${calls}, its time for one power, and how much slower it is than the fastest plan measured`,
  );
  let worst = 0;
  for (const size of SIZES) {
    // A batch of such long powers takes too long to time for each plan.
    if (batch > 1 && exponentBitsOf(size) > 1024) continue;
    for (const variableTime of [false, true]) {
      for (const budget of budgets) {
        const title = `${nameOf(size)} ${variableTime ? 'variable' : 'constant'} time, ${budget}`;
        if (!only.test(title)) continue;
        const choices = contenders({ ...size, variableTime, budget, batch }).map(({ method }) => ({
          method,
          variableTime,
          batch,
        }));
        const times = timeTables(size, choices, seconds).map(({ microseconds }) => microseconds);
        const fastest = choices[times.indexOf(Math.min(...times))];
        // The least of many noisy times is too low, so the winner is timed again, beside the pick.
        const [pick, best = pick] = timeTables(size, [...new Set([choices[0], fastest])], 2 * seconds);
        const excess = Math.max(pick.microseconds / best.microseconds - 1, 0);
        worst = Math.max(worst, excess);
        const rival = excess ? `+${(100 * excess).toFixed(1)}% on ${describeMethod(fastest.method)}` : 'the fastest';
        const picked = `${describeMethod(pick.plan.method).padEnd(26)} ${figure(pick.microseconds).padStart(7)} us`;
        console.log(`${title.padEnd(34)} ${picked}   ${rival} (${choices.length} plans)`);
      }
    }
  }
  const verdict = worst <= TOLERANCE ? 'within' : 'NOT within';
  console.log(`The worst pick is ${(100 * worst).toFixed(1)}% slower: ${verdict} ${100 * TOLERANCE}%.`);
}
