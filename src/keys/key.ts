/** The Key that users hold, and what it may be used for by the `use` and `key_ops` of RFC 7517, sections 4.2 and 4.3. */

import { kindOf } from '../api/input/values.js';
import type { CurveName } from '../curves/parameters.js';
import { SplitpowError } from '../support/errors.js';
import type { Key } from './api.js';
import type { KeyMaterial } from './key-type.js';
import { shown } from './refusals.js';

/** A key's material is kept here, and not in a #private field, which a browser's console would show. */
const materials = /* @__PURE__ */ new WeakMap<object, KeyMaterial>();

class SplitpowKey implements Key {
  declare readonly type: Key['type'];
  declare readonly bits: number;
  declare readonly curve?: CurveName;
  declare readonly isPrivate: boolean;
  #publicKey: Key | undefined;

  constructor(material: KeyMaterial) {
    materials.set(this, material);
    this.type = material.type;
    this.bits = material.bits;
    if (material.curve) this.curve = material.curve.name;
    this.isPrivate = material.secret !== undefined;
    Object.freeze(this);
  }

  get publicKey(): Key {
    if (!this.isPrivate) return this;
    if (!this.#publicKey) {
      const { secret: _, keyOps, ...half } = materialOf(this);
      this.#publicKey = keyFrom(Object.assign(half, { keyOps: keyOps && publicOps(keyOps) }));
    }
    return this.#publicKey;
  }
}

/** Wraps material that has been checked, and that nobody will change. */
export function keyFrom(material: KeyMaterial): Key {
  return new SplitpowKey(material);
}

export function isKey(value: unknown): value is Key {
  return materials.has(value as object);
}

/** Gives the same object on every call. It is shared, so never write to its bytes, and never hand them out. */
export function materialOf(key: Key): KeyMaterial {
  const material = materials.get(key);
  if (material) return material;
  throw new SplitpowError('INVALID_ARGUMENT', `key must be a Key from importKey or generateKey, not ${kindOf(key)}`, {
    field: 'key',
  });
}

/** Gives a key's secret, or throws if the key is public. */
export function requirePrivate<T>(secret: T | undefined): T {
  if (secret !== undefined) return secret;
  const message = 'this is a public key, which can only verify or encrypt; give the private key instead';
  throw new SplitpowError('PRIVATE_KEY_REQUIRED', message, { field: 'key' });
}

/** The `use` of a key that only certifies others. No operation below has this `use`, so such a key can only be exported. */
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

/** The `key_ops` of a private key's public half. */
function publicOps(keyOps: readonly string[]): string[] {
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
    { field: 'key', reason: 'not-permitted' },
  );
}
