/** The hashes, as values. An entry point lists those that it offers, and ships no others. */
import { sha1Digester, sha224Digester, sha256Digester, sha384Digester, sha512Digester } from '#hash';
import { requireNamed } from '../support/options.js';
import type { Digester } from './digester.js';
import type { HashName } from './names.js';

export interface HashFunction extends Digester {
  readonly name: HashName;
  /** The length of a digest. */
  readonly bytes: number;
  readonly oid: string;
}

function defineHash(name: HashName, bytes: number, oid: string, digester: Digester): HashFunction {
  return { name, bytes, oid, ...digester };
}

export const sha1: HashFunction = /* @__PURE__ */ defineHash('sha1', 20, '1.3.14.3.2.26', sha1Digester);
export const sha224: HashFunction = /* @__PURE__ */ defineHash('sha224', 28, '2.16.840.1.101.3.4.2.4', sha224Digester);
export const sha256: HashFunction = /* @__PURE__ */ defineHash('sha256', 32, '2.16.840.1.101.3.4.2.1', sha256Digester);
export const sha384: HashFunction = /* @__PURE__ */ defineHash('sha384', 48, '2.16.840.1.101.3.4.2.2', sha384Digester);
export const sha512: HashFunction = /* @__PURE__ */ defineHash('sha512', 64, '2.16.840.1.101.3.4.2.3', sha512Digester);

/** Finds the hash that a value names, in either spelling. `option` is the value's own name, for the message. */
export function readHash(value: unknown, hashes: readonly HashFunction[], option = 'hash'): HashFunction {
  return requireNamed(typeof value === 'string' ? value.toLowerCase().replace('sha-', 'sha') : value, option, hashes);
}
