import type { HashName, KeyAlgorithm } from '../../keys/material.js';
import { SplitpowError } from '../../support/errors.js';
import { readChoice } from '../../support/options.js';

/** A hash as node:crypto or as WebCrypto spells it. */
export type Hash = HashName | 'SHA-1' | 'SHA-224' | 'SHA-256' | 'SHA-384' | 'SHA-512';

export const DIGEST_BYTES: Readonly<Record<HashName, number>> = {
  sha1: 20,
  sha224: 28,
  sha256: 32,
  sha384: 48,
  sha512: 64,
};

/** An option that names a hash, or undefined if it is absent. */
export function readHash(value: unknown, name = 'hash'): HashName | undefined {
  const spelled = typeof value === 'string' ? value.toLowerCase().replace('sha-', 'sha') : value;
  return readChoice(spelled, name, Object.keys(DIGEST_BYTES) as HashName[]);
}

/** The option `hash`, or the one that a JWK's `alg` names. They must not conflict. */
export function readKeyHash(value: unknown, algorithm: KeyAlgorithm | undefined): HashName | undefined {
  const hash = readHash(value);
  if (hash && algorithm?.hash && hash !== algorithm.hash) {
    const message = `this key's alg ${algorithm.name} uses ${algorithm.hash}, not ${hash}; leave out the option hash`;
    throw new SplitpowError('INVALID_OPTION', message);
  }
  return hash ?? algorithm?.hash;
}

export interface RunningDigest {
  update(bytes: Uint8Array): RunningDigest;
  digest(): Uint8Array;
}
