/** What the encrypted formats have in common: their shape, their errors, and the calls to node:crypto. */
import { createDecipheriv, type DecipherGCM, getCiphers } from 'node:crypto';
import { attempt, SplitpowError } from '../../support/errors.js';
import type { EncodedKeyType, KeyFields } from '../key-type.js';

/** An encrypted key whose header has been read, and for which no work has been done yet. */
export interface LockedKey {
  /** What its key derivation costs, as a share of the limit. */
  readonly work: number;
  open(passphrase: Uint8Array, types: readonly EncodedKeyType[]): KeyFields;
}

/** Gives a count as a share of its limit, or throws if it is past that. */
export function shareOf(count: bigint | number, limit: number, unit: string): number {
  if (count <= limit) return Number(count) / limit;
  const message = `the encrypted key asks for more than the limit of ${limit} ${unit}; encrypt it again with less`;
  throw new SplitpowError('LIMIT_EXCEEDED', message, { field: 'key' });
}

/** Most of these formats do not authenticate, so damage to the ciphertext looks the same. */
export function wrongPassphrase(): SplitpowError {
  const advice = 'check it, and that no line break came with it from a file';
  return new SplitpowError('ENCRYPTED_KEY', `the passphrase is wrong, or the encrypted key is damaged; ${advice}`, {
    field: 'passphrase',
  });
}

/**
 * Node has single DES, RC2 and RC4 only if it was started with --openssl-legacy-provider. Deno 2.9 and Bun 1.5 lack Camellia and
 * ARIA. Deno also lacks AES-192-CBC, AES-CFB and the old schemes of PKCS#8, and Bun ChaCha20 and the old scheme with two-key Triple DES.
 */
export function hasCipher(name: string): boolean {
  return getCiphers().includes(name);
}

export interface Decryption {
  readonly cipher: string;
  readonly key: Uint8Array;
  readonly iv: Uint8Array;
  /** GCM's tag. */
  readonly tag?: Uint8Array;
  /** Makes the error for a runtime that lists the cipher, and then refuses it. */
  unsupported(): Error;
}

/** Decrypts whole blocks, and leaves their padding on. The plaintext lasts only as long as `read` runs. */
export function withPlaintext<T>(
  { cipher, key, iv, tag, unsupported }: Decryption,
  ciphertext: Uint8Array,
  read: (plain: Uint8Array) => T,
): T {
  const decipher = attempt(() => createDecipheriv(cipher, key, iv).setAutoPadding(false));
  if (!decipher) throw unsupported();
  if (tag) (decipher as DecipherGCM).setAuthTag(tag);
  const plain = attempt(() => decipher.update(ciphertext));
  if (!plain) throw wrongPassphrase();
  try {
    if (!attempt(() => decipher.final())) throw wrongPassphrase();
    return read(plain);
  } finally {
    plain.fill(0);
  }
}
