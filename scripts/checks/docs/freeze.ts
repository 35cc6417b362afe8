/**
 * Saves this version's examples, for later versions to run: the pages' blocks, the `@example` tags and the programs of
 * one file. It never overwrites a frozen copy.
 */
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { javascriptBlocks, manualPages, readPage } from '../../support/markdown.js';
import { entryPoints, filesUnder, manifest, oneCurveEntryPoints, ROOT } from '../../support/project.js';
import { documentedExports } from './api-examples.js';
import { frozenCopy } from './released.js';

const names = new Map<string, string>();
const add = (name: string, code?: string): void => {
  if (code && !names.has(code)) names.set(code, name);
};
for (const page of manualPages()) for (const { line, code } of javascriptBlocks(page)) add(`${page}:${line}`, code);

// The entry points for one curve share their JSDoc, so P-256's stands for all.
const repeats = oneCurveEntryPoints().filter(({ name }) => name !== 'p256');
for (const entry of entryPoints().filter((entry) => !repeats.some(({ name }) => name === entry.name))) {
  for (const { name, examples } of documentedExports(entry)) {
    for (const [i, code] of examples.entries()) add(`@example ${i + 1} of ${name} in ${entry.specifier}`, code);
  }
}
for (const file of filesUnder('examples', '.js')) if (file.split('/').length === 2) add(file, readPage(file));

const { version } = manifest();
const title = `# The examples of ${version}\n\nDo not edit this copy. Corrections go in scripts/checks/docs/released.ts.\n`;
const sections = [...names].map(([code, name]) => `\n## ${name}\n\n\`\`\`js\n${code}\`\`\`\n`);
writeFileSync(join(ROOT, frozenCopy(version)), title + sections.join(''), { flag: 'wx' });
console.log(`Saved ${sections.length} examples in ${frozenCopy(version)}.`);
