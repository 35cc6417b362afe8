/** Derives the macros that specialise the C sources in this folder to one curve. */

import assert from 'node:assert/strict';
import { type CurveParameters, curveEntryBytes } from '../../src/curves/parameters.js';
import { wordsFor } from '../../src/kernel/abi.js';
import type { KernelName } from '../../src/support/kernel-name.js';
import { digitMacros } from './digits.js';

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

const totalSize = (limbs: readonly bigint[]): bigint =>
  limbs.reduce((sum, limb) => sum + (limb < 0n ? -limb : limb), 0n);

/** The bounds in integer/product.c, and the way that square roots are taken, hold only for a prime of a special form. */
function checkPrime(curve: CurveParameters): void {
  const { name, form, bits, p, limbBits } = curve;
  const needs = (holds: boolean, premise: string): void => assert.ok(holds, `the C needs ${name}'s prime ${premise}`);
  needs(p >> BigInt(bits - 16) === 0xffffn, `to lie just below 2^${bits}, with its top 16 bits set`);
  const sparse = digitsOf(p, limbBits, limbCount(curve), BigInt.asIntN);
  needs(totalSize(sparse) < 1n << BigInt(limbBits), `to have signed limbs whose sizes sum to less than 2^${limbBits}`);
  if (form === 'edwards') needs(p % 8n === 5n, 'to be 5 modulo 8');
  else needs(p % 4n === 3n, 'to be 3 modulo 4');
}

function power(base: bigint, exponent: bigint, modulus: bigint): bigint {
  if (exponent === 0n) return 1n;
  return (power((base * base) % modulus, exponent >> 1n, modulus) * (exponent & 1n ? base : 1n)) % modulus;
}

const minusInverse = (m: bigint, radix: bigint): bigint => radix - power(m, radix / 2n - 1n, radix);

/** 2 is no square modulo a prime that is 5 modulo 8. */
const rootOfMinusOne = (p: bigint): bigint => power(2n, (p - 1n) / 4n, p);

/**
 * The root r of 1 + d for the subgroup test in edwards/equation.c. Its pairing must be 1 at the point (0, 0), where
 * Miller's function is -16 (1 + r)^2 / r^4.
 */
function pairingRoot(d: bigint, p: bigint): bigint {
  const guess = power(1n + d, (p + 3n) / 8n, p);
  const roots = [guess, (guess * rootOfMinusOne(p)) % p].flatMap((r) => [r, p - r]);
  const root = roots.find(
    (r) => (r * r) % p === 1n + d && power(p - (((1n + r) * (1n + r)) % p), (p - 1n) / 4n, p) === 1n,
  );
  assert.ok(root, 'the subgroup test needs a curve whose points of small order are the 8 of a cyclic group');
  return root;
}

/** How one kernel holds the field's elements: as x R mod p, in limbs. */
interface FieldForm {
  readonly r: bigint;
  limbsOf(x: bigint): string;
  readonly macros: Readonly<Record<string, string | number>>;
}

/** A product is folded if 2^(limbBits limbs) mod p is short enough for that, and is otherwise Montgomery's. */
export function integerShape(curve: CurveParameters): { isMontgomery: boolean; reducer: bigint[] } {
  const { p, limbBits } = curve;
  const limbs = limbCount(curve);
  const reducer = digitsOf((1n << BigInt(limbBits * limbs)) % p, limbBits, limbs);
  // If p's low limb is -1, Montgomery's steps need no product, and are as quick.
  const isShort = !reducer.slice(2).some(Boolean) && totalSize(reducer) < 1n << 16n;
  return { isMontgomery: !isShort || BigInt.asIntN(limbBits, p) === -1n, reducer: reducer.slice(0, 2) };
}

function integerForm(curve: CurveParameters): FieldForm {
  const { p, limbBits } = curve;
  const limbs = limbCount(curve);
  const radix = 1n << BigInt(limbBits);
  const { isMontgomery, reducer } = integerShape(curve);
  return {
    r: isMontgomery ? radix ** BigInt(limbs) : 1n,
    limbsOf: (x) => digits(x, limbBits, limbs),
    macros: {
      MONTGOMERY: Number(isMontgomery),
      ...(!isMontgomery && { FIELD_REDUCER: `{${reducer}}` }),
      FIELD_PRIME: digits(p, limbBits, limbs),
      FIELD_SPARSE: digits(p, limbBits, limbs, BigInt.asIntN),
      FIELD_MINUS_INVERSE: `${minusInverse(p, radix)}U`,
    },
  };
}

export const FMA_LIMB_BITS = 44;

/** A product is folded if 2^(44 limbs) mod p is short enough for that, and is otherwise Montgomery's. */
export function fmaShape({ bits, p }: CurveParameters): { limbs: number; isMontgomery: boolean; reducer: bigint[] } {
  const limbs = Math.ceil((bits + 2) / FMA_LIMB_BITS);
  const signed = (x: bigint): bigint[] => digitsOf(x, FMA_LIMB_BITS, limbs, BigInt.asIntN);
  const fold = signed((1n << BigInt(FMA_LIMB_BITS * limbs)) % p);
  const isMontgomery = fold.slice(-2).some(Boolean);
  return { limbs, isMontgomery, reducer: isMontgomery ? signed(p) : fold };
}

function fmaForm(curve: CurveParameters): FieldForm {
  const { name, bits, p } = curve;
  const { limbs, isMontgomery, reducer } = fmaShape(curve);
  const radix = 1n << BigInt(FMA_LIMB_BITS);
  const sparse = digitsOf(p, FMA_LIMB_BITS, limbs, BigInt.asIntN);
  const wrap = isMontgomery ? digitsOf((1n << BigInt(bits)) - p, FMA_LIMB_BITS, limbs, BigInt.asIntN) : reducer;
  // These are the premises of the bounds in fma/product.c and fma/small_multiples.c.
  const needs = (holds: boolean, premise: string): void =>
    assert.ok(holds, `the fma kernel needs ${name} to have ${premise}`);
  needs(!isMontgomery || sparse[0] === -1n, 'a short 2^(44 n) mod p, or else a prime that is -1 modulo 2^44');
  const used = isMontgomery ? reducer.slice(1) : reducer;
  needs(
    used.filter(Boolean).length <= 4 && totalSize(used) < BigInt(200 - 16 * limbs) << 36n,
    'at most four small limbs to reduce by',
  );
  needs(totalSize(wrap) < 1n << 41n && totalSize(wrap.slice(-1)) < 1n << 16n, 'small limbs in 2^bits - p');
  return {
    r: isMontgomery ? radix ** BigInt(limbs) : 1n,
    limbsOf: (x) => digits(x, FMA_LIMB_BITS, limbs, BigInt.asIntN),
    macros: {
      MONTGOMERY: Number(isMontgomery),
      FIELD_SPARSE: `{${sparse}}`,
      FIELD_WRAP: `{${wrap}}`,
      FIELD_REDUCER: `{${reducer}}`,
      FIELD_REDUCER_LANES: `{${reducer.map((limb) => `BOTH(${limb})`)}}`,
      FIELD_MINUS_INVERSE: `${minusInverse(p, radix)}ULL`,
    },
  };
}

export function curveFlags(curve: CurveParameters, kernel: KernelName): string[] {
  checkPrime(curve);
  const { bits, p, order, limbBits } = curve;
  const words = wordsFor(bits);
  const natural = (x: bigint): string => digits(x, 32, words);
  const residues = integerForm(curve);
  const field = kernel === 'fma' ? fmaForm(curve) : residues;
  const element = (x: bigint): string => field.limbsOf((x * field.r) % p);
  const orderR = 1n << BigInt(limbBits * limbCount(curve));
  const half = (p + 1n) / 2n;

  const shared = {
    FIELD_BITS: bits,
    LIMB_BITS: limbBits,
    LIMBS: limbCount(curve),
    FMA_LIMBS: fmaShape(curve).limbs,
    ENTRY_BYTES: curveEntryBytes(curve),
    FIELD_PRIME_NATURAL: natural(p),
    FIELD_ONE: element(1n),
    FIELD_R_SQUARED: element(field.r),
    ORDER_NATURAL: natural(order),
    ORDER_LIMBS: residues.limbsOf(order),
    ORDER_MINUS_INVERSE: `${minusInverse(order, 1n << BigInt(limbBits))}U`,
    ORDER_R: residues.limbsOf(orderR % order),
    ORDER_R_SQUARED: residues.limbsOf((orderR * orderR) % order),
  };
  const packedHalf = (half * field.r) % p;
  const own =
    curve.form === 'edwards'
      ? {
          EDWARDS: 1,
          CURVE_CONSTANT: element(curve.d),
          CURVE_ROOT: element(pairingRoot(curve.d, p)),
          ROOT_EXPONENT: natural((p - 5n) / 8n),
          QUARTIC_EXPONENT: natural((p - 1n) / 4n),
          FIELD_HALF: element(half),
          FIELD_ROOT_OF_MINUS_ONE: element(rootOfMinusOne(p)),
          IDENTITY_ENTRY: digits(packedHalf | (packedHalf << BigInt(32 * words)), 32, 2 * words),
        }
      : {
          EDWARDS: 0,
          CURVE_CONSTANT: element(curve.b),
          ROOT_EXPONENT: natural((p + 1n) / 4n),
          CURVE_A: `(${curve.a})`,
          ...(curve.a === 0n && {
            SMALL_B: curve.b,
            CURVE_BETA: element(curve.endomorphism.beta),
            CURVE_BETA_SQUARED: element(p - 1n - curve.endomorphism.beta),
          }),
        };
  return Object.entries({ ...shared, ...field.macros, ...own, ...digitMacros(curve) }).map(
    ([macro, value]) => `-D${macro}=${value}`,
  );
}
