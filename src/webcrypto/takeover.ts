/**
 * When splitpow takes a key's calls over: once the platform has answered a few with the same key, usage, algorithm and
 * hash. That proves the key real and the call allowed, whatever its properties claim. It also spares a key that is used
 * only once the cost of being learnt.
 */
import type { Key } from '../keys/api.js';
import type { Scheme } from '../schemes/scheme.js';
import { attempt } from '../support/attempt.js';
import type { Form, SignatureAlgorithm } from './algorithms.js';
import { learn } from './keys.js';

const PLATFORM_ANSWERS = 4;

interface Account<Worker> {
  answers: number;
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
  algorithms: readonly SignatureAlgorithm[],
): Takeover<Worker> {
  const accounts = new WeakMap<CryptoKey, Map<object, Account<Worker>>>();

  async function makeWorker(subtle: SubtleCrypto, cryptoKey: CryptoKey, { algorithm, hash }: Form) {
    const learnt = await learn(subtle, cryptoKey, algorithms);
    if (learnt?.algorithm !== algorithm || !learnt.key) return undefined;
    return make(learnt.key, hash && { hash: hash.name, dsaEncoding: 'ieee-p1363' }, algorithm.scheme);
  }

  return {
    find(key, { algorithm, hash }) {
      const worker = accounts.get(key as CryptoKey)?.get(hash ?? algorithm)?.worker;
      return worker && stillAllows(key as CryptoKey, algorithm.name, usage) ? worker : undefined;
    },
    count(subtle, key, form) {
      const ofKey = accounts.get(key) ?? new Map<object, Account<Worker>>();
      const account = ofKey.get(form.hash ?? form.algorithm) ?? { answers: 0 };
      accounts.set(key, ofKey.set(form.hash ?? form.algorithm, account));
      if (account.worker || ++account.answers % PLATFORM_ANSWERS !== 0) return undefined;
      return makeWorker(subtle, key, form).then(
        (worker) => {
          account.worker = worker;
        },
        // The platform has answered this call, and goes on answering until another attempt succeeds.
        () => {},
      );
    },
  };
}

/** Node 20 goes by these properties, which a program can change. So a key that no longer shows its rights is the platform's. */
function stillAllows(key: CryptoKey, name: string, usage: KeyUsage): boolean {
  return attempt(() => key.algorithm.name === name && key.usages.includes(usage)) ?? false;
}
