/** Ed25519 keys (RFC 8032): their numbers, their JWK (RFC 8037), their check and their making. */

import type { Coordinates } from '../../curves/curve.js';
import { ed25519 } from '../../curves/ed25519.js';
import type { EdwardsCurve } from '../../curves/edwards.js';
import { sha512 } from '../../hash/hashes.js';
import { writeJwkMembers } from '../../keys/containers/jwk.js';
import {
  type CurveKeyType,
  curveAlgorithms,
  invalidMember,
  type KeyFields,
  type KeyMaterial,
  refusePoint,
  unsupportedCurve,
  type WritableKeyType,
} from '../../keys/key-type.js';
import { mismatchedHalves, shown } from '../../keys/refusals.js';
import { equalBytes } from '../../support/bytes.js';
import { randomBytes } from '../../support/random.js';
import { publicPoint } from '../public-point.js';

/** The length of a seed, of a public key and of each half of a signature. */
export const ED25519_BYTES = 32;

export interface Ed25519Fields extends KeyFields {
  readonly type: 'ed25519';
  /** Both arrays are the reader's own copies, so the material can keep them. */
  readonly seed?: Uint8Array;
  readonly publicKey?: Uint8Array;
}

export interface Ed25519Material extends KeyMaterial {
  readonly type: 'ed25519';
  readonly curve: EdwardsCurve;
  readonly publicKey: Uint8Array;
  /** The check of a public key decodes its point. That is kept here, so that a verifier need not decode it again. */
  readonly point?: Coordinates;
  /** The seed. */
  readonly secret?: Uint8Array;
}

export function ed25519KeyType(): CurveKeyType<Ed25519Fields, Ed25519Material> {
  const curves = [ed25519];
  return {
    names: ['ed25519'],
    curves,
    members: ['seed', 'publicKey'],
    readNumbers(key) {
      // A key that states its `type` may have any other members. Without a `type`, only `curve` says what the key is.
      const curve = key.text('type') === undefined ? key.text('curve') : undefined;
      if (curve !== undefined && curve !== ed25519.name) throw unsupportedCurve(shown(curve), curves, 'key.curve');
      return { type: 'ed25519', seed: key.bytes('seed'), publicKey: key.bytes('publicKey') };
    },
    jwk: {
      kty: 'OKP',
      algorithms: curveAlgorithms(curves),
      read: (jwk) => ({ type: 'ed25519', seed: jwk.bytes('d'), publicKey: jwk.bytes('x') }),
    },
    check: checkEd25519Key,
    encodePoint: ({ seed, publicKey }) => (seed ? undefined : publicKey),
    essentials: ({ type, seed, publicKey }) => [type, seed ?? publicKey],
  };
}

export function writableEd25519KeyType(): WritableKeyType<Ed25519Fields, Ed25519Material> {
  return {
    ...ed25519KeyType(),
    writeNumbers: ({ type, publicKey, secret }) => ({
      type,
      publicKey: new Uint8Array(publicKey),
      ...(secret && { seed: new Uint8Array(secret) }),
    }),
    writeJwk: ({ curve, publicKey, secret }) => ({
      crv: curve.name,
      ...writeJwkMembers({ x: publicKey, d: secret }),
    }),
    writeRaw: ({ publicKey }, format) => (format === 'raw' ? new Uint8Array(publicKey) : undefined),
  };
}

function checkEd25519Key({ type, seed, publicKey: given }: Ed25519Fields): Ed25519Material {
  if (seed && seed.length !== ED25519_BYTES) {
    const hint = seed.length === 2 * ED25519_BYTES ? '; of a libsodium or NaCl secret key, pass the first 32' : '';
    throw invalidMember('seed', `an Ed25519 seed has 32 bytes, not ${seed.length}${hint}`);
  }
  if (given && given.length !== ED25519_BYTES) {
    throw invalidMember('publicKey', `an Ed25519 public key has 32 bytes, not ${given.length}`);
  }
  const publicKey = seed ? derivePublicKey(seed, given) : given;
  if (!publicKey) throw invalidMember('publicKey', 'an Ed25519 key needs a seed or a publicKey');
  const point = seed ? undefined : ed25519.decode(publicKey);
  if (point) ed25519.check(point, refusePoint);
  else if (given && !equalBytes(given, publicKey)) throw mismatchedHalves();
  const bits = 8 * ED25519_BYTES;
  return {
    type,
    bits,
    curve: ed25519,
    publicKey,
    point,
    ...(seed && { secret: seed }),
  };
}

/** A = a B, in constant time. */
function derivePublicKey(seed: Uint8Array, given: Uint8Array | undefined): Uint8Array {
  const { group } = ed25519;
  const { scalar, wipe } = expandSeed(seed);
  try {
    return publicPoint(
      ed25519,
      () => group.reduce(group.machine.littleEndian(scalar, group.wideBits)),
      (point) => ed25519.encode(group.affine(point)),
      (found) => given !== undefined && equalBytes(given, found),
    );
  } finally {
    wipe();
  }
}

/** What a seed stands for. Both parts are secret, and both are views of one array, which `wipe` clears. */
export interface ExpandedSeed {
  /** The scalar a, little-endian. */
  readonly scalar: Uint8Array;
  readonly prefix: Uint8Array;
  wipe(): void;
}

/** Expands a seed as in RFC 8032, section 5.1.5. */
export function expandSeed(seed: Uint8Array): ExpandedSeed {
  const hash = sha512.digest(seed);
  hash[0] &= 0b1111_1000;
  hash[ED25519_BYTES - 1] = (hash[ED25519_BYTES - 1] & 0b0111_1111) | 0b0100_0000;
  return {
    scalar: hash.subarray(0, ED25519_BYTES),
    prefix: hash.subarray(ED25519_BYTES),
    wipe: () => void hash.fill(0),
  };
}

export function generateEd25519Key(): Ed25519Material {
  return checkEd25519Key({ type: 'ed25519', seed: randomBytes(ED25519_BYTES) });
}
