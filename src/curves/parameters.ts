/** A curve as plain data: all that the planner, the key formats and the wasm build need to know of it. */

import type { CommonHashName } from '../hash/names.js';
import { CURVE_MEMORY_BYTES, entryBytesFor, NATURAL_PAD } from '../kernel/abi.js';
import { largestResidentTable } from '../kernel/entries.js';
import type { Problem } from '../methods/problem.js';
import { timingsOf } from '../methods/problem.js';
import { bitLength } from '../support/integer.js';
import type { KernelName } from '../support/kernel-name.js';

export type CurveName = 'P-256' | 'P-384' | 'P-521' | 'secp256k1' | 'Ed25519';

interface CommonParameters {
  readonly name: CurveName;
  /** The name of its file in this folder, of its wasm modules and of its entry point. */
  readonly module: string;
  /** The bit length of p. */
  readonly bits: number;
  readonly p: bigint;
  /** The generator's order, which is a prime. */
  readonly order: bigint;
  readonly gx: bigint;
  readonly gy: bigint;
  /** The values of a JWK's `alg` that are for this curve, and the hash that they bind a key to, if there is a choice. */
  readonly jose: { readonly algorithms: readonly string[]; readonly hash?: CommonHashName };
  /** The type of its keys in SSH, if SSH has the curve. */
  readonly ssh: string | undefined;
  /** The object identifier by which DER names it. */
  readonly oid: string;
  /** The width of an integer limb: the largest whose columns cannot overflow, as wasm/curves/integer/product.c asserts. */
  readonly limbBits: number;
  /** The rows that `timingsOf` reads. `npm run bench:weights -- measure --write` rewrites them. */
  readonly timings: Readonly<Record<KernelName, readonly number[]>>;
}

/** y^2 = x^3 + a x + b. Every point is a multiple of the generator. */
interface ShortParameters extends CommonParameters {
  readonly form: 'weierstrass';
  readonly name: Exclude<CurveName, 'Ed25519'>;
  readonly b: bigint;
  /** Its other names in SEC 2 and in OpenSSL, which node:crypto reports. */
  readonly aliases: readonly string[];
  /** Whether an ECDSA signer gives a low s unless it is told not to. */
  readonly lowS?: true;
  /** Whether BIP-340 is defined on it, whose public keys are an x alone. */
  readonly bip340?: true;
}

/** The map (x, y) -> (beta x, y), which takes each point P to lambda P (wasm/curves/digits.h). */
export interface Endomorphism {
  /** A cube root of 1 modulo the prime. */
  readonly beta: bigint;
  /**
   * Two vectors (a, b) with a + b lambda = 0 modulo the order, and as short as any: a^2 - a b + b^2 is the order. Their
   * determinant is the order too, and b1 < 0 < b2.
   */
  readonly basis: readonly [readonly [bigint, bigint], readonly [bigint, bigint]];
}

interface ZeroAParameters extends ShortParameters {
  readonly a: 0n;
  readonly endomorphism: Endomorphism;
}

/** The C has formulas for these two values of a. */
export type WeierstrassParameters = (ShortParameters & { readonly a: -3n }) | ZeroAParameters;

/** -x^2 + y^2 = 1 + d x^2 y^2. One point in eight is a multiple of the generator. */
export interface EdwardsParameters extends CommonParameters {
  readonly form: 'edwards';
  readonly d: bigint;
  readonly ssh: string;
}

export type CurveParameters = WeierstrassParameters | EdwardsParameters;

/** A table's entry is an affine point. On an Edwards curve it has a third coordinate, which saves a product. */
export function curveEntryBytes({ form, bits }: CurveParameters): number {
  return entryBytesFor(bits, form === 'edwards' ? 3 : 2);
}

/** What the planner must know of a curve. */
export function curveProblem(curve: CurveParameters, variableTime: boolean, kernel: KernelName, batch = 1): Problem {
  return {
    key: [curve.name, variableTime, kernel, batch].join(),
    exponentBits: bitLength(curve.order),
    variableTime,
    batch,
    kernel,
    entryBytes: curveEntryBytes(curve),
    slotBytes: curveEntryBytes(curve) + NATURAL_PAD,
    freeInverse: true,
    invertible: true,
    oddExponent: !variableTime,
    residentBytes: largestResidentTable(CURVE_MEMORY_BYTES),
    timings: timingsOf(curve.timings[kernel]),
  };
}
