/** Hashing by node:crypto, which is many times faster than JavaScript on long messages. `#hash` leads here on Node. */
import { createHash, createHmac, hash } from 'node:crypto';
import type { Digester, RunningDigest } from './digester.js';

/** `update` refuses 2 GiB or more at once. */
const UPDATE_BYTES = 2 ** 30;

function digester(name: string): Digester {
  function start(): RunningDigest {
    const state = createHash(name);
    return {
      update(part) {
        if (typeof part === 'string') state.update(part);
        else for (let at = 0; at < part.length; at += UPDATE_BYTES) state.update(part.subarray(at, at + UPDATE_BYTES));
        return this;
      },
      digest: () => state.digest(),
    };
  }
  return {
    digest: (data) => hash(name, data, 'buffer'),
    publicDigest(data) {
      // Node makes a string in half the time that it takes to make a Buffer.
      const text = hash(name, data, 'binary');
      const bytes = new Uint8Array(text.length);
      for (let i = 0; i < bytes.length; i++) bytes[i] = text.charCodeAt(i);
      return bytes;
    },
    digestParts: (parts) => parts.reduce((state, part) => state.update(part), start()).digest(),
    start,
    hmac: (key, data) => createHmac(name, key).update(data).digest(),
  };
}

export const sha1Digester: Digester = /* @__PURE__ */ digester('sha1');
export const sha224Digester: Digester = /* @__PURE__ */ digester('sha224');
export const sha256Digester: Digester = /* @__PURE__ */ digester('sha256');
export const sha384Digester: Digester = /* @__PURE__ */ digester('sha384');
export const sha512Digester: Digester = /* @__PURE__ */ digester('sha512');
export const sha512_256Digester: Digester = /* @__PURE__ */ digester('sha512-256');
export const sha3_256Digester: Digester = /* @__PURE__ */ digester('sha3-256');
export const sha3_384Digester: Digester = /* @__PURE__ */ digester('sha3-384');
export const sha3_512Digester: Digester = /* @__PURE__ */ digester('sha3-512');
