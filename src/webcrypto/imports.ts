/** The hooks on the ways to import a key. They only watch, and only a key that cannot be exported later. */

import { attempt } from '../support/attempt.js';
import { equalBytes } from '../support/bytes.js';
import { findAlgorithm, type SignatureAlgorithm } from './algorithms.js';
import { viewOf } from './buffers.js';
import { type Hook, isObject } from './hook.js';
import { type Reimport, remember } from './keys.js';

const KEY_MEMBERS = ['kty', 'crv', 'x', 'y', 'd'];

export function importKeyHook(algorithms: readonly SignatureAlgorithm[]): Hook {
  return (subtle, args, next) => {
    const [format, data, algorithm, extractable] = args;
    if (extractable || typeof format !== 'string' || findAlgorithm(algorithm, algorithms) === 'other')
      return next(args);
    const reimporting =
      (copy: unknown): Reimport =>
      (realAlgorithm, usages) =>
        subtle.importKey(format as 'raw', copy as BufferSource, realAlgorithm, true, usages);

    if (format === 'jwk') {
      if (!isObject(data) || isBinary(data)) return next(args);
      // The copy is what the platform itself reads, so getters run no more often, and cannot give the two different keys.
      const copy: Record<string, unknown> = {};
      const watched = new Proxy(data, {
        get(_, name: string) {
          const value = Reflect.get(data, name);
          if (KEY_MEMBERS.includes(name)) copy[name] = value;
          return value;
        },
      });
      return (next(args.map((arg, i) => (i === 1 ? watched : arg))) as Promise<CryptoKey>).then((key) => {
        // Any other value is made into text by code, which may give other text the next time.
        const isText = Object.values(copy).every((value) => value === undefined || typeof value === 'string');
        if (isText) remember(key, algorithms, reimporting(copy));
        return key;
      });
    }

    const copy = viewOf(data)?.slice();
    const imported = next(args) as Promise<CryptoKey>;
    if (!copy) return imported;
    // The platform has read the bytes by now. If a getter changed them meanwhile, there is no telling what it read.
    const isSame = equalBytes(copy, viewOf(data) ?? new Uint8Array());
    let isKept = false;
    return imported
      .then((key) => {
        isKept = isSame && remember(key, algorithms, reimporting(copy));
        return key;
      })
      .finally(() => isKept || copy.fill(0));
  };
}

/** Bytes are no JWK, but the platform's error for them may not be its error for a Proxy. */
function isBinary(value: object): boolean {
  // A revoked Proxy throws, and it too must reach the platform as it is.
  return attempt(() => ArrayBuffer.isView(value) || value instanceof ArrayBuffer) ?? true;
}

/** For Node's KeyObject, which whoever holds it can export anyway. */
export function toCryptoKeyHook(algorithms: readonly SignatureAlgorithm[]): Hook<unknown> {
  return (_, args, next) => {
    const key = next(args) as CryptoKey;
    if (!args[1]) remember(key, algorithms, (algorithm, usages) => next([algorithm, true, usages]) as CryptoKey);
    return key;
  };
}
