/** Hashing by @noble/hashes. `#hash` leads here on runtimes without node:crypto. */
import { hmac } from '@noble/hashes/hmac.js';
import { sha1 } from '@noble/hashes/legacy.js';
import { sha224, sha256, sha384, sha512 } from '@noble/hashes/sha2.js';
import type { CHash } from '@noble/hashes/utils.js';
import type { Digester } from './digester.js';

function digester(hash: CHash): Digester {
  const digestParts: Digester['digestParts'] = (parts) => {
    const state = hash.create();
    for (const part of parts)
      state.update(typeof part === 'string' ? new TextEncoder().encode(part) : plainBytes(part));
    return state.digest();
  };
  const digest: Digester['digest'] = (data) => digestParts([data]);
  return {
    digest,
    publicDigest: digest,
    digestParts,
    start: () => hash.create(),
    hmac: (key, data) => hmac(hash, key, data),
  };
}

/** @noble/hashes refuses a subclass from another realm, such as a Buffer under jsdom. */
function plainBytes(bytes: Uint8Array): Uint8Array {
  const foreign: boolean = !(bytes instanceof Uint8Array);
  return foreign ? new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.length) : bytes;
}

export const sha1Digester: Digester = /* @__PURE__ */ digester(sha1);
export const sha224Digester: Digester = /* @__PURE__ */ digester(sha224);
export const sha256Digester: Digester = /* @__PURE__ */ digester(sha256);
export const sha384Digester: Digester = /* @__PURE__ */ digester(sha384);
export const sha512Digester: Digester = /* @__PURE__ */ digester(sha512);
