/** The way in that the controls of other tests use. */
import { expect, test } from 'vitest';
import { wrappingSource, wrappingWasm } from '../support/defects.js';
import { freshLibrary } from '../support/fresh-library.js';

test.each([
  ['a function', wrappingSource('modInverse', () => () => expect.unreachable('planted'))],
  ['a class', wrappingSource('Machine', () => new Proxy(class {}, { construct: () => expect.unreachable('planted') }))],
  ['a wasm export', wrappingWasm('program_run', () => () => expect.unreachable('planted'))],
])('a defect in %s reaches its own copy of the library, and no other', (_, defect) => {
  const use = ({ modPow, modInverse }) => modInverse(modPow(2n, 3n, 11n), 11n);
  expect(() => use(freshLibrary(defect)('splitpow'))).toThrow(/planted/);
  expect(use(freshLibrary()('splitpow'))).toBe(7n);
});

test.each([wrappingSource, wrappingWasm])('a defect whose target is gone is refused', (wrapping) => {
  expect(() => freshLibrary(wrapping('renamedSince', (original) => original))).toThrow(/wraps renamedSince/);
});
