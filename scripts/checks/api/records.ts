/**
 * The record of each release: its public declarations, as print-record.ts printed them. They are kept as text files, so
 * that no formatter or rename reaches them, and under a checksum, so that any other edit fails.
 */
import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';

const SHA256: Readonly<Record<string, string>> = {
  // Commit c510888.
  '0.1.0': '314614d00c17f1ea03de49a7b5cc368375d844239c1b3d7c03579b36e2a83819',
};

export const RELEASES = Object.keys(SHA256);

export function readRecord(release: string): string {
  const text = readFileSync(new URL(`releases/${release}.txt`, import.meta.url), 'utf8').replaceAll('\r\n', '\n');
  const sum = createHash('sha256').update(text).digest('hex');
  assert.equal(sum, SHA256[release], `the record of ${release} has changed; restore it, since programs rely on it`);
  return text;
}
