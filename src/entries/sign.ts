export { exportKey, type KeyFormat } from '../keys/export.js';
export { type GenerateKeyOptions, generateKey } from '../keys/generate/index.js';
export { importKey } from '../keys/import.js';
export type { Jwk, KeyInput, KeyNumbers } from '../keys/input.js';
export type { Key } from '../keys/key.js';
export type { Signer, SignerOptions, Verifier, VerifierOptions } from '../sign/create.js';
export { createSigner, createVerifier } from '../sign/create.js';
export type { Hash } from '../sign/hash/names.js';
