/** splitpow/rsa: encryption with OAEP, and RSA's two operations with no padding. It reads only RSA keys. */
import { decryptFor, encryptFor, type RsaFunctions, rsaPrivateFor, rsaPublicFor } from '../api/rsa.js';
import { anyKeyReader } from '../keys/import.js';
import { rsaKeyType } from '../schemes/rsa/encodings.js';
import { SHA_HASHES } from './common.js';

export type { OaepOptions } from '../api/rsa.js';

// Every type that these functions mention is exported, since a library that passes one on names them in its declarations.
export type { KeyInput } from '../keys/api.js';
export type { Bytes, BytesInput } from '../support/bytes.js';

const read = /* @__PURE__ */ anyKeyReader([/* @__PURE__ */ rsaKeyType(SHA_HASHES)]);

export const encrypt: RsaFunctions['encrypt'] = /* @__PURE__ */ encryptFor(read, SHA_HASHES);
export const decrypt: RsaFunctions['decrypt'] = /* @__PURE__ */ decryptFor(read, SHA_HASHES);
export const rsaPublic: RsaFunctions['rsaPublic'] = /* @__PURE__ */ rsaPublicFor(read);
export const rsaPrivate: RsaFunctions['rsaPrivate'] = /* @__PURE__ */ rsaPrivateFor(read);
