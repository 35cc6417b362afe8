/**
 * Careless use, each scenario in a process of its own that prints its figures.
 *
 *   npm run soak                     in full
 *   npm run soak -- --short          smaller counts, as in CI
 *   npm run soak -- dropped-tables   one scenario
 */
import { Checks } from '../../scripts/support/checks.js';
import { run } from '../../scripts/support/processes.js';

/** `dataMiB` caps the memory that the process may write to, through `ulimit -d`, which needs Linux. */
const SCENARIOS: { name: string; dataMiB?: number; seconds?: number }[] = [
  { name: 'dropped-tables' },
  { name: 'many-signers' },
  { name: 'many-verifiers' },
  { name: 'huge-table' },
  { name: 'async-builds' },
  { name: 'out-of-memory', dataMiB: 768 },
  { name: 'wiped-secrets' },
  { name: 'large-inputs' },
  { name: 'many-terms' },
  { name: 'terms-memory' },
  { name: 'long-stream' },
  { name: 'heavy-lessons' },
  { name: 'limits', dataMiB: 512, seconds: 30 },
];

const env = { SOAK_SHORT: process.argv.includes('--short') ? '1' : '' };
const checks = new Checks();
for (const { name, dataMiB, seconds = 600 } of SCENARIOS) {
  const node = [process.execPath, '--expose-gc', `test/soak/scenarios/${name}.js`];
  const [command, ...args] = dataMiB ? ['sh', '-c', `ulimit -d ${1024 * dataMiB} && exec "$@"`, 'sh', ...node] : node;
  await checks.run(name, () => run(command, args, { env, seconds }));
}
checks.finish();
