import { optionsIn } from '../api/input/arguments.js';
import { readChoice, readFlag, readOptions } from '../api/input/options.js';
import { kindOf } from '../api/input/values.js';
import { SplitpowError } from '../support/errors.js';
import { refuseLongText } from './formats/bound.js';
import { writeJson } from './formats/json.js';
import { writeLatex } from './formats/latex.js';
import { writeMarkdown } from './formats/markdown.js';
import { makeSheet } from './formats/sheet.js';
import { writeText } from './formats/text.js';
import { InputError } from './input.js';
import type { Trace } from './trace.js';

export interface FormatOptions {
  /** 'text' by default. 'latex' is a whole document for pdflatex, and 'json' has each bigint as a decimal string. */
  format?: 'text' | 'markdown' | 'latex' | 'json' | undefined;
  /** True by default. False gives a worksheet: what was given, the symbols, and the formulas with room for working. */
  answers?: boolean | undefined;
}

const FORMATS = ['text', 'markdown', 'latex', 'json'] as const;
const WRITERS = { text: writeText, markdown: writeMarkdown, latex: writeLatex };

/**
 * Writes a trace as text, Markdown, LaTeX or JSON, with its answers or as a worksheet.
 *
 * @example
 * ```js
 * import { formatTrace, trace } from 'splitpow/teach';
 *
 * const worked = trace({ kind: 'rsa', p: 47, q: 71, e: 79, message: 688 });
 * formatTrace(worked, { format: 'latex', answers: false }).includes('1570'); // => false
 * JSON.parse(formatTrace(worked, { format: 'json' })).result.ciphertext; // => '1570'
 * ```
 */
export function formatTrace(trace: Trace, options: FormatOptions | undefined): string;
/**
 * Writes a trace as plain text: its title, what was given, its symbols, the numbered steps by section, and the result.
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
export function formatTrace(trace: Trace, ...rest: unknown[]): string {
  const options = readOptions(optionsIn(rest, 'formatTrace'), ['format', 'answers'], 'formatTrace');
  const format = readChoice(options.format, 'format', FORMATS) ?? 'text';
  const answers = options.answers === undefined || readFlag(options.answers, 'answers');
  requireTrace(trace);
  refuseLongText(trace, {
    isMarkup: format === 'markdown' || format === 'latex',
    withValues: format === 'json' && answers,
  });
  for (const field of ['symbols', 'steps'] as const) {
    const list: unknown = trace[field] ?? [];
    if (!Array.isArray(list) || list.some((item) => typeof item !== 'object' || item === null)) {
      throw new InputError(field, 'INVALID_ARGUMENT', `${field} must be a list of objects, as trace returns it`);
    }
  }
  const shown = answers ? trace : withoutSecret(trace);
  return format === 'json' ? writeJson(shown, answers) : WRITERS[format](makeSheet(shown, answers));
}

function requireTrace(trace: Trace): void {
  if (Array.isArray(trace?.steps) && trace.given && trace.result) return;
  let fault = `not ${kindOf(trace)}`;
  if (Array.isArray(trace?.steps)) fault = `and this has no ${trace.given ? 'result' : 'given'}`;
  else if (trace?.kind) fault = 'so pass the input to trace first';
  throw new SplitpowError('INVALID_ARGUMENT', `formatTrace takes what trace returns, ${fault}`);
}

/** The exponent that an onlooker reads off a device is the input of that lesson, but also its answer. */
function withoutSecret(trace: Trace): Trace {
  if (trace.kind !== 'timing-leak') return trace;
  const { exponent, ...given } = trace.given;
  return { ...trace, given } as Trace;
}
