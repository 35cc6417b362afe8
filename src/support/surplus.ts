/**
 * Arguments past a function's last parameter. JavaScript drops them without a word, so a caller who passes a passphrase
 * or an encoding that the function does not know would get a result for something else.
 *
 * A public function gathers them in a rest parameter, which an overload keeps out of its declaration.
 */
import { kindOf, SplitpowError } from './errors.js';
import { findUnknownOption, isOptionsObject } from './options.js';

/** Throws unless the surplus arguments say nothing, or are what `map` and its like pass to any callback. */
export function refuseSurplus(surplus: readonly unknown[], caller: string): void {
  if (surplus.length === 0 || isFromIteration(surplus)) return;
  for (const argument of surplus) {
    if (isOptionsObject(argument)) {
      const name = findUnknownOption(argument, []);
      if (name === undefined) continue;
      const message = `${caller} takes no options in that place, so '${name}' would have no effect; leave it out`;
      throw new SplitpowError('INVALID_OPTION', message);
    }
    if (argument === undefined || argument === null) continue;
    const message = `${caller} was given ${kindOf(argument)} after its last argument, where it has no effect; leave it out`;
    throw new SplitpowError('INVALID_ARGUMENT', message);
  }
}

/** `Array.from` and iterators pass an index. Arrays, maps and sets pass an index or a key, and then themselves. */
function isFromIteration(surplus: readonly unknown[]): boolean {
  const [key, collection] = surplus;
  const isIndex = Number.isInteger(key) && (key as number) >= 0;
  if (surplus.length === 1) return isIndex;
  if (surplus.length > 2 || typeof collection !== 'object' || collection === null) return false;
  if (typeof (collection as Set<unknown>).has === 'function') return (collection as Set<unknown>).has(key);
  return (isIndex || typeof key === 'string') && Object.hasOwn(collection, key as number | string);
}
