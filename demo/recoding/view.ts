import type { MethodName } from 'splitpow';
import type { Trace } from 'splitpow/teach';
import { migrate } from '../released-links.js';
import type { Params, Route, View } from '../route.js';
import { indexOf } from '../steps/step-ids.js';
import { createStepper } from '../steps/stepper.js';
import { selectField } from '../ui/controls.js';
import { fill, h } from '../ui/dom.js';
import { createExampleForm, type ExampleForm, follow, resuming } from '../ui/example-form.js';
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
  const [numbers, counts, waiting] = [h('div'), h('div'), h('div')];
  const picture = createPicture();
  const stepper = createStepper(route);
  const worked = h('div', { class: 'stack worked' }, picture.element, stepper.element, counts, stepper.log);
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
    follow(exampleOf(nameOf(method)), (values) => {
      if (element.isConnected) route.reset({ method, ...values, ...(practice && { practice }) });
    });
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
      fill(waiting, shown.form.waiting);
    }
    const trace = shown.form.draw(params) as Trace<'fixed-base'> | undefined;
    worked.hidden = !trace;
    waiting.hidden = !!trace;
    if (!trace) return;
    const { exponent, program } = trace.result;
    const work = `${plural(program.multiplications, 'multiplication')} and ${plural(program.squarings, 'squaring')}`;
    const answered = stepper.draw(trace, `The result is g^${exponent}, after ${work}.`, params);
    const { length } = trace.steps;
    picture.draw(trace, answered, indexOf(trace, params.to));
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
