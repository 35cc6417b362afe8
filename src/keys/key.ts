import { kindOf } from '../api/input/values.js';
import type { CurveName } from '../curves/api.js';
import { SplitpowError } from '../support/errors.js';
import type { Key } from './api.js';
import type { KeyMaterial } from './key-type.js';
import { publicOps } from './restrictions.js';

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
  throw new SplitpowError('INVALID_ARGUMENT', `key must be a Key from importKey or generateKey, not ${kindOf(key)}`);
}

/** Gives a key's secret, or throws if the key is public. */
export function requirePrivate<T>(secret: T | undefined): T {
  if (secret !== undefined) return secret;
  const message = 'this is a public key, which can only verify or encrypt; give the private key instead';
  throw new SplitpowError('PRIVATE_KEY_REQUIRED', message);
}
