/** The lists that several entry points share. */
import { type HashFunction, sha1, sha224, sha256, sha384, sha512 } from '../hash/hashes.js';
import type { PlainKeyFormat } from '../keys/api.js';
import { jwkWriter, type KeyWriter, numbersWriter, rawWriter } from '../keys/export.js';

export const SHA_HASHES: readonly HashFunction[] = [sha1, sha224, sha256, sha384, sha512];

export const PLAIN_WRITERS: Readonly<Record<PlainKeyFormat, KeyWriter>> = {
  jwk: jwkWriter,
  numbers: numbersWriter,
  raw: /* @__PURE__ */ rawWriter('raw'),
  'raw-compressed': /* @__PURE__ */ rawWriter('raw-compressed'),
  'raw-x': /* @__PURE__ */ rawWriter('raw-x'),
};
