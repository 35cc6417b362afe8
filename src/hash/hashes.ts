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
import type { Digester } from './digester.js';
import type { CommonHashName, HashName } from './names.js';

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

/** A key or its group may name any of the common hashes, whichever ones the entry point offers as options. */
export function commonHash(name: CommonHashName): HashFunction {
  return { sha1, sha224, sha256, sha384, sha512 }[name];
}
