/** Runs each example. They assert their own results. */
import { test } from 'vitest';
import { run } from '../support/processes.js';
import { filesUnder } from '../support/project.js';

const examples = filesUnder('examples').filter((file) => /^examples\/([^/]+|[^/]+\/main)\.js$/.test(file));

for (const example of examples) {
  test(example, async ({ annotate }) => {
    await annotate(await run(process.execPath, [example], { seconds: 60 }), 'output');
  });
}
