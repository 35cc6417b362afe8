/** `modulo`, and the object that it gives. Each method reads its operands before it opens a scope. */

import type { Natural } from '../kernel/machine.js';
import { modularMachine } from '../modular/kernels.js';
import { Modulus } from '../modular/modulus.js';
import {
  bigintBits,
  combine,
  divideExact,
  invert,
  type OpenModulus,
  power,
  product,
  random,
  reduce,
  type Value,
} from '../modular/residues.js';
import { type Bytes, byteLength } from '../support/bytes.js';
import { type Disposable, disposable, Held } from '../support/disposable.js';
import { amended, SplitpowError } from '../support/errors.js';
import type { Integer } from '../support/integer.js';
import type { KernelName } from '../support/kernel-name.js';
import { MAX_CALL_TERMS, MAX_MODULUS_BITS } from '../support/limits.js';
import { optionsIn, refuseRest, refuseSurplus } from './input/arguments.js';
import { type OptionsOrPlace, readKernelName, readOptions } from './input/options.js';
import { kindOf, readOperand } from './input/values.js';
import { withOperand } from './operands.js';
import { readExponent, readExponentBits, readModulus } from './powers.js';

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
  /** A secure random number from 1 to modulus - 1, within 2^-128 of uniform. Modulo 1 it throws OUT_OF_RANGE. */
  random(): Bytes;
  /** Divides a by the divisor as whole numbers, and then reduces the quotient. A remainder, or a divisor of 0, throws. */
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
  const kept = Modulus.kept(modularMachine(readKernelName(kernel)), bytes);
  return residuesOf(new Held('modulus', kept, () => kept.wipe()));
}

/** A division's work grows as the product of the two lengths, so a divisor has a tighter limit than other operands. */
const MAX_DIVISOR_BITS = 2 * MAX_MODULUS_BITS;

function residuesOf(held: Held<Modulus>): Residues {
  /** A modulus that has been disposed of is reported before any fault of an operand's. */
  const read = (value: unknown, field: string, maxBits?: number): Value =>
    readValue(value, field, held.get().bits, maxBits);

  function call<T>(work: (m: OpenModulus) => T): T {
    const { machine, bits, open } = held.get();
    return machine.scope(() => work({ machine, bits, rings: open() }));
  }

  const callForBytes = (work: (m: OpenModulus) => Natural): Bytes =>
    call((m) => m.machine.bytesOf(work(m), byteLength(m.bits)));

  const unary =
    <T>(name: string, work: (a: Value) => T) =>
    (a: Integer, ...rest: unknown[]): T => {
      refuseRest(rest, name, 'no numbers');
      return work(read(a, 'a'));
    };

  const binary =
    <T>(name: string, work: (a: Value, b: Value) => T) =>
    (a: Integer, b: Integer, ...surplus: unknown[]): T => {
      refuseSurplus(surplus, name);
      return work(read(a, 'a'), read(b, 'b'));
    };

  const arithmetic = (name: 'add' | 'subtract' | 'multiply') =>
    binary(name, (a, b) => callForBytes((m) => combine(m, name, a, b)));

  const methods = {
    reduce: unary('reduce', (a) => callForBytes((m) => reduce(m, a))),
    add: arithmetic('add'),
    subtract: arithmetic('subtract'),
    multiply: arithmetic('multiply'),
    product(values: readonly Integer[], ...rest: unknown[]) {
      refuseRest(rest, 'product', 'no numbers');
      const { count, valueAt } = readValues(values, held.get().bits);
      return callForBytes((m) => product(m, count, valueAt));
    },
    invert: unary('invert', (a) => callForBytes((m) => invert(m, a))),
    pow(base: Integer, exponent: Integer, options?: unknown, ...surplus: unknown[]) {
      refuseSurplus(surplus, 'pow');
      const { exponentBits } = readOptions(options, ['exponentBits'], 'pow');
      const bits = exponentBits === undefined ? undefined : readExponentBits(exponentBits);
      const x = read(base, 'base');
      return withOperand(
        exponent,
        (value) => readExponent(value, bits),
        (k) => callForBytes((m) => power(m, x, k, bits)),
      );
    },
    // `Array.from({ length }, random)` passes undefined as its item.
    random(...rest: unknown[]) {
      if (rest[0] === undefined) refuseRest(rest.slice(1), 'random');
      else refuseRest(rest, 'random', 'no numbers');
      return callForBytes(random);
    },
    divideExact(a: Integer, divisor: Integer, ...surplus: unknown[]) {
      refuseSurplus(surplus, 'divideExact');
      const x = read(a, 'a');
      const y = read(divisor, 'divisor', MAX_DIVISOR_BITS);
      return callForBytes((m) => divideExact(m, x, y));
    },
    equal: binary('equal', (a, b) => call((m) => m.machine.isZero(combine(m, 'subtract', a, b)))),
    toBigInt: unary('toBigInt', (a) => call((m) => m.machine.bigintOf(reduce(m, a)))),
    dispose: () => held.dispose(),
  };
  return disposable(methods);
}

function readValue(value: unknown, field: string, modulusBits: number, maxBits?: number): Value {
  if (typeof value === 'bigint' && BigInt.asUintN(bigintBits(modulusBits), value) === value) return value;
  const { negative, bytes } = readOperand(value, field, maxBits);
  return { negative, bytes, length: bytes.length };
}

/**
 * Reads the values of a product. `valueAt` runs none of the caller's code, so it may be called in a scope. A million
 * converted numbers would take too much memory, so it converts each bigint or number when the work reaches it.
 */
function readValues(given: unknown, modulusBits: number): { count: number; valueAt(index: number): Value } {
  const field = 'values';
  if (!Array.isArray(given)) {
    throw new SplitpowError('INVALID_ARGUMENT', `values must be an array of integers, not ${kindOf(given)}`, { field });
  }
  const count = given.length;
  if (count > MAX_CALL_TERMS) {
    const message = `there are ${count} values; the limit is ${MAX_CALL_TERMS}, so multiply them in parts`;
    throw new SplitpowError('LIMIT_EXCEEDED', message, { field });
  }
  const values = new Array<unknown>(count);
  for (let index = 0; index < count; index++) values[index] = given[index];

  function convert(index: number): Value {
    try {
      return readValue(values[index], `values[${index}]`, modulusBits);
    } catch (error) {
      throw error instanceof SplitpowError ? amended(error, error.message, { field, index }) : error;
    }
  }
  const lengths = new Array<number>(count);
  for (let index = 0; index < count; index++) {
    if (typeof values[index] === 'bigint' || Number.isSafeInteger(values[index])) continue;
    const { bytes, length } = convert(index) as Exclude<Value, bigint>;
    values[index] = bytes;
    lengths[index] = length;
  }
  function valueAt(index: number): Value {
    const value = values[index];
    return typeof value === 'object'
      ? { negative: false, bytes: value as Uint8Array, length: lengths[index] }
      : convert(index);
  }
  return { count, valueAt };
}
