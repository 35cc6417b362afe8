/** Hashing by @noble/hashes. `#hash` leads here on runtimes without node:crypto. */
import { hmac } from '@noble/hashes/hmac.js';
import { sha1 } from '@noble/hashes/legacy.js';
import { sha224, sha256, sha384, sha512, sha512_256 } from '@noble/hashes/sha2.js';
import { sha3_256, sha3_384, sha3_512 } from '@noble/hashes/sha3.js';
import type { CHash } from '@noble/hashes/utils.js';
import type { Digester, RunningDigest } from './digester.js';

function digester(hash: CHash): Digester {
  function start(): RunningDigest {
    const state = hash.create();
    return {
      update(part) {
        state.update(typeof part === 'string' ? new TextEncoder().encode(part) : plainBytes(part));
        return this;
      },
      digest: () => state.digest(),
    };
  }
  const digestParts: Digester['digestParts'] = (parts) =>
    parts.reduce((state, part) => state.update(part), start()).digest();
  const digest: Digester['digest'] = (data) => digestParts([data]);
  return {
    digest,
    publicDigest: digest,
    digestParts,
    start,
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
export const sha512_256Digester: Digester = /* @__PURE__ */ digester(sha512_256);
export const sha3_256Digester: Digester = /* @__PURE__ */ digester(sha3_256);
export const sha3_384Digester: Digester = /* @__PURE__ */ digester(sha3_384);
export const sha3_512Digester: Digester = /* @__PURE__ */ digester(sha3_512);
