/** Ed25519's steps in wasm (wasm/curves/edwards/ed25519.c). All bytes are little-endian, as in RFC 8032. */
import { type Bytes, equalBytes } from '../support/bytes.js';
import type { Curve, CurveExports, PublicCombination } from './curve.js';
import type { Element } from './group.js';
import type { Natural, Pointer } from './machine.js';
import type { Powers } from './powers.js';

interface Ed25519Exports extends CurveExports {
  ed25519_encode(out: Pointer, p: Element): void;
  ed25519_respond(s: Pointer, r: Pointer, h: Pointer, a: Pointer): void;
  ed25519_is_scalar(s: Pointer): number;
}

const SIZE = 32;

/** Hashes an encoded R together with the public key and the message. */
type Challenge<T = Uint8Array> = (commitment: Uint8Array) => T;

/** A natural with room to be reduced. */
function wide(curve: Curve, bytes: Uint8Array): Natural {
  const natural = curve.machine.zero(curve.wideBits);
  curve.machine.heap.set(bytes, natural.at);
  return natural;
}

function copyOut({ machine }: Curve, { at }: Natural): Bytes {
  return machine.heap.slice(at, at + SIZE);
}

/** It needs a scope, and spoils the point. */
export function encodeEd25519(curve: Curve, point: Element): Bytes {
  const encoded = curve.number();
  (curve.machine.wasm as Ed25519Exports).ed25519_encode(encoded.at, point);
  return copyOut(curve, encoded);
}

/** The encoded multiple of the generator, in constant time. */
export function deriveEd25519(curve: Curve, scalar: Uint8Array): Bytes {
  const multiple = (): Element => curve.secretMultiple(undefined, curve.reduce(wide(curve, scalar)));
  return curve.machine.scope(() => encodeEd25519(curve, multiple()));
}

/** R and S, from the secret scalar and the hash that is the nonce; or nothing, if the challenge is withheld. */
export function signEd25519(
  curve: Curve,
  table: Powers | undefined,
  scalar: Uint8Array,
  nonce: Uint8Array,
  challenge: Challenge<Uint8Array | undefined>,
): Bytes | undefined {
  const { machine } = curve;
  const wasm = machine.wasm as Ed25519Exports;
  return machine.scope(() => {
    const r = curve.reduce(wide(curve, nonce));
    const commitment = encodeEd25519(curve, curve.secretMultiple(table, r));
    const hashed = challenge(commitment);
    if (!hashed) return undefined;
    const h = curve.reduce(wide(curve, hashed));
    const s = curve.number();
    wasm.ed25519_respond(s.at, r.at, h.at, wide(curve, scalar).at);
    const signature = new Uint8Array(2 * SIZE);
    signature.set(commitment);
    signature.set(copyOut(curve, s), SIZE);
    return signature;
  });
}

/**
 * Whether S is below the order and S B - h A encodes to R, where `combine` has the point -A. Comparing encodings
 * refuses an R that is not canonical. As A has the generator's order, the only R of small order left is the identity.
 */
export function verifyEd25519(
  curve: Curve,
  combine: PublicCombination,
  signature: Uint8Array,
  challenge: Challenge,
): boolean {
  if (signature.length !== 2 * SIZE) return false;
  const { machine } = curve;
  // R is read twice, so it must be a copy, which a Buffer's `slice` is not.
  const commitment = new Uint8Array(signature.subarray(0, SIZE));
  if (commitment.every((byte, i) => byte === (i === 0 ? 1 : 0))) return false;
  return machine.scope(() => {
    const s = wide(curve, signature.subarray(SIZE));
    if (!(machine.wasm as Ed25519Exports).ed25519_is_scalar(s.at)) return false;
    const h = curve.reduce(wide(curve, challenge(commitment)));
    return equalBytes(encodeEd25519(curve, combine(machine.bytesOf(s, SIZE), machine.bytesOf(h))), commitment);
  });
}
