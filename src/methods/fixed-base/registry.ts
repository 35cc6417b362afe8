/** Every fixed-base method. A new one needs only its place in the list below. */
import { readOptions, requireChoice } from '../../api/input/options.js';
import type { Family } from '../family.js';
import { comb } from './comb.js';
import { naf } from './naf.js';
import { primeSplit } from './prime-split.js';
import { radix } from './radix.js';
import { regularRnsSplit } from './regular-rns-split.js';
import { rnsSplit } from './rns-split.js';

const REGISTERED = [radix, comb, naf, rnsSplit, regularRnsSplit, primeSplit] as const;

type Registered = (typeof REGISTERED)[number];
/** A fixed-base method with all its parameters. */
export type Method = ReturnType<Registered['read']>;
export type MethodName = Method['name'];
/** An exponent's digits under a method, tagged by the method's name. */
export type Recoded = ReturnType<Registered['recode']>;
export type AnyFamily = Family<Method, Recoded>;

export const FAMILIES: readonly AnyFamily[] = REGISTERED;

/** Reads the option `method`. If it is only a name, or `{ name }`, the result has a family but no `method`. */
export function readMethod(option: unknown, signedByDefault: boolean): { family: AnyFamily; method?: Method } {
  const isObject = typeof option === 'object' && option !== null;
  const names = FAMILIES.map(({ name }) => name);
  const name = requireChoice(isObject ? (option as Method).name : option, "a table's method", names);
  const family = FAMILIES[names.indexOf(name)];
  if (!isObject) return { family };
  const options = readOptions(option, ['name', ...family.parameters], `the '${name}' method`);
  if (family.parameters.every((parameter) => options[parameter] === undefined)) return { family };
  return { family, method: family.read(options, signedByDefault) };
}
