/** Shows a trace a step at a time: the present step large, and the ones before it as a log. */
import type { Step, Trace } from 'splitpow/teach';
import type { Params, Route } from '../route.js';
import { toggle } from '../ui/controls.js';
import { button, enable, fill, h, mark } from '../ui/dom.js';
import { signed } from '../ui/format.js';
import { Attempt, createMemory } from './attempt.js';
import { inputsOf, sidesOf } from './expression.js';
import { folded } from './folding.js';
import { createHandouts } from './handouts.js';
import { createDetail, createLog, type Detail } from './log.js';
import { createQuestion } from './question.js';
import { sheetBody, sheetHead } from './sheet.js';
import { idsOf, indexOf } from './step-ids.js';
import { definitionsFor } from './symbols.js';

export interface Stepper {
  readonly element: HTMLElement;
  readonly log: HTMLElement;
  /**
   * Returns the number of steps, from the first, whose answers are on show. In practice that stops at the first open
   * question. The view is drawn again for printing, and then it is all of them, or for a worksheet none.
   */
  draw(trace: Trace, conclusion: string, params: Params): number;
}

/**
 * Lessons and Recoding store their marks under one key. They share this object, so that neither overwrites the other's
 * marks.
 */
const memory = createMemory(() => sessionStorage);

export function createStepper(route: Route): Stepper {
  /** There is an attempt only in practice. */
  let state: { trace: Trace; at: number; attempt: Attempt | undefined } | undefined;
  let isPrinting = false;

  function go(at: number): void {
    const ids = state ? idsOf(state.trace) : [];
    route.replace({ to: ids[Math.max(0, Math.min(ids.length - 1, at))] });
  }
  function move(by: number): void {
    const wasOpen = state?.attempt?.isOpen(state.at);
    go((state?.at ?? 0) + by);
    if (!wasOpen && document.activeElement === toolbar.next) question.focus();
  }
  function ask(at: number): void {
    go(at);
    toolbar.next.focus();
    question.focus();
  }

  const toolbar = createToolbar(move, (on) => route.set({ practice: on ? 'on' : undefined }));
  const question = createQuestion({
    onSettled() {
      route.replace({});
      toolbar.next.focus();
    },
    onRestart() {
      extras.fold();
      ask(0);
    },
    onGo: ask,
  });
  const extras = createExtras(() => {
    state?.attempt?.record(state.at, 'aid');
    route.replace({});
  });
  const handouts = createHandouts(route);
  const steps = createLog('The steps so far', 'end');
  steps.element.className = 'card';
  const card = h('div', { class: 'step', 'aria-live': 'polite' });
  const conclusion = h('p', { class: 'conclusion', role: 'status' });
  const head = h('div', { class: 'sheet-head' });
  const log = h('div', { class: 'log' });
  const element = h(
    'section',
    { class: 'stepper card', 'aria-label': 'Steps' },
    toolbar.element,
    card,
    question.element,
    conclusion,
    h('div', { class: 'step-tools' }, ...extras.buttons, handouts.buttons),
    handouts.panel,
    extras.panel,
    head,
  );

  addEventListener('keydown', (event) => {
    const typing = (event.target as Element).matches('input:not([type=checkbox]), select, textarea, .scroller');
    if (!element.offsetParent || typing || event.altKey || event.metaKey || event.ctrlKey) return;
    if (event.key === 'ArrowRight') go((state?.at ?? 0) + 1);
    if (event.key === 'ArrowLeft') go((state?.at ?? 0) - 1);
  });
  for (const name of ['beforeprint', 'afterprint']) {
    addEventListener(name, () => {
      isPrinting = name === 'beforeprint';
      if (element.isConnected) route.replace({});
    });
  }

  function paint(trace: Trace, at: number, attempt: Attempt | undefined, ending: string): number {
    const step = trace.steps[at];
    attempt?.visit(at);
    const isOpen = !!attempt?.isOpen(at);
    const shown = Math.min(at + 1, attempt?.settled ?? Infinity);
    const secretsOf = (other: number): bigint[] =>
      attempt && trace.steps[other].detail ? attempt.secretsOf(other) : [];
    fill(card, ...describeStep(step, !!attempt, isOpen));
    question.draw(attempt && { attempt, step, at });
    extras.draw(trace, step, secretsOf(at));
    fill(conclusion, shown === trace.steps.length && folded(ending));
    const exposure = attempt?.exposures() ?? (() => 'full' as const);
    steps.draw({ steps: trace.steps, symbols: trace.symbols ?? [], count: isOpen ? at : at + 1, exposure, secretsOf });
    if (!at || log.firstChild !== steps.element) fill(log, at > 0 && steps.element);
    return shown;
  }

  return {
    element,
    log,
    draw(trace, ending, params) {
      const count = trace.steps.length;
      const at = indexOf(trace, params.to);
      const isPractice = params.practice === 'on';
      const begun = state?.trace === trace ? state.attempt : undefined;
      state = { trace, at, attempt: isPractice ? (begun ?? new Attempt(trace, memory)) : undefined };
      toolbar.draw(at, count, isPractice);
      handouts.draw(trace, params);
      fill(head, ...(isPrinting ? sheetHead(trace, isPractice) : []));
      if (!isPrinting) return count && paint(trace, at, state.attempt, ending);
      fill(log, ...sheetBody(trace, ending, isPractice));
      return isPractice ? 0 : count;
    },
  };
}

// The buttons that move through the steps, and the switch for practice.

export interface Toolbar {
  readonly element: HTMLElement;
  readonly next: HTMLElement;
  draw(at: number, count: number, isPractice: boolean): void;
}

/** `move` gets a number of steps, which is infinite for either end. */
function createToolbar(move: (by: number) => void, onPractice: (on: boolean) => void): Toolbar {
  // A narrow screen drops these words, and the style sheet draws each button's sign instead.
  const wide = (words: string): HTMLElement => h('span', { class: 'wide-only' }, words);
  const mover = (label: string, sign: string, by: number): HTMLButtonElement => {
    const element = button('', () => move(by), {
      id: `${label.toLowerCase()}-step`,
      'aria-label': label,
      'data-sign': sign,
    });
    fill(element, wide(label));
    return element;
  };
  const [first, back, last] = [mover('First', '«', -Infinity), mover('Back', '‹', -1), mover('Last', '»', Infinity)];
  const next = button('Next', () => move(1), { class: 'primary', id: 'next-step' });
  next.append(wide(' step'));
  const position = h('span', { class: 'position' });
  const practice = toggle('practice', 'Practice', onPractice);
  return {
    element: h('div', { class: 'toolbar' }, first, back, next, last, position, practice.element),
    next,
    draw(at, count, isPractice) {
      for (const element of [first, back]) enable(element, at > 0);
      for (const element of [next, last]) enable(element, at < count - 1);
      fill(position, wide('Step '), `${at + 1} of ${count}`);
      practice.input.checked = isPractice;
    },
  };
}

// The present step, set large.

/** The most values to list under a step. A long sum has one for each term, but its working shows them all anyway. */
const MAX_VALUES = 16;
/**
 * A step has these values only to tell Recoding's picture what to mark. They are hidden because they count from 0, and
 * "column = 5" beside "index 6" would mislead.
 */
const PICTURE_VALUES = ['i', 'T', 'row', 'column', 'sign'];

/** Practice shows only the values that go into the formula, since the others may be answers. */
function describeStep(step: Step, isPractice: boolean, isOpen: boolean): HTMLElement[] {
  const { section, working, answer, values, why } = step;
  const { name, expression } = sidesOf(step);
  const inputs = new Set(inputsOf(step));
  const isShown = (other: string): boolean => inputs.has(other) || !PICTURE_VALUES.includes(other);
  const names = (isPractice ? [...inputs] : Object.keys(values).filter(isShown)).filter((other) => other !== name);
  const terms = [...new Set([expression, working])].filter((term) => term !== signed(answer));
  return [
    h('h2', {}, folded(section)),
    h(
      'p',
      { class: 'equation' },
      h('span', {}, folded(name)),
      ...terms.map((term) => h('span', {}, ' = ', folded(term))),
      h('span', {}, ' = ', h('strong', { class: 'answer' }, isOpen ? '?' : folded(signed(answer)))),
    ),
    h('p', { class: 'why' }, !isOpen && folded(why)),
    h(
      'p',
      { class: 'values' },
      ...names.slice(0, MAX_VALUES).map((other) => h('span', {}, folded(`${other} = ${signed(values[other])} `))),
    ),
  ];
}

// What opens under the present step: the meaning of its symbols, and the work that it hides.

export interface Extras {
  readonly buttons: readonly HTMLElement[];
  readonly panel: HTMLElement;
  /** `secrets` are the answers that the step's detail must not give away. */
  draw(trace: Trace, step: Step, secrets: readonly bigint[]): void;
  fold(): void;
}

function createExtras(onUnfold: () => void): Extras {
  let shown: { trace: Trace; step: Step; secrets: readonly bigint[] } | undefined;
  let detail: Detail | undefined;
  // On a phone the step must share the screen with a picture, so there the meanings wait to be asked for.
  const meanings = h('ul', { class: 'meanings', hidden: matchMedia('(width < 40rem)').matches });
  const inside = h('div');
  const symbols = button(
    'Symbols',
    () => {
      meanings.hidden = !meanings.hidden;
      mark(symbols, 'aria-expanded', String(!meanings.hidden));
    },
    { id: 'symbols', class: 'unfold', 'aria-expanded': String(!meanings.hidden) },
  );
  const unfold = button(
    'Work it out',
    () => {
      show(detail || !shown ? undefined : createDetail(shown.step, shown.trace.symbols ?? []));
      if (detail) onUnfold();
    },
    { id: 'unfold', class: 'unfold', 'aria-expanded': 'false' },
  );

  function show(next: Detail | undefined): void {
    detail = next;
    detail?.draw(shown?.secrets ?? []);
    fill(inside, detail?.element);
    mark(unfold, 'aria-expanded', String(!!detail));
  }

  return {
    buttons: [symbols, unfold],
    panel: h('div', {}, meanings, inside),
    draw(trace, step, secrets) {
      if (step !== shown?.step) show(undefined);
      shown = { trace, step, secrets };
      detail?.draw(secrets);
      unfold.hidden = !step.detail;
      const definitions = definitionsFor(step, trace.symbols ?? []);
      symbols.hidden = !definitions.length;
      fill(
        meanings,
        ...definitions.map(({ name, meaning }) => h('li', {}, h('b', {}, folded(name)), ' ', folded(meaning))),
      );
    },
    fold: () => show(undefined),
  };
}
