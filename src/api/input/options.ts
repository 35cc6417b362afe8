/** Reads a caller's options. `field` names an option, in errors and their messages. */
import { invalidOption, SplitpowError } from '../../support/errors.js';
import type { KernelName } from '../../support/kernel-name.js';
import type { Watcher } from '../../support/task.js';
import { kindOf, tagOf } from './values.js';

export type Options = Readonly<Record<string, unknown>>;

/** What may follow a function's one argument: its options, or the index and the array that `map` passes to a callback. */
export type OptionsOrPlace<T> = [options?: T | undefined] | [index: number, list: readonly unknown[]];

/** These keep what they hold out of their properties, so they would pass for an object that sets no option. */
const OPAQUE_TAGS = ['Map', 'Set', 'URLSearchParams', 'Promise', 'AbortSignal', 'ArrayBuffer', 'SharedArrayBuffer'];

export function isOptionsObject(value: unknown): value is Options {
  if (typeof value !== 'object' || value === null || Array.isArray(value) || ArrayBuffer.isView(value)) return false;
  return !(Symbol.toStringTag in value && OPAQUE_TAGS.includes(tagOf(value)));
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

/** Quotes a caller's name for a message. Line feeds and escapes are spelt out, so that it cannot forge a line of a log. */
export function quoted(name: string): string {
  const spell = (character: string): string => `\\u{${character.codePointAt(0)?.toString(16)}}`;
  return `'${name.replace(/[\p{C}\p{Zl}\p{Zp}'\\]/gu, spell)}'`;
}

/**
 * Checks that `options` is an object, or absent, that sets only known options. The result is a copy, so that no getter
 * runs in the middle of a call, where it could change an argument that has been checked.
 */
export function readOptions(options: unknown, known: readonly string[], caller: string): Options {
  if (options === undefined) return {};
  if (!isOptionsObject(options)) {
    const message = `${caller} takes an options object, as in { ${known.join(', ')} }, not ${kindOf(options)}`;
    throw new SplitpowError('INVALID_ARGUMENT', message, { field: 'options' });
  }
  const unknown = findUnknownOption(options, known);
  if (unknown !== undefined) {
    throw invalidOption(unknown, `${caller} has no option ${quoted(unknown)}; its options are ${known.join(', ')}`);
  }
  const copy: Record<string, unknown> = {};
  for (const name of known) copy[name] = options[name];
  return copy;
}

/** A boolean option, false if absent. */
export function readFlag(value: unknown, field: string): boolean {
  if (value === undefined || typeof value === 'boolean') return value === true;
  throw invalidOption(field, `${field} must be true or false, not ${kindOf(value)}`);
}

/** One of a few strings, or undefined if absent. */
export function readChoice<T extends string>(value: unknown, field: string, choices: readonly T[]): T | undefined {
  return value === undefined ? undefined : requireChoice(value, field, choices);
}

export function requireChoice<T extends string>(value: unknown, field: string, choices: readonly T[]): T {
  if (choices.includes(value as T)) return value as T;
  throw invalidOption(field, `${field} must be one of ${choices.map((c) => `'${c}'`).join(', ')}`);
}

/** The choice that has this name. */
export function requireNamed<T extends { readonly name: string }>(
  value: unknown,
  field: string,
  choices: readonly T[],
): T {
  const names = choices.map((choice) => choice.name);
  return choices[names.indexOf(requireChoice(value, field, names))];
}

/** A required whole number of at least `least`. One above `limit` gives LIMIT_EXCEEDED. */
export function readCount(value: unknown, field: string, least: number, limit: number): number {
  if (typeof value !== 'number' || !Number.isInteger(value) || value < least) {
    const given = typeof value === 'number' ? value : kindOf(value);
    throw invalidOption(field, `${field} must be a whole number of at least ${least}, not ${given}`);
  }
  if (value > limit)
    throw new SplitpowError('LIMIT_EXCEEDED', `${field} is ${value}; the limit is ${limit}`, { field });
  return value;
}

/** Reads the option `curve`, which may be left out where an entry point has only one. */
export function readCurve<C extends { readonly name: string }>(value: unknown, curves: readonly C[]): C {
  return value === undefined && curves.length === 1 ? curves[0] : requireNamed(value, 'curve', curves);
}

/** node:crypto also knows a hash by the names of the signatures that use it, such as 'RSA-SHA256', with a key of any type. */
const SIGNATURE_AFFIX = /^(rsa|ssl3|id-rsassa-pkcs1-v1_5-with)-|withrsaencryption$|(?<=sha1)-2$/g;

/** Finds the hash that a value names, in any spelling that node:crypto or WebCrypto takes. */
export function readHash<H extends { readonly name: string }>(value: unknown, hashes: readonly H[], field = 'hash'): H {
  const spelt = typeof value === 'string' ? value.toLowerCase() : '';
  return requireNamed(
    spelt
      .replace(SIGNATURE_AFFIX, '')
      .replace(/^sha2?-/, 'sha')
      .replace('/', '-'),
    field,
    hashes,
  );
}

/** Checks the option `kernel`, and loads no module. */
export function readKernelName(value: unknown): KernelName | undefined {
  return readChoice<KernelName>(value, 'kernel', ['fma', 'integer']);
}

/** The platform's AbortSignal. Where the caller's TypeScript settings lack that global, its outline stands in. */
export type Signal = typeof globalThis extends { AbortSignal: { prototype: infer S } }
  ? S
  : { readonly aborted: boolean };

export interface ProgressOptions {
  /** Called with a fraction that rises from 0 to 1. */
  onProgress?: ((fraction: number) => void) | undefined;
  /** An abort rejects with `signal.reason`. */
  signal?: Signal | undefined;
}

export const PROGRESS_OPTIONS = ['onProgress', 'signal'] as const;

export function readProgressOptions({ onProgress, signal }: Options): Watcher {
  if (onProgress !== undefined && typeof onProgress !== 'function') {
    throw invalidOption('onProgress', `onProgress must be a function, not ${kindOf(onProgress)}`);
  }
  if (signal !== undefined && typeof (signal as AbortSignal | null)?.aborted !== 'boolean') {
    throw invalidOption('signal', `signal must be an AbortSignal, not ${kindOf(signal)}`);
  }
  return { onProgress, signal } as Watcher;
}
