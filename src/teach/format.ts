import { kindOf, SplitpowError } from '../support/errors.js';
import { refuseSurplus } from '../support/surplus.js';
import { refuseLongText } from './format-work.js';
import { signed } from './steps.js';
import type { Trace } from './trace.js';

/** A trace as plain text: its title, what was given, the numbered steps by section, and the result. */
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
