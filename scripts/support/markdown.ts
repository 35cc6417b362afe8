import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { filesUnder, ROOT } from './project.js';

export const manualPages = (): string[] => [
  ...readdirSync(ROOT).filter((file) => file.endsWith('.md')),
  ...filesUnder('docs', '.md'),
  ...filesUnder('examples', '.md'),
];

export const readPage = (page: string): string => readFileSync(join(ROOT, page), 'utf8');

export const javascriptBlocks = (page: string) => javascriptBlocksIn(readPage(page));

/** The text's ```js blocks, each with the number of its first line. */
export function javascriptBlocksIn(text: string): { line: number; code: string }[] {
  return [...text.matchAll(/^( *)```(?:js|javascript)\n(.*?)^\1```$/gms)].map((match) => ({
    line: text.slice(0, match.index).split('\n').length + 1,
    code: match[2],
  }));
}
