/** All that DSA and ECDSA share: options, nonces, the digest as a number, ranges and encodings. */
import type { Machine } from '../../kernel/machine.js';
import type { HashName, KeyAlgorithm } from '../../keys/material.js';
import type { Bytes } from '../../support/bytes.js';
import { bigintToBytes } from '../../support/integer.js';
import { type Options, readChoice, readFlag } from '../../support/options.js';
import { readKeyHash } from '../hash/names.js';
import type { SchemeSigner, SchemeVerifier } from '../scheme.js';
import { derToPair, pairToDer } from './encoding.js';
import { deterministicNonces, hedgedNonces } from './nonces.js';
import { isScalar, leftmostBits, type Order } from './order.js';

export const RS_VERIFIER_OPTIONS = ['hash', 'dsaEncoding'];
export const RS_SIGNER_OPTIONS = ['hash', 'dsaEncoding', 'deterministic'];

export interface SignStep {
  readonly machine: Machine;
  /** Names the group and its generator in full. */
  readonly group: string;
  /**
   * Signs the number z with the nonce modulo the order. Gives r and s side by side, or nothing if the nonce, r or s
   * is 0. All are big-endian; z may be shorter than the order, or above it.
   */
  sign(key: Uint8Array, z: Uint8Array, nonce: Uint8Array): Bytes | undefined;
}

export interface VerifyStep {
  /** `pair` is r and s side by side, each from 1 to order - 1. */
  verify(z: Uint8Array, pair: Uint8Array): boolean;
  dispose(): void;
}

/** `prepare` may build tables, so it is called only once the options have been found good. */
export function rsSigner(
  order: Order,
  secret: bigint,
  algorithm: KeyAlgorithm | undefined,
  options: Options,
  prepare: () => SignStep,
): SchemeSigner {
  const { hash, isDer } = readFormat(order, algorithm, options);
  const deterministic = readFlag(options.deterministic, 'deterministic');
  const step = prepare();
  const key = bigintToBytes(secret, order.bytes.length);
  const nonces = deterministic
    ? deterministicNonces(key, order, hash, step.machine)
    : hedgedNonces(key, order, hash, step.group);
  return {
    hash,
    sign(digest: Uint8Array) {
      const z = leftmostBits(digest, order);
      const pair = nonces.draw(digest, (nonce) => step.sign(key, z, nonce));
      return isDer ? pairToDer(pair) : pair;
    },
    dispose() {
      key.fill(0);
      nonces.dispose();
    },
  };
}

export function rsVerifier(
  order: Order,
  algorithm: KeyAlgorithm | undefined,
  options: Options,
  prepare: () => VerifyStep,
): SchemeVerifier {
  const { hash, isDer } = readFormat(order, algorithm, options);
  const step = prepare();
  const size = order.bytes.length;
  return {
    hash,
    verify(digest: Uint8Array, signature: Uint8Array) {
      // Either way a copy, so that the numbers that are used are those whose range was checked.
      const pair = isDer ? derToPair(signature, size) : new Uint8Array(signature.subarray(0, 2 * size + 1));
      if (pair?.length !== 2 * size || !isScalar(pair, 0, order) || !isScalar(pair, size, order)) return false;
      return step.verify(leftmostBits(digest, order), pair);
    },
    dispose: () => step.dispose(),
  };
}

function readFormat(
  order: Order,
  algorithm: KeyAlgorithm | undefined,
  options: Options,
): { hash: HashName; isDer: boolean } {
  const matching = order.bits > 384 ? 'sha512' : order.bits > 256 ? 'sha384' : 'sha256';
  return {
    hash: readKeyHash(options.hash, algorithm) ?? matching,
    isDer: readChoice(options.dsaEncoding, 'dsaEncoding', ['der', 'ieee-p1363']) !== 'ieee-p1363',
  };
}
