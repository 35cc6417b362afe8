/** The two formats that have no markup: text, and JSON. */

import { BoundedCache } from '../../support/cache.js';
import {
  type CopiedTrace,
  nameForReaders,
  PLAIN,
  replaceHidden,
  type Sheet,
  showHidden,
  type Value,
  type ValueStyle,
  writeRecord,
} from './sheet.js';

const GIVEN: ValueStyle = { ...PLAIN, name: nameForReaders, truths: ['no', 'yes'] };

export function writeText({ title, given, symbols, sections, question, result }: Sheet): string {
  const out = [title, `Given: ${writeRecord(given, GIVEN)}`];
  if (symbols.length > 0) out.push('', 'Symbols');
  for (const { equation, meaning } of symbols) out.push(`  ${equation.join(' = ')}: ${meaning}`);
  const width = String(sections.at(-1)?.lines.at(-1)?.number).length;
  for (const { heading, lines } of sections) {
    out.push('', heading);
    for (const { number, equation, why, room } of lines) {
      const line = `  ${String(number).padStart(width)}. ${equation.join(' = ')}`;
      if (!result) out.push(`${line} =`, ...Array<string>(2 * room).fill(''));
      else if (why) out.push(line, ' '.repeat(width + 4) + why);
      else out.push(line);
    }
  }
  if (question) out.push('', question, '', '');
  if (result) out.push('', `Result: ${writeRecord(result, PLAIN)}`);
  return out.map(showHidden).join('\n');
}

const RECENT_NUMBERS = 16;

/** Every bigint becomes a decimal string, however small, so that a field has one type whatever the input was. */
export function writeJson(trace: CopiedTrace, answers: boolean): string {
  const { kind, title, given, symbols, steps, question, result } = trace;
  const decimals = new BoundedCache<bigint, string>(RECENT_NUMBERS);
  // Some programs give BigInt a toJSON, which may round. It would run before a replacer, so bigints are converted here.
  function plain(value: Value): Value {
    if (typeof value === 'bigint') return decimals.obtain(value, () => String(value));
    if (typeof value !== 'object' || value === null) return value;
    if (Array.isArray(value)) return value.map(plain);
    return Object.fromEntries(Object.entries(value).map(([name, item]) => [name, plain(item)]));
  }
  const sheet = {
    kind,
    title,
    given,
    symbols: symbols.map(({ name, meaning, value }) => ({ name, meaning, value })),
    steps: steps.map(({ section, formula, working, answer, values, why, detail }) =>
      answers ? { section, formula, working, answer, values, why, detail } : { section, formula },
    ),
    question,
    result: answers ? result : undefined,
  };
  // JSON.stringify escapes only the ASCII controls, so the others would still act on a terminal or an editor.
  return JSON.stringify(plain(sheet), null, 2).replace(/[^\n -~]+/g, (run) => replaceHidden(run, escapeUnits));
}

function escapeUnits(character: string): string {
  return character.replace(/./gs, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
}
