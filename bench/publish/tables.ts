/** The sections of docs/performance.md. */
import { withSpread } from '../support/format.js';
import { micros, table } from '../support/page.js';
import type { Summary } from '../support/statistics.js';
import { BROWSERS, ENGINES, type Engine, NODES, type Records, type Row, splitTitle } from './records.js';

/** Makes the text bold if the median, to as many digits as are shown, is below 1. */
export function markLoss(text: string, { median }: Summary, digits = 3): string {
  return Number(median.toPrecision(digits)) < 1 ? `**${text}**` : text;
}

function cellOf({ title, microseconds, peers }: Row): string {
  const { note } = splitTitle(title);
  const ratios = peers.map(({ name, ratio }) => `${name} ${markLoss(withSpread(ratio), ratio)}`);
  return [micros(microseconds) + (note ? ` (${note})` : ''), ...ratios].join('<br>');
}

/** One suite on these engines, side by side. There is no table if none of them has run it. */
function suiteTable(records: Records, name: string, engines: readonly Engine[]): string[] {
  const columns = engines.map((engine) => {
    const results = records[engine].find((suite) => suite.name === name)?.results ?? [];
    return new Map(results.map((row) => [splitTitle(row.title).work, cellOf(row)]));
  });
  const works = new Set(columns.flatMap((column) => [...column.keys()]));
  const rows = [...works].map((work) => [work, ...columns.map((column) => column.get(work) ?? 'not measured')]);
  return rows.length ? [table(['Work', ...engines], rows)] : [];
}

/** A line for each engine. Where its suites were not all measured alike, a line for each way names its suites. */
function machines(records: Records): string {
  const lines = ENGINES.flatMap((engine) => {
    const captions = [...new Set(records[engine].map(({ caption }) => caption))];
    return captions.map((caption) => {
      const names = records[engine].filter((suite) => suite.caption === caption).map(({ name }) => `\`${name}\``);
      return `- ${engine}${captions.length > 1 ? `, for ${names.join(', ')}` : ''}: ${caption}.`;
    });
  });
  return lines.join('\n');
}

/** The text of each section by its name, which is that of a suite, or `machines`. */
export function performanceSections(records: Records): Record<string, string> {
  const names = new Set(ENGINES.flatMap((engine) => records[engine].map(({ name }) => name)));
  const tablesOf = (name: string): string =>
    [NODES, BROWSERS].flatMap((engines) => suiteTable(records, name, engines)).join('\n\n');
  return { machines: machines(records), ...Object.fromEntries([...names].map((name) => [name, tablesOf(name)])) };
}
