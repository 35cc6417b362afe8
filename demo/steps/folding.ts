/** Sets the text of a step. Laying out thousands of digits or terms is slow and tells nobody anything, so they are folded. */
import { button, fill, h, mark } from '../ui/dom.js';
import { plural } from '../ui/format.js';
import { math } from '../ui/math.js';

/** A number of 256 bits is still shown whole. */
const LONG_NUMBER = /(\d{81,})/;
const DIGITS_AT_EACH_END = 8;
/**
 * Text of more words than this is folded. A word is whatever spaces set apart, such as a term or a sign, so only long
 * sums and lists reach it.
 */
const MAX_WORDS = 80;
const WORDS_AT_EACH_END = 8;

/** Like `math`, with each long number, and any long sum or list, cut to its ends beside a button that shows it whole. */
export function folded(text: string): Node {
  const words = text.split(' ');
  if (words.length > MAX_WORDS) {
    const ends = [...words.slice(0, WORDS_AT_EACH_END), '…', ...words.slice(-WORDS_AT_EACH_END)].join(' ');
    return fold(folded(ends), text, 'Show all');
  }
  return math(text, (run) => run.split(LONG_NUMBER).map((part, at) => (at % 2 ? longNumber(part) : part)));
}

function longNumber(digits: string): HTMLElement {
  const ends = `${digits.slice(0, DIGITS_AT_EACH_END)}…${digits.slice(-DIGITS_AT_EACH_END)}`;
  return fold(ends, digits, plural(digits.length, 'digit'));
}

/** The whole is plain text in a single node, which is quick to draw and copies as it is written. */
function fold(ends: Node | string, whole: string, label: string): HTMLElement {
  const text = h('span', {}, ends);
  const short = [...text.childNodes];
  const control = button(
    label,
    () => {
      const isWhole = text.classList.toggle('whole');
      fill(text, ...(isWhole ? [whole] : short));
      mark(control, 'aria-expanded', String(isWhole));
      if (isWhole) getSelection()?.selectAllChildren(text);
    },
    { 'aria-expanded': 'false', title: 'Show it whole, selected for copying' },
  );
  return h('span', { class: 'folded' }, text, control);
}
