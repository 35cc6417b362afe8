/** Every fixed-base method. A new one needs only its place in the list below. */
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
export type Method = ReturnType<Registered['candidates']>[number];
export type MethodName = Method['name'];
/** An exponent's digits under a method, tagged by the method's name. */
export type Recoded = ReturnType<Registered['recode']>;
export type AnyFamily = Family<Method, Recoded>;

export const FAMILIES: readonly AnyFamily[] = REGISTERED;

export function familyOf(method: Method | MethodName): AnyFamily {
  const name = typeof method === 'string' ? method : method.name;
  return FAMILIES.find((family) => family.name === name) as AnyFamily;
}
