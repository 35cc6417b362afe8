import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { entryOf } from '../../scripts/build/one-curve.js';
import { CURVE_PARAMETERS } from '../../src/entries/all-curves.js';

test.each(Object.values(CURVE_PARAMETERS))('the entry point of $name is what npm run build:entries writes', (curve) => {
  const { path, text } = entryOf(curve);
  // Git may check a file out with CRLF.
  expect(readFileSync(path, 'utf8').replaceAll('\r\n', '\n')).toBe(text);
});
