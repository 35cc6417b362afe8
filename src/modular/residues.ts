/**
 * The operations behind `modulo`. Each runs in a scope in which the modulus's rings are open, and gives a natural below
 * the modulus. An operand is copied into wasm memory once, and is not read again. So if its buffer changes during the call,
 * both rings of an even modulus still work on the same number.
 */

import type { Element, Natural } from '../kernel/machine.js';
import { exactQuotient, RunningProduct, wholeProduct } from '../kernel/naturals.js';
import { type ModularMachine, type Ring, SPARE_RANDOM_BYTES, shiftRight } from '../kernel/ring.js';
import { noInverse } from '../kernel/run.js';
import { byteLength } from '../support/bytes.js';
import { SplitpowError } from '../support/errors.js';
import type { Operand } from '../support/integer.js';
import { randomBytes } from '../support/random.js';
import { type InRing, joinResidues } from './modulus.js';

/** A modulus whose rings are open in the current scope. */
export interface OpenModulus {
  readonly machine: ModularMachine;
  readonly bits: number;
  readonly rings: readonly Ring[];
}

/**
 * An operand of these operations. A bigint must be from 0 to 2^bigintBits - 1. Bytes may be the caller's own array, in
 * which `length` could be a getter, so their length comes with them, and they are only ever indexed.
 */
export type Value = bigint | (Operand & { readonly length: number });

/**
 * A bigint's length is public only to the next 64 bits. One that is no longer than the modulus by that measure is copied
 * in at that length, which takes less than half as long as going through bytes.
 */
export function bigintBits(modulusBits: number): number {
  return 64 * Math.ceil(modulusBits / 64);
}

/** An integer in wasm memory. Its sign and its length are public. */
interface Signed {
  readonly negative: boolean;
  readonly magnitude: Natural;
}

function copyIn({ machine, bits }: OpenModulus, value: Value): Signed {
  if (typeof value === 'bigint') return { negative: false, magnitude: machine.fromBigint(value, bigintBits(bits)) };
  const { negative, bytes, length } = value;
  // A getter of a later operand can detach or shrink this one's buffer, which would then read as zeros.
  if (length > 0 && bytes[length - 1] === undefined) {
    throw new SplitpowError('INVALID_ARGUMENT', "an operand's buffer was detached, or shrank, during the call");
  }
  return { negative, magnitude: machine.natural(bytes, 8 * length, length) };
}

const withSign = (ring: Ring, negative: boolean, x: Element): Element => (negative ? ring.negate(x) : x);
const elementOf = (ring: Ring, x: Signed): Element => withSign(ring, x.negative, ring.from(x.magnitude));
const compute = ({ machine, rings }: OpenModulus, inRing: InRing): Natural => joinResidues(machine, rings, inRing);

export function reduce(m: OpenModulus, a: Value): Natural {
  const x = copyIn(m, a);
  return compute(m, (ring) => elementOf(ring, x));
}

export function combine(m: OpenModulus, operation: 'add' | 'subtract' | 'multiply', a: Value, b: Value): Natural {
  const [x, y] = [copyIn(m, a), copyIn(m, b)];
  return compute(m, (ring) => ring[operation](elementOf(ring, x), elementOf(ring, y)));
}

/** Both rings of an even modulus are tried before any error, so its time does not tell which of them had no inverse. */
function inverseOf(m: OpenModulus, x: Signed, field: string): InRing {
  const inverses = m.rings.map((ring) => ring.invert(elementOf(ring, x)));
  if (!inverses.every((inverse) => inverse !== undefined)) throw noInverse(field);
  return (_, part) => inverses[part];
}

export function invert(m: OpenModulus, a: Value): Natural {
  return compute(m, inverseOf(m, copyIn(m, a), 'a'));
}

/** The exponent must fit `exponentBits`, and its bytes must not be the caller's own. */
export function power(m: OpenModulus, base: Value, exponent: Operand, exponentBits: number | undefined): Natural {
  const x = copyIn(m, base);
  const { negative, bytes } = exponent;
  const k = m.machine.natural(bytes, exponentBits);
  const baseIn: InRing = negative ? inverseOf(m, x, 'base') : (ring) => elementOf(ring, x);
  return compute(m, (ring, part) => ring.secretPower(baseIn(ring, part), k));
}

/** Only one value is in wasm memory at a time, so the memory that this takes does not grow with their count. */
export function product(m: OpenModulus, count: number, valueAt: (index: number) => Value): Natural {
  const products = m.rings.map((ring) => new RunningProduct(ring));
  let isNegative = false;
  for (let i = 0; i < count; i++) {
    const { negative, magnitude } = copyIn(m, valueAt(i));
    if (negative) isNegative = !isNegative;
    for (const running of products) running.multiply(magnitude);
    m.machine.freeFrom(magnitude.at);
  }
  return compute(m, (ring, part) => withSign(ring, isNegative, products[part].result()));
}

export function divideExact(m: OpenModulus, a: Value, divisor: Value): Natural {
  const [x, y] = [copyIn(m, a), copyIn(m, divisor)];
  if (m.machine.isZero(y.magnitude))
    throw new SplitpowError('OUT_OF_RANGE', 'divisor must not be 0', { field: 'divisor' });
  const magnitude = exactQuotient(m.machine, x.magnitude, y.magnitude);
  if (!magnitude) {
    const message = 'a is not a multiple of divisor; to divide modulo the modulus, multiply by invert(divisor)';
    throw new SplitpowError('OUT_OF_RANGE', message, { field: 'a' });
  }
  return compute(m, (ring) => elementOf(ring, { negative: x.negative !== y.negative, magnitude }));
}

/**
 * Draws a fraction f from 0 up to 1, and gives 1 + floor(f (modulus - 1)). No draw is ever rejected, because the count
 * of rejections would tell something of a secret modulus.
 */
export function random(m: OpenModulus): Natural {
  const { machine, bits } = m;
  if (bits === 1) {
    const message = 'random gives a number from 1 to modulus - 1, so it needs a modulus of at least 2';
    throw new SplitpowError('OUT_OF_RANGE', message, { field: 'modulus' });
  }
  const bytes = randomBytes(byteLength(bits) + SPARE_RANDOM_BYTES);
  try {
    const fraction = machine.natural(bytes);
    const offset = shiftRight(
      machine,
      wholeProduct(machine, fraction, reduce(m, { negative: true, bytes: Uint8Array.of(1), length: 1 })),
      fraction.bits,
    );
    const one = machine.fromBigint(1n, 1);
    return compute(m, (ring) => ring.add(ring.from(offset), ring.from(one)));
  } finally {
    bytes.fill(0);
  }
}
