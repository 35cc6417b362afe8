/** What the tables of calls share. The lists are the released ones, and owe nothing to the library's own. */
import { createPrivateKey, generateKeyPairSync } from 'node:crypto';
import { expect, vi } from 'vitest';

/** A row: `check` gets what the function of this name gives for these arguments. */
export const call = (name, args, check) => ({ name, args, check });
export const equals = (expected) => (result) => expect(result).toEqual(expected);

/** `base` with each value of each option in turn. */
export const vary = (base, options) =>
  Object.entries(options).flatMap(([name, values]) => values.map((value) => ({ ...base, [name]: value })));

/** Read back from PEM, since Node 20 can deadlock if it collects the job that made a key while it exports that key. */
export const newKey = (type, options) =>
  createPrivateKey(
    generateKeyPairSync(type, { ...options, privateKeyEncoding: { type: 'pkcs8', format: 'pem' } }).privateKey,
  );

export const FLAG = [true, false];
export const KERNELS = ['integer', 'fma'];
export const BUDGETS = [65536, '64 KiB'];
export const EC_CURVES = ['P-256', 'P-384', 'P-521'];
export const CURVES = [...EC_CURVES, 'Ed25519'];
export const HASH_NAMES = ['sha1', 'sha224', 'sha256', 'sha384', 'sha512'];
export const HASHES = [...HASH_NAMES, 'SHA-1', 'SHA-224', 'SHA-256', 'SHA-384', 'SHA-512'];
export const nodeHash = (hash = 'sha256') => hash.replace('SHA-', 'sha');

export const METHODS = [
  ...vary({ name: 'radix', radix: 8 }, { signed: FLAG }),
  ...vary({ name: 'comb', teeth: 3, blocks: 1 }, { signed: FLAG }),
  { name: 'naf', width: 3, passes: 2 },
  { name: 'rns-split', m0: 11, m1: 8 },
  { name: 'regular-rns-split', m0: 11, m1: 8 },
  { name: 'prime-split', radix: 97, bound: 5 },
];
export const METHOD_NAMES = [...new Set(METHODS.map(({ name }) => name))];

const WINDOWED = ['m-ary', 'adaptive-m-ary', 'sliding-window', 'fixed-window'];
const POWER_NAMES = ['binary', 'tree-code', 'lempel-ziv', ...WINDOWED];
export const POWER_METHODS = [
  ...POWER_NAMES,
  ...POWER_NAMES.map((name) => (WINDOWED.includes(name) ? { name, width: 3 } : { name })),
];

/** The rows that show a function to heed `onProgress` and `signal`. `argsWith` adds options to its arguments. */
export function progressCalls(name, argsWith) {
  const onProgress = vi.fn();
  const signal = AbortSignal.abort();
  return [
    call(name, argsWith({ onProgress }), () => expect(onProgress).toHaveBeenLastCalledWith(1)),
    { name, args: argsWith({ signal }), rejection: signal.reason },
  ];
}
