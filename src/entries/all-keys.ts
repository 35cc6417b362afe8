/** The lists of all types of key, of the hashes that they sign with, and of the formats that they are written in. */

import { WeierstrassCurve } from '../curves/weierstrass.js';
import { type HashFunction, sha3_256, sha3_384, sha3_512, sha512_256 } from '../hash/hashes.js';
import type { KeyFormat } from '../keys/api.js';
import type { EncryptingWriter, KeyWriter } from '../keys/export.js';
import {
  encryptedDerWriter,
  encryptedPemWriter,
  pkcs8DerWriter,
  pkcs8PemWriter,
  type SshForms,
  spkiDerWriter,
  spkiPemWriter,
  sshWriter,
} from '../keys/export-encoded.js';
import type { EncodedKeyType } from '../keys/key-type.js';
import { dsaKeyType, dsaSshMembers } from '../schemes/dsa/encodings.js';
import { ecSshMembers, encodedEcKeyType } from '../schemes/ecdsa/encodings.js';
import { ed25519SshMembers, encodedEd25519KeyType } from '../schemes/ed25519/encodings.js';
import { rsaKeyType, rsaSshMembers } from '../schemes/rsa/encodings.js';
import { CURVES } from './all-curves.js';
import { PLAIN_WRITERS, SHA_HASHES } from './common.js';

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

/** A signer's bundle holds all of each key type, and has no use for these. So they are listed apart from the types. */
const SSH_FORMS: SshForms = {
  rsa: rsaSshMembers,
  'rsa-pss': undefined,
  dsa: dsaSshMembers,
  ec: ecSshMembers,
  ed25519: ed25519SshMembers,
};

/** A bundler keeps an object that is made by a spread even if nothing uses it, so this uses Object.assign. */
export const ALL_WRITERS: Readonly<Record<KeyFormat, KeyWriter<EncodedKeyType>>> = /* @__PURE__ */ Object.assign(
  {
    'pkcs8-pem': pkcs8PemWriter,
    'pkcs8-der': pkcs8DerWriter,
    'spki-pem': spkiPemWriter,
    'spki-der': spkiDerWriter,
    ssh: /* @__PURE__ */ sshWriter(SSH_FORMS),
  },
  PLAIN_WRITERS,
);

export const ENCRYPTING_WRITERS: Readonly<Record<string, EncryptingWriter<EncodedKeyType>>> = {
  'pkcs8-pem': encryptedPemWriter,
  'pkcs8-der': encryptedDerWriter,
};
