/** `modulo`, and the object that it gives. The arithmetic is in residue-operations.ts. */

import { optionsIn, refuseRest, refuseSurplus } from '../api/input/arguments.js';
import { type OptionsOrPlace, readOptions } from '../api/input/options.js';
import { kindOf } from '../api/input/values.js';
import type { Natural } from '../kernel/machine.js';
import { type Bytes, byteLength } from '../support/bytes.js';
import { type Disposable, disposable, Held } from '../support/disposable.js';
import { SplitpowError } from '../support/errors.js';
import type { Integer } from '../support/integer.js';
import type { KernelName } from '../support/kernel-name.js';
import { MAX_CALL_TERMS } from '../support/limits.js';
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
export function modulo(modulus: Integer, ...rest: OptionsOrPlace<ModuloOptions>): Residues;
export function modulo(modulus: Integer, ...rest: unknown[]): Residues {
  const { kernel } = readOptions(optionsIn(rest, 'modulo', 'no numbers'), ['kernel'], 'modulo');
  const bytes = readModulus(modulus);
  const kept = Modulus.kept(modularMachine(readKernel(kernel)), bytes);
  return residuesOf(new Held('modulus', kept, () => kept.wipe()));
}

function residuesOf(held: Held<Modulus>): Residues {
  function call<T>(work: (m: OpenModulus) => T): T {
    const { machine, bits, open } = held.get();
    return machine.scope(() => work({ machine, bits, rings: open() }));
  }

  const callForBytes = (work: (m: OpenModulus) => Natural): Bytes =>
    call((m) => m.machine.bytesOf(work(m), byteLength(m.bits)));

  const unary =
    <A, T>(name: string, work: (a: A) => T) =>
    (a: A, ...rest: unknown[]): T => {
      refuseRest(rest, name, 'no numbers');
      return work(a);
    };

  const binary =
    <T>(name: string, work: (a: Integer, b: Integer) => T) =>
    (a: Integer, b: Integer, ...surplus: unknown[]): T => {
      refuseSurplus(surplus, name);
      return work(a, b);
    };

  const arithmetic = (name: 'add' | 'subtract' | 'multiply') =>
    binary(name, (a, b) => callForBytes((m) => combine(m, name, a, b)));

  const methods = {
    reduce: unary('reduce', (a: Integer) => callForBytes((m) => reduce(m, a))),
    add: arithmetic('add'),
    subtract: arithmetic('subtract'),
    multiply: arithmetic('multiply'),
    product: unary('product', (given: unknown) => {
      held.get();
      const values = copyValues(given);
      return callForBytes((m) => product(m, values));
    }),
    invert: unary('invert', (a: Integer) => callForBytes((m) => invert(m, a))),
    pow(base: Integer, exponent: Integer, options?: unknown, ...surplus: unknown[]) {
      refuseSurplus(surplus, 'pow');
      const { exponentBits } = readOptions(options, ['exponentBits'], 'pow');
      const bits = exponentBits === undefined ? undefined : readExponentBits(exponentBits);
      return callForBytes((m) => power(m, base, exponent, bits));
    },
    // `Array.from({ length }, random)` passes undefined as its item.
    random(...rest: unknown[]) {
      if (rest[0] === undefined) refuseRest(rest.slice(1), 'random');
      else refuseRest(rest, 'random', 'no numbers');
      return callForBytes(random);
    },
    divideExact: binary('divideExact', (a, divisor) => callForBytes((m) => divideExact(m, a, divisor))),
    equal: binary('equal', (a, b) => call((m) => m.machine.isZero(combine(m, 'subtract', a, b)))),
    toBigInt: unary('toBigInt', (a: Integer) => call((m) => m.machine.bigintOf(reduce(m, a)))),
    dispose: () => held.dispose(),
  };
  return disposable(methods);
}

/** The array is copied, so that none of its getters runs inside a scope. */
function copyValues(values: unknown): unknown[] {
  if (!Array.isArray(values)) {
    throw new SplitpowError('INVALID_ARGUMENT', `values must be an array of integers, not ${kindOf(values)}`);
  }
  const { length } = values;
  if (length > MAX_CALL_TERMS) {
    const message = `there are ${length} values; the limit is ${MAX_CALL_TERMS}, so multiply them in parts`;
    throw new SplitpowError('LIMIT_EXCEEDED', message);
  }
  const copy = new Array<unknown>(length);
  for (let i = 0; i < length; i++) copy[i] = values[i];
  return copy;
}
