import { kindOf, SplitpowError } from '../support/errors.js';
import { bitLength } from '../support/integer.js';
import { refuseSurplus } from '../support/surplus.js';
import { InputError } from './input.js';
import { signed } from './steps.js';
import type { Trace } from './trace.js';
import { decimalWork, MAX_WORK } from './work.js';

/**
 * Writes a trace as plain text: its title, what was given, the numbered steps by section, and the result.
 *
 * @example
 * ```js
 * import { formatTrace, trace } from 'splitpow/teach';
 *
 * const text = formatTrace(trace({ kind: 'restoring-division', dividend: 100, divisor: 7 }));
 * text.split('\n').at(-1); // => 'Result: quotient = 14, remainder = 2'
 * ```
 */
export function formatTrace(trace: Trace): string;
export function formatTrace(trace: Trace, ...surplus: unknown[]): string {
  refuseSurplus(surplus, 'formatTrace');
  if (!Array.isArray(trace?.steps) || !trace.given || !trace.result) {
    throw new SplitpowError(
      'INVALID_ARGUMENT',
      `formatTrace takes what trace returns, not ${kindOf(trace)} without steps`,
    );
  }
  refuseLongText(trace);
  const lines = [trace.title, `Given: ${formatRecord(trace.given)}`];
  const width = String(trace.steps.length).length;
  trace.steps.forEach(({ section, formula, working, answer, why }, at) => {
    if (section !== trace.steps[at - 1]?.section) lines.push('', section);
    const equation = [...new Set([formula, working, signed(answer)])].join(' = ');
    lines.push(`  ${String(at + 1).padStart(width)}. ${equation}`, `${' '.repeat(width + 4)}${why}`);
  });
  lines.push('', `Result: ${formatRecord(trace.result)}`);
  return lines.join('\n');
}

function formatRecord(record: object): string {
  return Object.entries(record)
    .map(([name, value]) => `${name} = ${formatValue(value)}`)
    .join(', ');
}

function formatValue(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(formatValue).join(', ')}]`;
  if (value === null) return 'none';
  if (typeof value === 'object') return `(${formatRecord(value)})`;
  return typeof value === 'bigint' || typeof value === 'number' ? signed(value) : String(value);
}

const ITEM_WORK = 1000;
const CHARACTER_WORK = 10;
const MAX_DEPTH = 32;
/** A longer number is past the bound by itself, and even its length is slow to find. */
const MAX_NUMBER_BITS = 1 << 21;

/**
 * A caller may edit a trace before formatting it, and a small edit can stand for any amount of text: a sparse array, or
 * one that holds another twice. So the work is counted first. Whatever `trace` returns is within the bound.
 */
function refuseLongText(trace: Trace): void {
  let work = 0;
  let field: string;

  function refuse(advice: string): never {
    throw new InputError(field, 'LIMIT_EXCEEDED', `${field} would take too long to format: ${advice}`);
  }
  function spend(amount: number): void {
    work += amount;
    if (work > MAX_WORK) refuse('give it fewer or shorter values');
  }
  function count(value: unknown, depth: number): void {
    if (typeof value === 'string') spend(CHARACTER_WORK * value.length);
    else if (typeof value === 'bigint') {
      const fits = BigInt.asIntN(MAX_NUMBER_BITS, value) === value;
      spend(fits ? decimalWork(bitLength(value < 0n ? -value : value)) : Infinity);
    } else if (typeof value === 'object' && value !== null) {
      if (depth === MAX_DEPTH) refuse(`nest its values at most ${MAX_DEPTH} deep`);
      // A list is charged before it is read, since its length may be all that is large about it.
      if (Array.isArray(value) || ArrayBuffer.isView(value)) spend(ITEM_WORK * ((value as unknown[]).length ?? 0));
      if (Array.isArray(value)) for (const item of value) count(item, depth + 1);
      else {
        for (const [name, item] of Object.entries(value)) {
          spend(ITEM_WORK + CHARACTER_WORK * name.length);
          count(item, depth + 1);
        }
      }
    }
  }

  for (const name of ['title', 'given', 'result'] as const) {
    field = name;
    count(trace[name], 0);
  }
  field = 'steps';
  spend(ITEM_WORK * trace.steps.length);
  trace.steps.forEach(({ section, formula, working, answer, why }) => {
    count([section, formula, working, answer, why], 0);
  });
}
