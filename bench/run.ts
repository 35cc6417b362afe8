/**
 * npm run bench -- [suite...] [--only PATTERN] [--quick] [--json] [--write]
 * With --write, the figures are recorded, and docs/performance.md, its chart and the README's table are made again from the
 * records. If suites are named, the figures of the others stay.
 */
import { parseArgs } from 'node:util';
import { engineNamed, NODES } from './publish/records.js';
import { SUITES } from './suites/index.js';
import { describeRounds, formatSuites, LEGEND } from './support/format.js';
import { FULL, holdSuites, QUICK } from './support/hold.js';
import { describeHost } from './support/host.js';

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

const engine = engineNamed(`Node ${Number.parseInt(process.versions.node, 10)}`);
if (values.write) {
  if (values.only || values.quick)
    refuse('--write replaces whole tables of figures, so it takes neither --only nor --quick');
  if (!engine) refuse(`The manual has figures only for ${NODES.join(' and ')}`);
  if (process.env.OPENSSL_ia32cap !== undefined)
    refuse('OPENSSL_ia32cap can slow node:crypto: unset it to use --write');
}

const print = values.json ? console.error : console.log;
const schedule = values.quick ? QUICK : FULL;
const caption = `${describeHost()}; ${describeRounds(schedule)}`;
print(`${caption}\n${LEGEND}\n`);
const suites = await holdSuites(
  Object.fromEntries(names.map((name) => [name, SUITES[name]])),
  new RegExp(values.only ?? '', 'i'),
  schedule,
  (pass) => console.error(`Pass ${pass} of ${schedule.passes}`),
);
if (!suites.length) refuse(`No row's title matches ${values.only}`);
print(formatSuites(suites));

const results = suites.flatMap((suite) => suite.results);
if (values.json) console.log(JSON.stringify({ host: describeHost(), results }));
if (engine && !values.only) {
  // It loads the library of charts, which must not share the heap while anything is timed.
  const { publish } = await import('./publish/index.js');
  await publish(engine, caption, suites, values.write);
}
