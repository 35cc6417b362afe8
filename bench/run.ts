/**
 * npm run bench -- [suite...] [--only PATTERN] [--quick] [--json] [--write]
 * With --write, the figures go into docs/performance.md, and into this Node's column of the README's table. If suites
 * are named, the figures of the others stay.
 */
import { parseArgs } from 'node:util';
import { SUITES } from './suites/index.js';
import { describeRounds, formatSuites, LEGEND } from './support/format.js';
import { HEADLINE_NODES, headline, README } from './support/headline.js';
import { FULL, holdSuites, QUICK } from './support/hold.js';
import { describeHost } from './support/host.js';
import { PERFORMANCE_PAGE, readSection, replaceSection, resultTables, withTables } from './support/page.js';
import { describeProcessor } from './support/processor.js';

function refuse(message: string): never {
  console.error(message);
  process.exit(2);
}

const { values, positionals } = parseArgs({
  options: {
    only: { type: 'string' },
    quick: { type: 'boolean' },
    json: { type: 'boolean' },
    write: { type: 'boolean' },
  },
  allowPositionals: true,
});
const names = positionals.length ? [...new Set(positionals)] : Object.keys(SUITES);
if (!names.every((name) => Object.hasOwn(SUITES, name))) refuse(`The suites are: ${Object.keys(SUITES).join(', ')}`);

const node = Number.parseInt(process.versions.node, 10);
if (values.write) {
  if (values.only || values.quick)
    refuse('--write replaces whole tables of figures, so it takes neither --only nor --quick');
  if (!HEADLINE_NODES.includes(node)) refuse(`The manual has figures only for Node ${HEADLINE_NODES.join(' and ')}`);
  if (process.env.OPENSSL_ia32cap !== undefined)
    refuse('OPENSSL_ia32cap can slow node:crypto: unset it to use --write');
  // A missing marker throws now, and not after minutes of measuring.
  readSection(PERFORMANCE_PAGE, `node${node}`);
  readSection(README, 'headline');
}

const print = values.json ? console.error : console.log;
const schedule = values.quick ? QUICK : FULL;
const caption = `${describeHost()}; ${describeRounds(schedule)}`;
print(`${caption}\n${LEGEND}\n`);
const suites = await holdSuites(
  names.map((name) => SUITES[name]),
  new RegExp(values.only ?? '', 'i'),
  schedule,
  (pass) => console.error(`Pass ${pass} of ${schedule.passes}`),
);
if (!suites.length) refuse(`No row's title matches ${values.only}`);
print(formatSuites(suites));

const results = suites.flatMap((suite) => suite.results);
if (values.json) console.log(JSON.stringify({ host: describeHost(), results }));
// Every run of whole suites makes the README's table, so that a quick one notices a row that it can no longer find.
if (!values.only && HEADLINE_NODES.includes(node)) {
  const isPartial = positionals.length > 0;
  const old = values.write ? readSection(README, 'headline') : '';
  const text = headline(old, { node, processor: describeProcessor(), results, isPartial });
  if (values.write) {
    const section = `node${node}`;
    const headings = Object.values(SUITES).map(({ heading }) => heading);
    const tables = isPartial
      ? withTables(readSection(PERFORMANCE_PAGE, section), caption, suites, headings)
      : resultTables(caption, suites);
    replaceSection(PERFORMANCE_PAGE, section, tables);
    replaceSection(README, 'headline', text);
    print(`\nThe README now says:\n\n${text}`);
  }
}
