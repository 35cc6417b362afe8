/** JSON that the caller has already parsed, which is read as its text would be. */

import { isPlainObject } from '../../api/input/options.js';
import { MAX_KEY_DEPTH } from '../../support/limits.js';
import { checkInputSize } from '../refusals.js';

/** Gives a value's JSON text, or undefined if it holds anything that JSON.parse cannot make, and the text would lose. */
export function jsonTextOf(document: unknown): string | undefined {
  let length = 0;
  const isJson = (value: unknown, depth: number): boolean => {
    // One object may stand in many places, so the walk is bounded by the length of the text that it would give.
    length += typeof value === 'string' ? value.length + 1 : 1;
    checkInputSize(length);
    if (typeof value !== 'object' || value === null) return !/bigint|function|symbol/.test(typeof value);
    if (!(Array.isArray(value) || isPlainObject(value)) || depth > MAX_KEY_DEPTH) return false;
    // An array's iterator gives its holes too, which take room in the text.
    for (const part of Array.isArray(value) ? value : Object.entries(value).flat()) {
      if (!isJson(part, depth + 1)) return false;
    }
    return true;
  };
  return typeof document === 'object' && isJson(document, 1) ? JSON.stringify(document) : undefined;
}
