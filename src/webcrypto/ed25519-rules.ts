/**
 * splitpow refuses some Ed25519 signatures that platforms accept: all under a key that lacks the generator's order, and
 * those whose R is the identity. A verdict must not depend on who gave it, so the platform's are held to the same rules.
 */
import { ED25519_BYTES } from '../schemes/ed25519/key.js';
import { encodesIdentity } from '../schemes/ed25519/scheme.js';
import type { SignatureAlgorithm } from './algorithms.js';
import { viewOf } from './buffers.js';
import { learn } from './keys.js';

export const ED25519 = 'Ed25519';

/** Gives false for any other kind of key, and for one that cannot be learnt. It reads the signature before it returns. */
export async function breaksEd25519Rules(
  subtle: SubtleCrypto,
  key: unknown,
  signature: unknown,
  algorithms: readonly SignatureAlgorithm[],
): Promise<boolean> {
  // No secret is exported for this, such as an HMAC key whose algorithm could not be read.
  // The class's getter comes first, since a program can give a key a `type` of its own.
  if ((Reflect.get(Object.getPrototypeOf(key), 'type', key) ?? (key as CryptoKey).type) !== 'public') return false;
  const r = viewOf(signature)?.subarray(0, ED25519_BYTES);
  const isIdentity = r !== undefined && encodesIdentity(r);
  const learnt = await learn(subtle, key as CryptoKey, algorithms);
  return learnt?.algorithm.name === ED25519 && (!learnt.key || isIdentity);
}
