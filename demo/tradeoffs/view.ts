import { createMeasurePanel } from '../measure/panel.js';
import type { Params, Route, View } from '../route.js';
import { copyButton, segmented, selectField, toggle } from '../ui/controls.js';
import { type Child, fill, h } from '../ui/dom.js';
import { formatBytes, plural } from '../ui/format.js';
import { describeParameters, methodLabel } from '../ui/methods.js';
import { createBudgetControl, DEFAULT_BUDGET } from './budget.js';
import { createCostChart } from './chart.js';
import { budgetTable, curvesTable, timingsTable } from './figures.js';
import { libraryModel, type Model, type Point, sizesOf } from './model.js';
import { papersCover, papersModel } from './papers.js';
import { findProblem, PROBLEMS, type Problem } from './problems.js';

const NOTES = {
  constant:
    'For secret exponents. Each look-up reads a whole row of the table, so past some size a larger table is slower.',
  variable: 'For public exponents only. Each look-up reads one entry, which leaks the exponent through the cache.',
  papers: 'Robert, Negre and Plantard count operations and no look-ups, against a comb of one block and plain radix R.',
};

export function createTradeoffs(route: Route): View {
  const choices = Object.entries(PROBLEMS).map(([heading, list]) => [
    heading,
    list.map(([name, label]) => [name, label]),
  ]);
  const group = selectField('group', 'Size or curve', Object.fromEntries(choices), (name) =>
    route.set({ group: name }),
  );
  const timing = segmented(
    'time',
    'Timing',
    [
      ['constant', 'Constant'],
      ['variable', 'Variable'],
    ],
    (time) => route.set({ time }),
  );
  const budgetControl = createBudgetControl((budget) => route.edit({ budget }));
  const papersSwitch = toggle('papers', "The papers' formulas", (on) => route.set({ papers: on ? 'on' : undefined }));
  const note = h('p', { class: 'note' });
  const measure = createMeasurePanel(
    () => route.set({ papers: undefined }),
    () => draw(latest),
  );

  const verdict = h('p', { class: 'headline', id: 'verdict', role: 'status' });
  const chart = createCostChart();
  const code = h('code');
  const codeLine = h(
    'div',
    { class: 'code' },
    code,
    copyButton('Copy', () => code.textContent),
  );
  const [atBudget, timings, curves] = [h('div'), h('div', { id: 'timings' }), h('div')];
  const allFigures = h('details', {}, h('summary', {}, 'All the figures in the chart'), curves);
  allFigures.addEventListener('toggle', () => draw(latest));

  const element = h(
    'div',
    { class: 'tradeoffs' },
    h('header', {}, h('h1', {}, 'How much speed does a table buy?'), verdict),
    h(
      'section',
      { class: 'card stack settings', 'aria-label': 'Settings' },
      budgetControl.element,
      group.element,
      timing.element,
      papersSwitch.element,
      note,
    ),
    h('div', { class: 'stack result' }, chart.element, codeLine),
    measure.element,
    h('div', { class: 'stack figures' }, atBudget, timings, allFigures),
  );

  const models = new Map<string, Model>();
  let latest: Params = {};
  let listed: { model?: Model; results?: object } = {};

  function draw(params: Params): void {
    latest = params;
    const { name, problem } = findProblem(params.group);
    const variableTime = params.time === 'variable';
    const papers = params.papers === 'on' && papersCover(problem);
    const mode = papers ? 'papers' : variableTime ? 'variable' : 'constant';
    const key = `${name} ${mode}`;
    const model = models.get(key) ?? (papers ? papersModel(problem) : libraryModel(problem, variableTime));
    models.set(key, model);

    group.show(name);
    timing.show(variableTime || papers ? 'variable' : 'constant');
    timing.element.disabled = papers;
    papersSwitch.input.checked = papers;
    papersSwitch.input.disabled = !papersCover(problem);
    note.textContent = NOTES[mode];
    const budget = budgetControl.show(params.budget ?? DEFAULT_BUDGET.text, sizesOf(model));
    const winner = model.best(budget.bytes);
    const results = measure.show(papers ? undefined : { key, problem, variableTime, model, budget: budget.bytes });

    fill(verdict, ...sentence(model, budget.text, winner, papers));
    chart.draw(model, results, budget, winner);
    codeLine.hidden = !winner;
    code.textContent = codeFor(problem, budget.text, variableTime || papers, papers ? winner : undefined);
    fill(atBudget, winner && budgetTable(model, budget, winner));
    if (listed.results !== results) fill(timings, results && timingsTable(results));
    if (allFigures.open && listed.model !== model) fill(curves, curvesTable(model));
    listed = { results, model: allFigures.open ? model : listed.model };
  }

  return { element, draw };
}

/** Names the winner within the budget, in the sentence at the top of the view. */
function sentence(model: Model, budget: string, winner: Point | undefined, papers: boolean): Child[] {
  if (!winner) {
    const smallest = Math.min(...model.series.flatMap(({ points }) => points[0]?.bytes ?? []));
    return [`No table fits in ${budget}. The smallest takes `, h('strong', {}, formatBytes(smallest)), '.'];
  }
  const largest = model.best(Infinity);
  return [
    papers ? `By the papers' formulas, within ${budget}, ` : `Within ${budget}, `,
    h('strong', {}, methodLabel(winner.method.name)),
    ` (${describeParameters(winner.method)}) is best: a table of ${formatBytes(winner.bytes)}, and each power costs `,
    h('strong', {}, plural(winner.cost, model.unit)),
    largest && largest.cost >= winner.cost ? '. More storage would not help.' : '.',
  ];
}

/**
 * Writes the line of code that builds the winner. The planner finds its own from the budget; the papers' is `named`.
 */
function codeFor(problem: Problem, budget: string, variableTime: boolean, named: Point | undefined): string {
  const method =
    named && Object.entries(named.method).map(([key, value]) => `${key}: ${key === 'name' ? `'${value}'` : value}`);
  const options = [
    'curve' in problem ? `curve: '${problem.curve}'` : `base, modulus, exponentBits: ${problem.exponentBits}`,
    // The library's table may be larger than the papers' count, so a named method gets no ceiling.
    method ? `method: { ${method.join(', ')} }, budget: Infinity` : `budget: '${budget}'`,
    ...(variableTime ? ['variableTime: true'] : []),
  ];
  return `const table = ${'curve' in problem ? 'fixedPoint' : 'fixedBase'}({ ${options.join(', ')} });${variableTime ? ' // public exponents only' : ''}`;
}
