/** Which fixed-base methods the library has, and how the page names them. */
import { type Method, type MethodName, recode, SplitpowError } from 'splitpow';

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
export const METHOD_NAMES = [...new Set([...Object.keys(LABELS), ...namesInLibrary()])] as MethodName[];

/**
 * The library exports no list of its methods, and `frontier` shows only those that win at some budget. But its refusal
 * of an unknown method quotes every name. The test in test/methods/new-method.test.js fails if that stops being so.
 */
function namesInLibrary(): string[] {
  try {
    recode(0, { name: '' } as never, 1);
  } catch (error) {
    if (!(error instanceof SplitpowError)) throw error;
    return error.message.match(/(?<= ')[^']+(?=')/g) ?? [];
  }
  return [];
}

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
