/**
 * npm run bench -- [suite...] [--only PATTERN] [--quick] [--json] [--write]
 * With --write, the figures go into docs/performance.md.
 */
import { parseArgs } from 'node:util';
import { SUITES } from './suites/index.js';
import { formatResult, hold, type Result, SECONDS } from './support/contest.js';
import { describeHost } from './support/host.js';
import { writeResults } from './support/page.js';

const { values, positionals } = parseArgs({
  options: {
    only: { type: 'string' },
    quick: { type: 'boolean' },
    json: { type: 'boolean' },
    write: { type: 'boolean' },
  },
  allowPositionals: true,
});
const names = positionals.length ? positionals : Object.keys(SUITES);
if (!names.every((name) => Object.hasOwn(SUITES, name))) {
  console.error(`The suites are: ${Object.keys(SUITES).join(', ')}`);
  process.exit(2);
}

if (values.write && (positionals.length || values.only || values.quick)) {
  console.error('--write replaces all the figures, so it takes no other argument');
  process.exit(2);
}

const print = values.json ? console.error : console.log;
const only = new RegExp(values.only ?? '', 'i');
const seconds = values.quick ? SECONDS.quick : SECONDS.full;
const results: Result[] = [];
print(`${describeHost()}\nMedian time of a whole call, and how many times as fast as each peer that is.\n`);
for (const name of names) {
  for await (const contest of SUITES[name]()) {
    if (!only.test(contest.title)) continue;
    results.push('hold' in contest ? await contest.hold(seconds) : hold(contest, seconds));
    print(formatResult(results[results.length - 1]));
  }
}
if (values.json) console.log(JSON.stringify({ host: describeHost(), results }));
if (values.write) writeResults(`node${Number.parseInt(process.versions.node, 10)}`, describeHost(), results);
