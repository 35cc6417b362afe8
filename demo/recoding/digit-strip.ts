import type { Recoded } from 'splitpow';
import type { Trace } from 'splitpow/teach';
import { h } from '../ui/dom.js';
import { signed } from '../ui/format.js';
import { math } from '../ui/math.js';
import { excerpt } from './excerpt.js';
import type { Progress } from './progress.js';

interface Card {
  readonly name: string;
  readonly value: string;
  readonly detail?: string;
}

/** The digits, highest first as a number is written, with those that are not yet worked out left blank. */
export function digitStrip(
  trace: Trace<'fixed-base'>,
  { settled, digit: worked, lookUps, from }: Progress,
): HTMLElement {
  const { recoded } = trace.result;
  // Where each digit has a row of the table to itself, a look-up points back to its digit.
  const ownRows = isSplit(recoded) || recoded.name === 'radix';
  const digit = from?.startsWith('T') && ownRows ? lookUps.at(-1)?.row : worked;
  const cards = cardsOf(trace);
  const limit = isSplit(recoded) ? 6 : 22;
  const shown = excerpt(cards.length, digit ?? Math.min(settled, cards.length), limit).map((i) => {
    if (i === undefined) return h('li', { class: 'gap' }, '…');
    const { name, value, detail } = cards[i];
    return h(
      'li',
      { class: `digit${i === digit ? ' active' : ''}${detail === undefined ? '' : ' split'}` },
      h('small', {}, math(name)),
      h('b', {}, i < settled || (detail !== undefined && name !== 'top') ? value : '?'),
      detail !== undefined && h('span', {}, i < settled ? detail : ''),
    );
  });
  return h('ol', { class: 'digits' }, ...shown.reverse());
}

type SplitDigits = Extract<Recoded, { name: 'rns-split' | 'regular-rns-split' | 'prime-split' }>;

/** Whether these are the digits of a splitting whose steps work out each digit's bucket, index and carry. */
function isSplit(recoded: Recoded): recoded is SplitDigits {
  return ['rns-split', 'regular-rns-split', 'prime-split'].includes(recoded.name);
}

function cardsOf({ given, steps, result: { recoded } }: Trace<'fixed-base'>): Card[] {
  const { method } = given;
  if (!isSplit(recoded)) {
    const write = (digit: unknown): string => {
      if (typeof digit !== 'number') return Object.values(digit as object).join(', ');
      return method.name === 'comb' ? digit.toString(2).padStart(method.teeth, '0') : signed(digit);
    };
    return recoded.digits.map((digit, i) => ({ name: `d_${i}`, value: write(digit) }));
  }
  const plain = steps.filter(({ formula }) => formula.startsWith('x ='));
  const carries = steps.filter(({ formula }) => formula.startsWith('C′ ='));
  const cards = recoded.digits.map(({ index, bucket, sign }, i) => ({
    name: `d_${i}`,
    value: String(plain[i].values[`d_${i}`]),
    detail: `bucket ${bucket}, index ${signed(sign * index)}\n← carry ${signed(carries[i].answer)}`,
  }));
  return [
    ...cards,
    { name: 'top', value: signed(recoded.top), detail: recoded.top ? `bucket ${Math.abs(recoded.top)}` : 'no entry' },
  ];
}
