/**
 * The operations behind `modulo`. Each runs in a scope in which the modulus's rings are open, and gives a natural below
 * the modulus. An operand is copied into wasm memory as soon as it has been checked, and is not read again. So if its
 * buffer changes during the call, both rings of an even modulus still work on the same number.
 */

import { readOperand } from '../api/input/values.js';
import type { Element, Natural } from '../kernel/machine.js';
import { exactQuotient, wholeProduct } from '../kernel/naturals.js';
import { type ModularMachine, type Ring, shiftRight } from '../kernel/ring.js';
import { noInverse } from '../kernel/run.js';
import { RunningProduct } from '../kernel/running-product.js';
import { byteLength } from '../support/bytes.js';
import { SplitpowError } from '../support/errors.js';
import { MAX_MODULUS_BITS } from '../support/limits.js';
import { randomBytes } from '../support/random.js';
import { readExponent } from './exponent.js';
import { type InRing, joinResidues } from './modulus.js';
import { SPARE_RANDOM_BYTES } from './random-element.js';

/** A modulus whose rings are open in the current scope. */
export interface OpenModulus {
  readonly machine: ModularMachine;
  readonly bits: number;
  readonly rings: readonly Ring[];
}

/** An integer in wasm memory. Its sign and its length are public. */
interface Signed {
  readonly negative: boolean;
  readonly magnitude: Natural;
}

function copyIn({ machine, bits }: OpenModulus, value: unknown, name: string, maxBits?: number): Signed {
  // A bigint's length is public only to the next 64 bits. One that is no longer than the modulus by that measure is
  // copied in at the modulus's length, which takes less than half as long as going through bytes.
  const room = 64 * Math.ceil(bits / 64);
  if (typeof value === 'bigint' && BigInt.asUintN(room, value) === value) {
    return { negative: false, magnitude: machine.fromBigint(value, room) };
  }
  const { negative, bytes } = readOperand(value, name, maxBits);
  return { negative, magnitude: machine.natural(bytes) };
}

const withSign = (ring: Ring, negative: boolean, x: Element): Element => (negative ? ring.negate(x) : x);
const elementOf = (ring: Ring, x: Signed): Element => withSign(ring, x.negative, ring.from(x.magnitude));
const compute = ({ machine, rings }: OpenModulus, inRing: InRing): Natural => joinResidues(machine, rings, inRing);

export function reduce(m: OpenModulus, a: unknown): Natural {
  const x = copyIn(m, a, 'a');
  return compute(m, (ring) => elementOf(ring, x));
}

export function combine(m: OpenModulus, operation: 'add' | 'subtract' | 'multiply', a: unknown, b: unknown): Natural {
  const [x, y] = [copyIn(m, a, 'a'), copyIn(m, b, 'b')];
  return compute(m, (ring) => ring[operation](elementOf(ring, x), elementOf(ring, y)));
}

/** Both rings of an even modulus are tried before any error, so its time does not tell which of them had no inverse. */
function inverseOf(m: OpenModulus, x: Signed): InRing {
  const inverses = m.rings.map((ring) => ring.invert(elementOf(ring, x)));
  if (!inverses.every((inverse) => inverse !== undefined)) throw noInverse();
  return (_, part) => inverses[part];
}

export function invert(m: OpenModulus, a: unknown): Natural {
  return compute(m, inverseOf(m, copyIn(m, a, 'a')));
}

export function power(m: OpenModulus, base: unknown, exponent: unknown, exponentBits: number | undefined): Natural {
  const x = copyIn(m, base, 'base');
  const { negative, bytes } = readExponent(exponent, exponentBits);
  const k = m.machine.natural(bytes, exponentBits);
  const baseIn: InRing = negative ? inverseOf(m, x) : (ring) => elementOf(ring, x);
  return compute(m, (ring, part) => ring.secretPower(baseIn(ring, part), k));
}

/** Only one value is in wasm memory at a time, so the memory that this takes does not grow with their count. */
export function product(m: OpenModulus, values: readonly unknown[]): Natural {
  const products = m.rings.map((ring) => new RunningProduct(ring));
  let isNegative = false;
  for (let i = 0; i < values.length; i++) {
    const { negative, magnitude } = copyIn(m, values[i], `values[${i}]`);
    if (negative) isNegative = !isNegative;
    for (const running of products) running.multiply(magnitude);
    m.machine.freeFrom(magnitude.at);
  }
  return compute(m, (ring, part) => withSign(ring, isNegative, products[part].result()));
}

/** The work grows as the product of the two lengths, so a divisor may be only twice as long as the widest modulus. */
export function divideExact(m: OpenModulus, a: unknown, divisor: unknown): Natural {
  const [x, y] = [copyIn(m, a, 'a'), copyIn(m, divisor, 'divisor', 2 * MAX_MODULUS_BITS)];
  if (m.machine.isZero(y.magnitude)) throw new SplitpowError('OUT_OF_RANGE', 'divisor must not be 0');
  const magnitude = exactQuotient(m.machine, x.magnitude, y.magnitude);
  if (!magnitude) {
    const message = 'a is not a multiple of divisor; to divide modulo the modulus, multiply by invert(divisor)';
    throw new SplitpowError('OUT_OF_RANGE', message);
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
    throw new SplitpowError('OUT_OF_RANGE', message);
  }
  const bytes = randomBytes(byteLength(bits) + SPARE_RANDOM_BYTES);
  try {
    const fraction = machine.natural(bytes);
    const offset = shiftRight(machine, wholeProduct(machine, fraction, reduce(m, -1)), fraction.bits);
    const one = machine.fromBigint(1n, 1);
    return compute(m, (ring) => ring.add(ring.from(offset), ring.from(one)));
  } finally {
    bytes.fill(0);
  }
}
