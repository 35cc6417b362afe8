/**
 * The examples that each release showed must keep their results, unless the changelog corrects one. They are committed
 * as a frozen copy, since a shallow clone or an exported tree has no history to read them from.
 */
import assert from 'node:assert/strict';
import { javascriptBlocksIn, readPage } from '../../support/markdown.js';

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
  '0.3.0': { count: 95, corrections: [] },
};

export const frozenCopy = (version: string): string => `test/released/examples-${version}.md`;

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
