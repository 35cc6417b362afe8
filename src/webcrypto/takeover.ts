/**
 * When splitpow takes a key's calls over: once the platform has answered a few with the same key, usage, algorithm and
 * hash. That proves the key real and the call allowed, whatever its properties claim. It also spares a key that is used
 * only once the cost of being read.
 *
 * A key's numbers come only from the platform's export, so a key that is not extractable is never taken over. What is
 * known of a key is held in a WeakMap that no entry point reaches, and dies with the CryptoKey.
 */
import type { Key } from '../keys/api.js';
import { plainKeyReader } from '../keys/import-plain.js';
import type { Scheme } from '../schemes/scheme.js';
import { attempt } from '../support/attempt.js';
import { rethrowIfOutOfStack, SplitpowError } from '../support/errors.js';
import type { Form, SignatureAlgorithm } from './arguments.js';

const PLATFORM_ANSWERS = 4;

/** Once wasm has been found missing or blocked, no other key tries it, since a page reports each attempt. */
let canRun = true;

/** What is known of one CryptoKey in one form. */
interface Account<Worker> {
  answers: number;
  /** The attempt to make the worker. It stays if the key is left to the platform, so that none is made again. */
  reading?: Promise<void> | undefined;
  worker?: Worker;
}

export interface Takeover<Worker> {
  /** Gives the signer or verifier for this call, or undefined if the call is the platform's. */
  find(key: unknown, form: Form): Worker | undefined;
  /** Counts a call that the platform has answered without an error. It never rejects. */
  count(subtle: SubtleCrypto, key: CryptoKey, form: Form): Promise<void> | undefined;
}

export function takeover<Worker>(
  usage: KeyUsage,
  make: (key: Key, options: unknown, scheme: Scheme) => Worker,
): Takeover<Worker> {
  const accounts = new WeakMap<CryptoKey, Map<object, Account<Worker>>>();

  return {
    find(key, { algorithm, hash }) {
      const worker = accounts.get(key as CryptoKey)?.get(hash ?? algorithm)?.worker;
      return worker && stillAllows(key as CryptoKey, algorithm.name, usage) ? worker : undefined;
    },
    count(subtle, key, form) {
      const ofKey = accounts.get(key) ?? new Map<object, Account<Worker>>();
      const account = ofKey.get(form.hash ?? form.algorithm) ?? { answers: 0 };
      accounts.set(key, ofKey.set(form.hash ?? form.algorithm, account));
      if (++account.answers % PLATFORM_ANSWERS !== 0) return undefined;
      const { algorithm, hash } = form;
      account.reading ??= readKey(subtle, key, algorithm)
        .then((read) => {
          if (read)
            account.worker = make(read, hash && { hash: hash.name, dsaEncoding: 'ieee-p1363' }, algorithm.scheme);
        })
        .catch(() => {
          // A lack of memory or of stack says nothing of the key, so the platform answers until a later attempt succeeds.
          account.reading = undefined;
        });
      return account.reading;
    },
  };
}

/** Gives undefined if the platform keeps the key to itself, if splitpow refuses it, or if splitpow cannot run. */
async function readKey(subtle: SubtleCrypto, key: CryptoKey, { type }: SignatureAlgorithm): Promise<Key | undefined> {
  // A program can give a key an `extractable` of its own, and Node 20's exportKey believes it. So the class's getter is
  // asked first, where there is one, and exportKey must agree.
  const isExtractable = Reflect.get(Object.getPrototypeOf(key), 'extractable', key) ?? key.extractable;
  if (!isExtractable || !canRun) return undefined;
  const jwk = await subtle.exportKey('jwk', key).catch(rethrowIfOutOfStack);
  if (!jwk || !canRun) return undefined;
  try {
    // The platform has judged the key's rights, so only its numbers are read.
    const { kty, crv, x, y, d } = jwk;
    return plainKeyReader(type)({ kty, crv, x, y, d });
  } catch (error) {
    const code = error instanceof SplitpowError && error.code;
    if (code === 'UNSUPPORTED_RUNTIME') canRun = false;
    else if (code !== 'INVALID_KEY' && code !== 'UNSUPPORTED_KEY') throw error;
    return undefined;
  }
}

/** Node 20 goes by these properties, which a program can change. So a key that no longer shows its rights is the platform's. */
function stillAllows(key: CryptoKey, name: string, usage: KeyUsage): boolean {
  return attempt(() => key.algorithm.name === name && key.usages.includes(usage)) ?? false;
}
