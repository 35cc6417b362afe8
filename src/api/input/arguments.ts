/**
 * Arguments past a function's last parameter. JavaScript drops them without a word, so a caller who passes a passphrase,
 * an encoding or an operand that the function does not know would get a result for something else.
 *
 * A public function gathers them in a rest parameter, which an overload keeps out of its declaration. It begins by
 * passing them to `refuseSurplus`, or if it has one required argument and so may be a callback, to `refuseRest` or
 * `optionsIn`.
 */
import { invalidOption, SplitpowError } from '../../support/errors.js';
import { reclaimKilledCalls } from '../../support/killed-calls.js';
import { findUnknownOption, isOptionsObject, isPlainObject, quoted } from './options.js';
import { kindOf } from './values.js';

/** A function says this if a caller could mean something by a number after its argument, such as a second operand. */
type Numbers = 'no numbers';

/**
 * Throws unless the surplus arguments say nothing. An index and its collection, which `reduce` passes after two
 * arguments, say nothing either.
 */
export function refuseSurplus(surplus: readonly unknown[], caller: string): void {
  // Every public call comes here before it opens a scope.
  reclaimKilledCalls();
  if (isPlaceInCollection(surplus)) return;
  for (const argument of surplus) {
    if (argument === undefined || argument === null) continue;
    const name = isOptionsObject(argument) ? findUnknownOption(argument, []) : undefined;
    if (name !== undefined) {
      const message = `${caller} takes no options in that place, so ${quoted(name)} would have no effect; leave it out`;
      throw invalidOption(name, message);
    }
    if (isPlainObject(argument)) continue;
    const message = `${caller} was given ${kindOf(argument)} after its last argument, where it has no effect; leave it out`;
    throw new SplitpowError('INVALID_ARGUMENT', message);
  }
}

/** For a function of one argument and no options. `rest` is all that follows the argument. */
export function refuseRest(rest: readonly unknown[], caller: string, numbers?: Numbers): void {
  refuseSurplus(isForCallback(rest, numbers) ? [] : rest, caller);
}

/** For a function of one argument and then options, which this gives unread. */
export function optionsIn(rest: readonly unknown[], caller: string, numbers?: Numbers): unknown {
  const [options, ...surplus] = isForCallback(rest, numbers) ? [] : rest;
  refuseSurplus(surplus, caller);
  return options ?? undefined;
}

/** `optionsIn`, for an entry point with these curves. If the options must name one, the function is no callback, and a number is no index. */
export function curveOptionsIn(rest: readonly unknown[], caller: string, curves: readonly unknown[]): unknown {
  return optionsIn(rest, caller, curves.length > 1 ? 'no numbers' : undefined);
}

/** Gives the signal if `rest` is the `{ signal }` that Node's streams pass to a callback. An asynchronous call heeds it. */
export function signalIn(rest: readonly unknown[]): AbortSignal | undefined {
  const [first] = rest;
  if (rest.length !== 1 || !isPlainObject(first) || findUnknownOption(first, ['signal']) !== undefined) return;
  const signal = first.signal as AbortSignal | undefined;
  return signal?.aborted === false ? signal : undefined;
}

/**
 * Whether `rest` is what `map` and its like pass after an item. `Array.from` and iterators pass an index alone, and some
 * promise libraries pass an index and a length.
 */
function isForCallback(rest: readonly unknown[], numbers: Numbers | undefined): boolean {
  const [index, length] = rest;
  const isNumbered = isIndex(index) && (rest.length === 1 || (rest.length === 2 && isIndex(length) && index < length));
  return isNumbered ? !numbers : isPlaceInCollection(rest) || signalIn(rest) !== undefined;
}

function isIndex(value: unknown): value is number {
  return Number.isInteger(value) && (value as number) >= 0;
}

/** Arrays, maps and sets pass an index or a key, and then themselves. */
function isPlaceInCollection(rest: readonly unknown[]): boolean {
  const [key, collection] = rest;
  if (rest.length !== 2 || typeof collection !== 'object' || collection === null) return false;
  if (typeof (collection as Set<unknown>).has === 'function') return (collection as Set<unknown>).has(key);
  return (isIndex(key) || typeof key === 'string') && Object.hasOwn(collection, key);
}
