/**
 * Opens the links of earlier releases, which name the present step by its number, and not by its id.
 *
 * Release 0.2.0 wrote `at=N`, and release 0.1.0 `step=N`. Traces have gained and lost steps since, so this works out from today's
 * trace which of its steps a release had, and where it had others.
 */
import type { Step, Trace, TraceKind } from 'splitpow/teach';
import type { Params } from './route.js';
import { idsOf } from './steps/step-ids.js';
import { type Example, valuesOf, work } from './ui/example.js';

/** Stands for a step that has gone, such as a copy. Its links open just after the step that came before it. */
const GONE = undefined;
/** For each step of the release, in order, the one that stands for it today. */
type Heirs = (Step | typeof GONE)[];

/** The steps that a kind gained in 0.2.0, by their formulas. */
const ADDED: Partial<Record<TraceKind, RegExp>> = {
  'rsa-crt': /^n /,
  dsa: /^(k′|V_\d) /,
  'dsa-verify': /^V_/,
  'dsa-repeated-nonce': /^(k′|D′?|r′) /,
  power: /^x_1 /,
  multiply: /^(?!x )/,
  square: /^(?!x )/,
  'word-inverse': /^y_/,
  'restoring-division': /^(?!R_\d+ )/,
  'non-restoring-division': /^(?!R_)/,
  'montgomery-words': /^(y|C|t_\d+) /,
};

/** Turns a link's `step` or `at` into `to`. If it has several, the latest release's counts. */
export function migrate(example: Example, link: Params): Params {
  const { step, at, ...params } = link;
  if ((at ?? step) === undefined || 'to' in params) return params;
  const outcome = work(example, valuesOf(example, params));
  if (!('trace' in outcome) || outcome.trace.steps.length === 0) return params;
  const { trace } = outcome;
  const number = Math.max(1, Math.floor(Number(at ?? step)) || 1);
  const released = trace.steps.filter((one) => !isNewSince020(trace, one))[number - 1] ?? trace.steps.at(-1);
  const place = at === undefined ? placeOf(trace, number) : trace.steps.indexOf(released);
  return { ...params, to: idsOf(trace)[place] };
}

function isNewSince020(trace: Trace, { section, formula, values }: Step): boolean {
  switch (trace.kind) {
    case 'restoring-division':
    case 'non-restoring-division': {
      // A remainder was mended only after a bit of 0.
      const [, round] = /^R_(\d+)′ /.exec(formula) ?? [];
      return values[`q_${round}`] === 1n;
    }
    case 'window-width':
      // The widths stopped just after the best.
      return section === 'Result' || Number(/\d+/.exec(formula)) > trace.result.width + 1;
    case 'extended-euclid':
      return formula.startsWith('divisor ');
    default:
      return section === 'Result';
  }
}

/** The index of the step that stands for 0.1.0's step number `step`. */
function placeOf(trace: Trace, step: number): number {
  const [heirs, last] = [heirsOf(trace), trace.steps.length - 1];
  if (step >= heirs.length) return last;
  const heir = heirs[step - 1];
  if (heir) return trace.steps.indexOf(heir);
  return Math.min(last, 1 + trace.steps.indexOf(heirs.slice(0, step).findLast(Boolean) as Step));
}

function heirsOf(trace: Trace): Heirs {
  const kept = trace.steps.filter((step) => !isNewSince020(trace, step) && !ADDED[trace.kind]?.test(step.formula));
  switch (trace.kind) {
    case 'power':
      return [...named(kept, /^x_/), GONE, ...named(kept, /^C_/)];
    case 'dsa-table': {
      // The first entry was copied. It has a step today only if it is not the first of its row.
      const first = named(kept, /^d_/).findIndex(({ answer }) => answer > 0n);
      const [entry] = named(kept, new RegExp(`^T_${first} `));
      return [GONE, ...named(kept, /^[Gd]_/), entry, ...named(kept, /^(K_|r )/)];
    }
    case 'restoring-division':
    case 'non-restoring-division': {
      // The release began by aligning the divisor, and a shorter dividend had only that step.
      const { dividend, divisor } = trace.given;
      const isShorter = dividend === 0n || dividend.toString(2).length < divisor.toString(2).length;
      return isShorter ? [GONE] : [trace.steps[0], ...kept];
    }
    case 'montgomery-words': {
      // Each row had its multiplier and a sum for every word up to the top, even once the carry had run out.
      const words = trace.result.multipliers.length;
      const rows = Array.from({ length: words }, (_, i) => {
        const row = kept.filter(({ section }) => section === `Clear word ${i}`);
        return Array.from({ length: 1 + 2 * words - i }, (_, at) => row[at]);
      });
      return [...kept.slice(0, 2), ...rows.flat(), ...kept.slice(-2)];
    }
    case 'fixed-base':
      return fixedBaseHeirs(trace);
    default:
      return kept;
  }
}

function named(steps: Step[], pattern: RegExp): Step[] {
  return steps.filter(({ formula }) => pattern.test(formula));
}

function fixedBaseHeirs(trace: Trace<'fixed-base'>): Heirs {
  const program = named(trace.steps, /^[AY]_/);
  const digits = trace.steps.slice(0, trace.steps.length - program.length);
  // A first look-up that only copies a digit has gone. That digit's step tells of it, and so has the entry's row.
  const start = digits.some(({ values }) => 'row' in values) ? [program.at(0)] : [];
  const { recoded } = trace.result;
  const before = [...digitHeirs(trace, digits), ...start];
  if (!('top' in recoded)) return [...before, ...program];

  const lookUps = program.filter(({ values }) => 'row' in values);
  const combining = program.slice(lookUps.length);
  const filled = new Set(recoded.digits.map(({ bucket }) => bucket || Number(recoded.name === 'rns-split')));
  filled.add(Math.abs(recoded.top));
  // Each odd multiple of a stride is folded into the bucket one stride below. Into an empty one, that was a copy.
  const folds: Heirs = [];
  const highest = Math.max(...filled);
  for (let stride = 1; 3 * stride <= highest; stride *= 2) {
    for (let odd = 3 * stride; odd <= highest; odd += 2 * stride) {
      if (!filled.has(odd)) continue;
      folds.push(filled.has(odd - stride) ? combining.shift() : GONE);
      filled.add(odd - stride);
    }
  }
  // The result then started as a copy of a bucket.
  return [...before, ...lookUps, ...folds, GONE, ...combining];
}

function digitHeirs({ given: { method }, result: { recoded } }: Trace<'fixed-base'>, steps: Step[]): Heirs {
  if ('top' in recoded) {
    const heirs = recoded.digits.flatMap(({ index }, i): Heirs => {
      const own = steps.filter(({ values }) => values.i === BigInt(i));
      if (recoded.name !== 'prime-split') return named(own, /^(x|bucket|index|C_\d+) /);
      return [own[0], ...(index ? [named(own, /^e_/).at(0)] : []), own.at(-1)];
    });
    // The top digit had a step of its own, and the last carry tells of it today.
    return [...heirs, heirs.at(-1)];
  }
  if (recoded.name === 'naf') return named(steps, /^k_/);
  // The release wrote k + 1 first, if the digits stand for that.
  const start = 'correction' in recoded && recoded.correction ? [steps[0]] : [];
  // In a signed radix, a digit of 0 had no step.
  const skipsZeros = method.name === 'radix' && method.signed;
  const digits = named(steps, /^d_/);
  return [...start, ...recoded.digits.flatMap((digit, i) => (skipsZeros && !digit ? [] : [digits.at(i)]))];
}
