import { migrate } from '../released-links.js';
import type { Params, Route, View } from '../route.js';
import { createStepper } from '../steps/stepper.js';
import { selectField } from '../ui/controls.js';
import { following, resuming } from '../ui/course.js';
import { button, fill, h, mark } from '../ui/dom.js';
import { createExampleForm, type ExampleForm } from '../ui/example-form.js';
import { math } from '../ui/math.js';
import { ARITHMETIC_LESSONS } from './arithmetic.js';
import { CURVE_LESSONS } from './curves.js';
import { DSA_LESSONS } from './dsa.js';
import { POWER_LESSONS } from './exponentiation.js';
import type { Lesson } from './lesson.js';
import { MILLER_RABIN_LESSON } from './miller-rabin.js';
import { RSA_LESSONS } from './rsa.js';
import { TIMING_LESSON } from './timing-leak.js';

const TOPICS: Record<string, Lesson[]> = {
  RSA: [...RSA_LESSONS, MILLER_RABIN_LESSON],
  DSA: DSA_LESSONS,
  Curves: CURVE_LESSONS,
  Exponentiation: [...POWER_LESSONS, TIMING_LESSON],
  Arithmetic: ARITHMETIC_LESSONS,
};
const LESSONS = Object.values(TOPICS).flat();
const lessonOf = (name: string | undefined): Lesson => LESSONS.find(({ id }) => id === name) ?? LESSONS[0];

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
    route.reset({ lesson: id, ...following(lesson), ...(shown?.practice && { practice: shown.practice }) });
  }

  const links = new Map(
    LESSONS.map((lesson) => [lesson, button(lesson.name, () => open(lesson.id), { 'data-lesson': lesson.id })]),
  );
  const lists = Object.entries(TOPICS).flatMap(([topic, lessons]) => [
    h('p', { id: `topic-${topic}` }, topic),
    h('ul', { 'aria-labelledby': `topic-${topic}` }, ...lessons.map((lesson) => h('li', {}, links.get(lesson)))),
  ]);
  const choices = Object.entries(TOPICS).map(([topic, lessons]) => [
    topic,
    lessons.map(({ id, name }) => [id, `${topic}: ${name}`]),
  ]);
  const picker = selectField('lesson', 'Lesson', Object.fromEntries(choices), open);
  picker.element.classList.add('narrow-only');

  const stepper = createStepper(route);
  const [top, aside] = [h('div', { class: 'stack' }), h('div')];
  const worked = h('div', { class: 'stack' }, stepper.element, aside, stepper.log);
  const waiting = h('p', { class: 'card note' }, 'The steps will appear once the numbers above are valid.');
  const element = h(
    'div',
    { class: 'lessons' },
    h('nav', { class: 'contents', 'aria-label': 'Lessons' }, ...lists),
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
    picker.show(lesson.id);
    return form;
  }

  function draw(params: Params): void {
    const lesson = lessonOf(params.lesson);
    shown = { lesson, form: shown?.lesson === lesson ? shown.form : present(lesson), practice: params.practice };
    const trace = shown.form.draw(params);
    worked.hidden = !trace;
    waiting.hidden = !!trace;
    if (!trace) return;
    const answered = stepper.draw(trace, lesson.conclude(trace), params);
    fill(
      aside,
      lesson.aside?.(trace, answered, (values) => route.set({ ...values, at: undefined })),
    );
  }

  return {
    element,
    draw,
    shareable: (params) => shown?.form.shareable(params) ?? params,
    migrate: (params) => migrate(lessonOf(params.lesson), params),
    resume: (params) => resuming(lessonOf(params.lesson), params),
  };
}
