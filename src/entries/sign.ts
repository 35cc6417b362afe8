/** splitpow/sign: every type of key in every format, and every signature scheme. */

import { type ExportFunctions, exportLockedKeyFor } from '../api/export-key.js';
import {
  dsaGeneratorFor,
  ecGeneratorFor,
  ed25519GeneratorFor,
  type GenerateFunctions,
  generateKeyFor,
  rsaGeneratorFor,
} from '../api/generate-key.js';
import { type ImportFunctions, importKeysFor, importLockedKeyFor } from '../api/import-key.js';
import { type RecoverFunctions, recoverPublicKeyFor, recoverPublicKeysFor } from '../api/recover.js';
import { createSignerFor, createVerifierFor, type SignFunctions } from '../api/sign.js';
import { ownOptionsFor } from '../api/signer-settings.js';
import { type VerifyManyFunctions, verifyManyDigestsFor, verifyManyFor } from '../api/strangers.js';
import { anyKeyForms, anyKeyReader } from '../keys/import.js';
import { keySetReader, lockedKeyReader } from '../keys/import-set.js';
import { bip340Scheme, bip340Strangers } from '../schemes/bip340.js';
import { generateDsaKey } from '../schemes/dsa/key.js';
import { dsaScheme } from '../schemes/dsa/scheme.js';
import { generateEcKey } from '../schemes/ecdsa/key.js';
import { ecdsaScheme, ecdsaStrangers } from '../schemes/ecdsa/scheme.js';
import { generateEd25519Key } from '../schemes/ed25519/key.js';
import { ed25519Scheme, ed25519Strangers } from '../schemes/ed25519/scheme.js';
import { generateRsaKey } from '../schemes/rsa/key.js';
import { rsaScheme } from '../schemes/rsa/scheme.js';
import { ALL_HASHES, ALL_WRITERS, EC_CURVES, ENCRYPTING_WRITERS, KEY_TYPES } from './all-keys.js';

// Every type that these functions mention is exported, since a library that passes one on names them in its declarations.
export type { OptionsOrPlace } from '../api/input/options.js';
export type { ListItem } from '../api/lists.js';
export type { RecoveryOptions } from '../api/recover.js';
export type { Signer, SignerOptions, Verifier, VerifierOptions } from '../api/sign.js';
export type { SignedItems, VerifyManyOptions } from '../api/strangers.js';
export type { CurveName } from '../curves/parameters.js';
export type { Hash, HashName } from '../hash/names.js';
export type {
  GenerateKeyOptions,
  Jwk,
  JwkInput,
  Key,
  KeyFormat,
  KeyInput,
  KeyNumbers,
  KeySet,
  KeySetEntry,
  KeySetInput,
  PassphraseOptions,
  RawKeyFormat,
  SkippedKey,
} from '../keys/api.js';
export type { Bytes, BytesInput } from '../support/bytes.js';
export type { ErrorCode } from '../support/errors.js';

const read = /* @__PURE__ */ anyKeyReader(KEY_TYPES);

const GENERATORS = [
  /* @__PURE__ */ rsaGeneratorFor(generateRsaKey),
  /* @__PURE__ */ dsaGeneratorFor(generateDsaKey),
  /* @__PURE__ */ ecGeneratorFor(generateEcKey, EC_CURVES),
  /* @__PURE__ */ ed25519GeneratorFor(generateEd25519Key),
];

const OFFER = {
  schemes: [rsaScheme, dsaScheme, ecdsaScheme, bip340Scheme, ed25519Scheme],
  readOwnOptions: /* @__PURE__ */ ownOptionsFor(ALL_HASHES),
};

const STRANGERS = {
  forms: /* @__PURE__ */ anyKeyForms(KEY_TYPES),
  offer: OFFER,
  onCurves: [ecdsaStrangers, bip340Strangers, ed25519Strangers],
};

export const importKey: ImportFunctions['importKey'] = /* @__PURE__ */ importLockedKeyFor(
  read,
  /* @__PURE__ */ lockedKeyReader(KEY_TYPES),
);
export const importKeys: ImportFunctions['importKeys'] = /* @__PURE__ */ importKeysFor(
  /* @__PURE__ */ keySetReader(KEY_TYPES),
);
export const exportKey: ExportFunctions['exportKey'] = /* @__PURE__ */ exportLockedKeyFor(
  read,
  KEY_TYPES,
  ALL_WRITERS,
  ENCRYPTING_WRITERS,
);
export const generateKey: GenerateFunctions['generateKey'] = /* @__PURE__ */ generateKeyFor(GENERATORS);

export const createSigner: SignFunctions['createSigner'] = /* @__PURE__ */ createSignerFor(read, OFFER);
export const createVerifier: SignFunctions['createVerifier'] = /* @__PURE__ */ createVerifierFor(read, OFFER);
export const verifyMany: VerifyManyFunctions['verifyMany'] = /* @__PURE__ */ verifyManyFor(STRANGERS);
export const verifyManyDigests: VerifyManyFunctions['verifyManyDigests'] =
  /* @__PURE__ */ verifyManyDigestsFor(STRANGERS);
export const recoverPublicKey: RecoverFunctions['recoverPublicKey'] = /* @__PURE__ */ recoverPublicKeyFor(EC_CURVES);
export const recoverPublicKeys: RecoverFunctions['recoverPublicKeys'] = /* @__PURE__ */ recoverPublicKeysFor(EC_CURVES);
