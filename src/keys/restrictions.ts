/** What a key may be used for, by the `use` and `key_ops` of its JWK (RFC 7517, sections 4.2 and 4.3). */

import { SplitpowError } from '../support/errors.js';
import { jwkMember, type Members } from './containers/jwk.js';
import type { KeyMaterial, Restrictions } from './key-type.js';
import { invalidKey, shown } from './refusals.js';

/** The `use` of a key that only certifies others. It is not one that permits any operation here. */
export const AUTHORITY = 'cert-authority';

/** Each operation, with the `use` that permits it and the values of `key_ops` that do. */
const OPERATIONS = {
  sign: ['sig', 'sign'],
  verify: ['sig', 'verify'],
  encrypt: ['enc', 'encrypt', 'wrapKey'],
  decrypt: ['enc', 'decrypt', 'unwrapKey'],
};

export type Operation = keyof typeof OPERATIONS;

const PUBLIC_COUNTERPARTS: Readonly<Record<string, string>> = {
  sign: 'verify',
  decrypt: 'encrypt',
  unwrapKey: 'wrapKey',
};

/** A restriction that cannot be read is an error, since a key without it could do more than was meant. */
export function readUses(jwk: Members): Restrictions {
  const use = jwkMember(jwk, 'use');
  if (use !== undefined && typeof use !== 'string') throw invalidKey("the JWK's use must be a string");
  // A key vault's client library gives the second spelling.
  const given = jwkMember(jwk, 'key_ops') ?? jwkMember(jwk, 'keyOps');
  if (given === undefined) return { use };
  const keyOps = Array.isArray(given) ? [...given] : undefined;
  if (keyOps?.every((name) => typeof name === 'string')) return { use, keyOps };
  throw invalidKey("the JWK's key_ops must be an array of strings");
}

/** The `key_ops` of a private key's public half. */
export function publicOps(keyOps: readonly string[]): string[] {
  return [
    ...new Set(keyOps.map((name) => (Object.hasOwn(PUBLIC_COUNTERPARTS, name) ? PUBLIC_COUNTERPARTS[name] : name))),
  ];
}

/** Throws unless the key may do at least one of these operations. `what` names them for the message. */
export function requireUse(key: KeyMaterial, operations: readonly Operation[], what: string = operations[0]): void {
  const { use, keyOps, secret } = key;
  const isPermitted = (operation: Operation): boolean => {
    const [neededUse, ...names] = OPERATIONS[operation];
    // WebCrypto writes an empty list on the public half of a pair that was made only to sign.
    const isListed = !keyOps || (!secret && keyOps.length === 0) || keyOps.some((name) => names.includes(name));
    return isListed && (use ?? neededUse) === neededUse;
  };
  if (operations.some(isPermitted)) return;
  const limits = [
    use && `its use is ${shown(use)}`,
    keyOps && `its key_ops are [${keyOps.slice(0, 8).map(shown).join(', ')}]`,
  ];
  const advice = "use another key, or to lift that, import exportKey(key, 'numbers')";
  throw new SplitpowError(
    'UNSUPPORTED_KEY',
    `this key may not ${what}, as ${limits.filter(Boolean).join(' and ')}; ${advice}`,
    { reason: 'not-permitted' },
  );
}
