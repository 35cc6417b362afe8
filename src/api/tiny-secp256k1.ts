/**
 * The functions of tiny-secp256k1, version 2. They read their arguments as that package does, and not as the rest of the library
 * does: bytes are only a Uint8Array, a flag is any value, and a surplus argument is dropped. Unlike that package, they
 * also take an array from another realm, as under Jest.
 */

import type { Coordinates } from '../curves/curve.js';
import { secp256k1 as curve, SECP256K1 } from '../curves/secp256k1.js';
import { EVEN_Y, loadPoints } from '../curves/weierstrass.js';
import { bip340Signer, bip340Strangers } from '../schemes/bip340.js';
import type { EcMaterial } from '../schemes/ecdsa/key.js';
import { ecdsaSigner, ecdsaStrangers, recoverKeys } from '../schemes/ecdsa/scheme.js';
import type { SchemeSigner, Settings, StrangersScheme } from '../schemes/scheme.js';
import { isInRange, orderOf } from '../schemes/signature-pair.js';
import {
  type Computed,
  isScalar,
  pointMultiple,
  pointOfScalar,
  pointSum,
  recodedPoint,
  scalarSum,
  tweakedPoint,
} from '../schemes/tweaks.js';
import { type Bytes, concatBytes, equalBytes } from '../support/bytes.js';
import { eitherOf, SplitpowError } from '../support/errors.js';
import { bigintToBytes } from '../support/integer.js';
import { reclaimKilledCalls } from '../support/killed-calls.js';
import { isBytes, kindOf } from './input/values.js';

/** 0 for an even y, and 1 for an odd one. */
export type TweakParity = 0 | 1;
/** Which of up to four public keys a signature recovers. */
export type RecoveryIdType = 0 | 1 | 2 | 3;

export interface XOnlyPointAddTweakResult {
  parity: TweakParity;
  xOnlyPubkey: Bytes;
}

export interface RecoverableSignature {
  signature: Bytes;
  recoveryId: RecoveryIdType;
}

/** The length of a scalar, an x, a hash and extra entropy. */
const SIZE = 32;
const COMPRESSED_SIZE = 33;
const POINT_SIZES = [COMPRESSED_SIZE, 65];

function invalid(field: string, fault: string): SplitpowError {
  return new SplitpowError('INVALID_ARGUMENT', `${field} ${fault}`, { field });
}

/** Gives a copy, so that the bytes that are used are those that were checked, or undefined if they have none of these lengths. */
function copyOf(given: unknown, lengths: readonly number[]): Bytes | undefined {
  // Every function comes here before it opens a scope.
  reclaimKilledCalls();
  const copy = isBytes(given) && lengths.includes(given.length) ? new Uint8Array(given) : undefined;
  return copy && lengths.includes(copy.length) ? copy : undefined;
}

function read(given: unknown, field: string, lengths: readonly number[] = [SIZE]): Bytes {
  const copy = copyOf(given, lengths);
  if (copy) return copy;
  const found = isBytes(given) ? `one of ${given.length}` : kindOf(given);
  throw invalid(field, `must be a Uint8Array of ${eitherOf(lengths.map(String))} bytes, not ${found}`);
}

/** Lends `use` a checked copy of a private key or a tweak, and then wipes that. */
function withScalar<T>(given: unknown, field: 'd' | 'tweak', use: (k: Uint8Array) => T): T {
  const k = read(given, field);
  try {
    if (isScalar(curve, k, field === 'd' ? 'key' : field)) return use(k);
    throw invalid(field, `must be ${field === 'd' ? 'at least 1 and ' : ''}below the order of secp256k1`);
  } finally {
    k.fill(0);
  }
}

/** An x alone stands for the point whose y is even. */
const pointAt = (x: Uint8Array): Bytes => concatBytes(Uint8Array.of(EVEN_Y), x);

function isOnCurve(point: Uint8Array | undefined): boolean {
  return point !== undefined && curve.group.machine.scope(() => loadPoints(curve, [point])[0] !== undefined);
}

function noPoint(field: string): SplitpowError {
  return invalid(field, 'is no point of secp256k1');
}

function resultOf(computed: Computed, field = 'p'): Bytes | null {
  if (computed === undefined) throw noPoint(field);
  return computed;
}

/** Left out, `compressed` follows the point that was given. */
function compresses(compressed: unknown, given?: Uint8Array): boolean {
  return compressed === undefined ? !given || given.length === COMPRESSED_SIZE : Boolean(compressed);
}

/** Compiles the wasm now, which the first call would otherwise do. */
export function __initializeContext(): void {
  isOnCurve(pointAt(new Uint8Array(SIZE)));
}

/** Whether `p` is a point of the curve, in 33 or 65 bytes. */
export function isPoint(p: Uint8Array): boolean {
  return isOnCurve(copyOf(p, POINT_SIZES));
}

/** Whether `p` is a point of the curve, in 33 bytes. */
export function isPointCompressed(p: Uint8Array): boolean {
  return isOnCurve(copyOf(p, [COMPRESSED_SIZE]));
}

/** Whether `p` is the x of a point of the curve, in 32 bytes. */
export function isXOnlyPoint(p: Uint8Array): boolean {
  const x = copyOf(p, [SIZE]);
  return isOnCurve(x && pointAt(x));
}

/** Whether `d` is a private key: 32 bytes, from 1 to the order less 1. */
export function isPrivate(d: Uint8Array): boolean {
  const k = copyOf(d, [SIZE]);
  try {
    return k !== undefined && isScalar(curve, k, 'key');
  } finally {
    k?.fill(0);
  }
}

/** The sum of two points, or null if it is infinity. By default it is compressed if `pA` is. */
export function pointAdd(pA: Uint8Array, pB: Uint8Array, compressed?: boolean): Bytes | null {
  const [a, b] = [read(pA, 'pA', POINT_SIZES), read(pB, 'pB', POINT_SIZES)];
  const sum = pointSum(curve, a, b, compresses(compressed, a));
  if (sum === undefined) throw noPoint(isOnCurve(a) ? 'pB' : 'pA');
  return sum;
}

/** p + tweak G, or null if that is infinity. By default it is compressed if `p` is. */
export function pointAddScalar(p: Uint8Array, tweak: Uint8Array, compressed?: boolean): Bytes | null {
  const point = read(p, 'p', POINT_SIZES);
  return withScalar(tweak, 'tweak', (k) => resultOf(tweakedPoint(curve, point, k, compresses(compressed, point))));
}

/** The same point in 33 bytes, or in 65. By default it keeps its length. */
export function pointCompress(p: Uint8Array, compressed?: boolean): Bytes {
  const point = read(p, 'p', POINT_SIZES);
  return resultOf(recodedPoint(curve, point, compresses(compressed, point))) as Bytes;
}

/** The public key d G, which by default is compressed. */
export function pointFromScalar(d: Uint8Array, compressed?: boolean): Bytes {
  return withScalar(d, 'd', (key) => pointOfScalar(curve, key, compresses(compressed)));
}

/** The x of d G. */
export function xOnlyPointFromScalar(d: Uint8Array): Bytes {
  return pointFromScalar(d).slice(1);
}

/** The x of a point. */
export function xOnlyPointFromPoint(p: Uint8Array): Bytes {
  return pointCompress(p, true).slice(1);
}

/** tweak times p, or null if the tweak is 0. By default it is compressed if `p` is. */
export function pointMultiply(p: Uint8Array, tweak: Uint8Array, compressed?: boolean): Bytes | null {
  const point = read(p, 'p', POINT_SIZES);
  return withScalar(tweak, 'tweak', (k) => resultOf(pointMultiple(curve, point, k, compresses(compressed, point))));
}

/** d + tweak modulo the order, or null if that is 0. */
export function privateAdd(d: Uint8Array, tweak: Uint8Array): Bytes | null {
  return withScalar(d, 'd', (key) => withScalar(tweak, 'tweak', (k) => scalarSum(curve, key, 1n, k)));
}

/** d - tweak modulo the order, or null if that is 0. */
export function privateSub(d: Uint8Array, tweak: Uint8Array): Bytes | null {
  return withScalar(d, 'd', (key) => withScalar(tweak, 'tweak', (k) => scalarSum(curve, key, -1n, k)));
}

/** The order less d. */
export function privateNegate(d: Uint8Array): Bytes {
  return withScalar(d, 'd', (key) => scalarSum(curve, undefined, -1n, key) as Bytes);
}

/** Taproot's tweak: P + tweak G, for the point P with the x `p` and an even y. It gives null if that is infinity. */
export function xOnlyPointAddTweak(p: Uint8Array, tweak: Uint8Array): XOnlyPointAddTweakResult | null {
  const sum = pointAddScalar(pointAt(read(p, 'p')), tweak);
  return sum && { parity: (sum[0] & 1) as TweakParity, xOnlyPubkey: sum.slice(1) };
}

/** Whether `xOnlyPointAddTweak(p, tweak)` has the x `resultToCheck`, and this parity if one is given. */
export function xOnlyPointAddTweakCheck(
  p: Uint8Array,
  tweak: Uint8Array,
  resultToCheck: Uint8Array,
  tweakParity?: TweakParity,
): boolean {
  const x = read(resultToCheck, 'resultToCheck');
  if (![undefined, 0, 1].includes(tweakParity)) throw invalid('tweakParity', 'must be 0 or 1');
  const sum = xOnlyPointAddTweak(p, tweak);
  if (sum && equalBytes(sum.xOnlyPubkey, x)) return (tweakParity ?? sum.parity) === sum.parity;
  if (tweakParity !== undefined && !isOnCurve(pointAt(x))) throw noPoint('resultToCheck');
  return false;
}

function signOnce(
  h: unknown,
  d: unknown,
  e: unknown,
  signerOf: (secret: Uint8Array, entropy: Uint8Array | undefined) => SchemeSigner,
): Bytes {
  const [hash, entropy] = [read(h, 'h'), e === undefined ? e : read(e, 'e')];
  let signer: SchemeSigner | undefined;
  try {
    return withScalar(d, 'd', (key) => {
      signer = signerOf(key, entropy);
      return signer.sign(hash);
    });
  } finally {
    entropy?.fill(0);
    signer?.dispose();
  }
}

/** The ECDSA signature of a 32-byte hash, as r and a low s. Its nonce is RFC 6979's, with 32 extra bytes `e` if they are given. */
export function sign(h: Uint8Array, d: Uint8Array, e?: Uint8Array): Bytes {
  return signOnce(h, d, e, (secret, entropy) =>
    ecdsaSigner({ curve, secret }, { deterministic: true, entropy, dsaEncoding: 'ieee-p1363' }),
  );
}

/** `sign`, with the number that `recover` needs. */
export function signRecoverable(h: Uint8Array, d: Uint8Array, e?: Uint8Array): RecoverableSignature {
  const signed = signOnce(h, d, e, (secret, entropy) =>
    ecdsaSigner({ curve, secret }, { deterministic: true, entropy, dsaEncoding: 'recoverable' }),
  );
  return { signature: signed.slice(0, 2 * SIZE), recoveryId: signed[2 * SIZE] as RecoveryIdType };
}

/** The BIP-340 signature of 32 bytes. `e` is its auxiliary randomness, which by default is 32 zeros. */
export function signSchnorr(h: Uint8Array, d: Uint8Array, e?: Uint8Array): Bytes {
  return signOnce(h, d, e, (secret, entropy) => {
    const { x, y } = curve.decode(pointOfScalar(curve, secret, false)) as Coordinates;
    return bip340Signer({ curve, secret, x, y }, { deterministic: true, entropy });
  });
}

/** Gives a copy of a signature whose halves are both below the order. */
function readSignature(given: unknown): Bytes {
  const signature = read(given, 'signature', [2 * SIZE]);
  const { bytes } = orderOf(SECP256K1.order);
  const fits = (at: number): boolean =>
    isInRange(signature, at, bytes) || !signature.slice(at, at + SIZE).some(Boolean);
  if (fits(0) && fits(SIZE)) return signature;
  throw invalid('signature', 'must be r and then s, both below the order of secp256k1');
}

/** A scheme finds a signature false under a key that is no point, so only then need the key be looked at again. */
function verdictOf(
  scheme: StrangersScheme<EcMaterial>,
  settings: Settings,
  h: unknown,
  key: Uint8Array,
  signature: unknown,
): boolean {
  const { verifyMany } = scheme.verifier({ type: 'ec', bits: SECP256K1.bits, curve } as EcMaterial, settings);
  const [isValid] = verifyMany([read(h, 'h')], [readSignature(signature)], [key]);
  if (!isValid && !isOnCurve(key)) throw noPoint('Q');
  return isValid;
}

/** Whether an ECDSA signature of a 32-byte hash is valid under the point Q. With `strict`, its s must be low. */
export function verify(h: Uint8Array, Q: Uint8Array, signature: Uint8Array, strict = false): boolean {
  const settings = { dsaEncoding: 'ieee-p1363', lowS: strict === true } as const;
  return verdictOf(ecdsaStrangers, settings, h, read(Q, 'Q', POINT_SIZES), signature);
}

/** Whether a BIP-340 signature of 32 bytes is valid under the x Q. */
export function verifySchnorr(h: Uint8Array, Q: Uint8Array, signature: Uint8Array): boolean {
  return verdictOf(bip340Strangers, {}, h, pointAt(read(Q, 'Q')), signature);
}

/** The public key under which an ECDSA signature is valid, or null if there is none. By default it is not compressed. */
export function recover(
  h: Uint8Array,
  signature: Uint8Array,
  recoveryId: RecoveryIdType,
  compressed = false,
): Bytes | null {
  const [hash, pair] = [read(h, 'h'), readSignature(signature)];
  if (![0, 1, 2, 3].includes(recoveryId)) throw invalid('recoveryId', 'must be 0, 1, 2 or 3');
  const [key] = recoverKeys(curve, undefined, [[hash, concatBytes(pair, Uint8Array.of(recoveryId))]]);
  // With an id of 0 or 1, a key proves that r is an x of the curve.
  if (!key || recoveryId > 1) {
    if (!isOnCurve(pointAt(pair.slice(0, SIZE))) || !pair.slice(SIZE).some(Boolean))
      throw invalid('signature', 'must have an r that is the x of a point, and an s that is not 0');
    if (recoveryId > 1 && !isInRange(pair, 0, bigintToBytes(SECP256K1.p - SECP256K1.order, SIZE)))
      throw invalid('recoveryId', 'must be 0 or 1 for this r');
  }
  return key && curve.encodePublic(key, Boolean(compressed));
}
