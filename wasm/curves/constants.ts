/** Derives the macros that specialise the C sources in this folder to one curve. */

import assert from 'node:assert/strict';
import { type CurveParameters, curveEntryBytes } from '../../src/curves/parameters.js';
import { wordsFor } from '../../src/kernel/abi.js';

/** How many limbs a curve's residues have. Five spare bits let sums be multiplied without being reduced. */
export function limbCount({ bits, limbBits }: CurveParameters): number {
  return Math.ceil((bits + 5) / limbBits);
}

/** The digits of x, lowest first. */
function digitsOf(x: bigint, bits: number, count: number, cut = BigInt.asUintN): bigint[] {
  let rest = x;
  return Array.from({ length: count }, () => {
    const digit = cut(bits, rest);
    rest = (rest - digit) >> BigInt(bits);
    return digit;
  });
}

/** The same digits as an array initialiser. */
const digits = (...given: Parameters<typeof digitsOf>): string => `{${digitsOf(...given).join(',')}}`;

/** The bounds in product.c, and the way that square roots are taken, hold only for a prime of a special form. */
function checkPrime(curve: CurveParameters): void {
  const { name, form, bits, p, limbBits } = curve;
  const needs = (holds: boolean, premise: string): void => assert.ok(holds, `the C needs ${name}'s prime ${premise}`);
  needs(p >> BigInt(bits - 16) === 0xffffn, `to lie just below 2^${bits}, with its top 16 bits set`);
  const sparse = digitsOf(p, limbBits, limbCount(curve), BigInt.asIntN);
  const sum = sparse.reduce((total, limb) => total + (limb < 0n ? -limb : limb), 0n);
  needs(sum < 1n << BigInt(limbBits), `to have signed limbs whose sizes sum to less than 2^${limbBits}`);
  if (form === 'edwards') needs(p % 8n === 5n, 'to be 5 modulo 8');
  else needs(p % 4n === 3n, 'to be 3 modulo 4');
}

function power(base: bigint, exponent: bigint, modulus: bigint): bigint {
  if (exponent === 0n) return 1n;
  return (power((base * base) % modulus, exponent >> 1n, modulus) * (exponent & 1n ? base : 1n)) % modulus;
}

export function curveFlags(curve: CurveParameters): string[] {
  checkPrime(curve);
  const { bits, p, order, limbBits } = curve;
  const limbs = limbCount(curve);
  const words = wordsFor(bits);
  const radix = 1n << BigInt(limbBits);
  const r = radix ** BigInt(limbs);
  const residue = (x: bigint): string => digits(x, limbBits, limbs);
  const element = (x: bigint): string => residue((x * r) % p);
  const minusInverse = (m: bigint): string => `${radix - power(m, radix / 2n - 1n, radix)}U`;
  const half = (r / 2n) % p;

  const shared = {
    FIELD_BITS: bits,
    LIMB_BITS: limbBits,
    LIMBS: limbs,
    ENTRY_BYTES: curveEntryBytes(curve),
    FIELD_PRIME: residue(p),
    FIELD_SPARSE: digits(p, limbBits, limbs, BigInt.asIntN),
    FIELD_MINUS_INVERSE: minusInverse(p),
    FIELD_ONE: element(1n),
    FIELD_R_SQUARED: element(r),
    ORDER_LIMBS: residue(order),
    ORDER_MINUS_INVERSE: minusInverse(order),
    ORDER_R: residue(r % order),
    ORDER_R_SQUARED: residue((r * r) % order),
  };
  const own =
    curve.form === 'edwards'
      ? {
          EDWARDS: 1,
          CURVE_CONSTANT: element(curve.d),
          ROOT_EXPONENT: digits((p + 3n) / 8n, 32, words),
          FIELD_HALF: residue(half),
          FIELD_ROOT_OF_MINUS_ONE: element(power(2n, (p - 1n) / 4n, p)),
          IDENTITY_ENTRY: digits(half | (half << BigInt(32 * words)), 32, 2 * words),
        }
      : { EDWARDS: 0, CURVE_CONSTANT: element(curve.b), ROOT_EXPONENT: digits((p + 1n) / 4n, 32, words) };
  return Object.entries({ ...shared, ...own }).map(([macro, value]) => `-D${macro}=${value}`);
}
