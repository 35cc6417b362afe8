/** Makes the README's table, the figures of docs/performance.md and its chart, all from the records. */
import { readFileSync, writeFileSync } from 'node:fs';
import { DOCS, withSections } from '../support/page.js';
import { batchChart } from './chart.js';
import { headline } from './headline.js';
import { type Engine, type Records, readRecords, type SuiteRecord, withSuites, writeRecords } from './records.js';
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

export async function publish(engine: Engine, suites: readonly SuiteRecord[]): Promise<void> {
  // The measurements are saved first, so that a fault in a page cannot lose them.
  writeRecords(engine, withSuites(readRecords(), engine, suites)[engine]);
  for (const [file, text] of await pagesOf(readRecords())) writeFileSync(file, text);
}

/** Throws where `publish` would, but writes nothing. */
export async function rehearse(engine: Engine, suites: readonly SuiteRecord[]): Promise<void> {
  await pagesOf(withSuites(readRecords(), engine, suites));
}
