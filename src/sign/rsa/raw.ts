/** RSA with no padding, for protocols that bring their own, and for lessons. */
import { bestKernel } from '../../kernel/builds.js';
import type { KeyInput } from '../../keys/input.js';
import { type Bytes, readBytes } from '../../support/bytes.js';
import { SplitpowError } from '../../support/errors.js';
import { refuseSurplus } from '../../support/surplus.js';
import { privateOperation, requirePrivateKey } from './private.js';
import { publicOperation } from './public.js';
import { readRsaKey } from './read-key.js';

/** x^e mod n, for a big-endian x below n. The result has the modulus's length. */
export function rsaPublic(key: KeyInput, bytes: Uint8Array): Bytes;
export function rsaPublic(key: KeyInput, bytes: Uint8Array, ...surplus: unknown[]): Bytes {
  refuseSurplus(surplus, 'rsaPublic');
  return publicOperation(readRsaKey(key, 'rsaPublic'), bestKernel(), readBytes(bytes, 'the input')) ?? refuseInput();
}

/** x^d mod n, for a big-endian x below n. The result has the modulus's length. */
export function rsaPrivate(key: KeyInput, bytes: Uint8Array): Bytes;
export function rsaPrivate(key: KeyInput, bytes: Uint8Array, ...surplus: unknown[]): Bytes {
  refuseSurplus(surplus, 'rsaPrivate');
  const material = requirePrivateKey(readRsaKey(key, 'rsaPrivate'));
  return privateOperation(material, bestKernel(), readBytes(bytes, 'the input')) ?? refuseInput();
}

function refuseInput(): never {
  throw new SplitpowError('OUT_OF_RANGE', "the input, read as a big-endian number, must be below the key's n");
}
