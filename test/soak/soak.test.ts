/**
 * Careless use, each scenario in a process of its own that prints its figures, and fails if one is past its bound.
 * The head of each file in scenarios/ says what it does and requires.
 *
 *   npm run soak                        in full
 *   SOAK_SHORT=1 npm run soak           smaller counts, as in CI
 *   npm run soak -- -t dropped-tables   one scenario
 */
import { test } from 'vitest';
import { run } from '../../scripts/support/processes.js';

/** `dataMiB` caps the memory that the process may write to, through `ulimit -d`, which needs Linux. */
const SCENARIOS: { name: string; dataMiB?: number; seconds?: number }[] = [
  { name: 'dropped-tables' },
  { name: 'many-signers' },
  { name: 'many-verifiers' },
  { name: 'many-strangers' },
  { name: 'huge-table' },
  { name: 'async-builds' },
  { name: 'out-of-memory', dataMiB: 768 },
  { name: 'wiped-secrets' },
  { name: 'large-inputs' },
  { name: 'many-terms' },
  { name: 'terms-memory' },
  { name: 'long-lists' },
  { name: 'long-stream' },
  { name: 'heavy-lessons' },
  { name: 'limits', dataMiB: 512, seconds: 30 },
];

// The scenarios measure time and memory, so they must run one at a time.
for (const { name, dataMiB, seconds = 600 } of SCENARIOS) {
  const node = [process.execPath, '--expose-gc', `test/soak/scenarios/${name}.js`];
  const [command, ...args] = dataMiB ? ['sh', '-c', `ulimit -d ${1024 * dataMiB} && exec "$@"`, 'sh', ...node] : node;
  test(name, async ({ annotate }) => {
    await annotate(await run(command, args, { seconds }), 'figures');
  });
}
