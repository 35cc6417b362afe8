/**
 * npm run bench:weights -- [measure] [check] [--only PATTERN] [--batches] [--write] [--quick]
 *
 * measure  times each step of a power, for each kernel, size and curve; --write puts that in the source
 * check    times the planner's pick against its rivals, at several budgets, for single calls and for batches
 *
 * With --batches, --write changes only the figures for batches, and check times only batches.
 */
import { parseArgs } from 'node:util';
import { describeHost } from '../support/host.js';
import { checkPicks } from './check.js';
import { BATCH_ITEMS, measureWeights } from './measure.js';

const { values, positionals } = parseArgs({
  options: {
    only: { type: 'string' },
    batches: { type: 'boolean' },
    write: { type: 'boolean' },
    quick: { type: 'boolean' },
  },
  allowPositionals: true,
});
const parts = positionals.length ? positionals : ['measure', 'check'];
if (parts.some((part) => part !== 'measure' && part !== 'check')) {
  console.error('The parts are: measure, check');
  process.exit(2);
}

const only = new RegExp(values.only ?? (values.quick ? 'P-256' : ''), 'i');
const seconds = values.quick ? 0 : 0.03;
const onlyBatches = Boolean(values.batches);
console.log(describeHost());
if (parts.includes('measure')) measureWeights(only, seconds, Boolean(values.write && !values.quick), onlyBatches);
if (parts.includes('check')) {
  const budgets = values.quick ? ['64 KiB'] : ['32 KiB', '1 MiB', '16 MiB'];
  for (const batch of onlyBatches ? [BATCH_ITEMS] : [1, BATCH_ITEMS]) checkPicks(only, seconds, budgets, batch);
}
