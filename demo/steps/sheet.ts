/** A trace on paper, where it must stand alone: as a worksheet with no answers, or as its key. */
import { type FormatOptions, formatTrace, type Step, type Trace } from 'splitpow/teach';
import { type Child, h } from '../ui/dom.js';
import { figure, plural, signed } from '../ui/format.js';
import { math } from '../ui/math.js';
import { folded } from './folding.js';
import { columnHeads, withSections } from './rows.js';
import type { Definition } from './symbols.js';

/**
 * The most rows to print, which is a few dozen pages. The longest traces would fill thousands, and hang the browser.
 */
const MAX_ROWS = 300;
const MAX_CHARACTERS = 36_000;
const MAX_SYMBOLS = 150;
const MAX_CONCLUSION_CHARACTERS = 10_000;
/** Matches a word too long for its column. If every word is shorter, the four columns fit across a page. */
const TOO_WIDE = /\S{15}/;
const DOWNLOAD = 'Download, under the step on the page, gives the whole sheet.';

/** Has the library write a sheet with only these steps, so that paper and downloads agree. A result can be long, and is not needed. */
function write(trace: Trace, steps: Step[], options: FormatOptions): string {
  return formatTrace({ ...trace, steps, result: {} } as Trace, options);
}

/** A worksheet's symbols and formulas differ from the trace's where those would give an answer away. */
function worksheetOf(trace: Trace, steps: Step[]): { symbols: { meaning: string }[]; steps: { formula: string }[] } {
  return JSON.parse(write(trace, steps, { format: 'json', answers: false }));
}

/** The title, the given numbers and the symbols. */
export function sheetHead(trace: Trace, isWorksheet: boolean): Child[] {
  const [title, given] = write(trace, [], { answers: !isWorksheet }).split('\n', 2);
  // A learner's text comes last, and holds no notation.
  const [numbers, ...text] = given.slice('Given: '.length).split(/(?<=text = )(.*)/s);
  const reworded = isWorksheet ? worksheetOf(trace, []).symbols : [];
  const symbols = (trace.symbols ?? []).map((symbol, at) => ({ ...symbol, meaning: (reworded[at] ?? symbol).meaning }));
  const entry = ({ name, meaning, value }: Definition): string =>
    `${name}${value === undefined ? '' : ` = ${signed(value)}`}${meaning}`;
  const listed = symbols.slice(0, fitting(symbols, MAX_SYMBOLS, entry));
  const entries = listed.map(({ name, meaning, value }) =>
    h('li', {}, h('strong', {}, math(value === undefined ? name : `${name} = ${signed(value)}`)), ': ', math(meaning)),
  );
  return [
    isWorksheet && h('p', { class: 'name-lines' }, h('span', {}, 'Name'), h('span', {}, 'Date')),
    h('h2', {}, title),
    h('p', {}, h('strong', {}, 'Given: '), math(numbers), ...text),
    h('ul', {}, ...entries),
    listed.length < symbols.length &&
      h(
        'p',
        { class: 'left-out' },
        `${plural(symbols.length - listed.length, 'more symbol')} would not fit. ${DOWNLOAD}`,
      ),
  ];
}

/** The steps, and then the conclusion or the question that asks for it. A worksheet has no working, which holds earlier answers. */
export function sheetBody(trace: Trace, conclusion: string, isWorksheet: boolean): Child[] {
  const { steps, question } = trace;
  const count = fitting(
    steps,
    MAX_ROWS,
    (step) => step.formula + (isWorksheet ? '' : step.working + step.answer + step.why),
  );
  const asked = isWorksheet && worksheetOf(trace, steps.slice(0, count)).steps;
  const rowsOf = ({ formula, working, answer, why, detail }: Step, at: number): HTMLElement[] => {
    const cells = asked
      ? [cell(asked[at].formula), h('td'), h('td', { class: 'blank' })]
      : [cell(formula), cell(working), cell(signed(answer), 'numeric'), cell(why, 'reason')];
    return [h('tr', { class: !!detail && 'long-work' }, h('th', { scope: 'row' }, String(at + 1)), ...cells)];
  };
  const columns: Record<string, string | false> = isWorksheet
    ? { Step: false, Formula: 'formula', Working: false, Value: 'blank' }
    : { Step: false, Formula: false, Working: false, Value: 'numeric', Why: 'reason' };
  const body = h('tbody', {}, ...withSections(steps, 0, count, Object.keys(columns).length, rowsOf));
  const set = conclusion.length > MAX_CONCLUSION_CHARACTERS ? folded : math;
  return [
    count < steps.length &&
      h('p', { class: 'left-out' }, `Steps ${figure(count + 1)} to ${figure(steps.length)} are left out. ${DOWNLOAD}`),
    h('table', { class: isWorksheet ? 'steps worksheet' : 'steps' }, columnHeads(columns), body),
    isWorksheet
      ? question && h('p', { class: 'conclusion last-question' }, math(question))
      : h('p', { class: 'conclusion' }, set(conclusion)),
  ];
}

/**
 * Makes a cell. A browser squeezes any column whose text may break inside a word, so only a cell with a long word may
 * break so.
 */
function cell(text: string, style?: string): HTMLElement {
  const element = h('td', { class: style }, math(text));
  element.classList.toggle('unbroken', !TOO_WIDE.test(text));
  return element;
}

/** How many of the first items fit on paper. */
function fitting<Item>(items: readonly Item[], most: number, textOf: (item: Item) => string): number {
  let characters = 0;
  const first = items.findIndex((item, at) => {
    characters += textOf(item).length;
    return at === most || characters > MAX_CHARACTERS;
  });
  return first < 0 ? items.length : first;
}
