import { kindOf, SplitpowError } from './errors.js';

export type Options = Readonly<Record<string, unknown>>;

/** What may follow a function's one argument: its options, or the index and the array that `map` passes to a callback. */
export type OptionsOrPlace<T> = [options?: T | undefined] | [index: number, list: readonly unknown[]];

/** These keep what they hold out of their properties, so they would pass for an object that sets no option. */
const OPAQUE_OBJECT = / (Map|Set|URLSearchParams|Promise|AbortSignal|(Shared)?ArrayBuffer)$/;

export function isOptionsObject(value: unknown): value is Options {
  if (typeof value !== 'object' || value === null || Array.isArray(value) || ArrayBuffer.isView(value)) return false;
  return !(Symbol.toStringTag in value && OPAQUE_OBJECT.test(kindOf(value)));
}

/** An object literal, from any realm. Any other object, such as a key, may say much with no property of its own. */
export function isPlainObject(value: unknown): value is Options {
  if (!isOptionsObject(value)) return false;
  const prototype = Object.getPrototypeOf(value);
  return prototype === null || Object.getPrototypeOf(prototype) === null;
}

/** The first option that is set but not known, cut short for a message. `undefined` counts as not set. */
export function findUnknownOption(options: Options, known: readonly string[]): string | undefined {
  return Object.keys(options)
    .find((name) => !known.includes(name) && options[name] !== undefined)
    ?.slice(0, 40);
}

/**
 * Checks that `options` is an object, or absent, that sets only known options. The result is a copy, so that no getter
 * runs in the middle of a call, where it could change an argument that has been checked.
 */
export function readOptions(options: unknown, known: readonly string[], caller: string): Options {
  if (options === undefined) return {};
  if (!isOptionsObject(options)) {
    const message = `${caller} takes an options object, as in { ${known.join(', ')} }, not ${kindOf(options)}`;
    throw new SplitpowError('INVALID_ARGUMENT', message);
  }
  const unknown = findUnknownOption(options, known);
  if (unknown !== undefined) {
    throw new SplitpowError(
      'INVALID_OPTION',
      `${caller} has no option '${unknown}'; its options are ${known.join(', ')}`,
    );
  }
  const copy: Record<string, unknown> = {};
  for (const name of known) copy[name] = options[name];
  return copy;
}

/** A boolean option, false if absent. */
export function readFlag(value: unknown, name: string): boolean {
  if (value === undefined || typeof value === 'boolean') return value === true;
  throw new SplitpowError('INVALID_OPTION', `${name} must be true or false, not ${kindOf(value)}`);
}

/** One of a few strings, or undefined if absent. */
export function readChoice<T extends string>(value: unknown, name: string, choices: readonly T[]): T | undefined {
  return value === undefined ? undefined : requireChoice(value, name, choices);
}

export function requireChoice<T extends string>(value: unknown, name: string, choices: readonly T[]): T {
  if (choices.includes(value as T)) return value as T;
  throw new SplitpowError('INVALID_OPTION', `${name} must be one of ${choices.map((c) => `'${c}'`).join(', ')}`);
}

/** The choice that has this name. */
export function requireNamed<T extends { readonly name: string }>(
  value: unknown,
  name: string,
  choices: readonly T[],
): T {
  const names = choices.map((choice) => choice.name);
  return choices[names.indexOf(requireChoice(value, name, names))];
}

/** A required whole number of at least `least`. One above `limit` gives LIMIT_EXCEEDED. */
export function readCount(value: unknown, name: string, least: number, limit: number): number {
  if (typeof value !== 'number' || !Number.isInteger(value) || value < least) {
    const given = typeof value === 'number' ? value : kindOf(value);
    throw new SplitpowError('INVALID_OPTION', `${name} must be a whole number of at least ${least}, not ${given}`);
  }
  if (value > limit) throw new SplitpowError('LIMIT_EXCEEDED', `${name} is ${value}; the limit is ${limit}`);
  return value;
}
