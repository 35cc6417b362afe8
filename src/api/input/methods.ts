/**
 * Reads the option `method`, against a list of methods from src/methods. Each of those declares its parameters as data.
 * An error's field is 'method' or a parameter, such as 'method.teeth'. Lessons show the messages to students as they are.
 */
import { invalidOption, SplitpowError } from '../../support/errors.js';
import { findUnknownOption, isOptionsObject, quoted, readCount, readFlag, requireNamed } from './options.js';
import { kindOf } from './values.js';

/** What the readers need to know of a method whose values have the type M. A `Family` has all this. */
interface Declared<M extends { name: string }> {
  readonly name: M['name'];
  readonly parameters: Readonly<Record<string, 'flag' | readonly [least: number, most: number]>>;
  check?(method: M): void;
}

/**
 * Gives a method with all its parameters, or its name if the caller gave none of them. A flag is false by default, except
 * that one named `signed` is `signedByDefault`.
 */
export function readMethod<M extends { name: string }>(
  value: unknown,
  methods: readonly Declared<M>[],
  signedByDefault = false,
): M | M['name'] {
  const isObject = typeof value === 'object' && value !== null;
  const declared = requireNamed(isObject ? (value as M).name : value, 'method', methods);
  const { name, parameters } = declared;
  if (!isObject) return name;
  if (!isOptionsObject(value)) {
    const message = `method must be a name or an object, not ${kindOf(value)}`;
    throw new SplitpowError('INVALID_ARGUMENT', message, { field: 'method' });
  }
  const names = Object.keys(parameters);
  const unknown = findUnknownOption(value, ['name', ...names]);
  if (unknown !== undefined) {
    const message = `method '${name}' has no option ${quoted(unknown)}; its options are ${['name', ...names].join(', ')}`;
    throw invalidOption(`method.${unknown}`, message);
  }
  const given = names.map((parameter) => value[parameter]);
  if (given.every((one) => one === undefined)) return name;

  const method: Record<string, unknown> = { name };
  names.forEach((parameter, i) => {
    const [kind, field] = [parameters[parameter], `method.${parameter}`];
    if (kind !== 'flag') method[parameter] = readParameter(given[i], field, ...kind);
    else method[parameter] = readFlag(parameter === 'signed' ? (given[i] ?? signedByDefault) : given[i], field);
  });
  declared.check?.(method as M);
  return method as M;
}

/** Reads a method where nothing is planned, so that it must have its parameters. It is unsigned by default. */
export function readWholeMethod<M extends { name: string }>(value: unknown, methods: readonly Declared<M>[]): M {
  const method = readMethod(value, methods);
  if (typeof method !== 'string') return method;
  const { parameters } = requireNamed(method, 'method', methods);
  const needed = Object.keys(parameters).filter((parameter) => parameters[parameter] !== 'flag');
  throw invalidOption('method', `method needs its parameters: { name: '${method}', ${needed.join(', ')} }`);
}

/** Reads a method for a base that has no table. Its parameters may be left out, so the result is always an object. */
export function readPowerMethod<M extends { name: string }>(value: unknown, methods: readonly Declared<M>[]): M {
  const method = readMethod(value, methods);
  return typeof method === 'string' ? ({ name: method } as M) : method;
}

/** Reads a whole number from `least` to `most`. Infinity is no whole number, but whoever typed it needs the limit. */
function readParameter(value: unknown, field: string, least: number, most: number): number {
  if (typeof value !== 'number' || !(value > most)) return readCount(value, field, least, most);
  const code = Number.isInteger(value) ? 'LIMIT_EXCEEDED' : 'INVALID_OPTION';
  throw new SplitpowError(code, `${field} must be at most ${most}`, { field });
}
