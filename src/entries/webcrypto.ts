/** splitpow/webcrypto: the platform's WebCrypto, with ECDSA and Ed25519 signatures made and verified by splitpow. */

import { p256 } from '../curves/p256.js';
import { p384 } from '../curves/p384.js';
import { p521 } from '../curves/p521.js';
import { sha1, sha256, sha384, sha512 } from '../hash/hashes.js';
import { ecKeyType } from '../schemes/ecdsa/key.js';
import { ecdsaScheme } from '../schemes/ecdsa/scheme.js';
import { ed25519KeyType } from '../schemes/ed25519/key.js';
import { ed25519Scheme } from '../schemes/ed25519/scheme.js';
import type { SignatureAlgorithm } from '../webcrypto/arguments.js';
import { type Hooks, installFor, makeProvider } from '../webcrypto/hooks.js';
import { signHook, verifyHook } from '../webcrypto/takeover.js';

const ALGORITHMS: readonly SignatureAlgorithm[] = [
  {
    name: 'ECDSA',
    type: /* @__PURE__ */ ecKeyType([p256, p384, p521]),
    scheme: ecdsaScheme,
    hashes: /* @__PURE__ */ new Map([
      ['sha-1', sha1],
      ['sha-256', sha256],
      ['sha-384', sha384],
      ['sha-512', sha512],
    ]),
  },
  { name: 'Ed25519', type: /* @__PURE__ */ ed25519KeyType(), scheme: ed25519Scheme },
];

const HOOKS: Hooks = {
  sign: /* @__PURE__ */ signHook(ALGORITHMS),
  verify: /* @__PURE__ */ verifyHook(ALGORITHMS),
};

/**
 * A WebCrypto provider, for libraries that take one. Once an extractable key is in use, its ECDSA or Ed25519
 * signatures are made and verified by splitpow, on the calling thread, in a later task. Calls that wait together are
 * answered in batches. The keys, all other calls and their errors are the platform's. So is a call whose data is in a resizable
 * buffer, or whose algorithm has a getter or an inherited value for `name` or `hash`. Fake timers hold up no call.
 *
 * @example
 * ```js
 * import { crypto } from 'splitpow/webcrypto';
 *
 * const { privateKey, publicKey } = await crypto.subtle.generateKey('Ed25519', true, ['sign', 'verify']);
 * const data = new TextEncoder().encode('hello');
 * const signature = await crypto.subtle.sign('Ed25519', privateKey, data);
 * await crypto.subtle.verify('Ed25519', publicKey, signature, data); // => true
 * ```
 */
export const crypto: typeof globalThis.crypto = /* @__PURE__ */ makeProvider(HOOKS);

/**
 * Makes the global `crypto.subtle` work as the provider does, for libraries that call it, such as jose. It returns a
 * function that undoes this call; the last caller's undo restores the platform, counting ES modules and CommonJS together. A method
 * that another library has wrapped since stays in place, and only passes calls on. It serves keys that were made before it too.
 * Where there is no `crypto.subtle`, as on an insecure page, it does nothing.
 *
 * @example
 * ```js
 * import { install } from 'splitpow/webcrypto';
 *
 * const undo = install();
 * const { privateKey } = await crypto.subtle.generateKey({ name: 'ECDSA', namedCurve: 'P-384' }, true, ['sign']);
 * const signature = await crypto.subtle.sign({ name: 'ECDSA', hash: 'SHA-384' }, privateKey, new Uint8Array(8));
 * signature.byteLength; // => 96
 * undo();
 * ```
 */
export const install: () => () => void = /* @__PURE__ */ installFor(HOOKS);
