/** The hashes, as values. An entry point lists those that it offers, and ships no others. */
import {
  sha1Digester,
  sha3_256Digester,
  sha3_384Digester,
  sha3_512Digester,
  sha224Digester,
  sha256Digester,
  sha384Digester,
  sha512_256Digester,
  sha512Digester,
} from '#hash';
import { requireNamed } from '../api/input/options.js';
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
export const sha512_256: HashFunction = /* @__PURE__ */ defineHash(
  'sha512-256',
  32,
  '2.16.840.1.101.3.4.2.6',
  sha512_256Digester,
);
export const sha3_256: HashFunction = /* @__PURE__ */ defineHash(
  'sha3-256',
  32,
  '2.16.840.1.101.3.4.2.8',
  sha3_256Digester,
);
export const sha3_384: HashFunction = /* @__PURE__ */ defineHash(
  'sha3-384',
  48,
  '2.16.840.1.101.3.4.2.9',
  sha3_384Digester,
);
export const sha3_512: HashFunction = /* @__PURE__ */ defineHash(
  'sha3-512',
  64,
  '2.16.840.1.101.3.4.2.10',
  sha3_512Digester,
);

/** node:crypto also knows a hash by the names of the signatures that use it, such as 'RSA-SHA256', with a key of any type. */
const SIGNATURE_AFFIX = /^(rsa|ssl3|id-rsassa-pkcs1-v1_5-with)-|withrsaencryption$|(?<=sha1)-2$/g;

/** Turns any spelling of a hash into its HashName. Other values stay unknown. */
export function respell(value: unknown): unknown {
  if (typeof value !== 'string') return value;
  return value
    .toLowerCase()
    .replace(SIGNATURE_AFFIX, '')
    .replace(/^sha2?-/, 'sha')
    .replace('/', '-');
}

/** Finds the hash that a value names. `option` is the value's own name, for the message. */
export function readHash(value: unknown, hashes: readonly HashFunction[], option = 'hash'): HashFunction {
  return requireNamed(respell(value), option, hashes);
}
