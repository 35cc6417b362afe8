/** Makes the README's table, the figures of docs/performance.md and its chart, all from the records. */
import { readFileSync, writeFileSync } from 'node:fs';
import type { SuiteResults } from '../support/hold.js';
import { DOCS, withSections } from '../support/page.js';
import { batchChart } from './chart.js';
import { headline } from './headline.js';
import { type Engine, type Records, readRecords, withSuites, writeRecords } from './records.js';
import { performanceSections } from './tables.js';

/** Each file that shows figures, with the text that it has under these records. */
export async function pagesOf(records: Records): Promise<[file: URL, text: string][]> {
  const page = (path: string, sections: Record<string, string>): [URL, string] => {
    const file = new URL(path, DOCS);
    return [file, withSections(readFileSync(file, 'utf8'), sections)];
  };
  return [
    page('../README.md', { headline: headline(records) }),
    page('performance.md', performanceSections(records)),
    [new URL('batches.svg', DOCS), `${await batchChart(records)}\n`],
  ];
}

/** Without `write` it still makes the pages, so that a quick run notices a row that they can no longer find. */
export async function publish(
  engine: Engine,
  caption: string,
  suites: readonly SuiteResults[],
  write: boolean | undefined,
): Promise<void> {
  const measured = suites.map(({ name, results }) => ({ name, caption, results }));
  const records = withSuites(readRecords(), engine, measured);
  if (!write) return void (await pagesOf(records));
  // The measurements are saved first, so that a fault in a page cannot lose them.
  writeRecords(engine, records[engine]);
  for (const [file, text] of await pagesOf(readRecords())) writeFileSync(file, text);
}
