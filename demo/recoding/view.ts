import type { MethodName } from 'splitpow';
import type { Trace } from 'splitpow/teach';
import { migrate } from '../released-links.js';
import type { Params, Route, View } from '../route.js';
import { createStepper } from '../steps/stepper.js';
import { selectField } from '../ui/controls.js';
import { following, resuming } from '../ui/course.js';
import { fill, h } from '../ui/dom.js';
import { createExampleForm, type ExampleForm } from '../ui/example-form.js';
import { figure, plural } from '../ui/format.js';
import { math } from '../ui/math.js';
import { methodLabel } from '../ui/methods.js';
import { table } from '../ui/table.js';
import { EXAMPLE_NAMES, exampleOf } from './examples.js';
import { createPicture } from './picture.js';

const nameOf = (method: string | undefined): MethodName =>
  EXAMPLE_NAMES.find((name) => name === method) ?? EXAMPLE_NAMES[0];

export function createRecoding(route: Route): View {
  let shown: { name: MethodName; form: ExampleForm } | undefined;
  let practice: string | undefined;
  const picker = selectField(
    'method',
    'Method',
    EXAMPLE_NAMES.map((name) => [name, methodLabel(name)] as const),
    open,
  );
  const intro = h('p', { class: 'lead' });
  const [numbers, counts] = [h('div'), h('div')];
  const picture = createPicture();
  const stepper = createStepper(route);
  const worked = h('div', { class: 'stack' }, picture.element, stepper.element, counts, stepper.log);
  const waiting = h('p', { class: 'card note' }, 'The steps will appear once the numbers are valid.');
  const element = h(
    'div',
    { class: 'recoding' },
    h('header', {}, h('h1', {}, 'From digits to a power'), intro),
    h('div', { class: 'card stack' }, picker.element, numbers),
    worked,
    waiting,
  );

  function open(method: string): void {
    if (method === shown?.name) return;
    route.reset({ method, ...following(exampleOf(nameOf(method))), ...(practice && { practice }) });
  }

  function draw(params: Params): void {
    const name = nameOf(params.method);
    practice = params.practice;
    if (shown?.name !== name) {
      const example = exampleOf(name);
      shown = { name, form: createExampleForm(example, route) };
      picker.show(name);
      fill(intro, math(example.intro));
      fill(numbers, shown.form.element);
    }
    const trace = shown.form.draw(params) as Trace<'fixed-base'> | undefined;
    worked.hidden = !trace;
    waiting.hidden = !!trace;
    if (!trace) return;
    const { exponent, program } = trace.result;
    const work = `${plural(program.multiplications, 'multiplication')} and ${plural(program.squarings, 'squaring')}`;
    const answered = stepper.draw(trace, `The result is g^${exponent}, after ${work}.`, params);
    const { length } = trace.steps;
    picture.draw(trace, answered, Math.max(1, Math.min(length, Math.floor(Number(params.at)) || 1)) - 1);
    // The counts tell how many digits are 0, so Practice keeps them until the end.
    fill(counts, (practice !== 'on' || answered === length) && countsTable(trace));
  }

  return {
    element,
    draw,
    migrate: (params) => migrate(exampleOf(nameOf(params.method)), params),
    resume: (params) => resuming(exampleOf(nameOf(params.method)), params),
    shareable: (params) => shown?.form.shareable(params) ?? params,
  };
}

function countsTable({ result: { program, paper } }: Trace<'fixed-base'>): HTMLElement {
  const columns = ['Entries, with any inverses', 'Multiplications', 'Squarings'].map((name) => ({
    name,
    numeric: true,
  }));
  const rows = Object.entries({ "splitpow's program": program, "The papers' algorithm": paper }).flatMap(
    ([label, counts]) =>
      counts ? { cells: [label, ...[counts.entries, counts.multiplications, counts.squarings].map(figure)] } : [],
  );
  return table('The counts for this exponent', [{ name: 'By' }, ...columns], rows);
}
