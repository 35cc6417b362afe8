/** `modulo`, and the object that it gives. The arithmetic is in residue-operations.ts. */

import type { Natural } from '../kernel/machine.js';
import { type Bytes, byteLength } from '../support/bytes.js';
import { type Disposable, disposable, Held } from '../support/disposable.js';
import type { Integer } from '../support/integer.js';
import type { KernelName } from '../support/kernel-name.js';
import { readOptions } from '../support/options.js';
import { refuseSurplus } from '../support/surplus.js';
import { readExponentBits } from './exponent.js';
import { modularMachine, readKernel } from './kernels.js';
import { Modulus, readModulus } from './modulus.js';
import {
  combine,
  divideExact,
  invert,
  type OpenModulus,
  power,
  product,
  random,
  reduce,
} from './residue-operations.js';

export interface ModuloOptions {
  kernel?: KernelName | undefined;
}

/**
 * Constant-time arithmetic modulo one number. An operand may have any sign, and be longer than the modulus. A result is
 * from 0 to modulus - 1, as big-endian bytes of the modulus's length.
 */
export type Residues = Disposable & {
  reduce(a: Integer): Bytes;
  add(a: Integer, b: Integer): Bytes;
  subtract(a: Integer, b: Integer): Bytes;
  multiply(a: Integer, b: Integer): Bytes;
  /** The product of all the values, which is 1 if there are none. It is much faster than `multiply` in a loop. */
  product(values: readonly Integer[]): Bytes;
  /** The x with a x = 1. It throws NO_INVERSE if a shares a factor with the modulus. */
  invert(a: Integer): Bytes;
  /** base^exponent. `exponentBits` is the exponent's public length, as for `modPow`. */
  pow(base: Integer, exponent: Integer, options?: { exponentBits?: number | undefined }): Bytes;
  /** A secure random number from 1 to modulus - 1, each as likely as any other. */
  random(): Bytes;
  /** Divides a by the divisor as whole numbers, and then reduces the quotient. It throws if there is a remainder. */
  divideExact(a: Integer, divisor: Integer): Bytes;
  /** Whether a and b have the same residue. Only the answer is revealed. */
  equal(a: Integer, b: Integer): boolean;
  /** The residue of a as a bigint. Engines do not handle those in constant time, so it is for public values. */
  toBigInt(a: Integer): bigint;
};

/**
 * Sets up constant-time arithmetic modulo any number from 1 up. The modulus may be a secret: it enters no shared cache,
 * and `dispose()` wipes what is kept of it.
 *
 * @example
 * ```js
 * import { modulo } from 'splitpow';
 *
 * const residues = modulo(1009n);
 * const sum = residues.add(1000n, residues.multiply(20n, 30n));
 * residues.reduce(sum); // => Uint8Array.of(2, 79)
 * residues.toBigInt(sum); // => 591n
 * ```
 */
export function modulo(modulus: Integer, options?: ModuloOptions): Residues;
export function modulo(modulus: Integer, options?: ModuloOptions, ...surplus: unknown[]): Residues {
  refuseSurplus(surplus, 'modulo');
  const { kernel } = readOptions(options, ['kernel'], 'modulo');
  const bytes = readModulus(modulus);
  const kept = Modulus.kept(modularMachine(readKernel(kernel)), bytes);
  return residuesOf(new Held('modulus', kept, () => kept.wipe()));
}

/** After these methods' arguments, a lone number is likelier to be a third operand or a bound than a callback's index. */
const REFUSING_INDEX = ['add', 'subtract', 'multiply', 'divideExact', 'equal', 'random'];

function residuesOf(held: Held<Modulus>): Residues {
  /** The rings are opened before any operand is read, since reading one can run a getter that disposes of the modulus. */
  function call<T>(name: string, surplus: readonly unknown[], work: (m: OpenModulus) => T): T {
    // `Array.from({ length }, random)` passes undefined, and then an index.
    if (name === 'random' && surplus[0] === undefined) refuseSurplus(surplus.slice(1), name);
    else refuseSurplus(surplus, name, REFUSING_INDEX.includes(name) ? 'index' : undefined);
    const { machine, bits, open } = held.get();
    return machine.scope(() => work({ machine, bits, rings: open() }));
  }

  function callForBytes(name: string, surplus: readonly unknown[], work: (m: OpenModulus) => Natural): Bytes {
    return call(name, surplus, (m) => m.machine.bytesOf(work(m), byteLength(m.bits)));
  }

  const binary =
    (name: 'add' | 'subtract' | 'multiply') =>
    (a: Integer, b: Integer, ...surplus: unknown[]) =>
      callForBytes(name, surplus, (m) => combine(m, name, a, b));

  return disposable({
    reduce: (a: Integer, ...surplus: unknown[]) => callForBytes('reduce', surplus, (m) => reduce(m, a)),
    add: binary('add'),
    subtract: binary('subtract'),
    multiply: binary('multiply'),
    product: (values: unknown, ...surplus: unknown[]) => callForBytes('product', surplus, (m) => product(m, values)),
    invert: (a: Integer, ...surplus: unknown[]) => callForBytes('invert', surplus, (m) => invert(m, a)),
    pow(base: Integer, exponent: Integer, options?: unknown, ...surplus: unknown[]) {
      const { exponentBits } = readOptions(options, ['exponentBits'], 'pow');
      const bits = exponentBits === undefined ? undefined : readExponentBits(exponentBits);
      return callForBytes('pow', surplus, (m) => power(m, base, exponent, bits));
    },
    random: (...surplus: unknown[]) => callForBytes('random', surplus, random),
    divideExact: (a: Integer, divisor: Integer, ...surplus: unknown[]) =>
      callForBytes('divideExact', surplus, (m) => divideExact(m, a, divisor)),
    equal: (a: Integer, b: Integer, ...surplus: unknown[]) =>
      call('equal', surplus, (m) => m.machine.isZero(combine(m, 'subtract', a, b))),
    toBigInt: (a: Integer, ...surplus: unknown[]) => call('toBigInt', surplus, (m) => m.machine.bigintOf(reduce(m, a))),
    dispose: () => held.dispose(),
  });
}
