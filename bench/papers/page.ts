/** The generated sections of docs/papers.md. */
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { DOCS, withSections } from '../support/page.js';

export interface Section {
  readonly text: string;
  /** SVG text, by its path from docs/. */
  readonly plots?: Readonly<Record<string, string>>;
}

/** One experiment. */
export type Part = (quick: boolean) => Section | Promise<Section>;

export function writeSection(name: string, { text, plots = {} }: Section): void {
  const page = new URL('papers.md', DOCS);
  writeFileSync(page, withSections(readFileSync(page, 'utf8'), { [name]: text }));
  for (const [path, svg] of Object.entries(plots)) {
    mkdirSync(new URL('.', new URL(path, DOCS)), { recursive: true });
    writeFileSync(new URL(path, DOCS), `${svg}\n`);
  }
}

export const kibibytes = (bytes: number): string => `${Math.round(bytes / 1024).toLocaleString('en-US')} KiB`;
