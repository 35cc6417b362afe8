import { createMeasurePanel } from '../measure/panel.js';
import type { Params, Route, View } from '../route.js';
import { segmented, selectField, toggle } from '../ui/controls.js';
import { type Child, fill, h, mark, say } from '../ui/dom.js';
import { formatBytes, plural } from '../ui/format.js';
import { describeParameters, methodLabel } from '../ui/methods.js';
import { BATCH_CHOICES, explainBatch, findBatch } from './batches.js';
import { createBudgetControl, DEFAULT_BUDGET } from './budget.js';
import { createCostChart } from './chart.js';
import { createCodePanel, type Mode } from './code-panel.js';
import { budgetFigures, curvesTables, timingsTable } from './figures.js';
import { libraryModel, type Model, type Point, sizesOf } from './model.js';
import { papersCover, papersModel } from './papers.js';
import { findProblem, PROBLEMS } from './problems.js';

const NOTES: Record<Mode, string> = {
  constant:
    'For secret exponents. Each look-up reads a whole row of the table, so past some size a larger table is slower.',
  variable: 'For public exponents only. Each look-up reads one entry, which leaks the exponent through the cache.',
  papers:
    'Robert, Negre and Plantard count operations and no look-ups, which means variable time. They price no batches. Their rivals are a comb of one block and plain radix R.',
};
const NO_FIGURES = 'Each method is listed here once a table fits the budget.';
const NO_COMPARISON = 'Batches are compared with single calls here once a table fits the budget.';
const UNPRICED = ' The papers give no formulas for this curve.';

export function createTradeoffs(route: Route): View {
  const choices = Object.entries(PROBLEMS).map(([heading, list]) => [
    heading,
    list.map(([name, label]) => [name, label]),
  ]);
  const group = selectField('group', 'Size or curve', Object.fromEntries(choices), (name) =>
    route.set({ group: name }),
  );
  const batchField = selectField('batch', 'Signatures or powers at once', BATCH_CHOICES, (batch) =>
    route.set({ batch: batch === '1' ? undefined : batch }),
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
  const measure = createMeasurePanel(() => draw(latest));

  const verdict = h('p', { class: 'headline', id: 'verdict', role: 'status' });
  const chart = createCostChart();
  const batchNote = h('p', { class: 'card', id: 'batch-note' });
  const code = createCodePanel();
  const [atBudget, timings, curves] = [
    h('div', { class: 'stack', id: 'at-budget' }),
    h('div', { id: 'timings' }),
    h('div', { class: 'stack' }),
  ];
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
      h(
        'div',
        { class: 'stack options' },
        group.element,
        batchField.element,
        timing.element,
        papersSwitch.element,
        note,
      ),
    ),
    chart.element,
    measure.element,
    h('div', { class: 'stack advice' }, batchNote, code.element),
    h('div', { class: 'stack figures' }, atBudget, timings, allFigures),
  );

  const models = new Map<string, Model>();
  let latest: Params = {};
  let listed: { model?: Model; results?: object; fitting?: number } = {};

  function draw(params: Params): void {
    latest = params;
    const { name, label, problem } = findProblem(params.group);
    const variableTime = params.time === 'variable';
    const papers = params.papers === 'on' && papersCover(problem);
    const mode = papers ? 'papers' : variableTime ? 'variable' : 'constant';
    const batch = papers ? 1 : findBatch(params.batch);
    const key = `${name} ${mode} ${batch}`;
    const model = models.get(key) ?? (papers ? papersModel(problem) : libraryModel(problem, variableTime, batch));
    models.set(key, model);

    group.show(name);
    batchField.show(String(batch));
    batchField.input.disabled = papers;
    mark(element, 'data-batches', batch > 1);
    timing.show(variableTime || papers ? 'variable' : 'constant');
    timing.element.disabled = papers;
    papersSwitch.input.checked = papers;
    papersSwitch.input.disabled = !papersCover(problem);
    note.textContent = NOTES[mode] + (papersCover(problem) ? '' : UNPRICED);
    const budget = budgetControl.show(params.budget ?? DEFAULT_BUDGET, sizesOf(model));
    const winner = budget && model.best(budget.bytes);
    const results = measure.show(
      papers ? undefined : { key, problem, variableTime, batch, model, budget: budget?.bytes },
    );

    holdHeights([verdict, batchNote, code.element, atBudget], !winner);
    fill(
      verdict,
      ...(budget ? sentence(model, budget.text, winner, papers, batch) : ['Give a budget to see the best table.']),
    );
    chart.draw(model, results, budget, winner);
    batchNote.hidden = batch === 1;
    if (batch > 1) {
      const options = winner && { ...problem, variableTime, budget: budget.bytes };
      say(batchNote, options ? explainBatch(options, batch, model.unit) : NO_COMPARISON);
    }
    code.show(winner && { problem, mode, batch, budget: budget.text, winner });
    fill(atBudget, ...(winner ? budgetFigures(model, budget, winner) : [h('p', { class: 'card note' }, NO_FIGURES)]));
    // The timings change only when the budget passes one of them, and the slider moves far more often than that.
    const fitting = budget && results?.timings.filter(({ bytes }) => bytes <= budget.bytes).length;
    if (listed.results !== results || listed.fitting !== fitting) {
      const settings = `${label}, ${mode} time${batch > 1 ? `, for each power in batches of ${batch}` : ''}`;
      fill(timings, results && timingsTable(results, settings, budget));
    }
    if (allFigures.open && listed.model !== model) fill(curves, ...curvesTables(model));
    listed = { results, fitting, model: allFigures.open ? model : listed.model };
  }

  return { element, draw };
}

/**
 * Keeps the heights of these elements while they are empty. Half-typed text is often no budget, which empties them, and
 * the page would otherwise jump at each key. Call this before they are emptied.
 */
function holdHeights(elements: HTMLElement[], isHeld: boolean): void {
  for (const element of elements) {
    const { style } = element;
    if (!isHeld) style.removeProperty('--held');
    else if (!style.getPropertyValue('--held'))
      style.setProperty('--held', `${element.getBoundingClientRect().height}px`);
  }
}

/** Names the winner within the budget, in the sentence at the top of the view. */
function sentence(model: Model, budget: string, winner: Point | undefined, papers: boolean, batch: number): Child[] {
  if (!winner) {
    const smallest = Math.min(...model.series.flatMap(({ points }) => points[0]?.bytes ?? []));
    return [`No table fits in ${budget}. The smallest takes `, h('strong', {}, formatBytes(smallest)), '.'];
  }
  const isLast = model.best(Infinity)?.bytes === winner.bytes;
  // The papers' formulas count no look-ups, so they always gain from a larger table. It is only the page's list that ends.
  const beyond = papers ? 'Larger tables cost still less, but are not listed.' : 'More storage would go unused.';
  return [
    papers ? `By the papers' formulas, within ${budget}, ` : `Within ${budget}, `,
    h('strong', {}, methodLabel(winner.method.name)),
    ` (${describeParameters(winner.method)}) is best${batch > 1 ? ` for batches of ${batch}` : ''}: a table of ${formatBytes(winner.bytes)}, and each power costs `,
    h('strong', {}, plural(winner.cost, model.unit)),
    isLast ? `. ${beyond}` : '.',
  ];
}
