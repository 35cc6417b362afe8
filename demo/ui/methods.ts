/** Which fixed-base methods the library has, and how the page names them. */
import { type Method, type MethodName, methodNames } from 'splitpow';

/** A method that has no label here goes by its name, and is listed after these. */
const LABELS: Partial<Record<MethodName, string>> = {
  comb: 'Comb',
  radix: 'Radix R',
  'regular-rns-split': 'Regular RNS split',
  'prime-split': 'Prime split',
  'rns-split': 'RNS split',
  naf: 'NAF comb',
};

/** Every method of the library, in the order in which the page lists them. */
export const METHOD_NAMES = [...new Set([...Object.keys(LABELS), ...methodNames()])] as MethodName[];

export function methodLabel(name: MethodName): string {
  return LABELS[name] ?? name;
}

/** Writes a method's parameters as text, such as 'teeth = 8, blocks = 3, signed'. */
export function describeParameters({ name: _, ...parameters }: Method): string {
  return Object.entries(parameters)
    .filter(([, value]) => value !== false && value !== undefined)
    .map(([name, value]) => (value === true ? name : `${name}\u00a0=\u00a0${value}`))
    .join(', ');
}
