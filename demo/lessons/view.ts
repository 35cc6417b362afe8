import { migrate } from '../released-links.js';
import type { Params, Route, View } from '../route.js';
import { createStepper } from '../steps/stepper.js';
import { selectField } from '../ui/controls.js';
import { button, fill, h, mark } from '../ui/dom.js';
import { valuesOf } from '../ui/example.js';
import { createExampleForm, type ExampleForm, follow, resuming } from '../ui/example-form.js';
import { oneTabStop } from '../ui/keyboard.js';
import { math } from '../ui/math.js';
import type { Lesson } from './lesson.js';
import { LESSONS, lessonOf, TOPICS } from './topics.js';

const UNSAFE = 'Unsafe: these are toy sizes and textbook forms, for learning only.';
const REAL_MODULI = `${UNSAFE} Real moduli have 2048 bits or more.`;
const WARNINGS: Record<string, string> = {
  RSA: REAL_MODULI,
  DSA: REAL_MODULI,
  Curves: `${UNSAFE} A real curve's prime has about 256 bits or more.`,
};

export function createLessons(route: Route): View {
  let shown: { lesson: Lesson; form: ExampleForm; practice: string | undefined } | undefined;
  function open(id: string): void {
    const lesson = lessonOf(id);
    if (lesson === shown?.lesson) return;
    follow(lesson, (values) => {
      if (element.isConnected)
        route.reset({ lesson: id, ...values, ...(shown?.practice && { practice: shown.practice }) });
    });
  }

  const links = new Map(
    LESSONS.map((lesson) => [lesson, button(lesson.name, () => open(lesson.id), { 'data-lesson': lesson.id })]),
  );
  const lists = Object.entries(TOPICS).flatMap(([topic, lessons]) => [
    h('p', { id: `topic-${topic}` }, topic),
    h('ul', { 'aria-labelledby': `topic-${topic}` }, ...lessons.map((lesson) => h('li', {}, links.get(lesson)))),
  ]);
  const column = h('div', { 'aria-label': 'Choose a lesson, with the up and down arrows' }, ...lists);
  const stopTabAt = oneTabStop(column, [...links.values()]);
  const choices = Object.entries(TOPICS).map(([topic, lessons]) => [
    topic,
    lessons.map(({ id, name }) => [id, `${topic}: ${name}`]),
  ]);
  const picker = selectField('lesson', 'Lesson', Object.fromEntries(choices), open);
  picker.element.classList.add('narrow-only');

  const stepper = createStepper(route);
  const [top, aside, waiting] = [h('div', { class: 'stack' }), h('div'), h('div', { class: 'stack' })];
  const worked = h('div', { class: 'stack worked' }, stepper.element, aside, stepper.log);
  const element = h(
    'div',
    { class: 'lessons' },
    h('nav', { class: 'contents', 'aria-label': 'Lessons' }, column),
    h('div', { class: 'stack' }, picker.element, top, worked, waiting),
  );

  function present(lesson: Lesson): ExampleForm {
    const form = createExampleForm(lesson, route);
    const topic = Object.keys(TOPICS).find((name) => TOPICS[name].includes(lesson)) as string;
    const heading = h(
      'header',
      {},
      h('h1', {}, `${topic}: ${lesson.name}`),
      h('p', { class: 'lead' }, math(lesson.intro)),
    );
    fill(top, heading, form.element, topic in WARNINGS && h('p', { class: 'warning' }, WARNINGS[topic]));
    for (const [other, link] of links) mark(link, 'aria-current', other === lesson && 'true');
    stopTabAt(links.get(lesson) as HTMLElement);
    picker.show(lesson.id);
    return form;
  }

  function draw(params: Params): void {
    const lesson = lessonOf(params.lesson);
    shown = { lesson, form: shown?.lesson === lesson ? shown.form : present(lesson), practice: params.practice };
    const trace = shown.form.draw(params);
    worked.hidden = !trace;
    waiting.hidden = !!trace;
    const load = (values: Params): void => route.set({ ...values, to: undefined });
    fill(waiting, shown.form.waiting, !trace && lesson.sketch?.(valuesOf(lesson, params), load));
    const answered = trace ? stepper.draw(trace, lesson.conclude(trace), params) : 0;
    fill(aside, trace && lesson.aside?.(trace, answered, load));
  }

  return {
    element,
    draw,
    shareable: (params) => shown?.form.shareable(params) ?? params,
    migrate: (params) => migrate(lessonOf(params.lesson), params),
    resume: (params) => resuming(lessonOf(params.lesson), params),
  };
}
