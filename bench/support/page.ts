/** The generated sections of the manual's pages. */
import { figure } from './format.js';

export const DOCS = new URL('../../docs/', import.meta.url);

/** The page with each section's text, given by its name, in place of what stands between that section's two markers. */
export function withSections(page: string, sections: Readonly<Record<string, string>>): string {
  return Object.entries(sections).reduce((text, [name, section]) => {
    const [begin, end] = [`<!-- begin ${name} -->`, `<!-- end ${name} -->`];
    const from = text.indexOf(begin) + begin.length;
    const to = text.indexOf(end, from);
    if (!text.includes(begin) || to < 0) throw new Error(`the page lacks ${begin} or ${end}`);
    return `${text.slice(0, from)}\n${section}\n${text.slice(to)}`;
  }, page);
}

/** A Markdown table whose columns after the first are set to the right. */
export function table(head: readonly string[], rows: readonly (readonly string[])[]): string {
  const lines = [head, head.map((_, i) => (i ? '---:' : '---')), ...rows];
  return lines.map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

export const micros = (microseconds: number): string => `${figure(microseconds)} µs`;
