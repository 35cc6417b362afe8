/** Steps as a table, a page at a time. A step that hides work unfolds into a table of its own, and so on down. */
import { SplitpowError } from 'splitpow';
import type { Step, Trace } from 'splitpow/teach';
import { button, enable, fill, h, mark, messageOf } from '../ui/dom.js';
import { figure, signed } from '../ui/format.js';
import { traceInside } from './detail.js';
import { type Exposure, exposureWithin, mentions } from './discretion.js';
import { folded } from './folding.js';
import { columnHeads, withSections } from './rows.js';
import type { Definition } from './symbols.js';

export interface Listing {
  readonly steps: readonly Step[];
  /** The names that are in use, which a step's detail must keep clear of. */
  readonly symbols: readonly Definition[];
  /** How many of the steps to list. */
  readonly count: number;
  exposure(at: number): Exposure;
  /** The answers that a step's reason and its detail must not give away. */
  secretsOf(at: number): readonly bigint[];
}

export interface Log {
  readonly element: HTMLElement;
  draw(listing: Listing): void;
}

export interface Detail {
  readonly element: HTMLElement;
  draw(secrets: readonly bigint[]): void;
}

const PAGE_ROWS = 60;

/** One step of a table is unfolded at a time, so what is drawn stays bounded. `opensAt` picks the first page on show. */
export function createLog(caption: string, opensAt: 'start' | 'end'): Log {
  let listing: Listing;
  let from = 0;
  let unfolded: { at: number; detail: Detail; row: HTMLElement; control: HTMLElement } | undefined;

  const earlier = button('Earlier steps', () => turnTo(from - PAGE_ROWS));
  const later = button('Later steps', () => turnTo(from + PAGE_ROWS));
  const range = h('span', { role: 'status' });
  const pager = h('div', { class: 'pager' }, earlier, later, range);
  const body = h('tbody');
  const head = columnHeads({ Step: false, Formula: false, Working: false, Value: 'numeric', Why: 'reason' });
  const table = h('table', { class: 'steps' }, h('caption', { class: 'spoken' }, caption), head, body);

  function turnTo(first: number): void {
    const { steps, count } = listing;
    from = Math.max(0, Math.min(count - PAGE_ROWS, first));
    const to = Math.min(count, from + PAGE_ROWS);
    pager.hidden = count <= PAGE_ROWS;
    enable(earlier, from > 0);
    enable(later, to < count);
    fill(range, count > PAGE_ROWS && `${figure(from + 1)} to ${figure(to)} of ${figure(count)}`);
    fill(body, ...withSections(steps, from, to, 5, rowsOf));
  }

  function rowsOf(step: Step, at: number): HTMLElement[] {
    const exposure = listing.exposure(at);
    const secrets = exposure === 'formula' ? [] : listing.secretsOf(at);
    const hasReason = exposure === 'full' && !secrets.some((secret) => mentions(step.why, secret));
    const control =
      step.detail &&
      exposure !== 'formula' &&
      button(String(at + 1), () => toggle(step, at, row, control as HTMLElement), {
        class: 'unfold',
        'aria-expanded': String(unfolded?.at === at),
        'aria-label': `Work out step ${at + 1}`,
        title: 'Work it out',
      });
    const row: HTMLElement = h(
      'tr',
      {},
      h('th', { scope: 'row' }, control || String(at + 1)),
      h('td', {}, folded(step.formula)),
      h('td', {}, exposure !== 'formula' && folded(step.working)),
      h('td', { class: 'numeric' }, exposure === 'full' ? folded(signed(step.answer)) : '?'),
      h('td', { class: 'reason' }, hasReason && folded(step.why)),
    );
    if (!control || unfolded?.at !== at) return [row];
    unfolded.control = control;
    unfolded.detail.draw(secrets);
    return [row, unfolded.row];
  }

  function toggle(step: Step, at: number, row: HTMLElement, control: HTMLElement): void {
    const wasOpen = unfolded?.at === at;
    unfolded?.row.remove();
    if (unfolded) mark(unfolded.control, 'aria-expanded', 'false');
    unfolded = undefined;
    if (wasOpen) return;
    const detail = createDetail(step, listing.symbols);
    detail.draw(listing.secretsOf(at));
    unfolded = { at, detail, control, row: h('tr', { class: 'inside' }, h('td', { colspan: 5 }, detail.element)) };
    mark(control, 'aria-expanded', 'true');
    row.after(unfolded.row);
    // Folding a step further up may have pulled this one off the screen.
    control.scrollIntoView({ block: 'nearest' });
  }

  return {
    element: h('div', {}, pager, table),
    draw(next) {
      if (next.steps !== listing?.steps) unfolded = undefined;
      const isSame = next.steps === listing?.steps && next.count === listing.count;
      listing = next;
      turnTo(isSame ? from : opensAt === 'end' ? next.count : 0);
    },
  };
}

/** Works out a step that has a `detail`. It is traced only now, since a lesson may have thousands of them. */
export function createDetail(step: Step, outer: readonly Definition[]): Detail {
  let inner: Trace;
  try {
    inner = traceInside(step, outer);
  } catch (error) {
    if (!(error instanceof SplitpowError)) throw error;
    return {
      element: h('p', { class: 'detail note' }, `This cannot be worked out here: ${messageOf(error)}`),
      draw() {},
    };
  }
  const own = inner.symbols ?? [];
  const log = createLog(inner.title, 'start');
  const givens = h('p', { class: 'note' });
  const yours = h('p', { class: 'note' }, 'The steps marked ? are yours to finish.');
  let drawn: string | undefined;
  return {
    element: h('div', { class: 'detail' }, h('p', { class: 'detail-title' }, inner.title), givens, log.element, yours),
    draw(secrets) {
      if (drawn === secrets.join()) return;
      drawn = secrets.join();
      yours.hidden = !secrets.length;
      // A square has one name for both its factors, and a product with 1 has that number for a name.
      const starts = own.flatMap(({ name, value }) =>
        value === undefined || name === '1' ? [] : `${name} = ${signed(value)}`,
      );
      fill(givens, folded([...new Set(starts)].join(', ')));
      const exposure = exposureWithin(inner, secrets);
      const secretsOf = (at: number): readonly bigint[] =>
        exposure(at) === 'full'
          ? secrets.filter((secret) => mentions(inner.steps[at].why, secret))
          : [...secrets, inner.steps[at].answer];
      log.draw({ steps: inner.steps, symbols: [...outer, ...own], count: inner.steps.length, exposure, secretsOf });
    },
  };
}
