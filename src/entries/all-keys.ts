/** The lists of all types of key, and of the hashes that they sign with. */
import { WeierstrassCurve } from '../curves/weierstrass.js';
import { type HashFunction, sha3_256, sha3_384, sha3_512, sha512_256 } from '../hash/hashes.js';
import type { EncodedKeyType } from '../keys/key-type.js';
import { dsaKeyType } from '../schemes/dsa/encodings.js';
import { encodedEcKeyType } from '../schemes/ecdsa/encodings.js';
import { encodedEd25519KeyType } from '../schemes/ed25519/encodings.js';
import { rsaKeyType } from '../schemes/rsa/encodings.js';
import { CURVES } from './all-curves.js';
import { SHA_HASHES } from './common.js';

export const ALL_HASHES: readonly HashFunction[] = /* @__PURE__ */ SHA_HASHES.concat(
  sha512_256,
  sha3_256,
  sha3_384,
  sha3_512,
);

export const EC_CURVES: readonly WeierstrassCurve[] = /* @__PURE__ */ weierstrassCurves();

export const KEY_TYPES: readonly EncodedKeyType[] = [
  /* @__PURE__ */ rsaKeyType(SHA_HASHES),
  dsaKeyType,
  /* @__PURE__ */ encodedEcKeyType(EC_CURVES),
  /* @__PURE__ */ encodedEd25519KeyType(),
];

function weierstrassCurves(): WeierstrassCurve[] {
  return Object.values(CURVES).filter((curve) => curve instanceof WeierstrassCurve);
}
