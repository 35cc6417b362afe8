/**
 * The examples that each release showed must keep their results, unless the changelog corrects one. They are committed
 * as a frozen copy, since a shallow clone or an exported tree has no history to read them from.
 */
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { javascriptBlocks, javascriptBlocksIn, readPage } from '../../support/markdown.js';
import { entryPoints, filesUnder, manifest, oneCurveEntryPoints, ROOT } from '../../support/project.js';
import { documentedExports } from './api-examples.js';

interface Correction {
  /** The example's heading in the frozen copy. */
  readonly example: string;
  /** Text that the example has exactly once. */
  readonly was: string;
  readonly is: string;
  /** Words in which the changelog of a later version announces the change. */
  readonly changelog: string;
}

/** The count is that of the frozen examples, so that a damaged copy cannot pass by running fewer. */
export const RELEASES: Record<string, { count: number; corrections: Correction[] }> = {
  '0.2.0': {
    count: 103,
    corrections: [
      {
        example: 'docs/signing.md:71',
        was: '// => false',
        is: '// => true',
        changelog: "A JWK's `alg` of ES256",
      },
    ],
  },
};

const frozenCopy = (version: string): string => `test/released/examples-${version}.md`;

/** Each example's code, by its heading. */
export function releasedExamples(version: string): Map<string, string> {
  const [, ...sections] = readPage(frozenCopy(version)).split(/^## /m);
  return new Map(sections.map((text) => [text.slice(0, text.indexOf('\n')), javascriptBlocksIn(text)[0].code]));
}

/** The code of a released example, with its corrections made. */
export function correct(version: string, name: string, code: string): string {
  const [laterChanges] = readPage('CHANGELOG.md').split(`\n## ${version}\n`);
  let corrected = code;
  for (const { was, is, changelog } of RELEASES[version].corrections.filter(({ example }) => example === name)) {
    assert.ok(changelog && laterChanges.includes(changelog), `no changelog after ${version} says '${changelog}'`);
    const parts = corrected.split(was);
    assert.ok(parts.length === 2, `the example must have '${was}' exactly once`);
    corrected = parts.join(is);
  }
  return corrected;
}

/** Saves the pages' blocks, the `@example` tags and the programs of one file. It never overwrites a frozen copy. */
export function freeze(pages: readonly string[]): void {
  const names = new Map<string, string>();
  const add = (name: string, code?: string): void => {
    if (code && !names.has(code)) names.set(code, name);
  };
  for (const page of pages) for (const { line, code } of javascriptBlocks(page)) add(`${page}:${line}`, code);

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
}
