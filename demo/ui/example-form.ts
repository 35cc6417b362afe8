import type { Trace } from 'splitpow/teach';
import { type Changes, contained, type Params, type Route } from '../route.js';
import { type Control, selectField, textField } from './controls.js';
import { type Course, fillingOf, without, withValues } from './course.js';
import { button, fill, h, mark, say } from './dom.js';
import {
  type Example,
  type Field,
  freshValues,
  isReadable,
  isToy,
  keyOf,
  type Outcome,
  valuesOf,
  work,
} from './example.js';
import { math } from './math.js';

export interface ExampleForm {
  readonly element: HTMLElement;
  /** What stands in place of the steps while there is no trace. */
  readonly waiting: HTMLElement;
  /** The trace of the numbers in `params`. There is none if a bad one has been explained beside its field, or until long ones have been worked. */
  draw(params: Params): Trace | undefined;
  /** `params` without the numbers, if any is long enough to be a real secret. */
  shareable(params: Params): Params;
}

/** The learner's numbers last as long as the page, and are never stored. */
let course: Course = [];

/** Gives a function that puts the course back as it is now, for Back and Forward. */
export function markCourse(): () => void {
  const marked = course;
  return () => {
    course = marked;
  };
}

/** Hands `open` the values with which to open an example. There are none if its first preset will do. */
export function follow(example: Example, open: (values: Params) => void): void {
  const act = (): void => open(valuesFor(example));
  if (course.some(({ values }) => isSlow(values))) withSign(act);
  else act();
}

/** The parameters with which to come back to an example, whose numbers the learner may have changed in another view. */
export function resuming(example: Example, params: Params): Changes {
  const values = valuesOf(example, valuesFor(example));
  return keyOf(example, values) === keyOf(example, params) ? params : { ...params, ...values, to: undefined };
}

function valuesFor(example: Example): Params {
  const values = contained(() => fillingOf(course, example).values) ?? {};
  return keyOf(example, values) === keyOf(example, {}) ? {} : values;
}

/** With numbers of up to this many characters, a lesson takes about a tenth of a second. With 4,096 bits it takes seconds. */
const QUICK_CHARACTERS = 320;
const PAUSE_MS = 400;

const isSlow = (values: Params): boolean => Object.values(values).some((text) => text.length > QUICK_CHARACTERS);

const sayWorking = (isWorking: boolean): void =>
  say(document.getElementById('working') as HTMLElement, isWorking ? 'Working on your long numbers…' : '');

/** The work that waits for the typing to pause, if any does. */
let timer: number | undefined;

/** Says that the page is at work, and starts that once those words are painted. */
function withSign(slow: () => void): void {
  sayWorking(true);
  requestAnimationFrame(() => setTimeout(() => finish(slow)));
}

/** The same, once the typing pauses. It takes the place of any work that still waits for that. */
function afterPause(slow: () => void): void {
  sayWorking(true);
  clearTimeout(timer);
  timer = window.setTimeout(() => {
    timer = undefined;
    finish(slow);
  }, PAUSE_MS);
}

function finish(slow: () => void): void {
  contained(slow);
  sayWorking(timer !== undefined);
}

export function createExampleForm(example: Example, route: Route): ExampleForm {
  let shown: Params = {};
  const controls = example.fields.map((field) => createControl(field, route));
  const load = (values: Params): void => {
    route.set(keyOf(example, values) === keyOf(example, shown) ? {} : { ...values, to: undefined });
  };
  const presets = example.presets.map(({ label, values }, at) => {
    const choose = (): void => {
      if (at === 0) course = without(course, example);
      load(values);
    };
    return button(label, choose, { class: 'chip' });
  });
  const fresh = button('New numbers', () => load(freshValues(example)), { class: 'chip fresh', id: 'new-numbers' });
  const followed = h('p', { class: 'note screen-only', id: 'followed' });
  const unlisted = h(
    'p',
    { class: 'note' },
    'Numbers this long could be real secrets, so they are kept out of the address.',
  );
  const fields = h('div', { class: 'fields' }, ...controls.map(({ element }) => element));
  const element = h(
    'section',
    { class: 'example', 'aria-label': 'The numbers' },
    fields,
    h('div', { class: 'chips' }, ...presets, fresh),
    followed,
    unlisted,
  );
  // A field is narrow, so its complaint runs on under its neighbours. Near the right edge it must start further left.
  const placeComplaint = (): void => {
    for (const { element, complaint } of controls) {
      if (!complaint.hasChildNodes()) continue;
      complaint.style.maxWidth = `min(26rem, ${fields.clientWidth}px)`;
      const room = fields.getBoundingClientRect().right - element.getBoundingClientRect().left;
      complaint.style.marginLeft = `${Math.min(0, room - complaint.offsetWidth)}px`;
    }
  };
  // Placing a complaint can resize the fields, which an observer must not do before the next frame.
  new ResizeObserver(() => requestAnimationFrame(placeComplaint)).observe(fields);
  const waiting = h('p', { class: 'card note' });
  // Stepping redraws the form, and must neither work the example again nor replace the steps that it shows.
  let latest: { key: string; outcome: Outcome } | undefined;
  let noted: { course: Course; key: string } | undefined;

  function complain(outcome: Outcome | undefined): void {
    example.fields.forEach(({ name }, at) => {
      const complaint = outcome && 'field' in outcome && outcome.field === name ? outcome.complaint : undefined;
      controls[at].complain(complaint);
      if (complaint) fill(controls[at].complaint, math(complaint));
    });
    say(waiting, `The steps will appear ${outcome ? 'once the numbers above are valid' : 'in a moment'}.`);
    requestAnimationFrame(placeComplaint);
  }

  function settle(): void {
    latest = { key: keyOf(example, shown), outcome: work(example, shown) };
    complain(latest.outcome);
  }

  return {
    element,
    waiting,
    draw(params) {
      const values = valuesOf(example, params);
      const key = keyOf(example, values);
      shown = values;
      example.fields.forEach(({ name }, at) => {
        controls[at].show(values[name]);
      });
      example.presets.forEach((preset, at) => {
        mark(
          presets[at],
          'aria-pressed',
          String(example.fields.every(({ name }) => preset.values[name] === values[name])),
        );
      });
      unlisted.hidden = isToy(example, values);
      if (noted?.course !== course || noted.key !== key) {
        course = withValues(course, example, values);
        noted = { course, key };
        const { note } = fillingOf(course, example);
        followed.hidden = !note;
        fill(followed, note && math(note));
      }
      if (latest?.key !== key) {
        latest = undefined;
        if (isSlow(values) && isReadable(example, values)) {
          complain(undefined);
          afterPause(() => {
            if (!element.isConnected) return;
            settle();
            route.replace({});
          });
        } else settle();
      }
      const outcome = latest?.outcome;
      return outcome && 'trace' in outcome ? outcome.trace : undefined;
    },
    shareable(params) {
      if (isToy(example, valuesOf(example, params))) return params;
      return Object.fromEntries(
        Object.entries(params).filter(([key]) => !example.fields.some(({ name }) => name === key)),
      );
    },
  };
}

function createControl({ name, label, type, choices }: Field, route: Route): Control {
  const id = `field-${name.replace('.', '-')}`;
  if (choices) {
    const control = selectField(id, math(label), choices, (value) => route.set({ [name]: value, to: undefined }));
    control.element.classList.add('wide');
    return control;
  }
  const control = textField(id, math(label), (value) => route.edit({ [name]: value }));
  control.element.classList.toggle('wide', type === 'list' || type === 'text');
  return control;
}
