/**
 * Learns the Key behind a CryptoKey, always from the platform's own export, so that no key is parsed here. What it knows
 * is held in WeakMaps that no entry point reaches, and dies with the CryptoKey.
 */
import type { Key } from '../keys/api.js';
import { readPlainKey } from '../keys/import-plain.js';
import { rethrowIfOutOfStack, SplitpowError } from '../support/errors.js';
import type { SignatureAlgorithm } from './algorithms.js';

/** Imports a key's data once more, as extractable. */
export type Reimport = (algorithm: KeyAlgorithm, usages: KeyUsage[]) => CryptoKey | Promise<CryptoKey>;

export interface Learnt {
  readonly algorithm: SignatureAlgorithm;
  /** It is absent if splitpow refuses the key. */
  readonly key?: Key;
}

const extractableCopies = /* @__PURE__ */ new WeakMap<CryptoKey, () => ReturnType<Reimport>>();
const learnt = /* @__PURE__ */ new WeakMap<CryptoKey, Promise<Learnt | undefined>>();

/** Once wasm has been found missing or blocked, no other key tries it, since a page reports each attempt. */
let canRun = true;

/**
 * Notes how to get at a key that has just been imported as non-extractable, before its caller can change its properties.
 * An import can cost more than a signature, so the second one waits until the key is needed.
 */
export function remember(key: CryptoKey, algorithms: readonly SignatureAlgorithm[], reimport: Reimport): boolean {
  const [algorithm, usages] = [{ ...key.algorithm }, [...key.usages]];
  const isWanted = canRun && algorithms.some(({ name }) => name === algorithm.name);
  if (isWanted) extractableCopies.set(key, () => reimport(algorithm, usages));
  return isWanted;
}

/** Gives undefined if the platform keeps the key to itself, if it is of another kind, or if splitpow cannot run. */
export function learn(
  subtle: SubtleCrypto,
  cryptoKey: CryptoKey,
  algorithms: readonly SignatureAlgorithm[],
): Promise<Learnt | undefined> {
  const result =
    learnt.get(cryptoKey) ??
    exportJwk(subtle, cryptoKey)
      .then((jwk) => jwk && readJwk(jwk, algorithms))
      .catch((error) => {
        // A lack of memory or of stack says nothing of the key, so the next call tries again.
        learnt.delete(cryptoKey);
        throw error;
      });
  learnt.set(cryptoKey, result);
  return result;
}

async function exportJwk(subtle: SubtleCrypto, key: CryptoKey): Promise<JsonWebKey | undefined> {
  if (!canRun) return undefined;
  try {
    const copy = extractableCopies.get(key);
    return await subtle.exportKey('jwk', copy ? await copy() : key);
  } catch (error) {
    rethrowIfOutOfStack(error);
    return undefined;
  }
}

function readJwk({ kty, crv, x, y, d }: JsonWebKey, algorithms: readonly SignatureAlgorithm[]): Learnt | undefined {
  const algorithm = algorithms.find(({ type }) => type.curves.some(({ name }) => name === crv));
  if (!algorithm) return undefined;
  try {
    return { algorithm, key: readPlainKey({ kty, crv, x, y, d }, algorithm.type) };
  } catch (error) {
    const code = error instanceof SplitpowError && error.code;
    if (code === 'INVALID_KEY') return { algorithm };
    if (code !== 'UNSUPPORTED_RUNTIME') throw error;
    canRun = false;
    return undefined;
  }
}
