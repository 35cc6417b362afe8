/** The budget's slider and text field, which show one value. */
import { parseBudget, SplitpowError } from 'splitpow';
import { textField } from '../ui/controls.js';
import { h } from '../ui/dom.js';
import { formatBytes } from '../ui/format.js';
import type { Span } from './axes.js';

/** The slider counts doublings. */
const STEP = 0.125;

export interface Budget {
  /** As it was typed, with tidy spaces and a unit. */
  readonly text: string;
  readonly bytes: number;
}

export interface BudgetControl {
  readonly element: HTMLElement;
  /** Shows the text, and returns what it means. Bad text is explained, and is no budget at all. */
  show(text: string, range: Span): Budget | undefined;
}

export const DEFAULT_BUDGET = '1 MiB';

export function createBudgetControl(onEdit: (text: string) => void): BudgetControl {
  /** The field's text, while somebody is typing it and more keys could make it a budget. */
  let unfinished: string | undefined;
  const typed = textField('budget', 'Storage budget', (text) => {
    const isTyping = document.activeElement === typed.input;
    unfinished = isTyping && couldBecomeBudget(text, typed.input.selectionEnd ?? text.length) ? text : undefined;
    onEdit(text);
  });
  // A kB is not a KiB, so the field says how it was read. A complaint takes the same line.
  const reading = h('p', { class: 'note', id: 'budget-reading' });
  typed.element.append(reading);
  const slider = h('input', { type: 'range', id: 'budget-slider', 'aria-label': 'Storage budget slider', step: STEP });
  slider.addEventListener('input', () => onEdit(formatBytes(2 ** slider.valueAsNumber)));

  /** What is wrong with unfinished text is only advice. It becomes a complaint once the typing ends. */
  function explain(text: string): Budget | undefined {
    const read = readBudget(text);
    const isBad = typeof read === 'string';
    if (text !== unfinished) unfinished = undefined;
    const isWrong = isBad && unfinished === undefined;
    typed.complain(isWrong ? read : undefined);
    reading.textContent = isWrong ? '' : isBad ? read : inBytes(read.bytes);
    return isBad ? undefined : read;
  }

  function finish(): void {
    unfinished = undefined;
    explain(typed.input.value);
  }
  typed.input.addEventListener('blur', finish);
  typed.input.addEventListener('keydown', ({ key }) => key === 'Enter' && finish());

  return {
    element: h('div', { class: 'budget' }, typed.element, slider),
    show(text, { min, max }) {
      typed.show(text);
      const budget = explain(text);
      Object.assign(slider, { min: Math.log2(min), max: Math.log2(max) });
      slider.value = String(Math.log2(Math.max(min, Math.min(max, budget?.bytes ?? 0))));
      slider.setAttribute('aria-valuetext', budget?.text ?? 'No budget');
      return budget;
    },
  };
}

/** What may be still to come: the rest of a group of digits, or the rest of a unit's name. */
const ENDINGS = '000 kilobyte megabyte gigabyte terabyte kibibyte mebibyte gibibyte tebibyte'
  .split(' ')
  .flatMap((word) => [...word].map((_, at) => word.slice(at)));

/** Whether typing on at the caret can give a budget, as it can in '1,' and '2 meg', and after the comma of '1, MiB'. */
export function couldBecomeBudget(text: string, caret: number): boolean {
  return ['', ...ENDINGS].some((ending) => bytesIn(text.slice(0, caret) + ending + text.slice(caret)) !== undefined);
}

function inBytes(bytes: number): string {
  if (!Number.isSafeInteger(bytes)) return 'More than any table takes';
  return `${bytes.toLocaleString('en-US')} ${bytes === 1 ? 'byte' : 'bytes'}`;
}

/** Gives the budget, or a complaint that is short enough for one line under the field. */
export function readBudget(typed: string): Budget | string {
  const text = typed.trim().replace(/\s+/g, ' ');
  const bytes = bytesIn(text);
  return bytes === undefined ? complaintAbout(text) : { text: /\d$/.test(text) ? `${text} B` : text, bytes };
}

function bytesIn(text: string): number | undefined {
  try {
    return parseBudget(text);
  } catch (error) {
    if (error instanceof SplitpowError) return undefined;
    throw error;
  }
}

/** Says which part of a refused budget to change. */
function complaintAbout(text: string): string {
  const [, number] = /^([\d.,]+)/.exec(text) ?? [];
  if (/^[-−] ?\d/.test(text)) return 'A size cannot be negative.';
  if (!number) return 'Type a size, such as 512 KiB.';
  if (/^[\d.,]+ \d/.test(text)) return 'Leave the space out of the number.';
  if (/^[1-9]\d{0,2},\d{3}$/.test(number)) return `Write ${number.replace(',', '')} or ${number.replace(',', '.')}.`;
  if (bytesIn(number) === undefined) return 'Write the number as 1500 or 1.5.';
  return 'Use a unit such as KiB, MiB or MB.';
}
