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
  const typed = textField('budget', 'Storage budget', onEdit);
  // A kB is not a KiB, so the field says how it was read. A complaint takes the same line.
  const reading = h('p', { class: 'note', id: 'budget-reading' });
  typed.element.append(reading);
  const slider = h('input', { type: 'range', id: 'budget-slider', 'aria-label': 'Storage budget slider', step: STEP });
  slider.addEventListener('input', () => onEdit(formatBytes(2 ** slider.valueAsNumber)));

  return {
    element: h('div', { class: 'budget' }, typed.element, slider),
    show(text, { min, max }) {
      const read = readBudget(text);
      const [budget, complaint] = typeof read === 'string' ? [undefined, read] : [read, undefined];
      typed.show(text);
      typed.complain(complaint);
      reading.textContent = budget ? inBytes(budget.bytes) : '';
      Object.assign(slider, { min: Math.log2(min), max: Math.log2(max) });
      slider.value = String(Math.log2(Math.max(min, Math.min(max, budget?.bytes ?? 0))));
      slider.setAttribute('aria-valuetext', budget?.text ?? 'No budget');
      return budget;
    },
  };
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
