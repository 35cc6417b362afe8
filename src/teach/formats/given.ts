/** Puts what a trace was given under the names that its steps use, as z_1 for `digest1`. */
import type { TraceKind } from '../trace.js';
import type { CopiedTrace, Members, Value } from './sheet.js';

type Symbols = Record<string, string>;

const point = (field: string, tag: string): Symbols => ({ [`${field}.x`]: `x_${tag}`, [`${field}.y`]: `y_${tag}` });
const key = (field: string, tag: string): Symbols =>
  Object.fromEntries(['p', 'q', 'e'].map((name) => [`${field}.${name}`, `${name}_${tag}`]));

const DIVISION = { dividend: 't', divisor: 'n' };

/**
 * The symbol of each field that the steps call something else. A list's items are numbered from 1. A setting that no
 * formula uses, such as a method's name, has no symbol.
 */
const SYMBOLS: Record<TraceKind, Symbols> = {
  rsa: { message: 'M' },
  'rsa-blocks': { blocks: 'M' },
  'rsa-text': {},
  'rsa-signature': { message: 'M' },
  'rsa-signed-message': { ...key('sender', 'A'), ...key('recipient', 'B'), message: 'M' },
  'rsa-crt': { ciphertext: 'C' },
  'miller-rabin': { candidate: 'n', bases: 'a' },
  'dsa-parameters': {},
  dsa: { digest: 'z' },
  'dsa-verify': { digest: 'z' },
  'dsa-table': { radix: 'R' },
  'dsa-repeated-nonce': { digest1: 'z_1', digest2: 'z_2' },
  'curve-add': { ...point('first', 'P'), ...point('second', 'Q') },
  'curve-multiply': point('point', '1'),
  ecdsa: { ...point('generator', 'G'), order: 'q', digest: 'z' },
  power: { base: 'x_1', exponent: 'e', modulus: 'n' },
  'timing-leak': { base: 'g', modulus: 'n' },
  'fixed-base': { exponent: 'k', 'method.radix': 'R', 'method.bound': 'c', 'method.m0': 'm_0', 'method.m1': 'm_1' },
  'window-width': { exponentBits: 't' },
  'bucket-combination': { buckets: 'n' },
  multiply: { radix: 'W' },
  square: { radix: 'W' },
  'restoring-division': DIVISION,
  'non-restoring-division': DIVISION,
  'extended-euclid': { value: 'a', modulus: 'm' },
  'word-inverse': { value: 'x', bits: 'w' },
  'montgomery-product': { modulus: 'n' },
  'montgomery-words': { modulus: 'n', radix: 'W' },
  'montgomery-power': { base: 'a', exponent: 'e', modulus: 'n' },
};

/** Makes `given` one flat record. What an edited trace has added keeps its own name. */
export function withGivenSymbols(trace: CopiedTrace): CopiedTrace {
  const { kind, given } = trace;
  if (typeof kind !== 'string' || !Object.hasOwn(SYMBOLS, kind)) return trace;
  const symbols = new Map(Object.entries({ ...SYMBOLS[kind as TraceKind], 'method.name': 'method' }));
  // A power's base is x_1 only if no step has to reduce it first.
  if (kind === 'power' && trace.symbols.some(({ name }) => name === 'x')) symbols.set('base', 'x');
  const entries = Object.entries(given as Members).flatMap(([field, value]): [string, Value][] => {
    const symbol = symbols.get(field);
    if (symbol && Array.isArray(value)) return value.map((item, at) => [`${symbol}_${at + 1}`, item]);
    if (typeof value !== 'object' || value === null || Array.isArray(value)) return [[symbol ?? field, value]];
    return Object.entries(value as Members).map(([part, item]) => [symbols.get(`${field}.${part}`) ?? part, item]);
  });
  return { ...trace, given: Object.fromEntries(entries) };
}
