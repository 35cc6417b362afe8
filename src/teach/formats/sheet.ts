/** What the formats have in common: the trace that they are given, the parts of a sheet, and how a value is written out. */
import { signed } from '../lesson.js';

/** Plain data, with no function, symbol, getter or cycle in it. */
export type Value = bigint | number | string | boolean | null | undefined | Value[] | Members;
export type Members = { [name: string]: Value };

/**
 * A copy of the trace that was passed to `formatTrace`. A caller may have edited that, as by blanking out an answer, so
 * any part may hold any value. Its size has been checked.
 */
export interface CopiedTrace extends Record<'kind' | 'title' | 'question', Value> {
  given: NonNullable<Value>;
  result: NonNullable<Value>;
  symbols: Members[];
  steps: CopiedStep[];
}

export interface CopiedStep extends Record<'section' | 'formula' | 'working' | 'answer' | 'why', Value> {
  hasDetail: boolean;
  /** These two are copied only for JSON with answers, since no other format writes them. */
  values?: Value;
  detail?: Value;
}

/** A trace as text, Markdown and LaTeX show it. The answers are left out of a worksheet here, so no writer can leak one. */
export interface Sheet {
  /** It starts by saying whether the sheet is a worksheet or its key. */
  title: string;
  given: NonNullable<Value>;
  /** Each equation is a name, and its starting value if it has one. */
  symbols: { equation: string[]; meaning: string }[];
  sections: { heading: string; lines: Line[] }[];
  /** What a worksheet asks last, if anything. A sheet with answers shows its result instead. */
  question: string;
  /** A worksheet has none. */
  result: Value;
}

export interface Line {
  number: number;
  /** The formula, the working and the answer, to be joined by equals signs. A worksheet has only the formula. */
  equation: string[];
  why: string;
  /** The room that a worksheet leaves for the working, as a multiple of the usual. */
  room: number;
}

/** A step that has a trace of its own, such as an inverse or a power, takes many lines by hand. */
const LONG_WORK_ROOM = 3;

export function makeSheet(trace: CopiedTrace, answers: boolean): Sheet {
  const sections: Sheet['sections'] = [];
  trace.steps.forEach(({ section, formula, working, answer, why, hasDetail }, at) => {
    const heading = asText(section);
    if (heading !== sections.at(-1)?.heading) sections.push({ heading, lines: [] });
    const equation = equationOf(answers ? [formula, working, answer] : [formula]);
    const room = hasDetail ? LONG_WORK_ROOM : 1;
    sections[sections.length - 1].lines.push({ number: at + 1, equation, why: answers ? asText(why) : '', room });
  });
  return {
    title: `${answers ? 'Answer key' : 'Worksheet'}: ${asText(trace.title)}`,
    given: trace.given,
    symbols: trace.symbols.map(({ name, value, meaning }) => ({
      equation: equationOf([name, value]),
      meaning: asText(meaning),
    })),
    sections,
    question: answers ? '' : asText(trace.question),
    result: answers ? trace.result : undefined,
  };
}

function equationOf(sides: Value[]): string[] {
  return [...new Set(sides.map(asText))].filter(Boolean);
}

/** An edited trace may hold anything where a string was, or nothing. */
function asText(value: Value): string {
  return typeof value === 'string' ? value : value === undefined || value === null ? '' : writeValue(value, PLAIN);
}

/** How a format writes the leaves of `given` and `result`. */
export interface ValueStyle {
  name(name: string): string;
  number(digits: string): string;
  /** Any string, such as a learner's own. No character in it is notation. */
  text(text: string): string;
  /** For false, and for true. */
  truths: readonly [string, string];
  equals: string;
  comma: string;
  brackets: readonly [string, string];
}

/** Plain text is for scripts too, so its result keeps the names and values of the code. */
export const PLAIN: ValueStyle = {
  name: (name) => name,
  number: (digits) => digits,
  text: (text) => (isWord(text) ? text : `“${text}”`),
  truths: ['false', 'true'],
  equals: ' = ',
  comma: ', ',
  brackets: ['[', ']'],
};

/** Whether a string needs no quotation marks to show where it ends, as with 'sign-first'. */
export function isWord(text: string): boolean {
  return /^[\w-]+$/.test(text);
}

const SYMBOL_NAMES = /* @__PURE__ */ new Map([
  ['phi', 'φ'],
  ['nPrime', 'n′'],
  ['n0Prime', 'n_0′'],
  ['qInverse', 'q′'],
  ['rInverse', 'r′'],
]);

/** A name from the code as a sheet would have it: `exponentBits` is two words, `s1` is s_1 and `nPrime` is n′. */
export function nameForReaders(name: string): string {
  return (
    SYMBOL_NAMES.get(name) ??
    name.replace(/(?<=[a-z])(?:[A-Z]|\d+$)/g, (start, at: number) => (at === 1 ? '_' : ' ') + start.toLowerCase())
  );
}

/** A mean such as 222.333… is cut after two decimals. */
export function numberForReaders(digits: string): string {
  return digits.replace(/(?<=\.\d\d)\d+$/, '…');
}

export function writeRecord(record: NonNullable<Value>, style: ValueStyle): string {
  return Object.entries(record as Members)
    .map(([name, value]) => style.name(name) + style.equals + writeValue(value, style))
    .join(style.comma);
}

function writeValue(value: Value, style: ValueStyle): string {
  if (Array.isArray(value)) {
    return style.brackets[0] + value.map((item) => writeValue(item, style)).join(style.comma) + style.brackets[1];
  }
  if (value === null) return 'none';
  if (typeof value === 'object') return `(${writeRecord(value, style)})`;
  if (typeof value === 'bigint' || typeof value === 'number') return style.number(signed(value));
  return typeof value === 'boolean' ? style.truths[Number(value)] : style.text(value ?? 'undefined');
}

// Reads the notation of a trace's formulas and sentences, and finds the characters that no format may pass on.

/** A stretch of a formula: on the line, raised by `^`, or lowered by `_`. A raised one may hold scripts of its own. */
export interface Piece {
  script?: '^' | '_';
  text: string;
}

/**
 * A script needs something to stand on, so `^^` and `____` are only text, and so is a `snake_case` word. What follows ^
 * is a bracketed group or one word, and what follows _ is one word. Neither holds another ^, which bounds the nesting.
 */
const SCRIPT =
  /(?<=[\p{L}\d)⌋′])(?:\^\(([^()^]{1,5000})\)|\^(−?[\p{L}\d][\p{L}\d_′]{0,5000})|(?!(?<=\p{L}{2})_\p{L}{2})_([\p{L}\d]{1,5000}))/gu;

export function splitScripts(text: string): Piece[] {
  if (!text.includes('^') && !text.includes('_')) return [{ text }];
  const pieces: Piece[] = [];
  let end = 0;
  for (const { 0: whole, 1: group, 2: word, 3: lowered, index } of text.matchAll(SCRIPT)) {
    if (index > end) pieces.push({ text: text.slice(end, index) });
    pieces.push(lowered ? { script: '_', text: lowered } : { script: '^', text: group ?? word });
    end = index + whole.length;
  }
  if (end < text.length) pieces.push({ text: text.slice(end) });
  return pieces;
}

/**
 * These end a line, drive a terminal, turn the text around or show nothing. The two joiners are left alone, since
 * emoji and several scripts are spelt with them.
 */
const HIDDEN = /(?![\u200c\u200d])[\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}]/gu;

export function replaceHidden(text: string, replace: (character: string) => string): string {
  return text.replace(/[^ -~]+/g, (run) => run.replace(HIDDEN, replace));
}

/** Shows each hidden character by its code point, as [U+202E]. */
export function showHidden(text: string): string {
  return replaceHidden(text, (character) => `[U+${codePointOf(character)}]`);
}

export function codePointOf(character: string): string {
  return (character.codePointAt(0) as number).toString(16).toUpperCase().padStart(4, '0');
}
