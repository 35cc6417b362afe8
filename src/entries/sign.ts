/** splitpow/sign: every type of key in every format, and every signature scheme. */

import { type ExportFunctions, exportKeyFor } from '../api/export-key.js';
import { type GenerateFunctions, generateKeyFor } from '../api/generate-key.js';
import { type ImportFunctions, importKeyFor, importKeysFor } from '../api/import-key.js';
import { createSignerFor, createVerifierFor, recoverPublicKeyFor, type SignFunctions } from '../api/sign.js';
import { anyKeyReader } from '../keys/import.js';
import { keySetReader, lockedKeyReader } from '../keys/import-set.js';
import { bip340Scheme } from '../schemes/bip340.js';
import { dsaKeyGenerator } from '../schemes/dsa/generate.js';
import { dsaScheme } from '../schemes/dsa/scheme.js';
import { ecKeyGenerator } from '../schemes/ecdsa/key.js';
import { ecdsaScheme } from '../schemes/ecdsa/scheme.js';
import { ed25519KeyGenerator } from '../schemes/ed25519/key.js';
import { ed25519Scheme } from '../schemes/ed25519/scheme.js';
import { rsaKeyGenerator } from '../schemes/rsa/generate.js';
import { rsaScheme } from '../schemes/rsa/scheme.js';
import { ALL_WRITERS, writeEncrypted } from './all-formats.js';
import { ALL_HASHES, EC_CURVES, KEY_TYPES } from './all-keys.js';

export type { RecoveryOptions, Signer, SignerOptions, Verifier, VerifierOptions } from '../api/sign.js';
export type { Hash } from '../hash/names.js';
export type {
  GenerateKeyOptions,
  Jwk,
  Key,
  KeyFormat,
  KeyInput,
  KeyNumbers,
  KeySet,
  KeySetEntry,
  KeySetInput,
  PassphraseOptions,
  SkippedKey,
} from '../keys/api.js';

const read = /* @__PURE__ */ anyKeyReader(KEY_TYPES);

const GENERATORS = [
  rsaKeyGenerator,
  dsaKeyGenerator,
  /* @__PURE__ */ ecKeyGenerator(EC_CURVES),
  /* @__PURE__ */ ed25519KeyGenerator(),
];

const OFFER = { schemes: [rsaScheme, dsaScheme, ecdsaScheme, bip340Scheme, ed25519Scheme], hashes: ALL_HASHES };

export const importKey: ImportFunctions['importKey'] = /* @__PURE__ */ importKeyFor(
  read,
  /* @__PURE__ */ lockedKeyReader(KEY_TYPES),
);
export const importKeys: ImportFunctions['importKeys'] = /* @__PURE__ */ importKeysFor(
  /* @__PURE__ */ keySetReader(KEY_TYPES),
);
export const exportKey: ExportFunctions['exportKey'] = /* @__PURE__ */ exportKeyFor(
  read,
  KEY_TYPES,
  ALL_WRITERS,
  writeEncrypted,
);
export const generateKey: GenerateFunctions['generateKey'] = /* @__PURE__ */ generateKeyFor(GENERATORS);

export const createSigner: SignFunctions['createSigner'] = /* @__PURE__ */ createSignerFor(read, OFFER);
export const createVerifier: SignFunctions['createVerifier'] = /* @__PURE__ */ createVerifierFor(read, OFFER);
export const recoverPublicKey: SignFunctions['recoverPublicKey'] = /* @__PURE__ */ recoverPublicKeyFor(EC_CURVES);
