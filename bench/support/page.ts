/** The generated sections of the manual's pages. */
import { readFileSync, writeFileSync } from 'node:fs';
import { figure, withSpread } from './format.js';
import type { Result, SuiteResults } from './hold.js';
import type { Summary } from './statistics.js';

export const DOCS = new URL('../../docs/', import.meta.url);
export const PERFORMANCE_PAGE = new URL('performance.md', DOCS);

/** A page in three parts, of which the second stands between the section's two markers. */
function splitAt(page: URL, section: string): [before: string, inside: string, after: string] {
  const text = readFileSync(page, 'utf8');
  const [begin, end] = [`<!-- begin ${section} -->`, `<!-- end ${section} -->`];
  const from = text.indexOf(begin) + begin.length;
  const to = text.indexOf(end, from);
  if (!text.includes(begin) || to < 0) throw new Error(`${page.pathname} lacks ${begin} or ${end}`);
  return [text.slice(0, from), text.slice(from, to), text.slice(to)];
}

export function readSection(page: URL, section: string): string {
  return splitAt(page, section)[1].trim();
}

export function replaceSection(page: URL, section: string, text: string): void {
  const [before, , after] = splitAt(page, section);
  writeFileSync(page, `${before}\n${text}\n${after}`);
}

/** A Markdown table whose columns after the first are set to the right. */
export function table(head: readonly string[], rows: readonly (readonly string[])[]): string {
  const lines = [head, head.map((_, i) => (i ? '---:' : '---')), ...rows];
  return lines.map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

export const micros = (microseconds: number): string => `${figure(microseconds)} µs`;

/** It is bold where the median, as it is shown, is below 1, so that a loss stands out. */
export function ratioCell(ratio: Summary, digits = 3): string {
  const text = withSpread(ratio, digits);
  return Number(ratio.median.toPrecision(digits)) < 1 ? `**${text}**` : text;
}

/** One engine's section of the performance page. */
export function resultTables(caption: string, suites: readonly SuiteResults[]): string {
  return [`${caption}.`, ...suites.map(({ heading, results }) => `### ${heading}\n\n${tableOf(results)}`)].join('\n\n');
}

/**
 * The same section with only these suites' tables replaced or added. Each of them gets a caption of its own, as the
 * section's caption describes another run. `headings` lists all the suites, in their order.
 */
export function withTables(
  old: string,
  caption: string,
  suites: readonly SuiteResults[],
  headings: readonly string[],
): string {
  const oldParts = old.split(/\n+(?=### )/);
  const parts = headings.flatMap((heading) => {
    const results = suites.find((suite) => suite.heading === heading)?.results;
    if (results) return `### ${heading}\n\nFrom a run of its own: ${caption}.\n\n${tableOf(results)}`;
    return oldParts.filter((part) => part.startsWith(`### ${heading}\n`));
  });
  return [...oldParts.filter((part) => /^[^#]/.test(part)), ...parts].join('\n\n');
}

function tableOf(results: readonly Result[]): string {
  const rows = results.map(({ title, microseconds, peers }) => [
    title,
    micros(microseconds),
    peers.map(({ name, ratio }) => `${name} ${ratioCell(ratio)}`).join('<br>'),
  ]);
  return table(['Work', 'Time', 'Times as fast as'], rows);
}
