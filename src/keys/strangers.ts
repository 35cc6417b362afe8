/**
 * Reads the keys of a call that verifies under many. Each is taken just if createVerifier would take it. But a key that is refused
 * gives undefined, and a key on a curve is not checked here: its point goes on as bytes, to be checked in wasm with the others.
 */
import { isPlainObject } from '../api/input/options.js';
import { asBytes, isBuffer, readBytes } from '../api/input/values.js';
import { BoundedCache } from '../support/cache.js';
import { SplitpowError } from '../support/errors.js';
import { publicName } from './choose.js';
import type { Members } from './containers/jwk.js';
import { isKey, keyFrom, materialOf, requireUse } from './key.js';
import { type KeyFields, type KeyMaterial, type KeyType, typeOf } from './key-type.js';
import { asKey, checked, type Finish } from './read-object.js';
import { invalidKey } from './refusals.js';
import { WorkLimit } from './work-limit.js';

export interface StrangersKey {
  /** The public key. If there is a `point`, this tells only its type, its curve and its `alg`. */
  readonly material: KeyMaterial;
  /** A point in a raw format, which is not checked. It may be the caller's own array. */
  readonly point?: Uint8Array | undefined;
}

/** The forms and types of key that an entry point takes. */
export interface KeyForms {
  readonly types: readonly KeyType[];
  /** Whether a key may be text or bytes. */
  readonly isEncoded: boolean;
  /** Reads any input but a Key, for its public half. */
  read(input: unknown, finish: Finish): KeyMaterial;
  /** What raw keys have said of their type and curve so far, and what that proved to mean. */
  readonly rawKinds: (readonly [type: unknown, curve: unknown, material: KeyMaterial])[];
}

/** This many keys of a call are remembered, in case they repeat. Longer text is not worth keeping. */
const REMEMBERED_KEYS = 256;
const REMEMBERED_CHARACTERS = 0x4000;

/** A reader serves one call. */
export class StrangersReader {
  readonly #forms: KeyForms;
  readonly #mayServe: (type: KeyType) => boolean;
  readonly #work = new WorkLimit('share the items among several calls, or pass keys from importKey');
  /** By the input, if that cannot change. */
  readonly #byInput = new BoundedCache<unknown, StrangersKey | undefined>(REMEMBERED_KEYS);
  readonly #dsaKeys = new BoundedCache<string, KeyMaterial>(REMEMBERED_KEYS);

  /** `mayServe` is false for a type that the call's options rule out, whose keys are then not worth a costly check. */
  constructor(forms: KeyForms, mayServe: (type: KeyType) => boolean) {
    this.#forms = forms;
    this.#mayServe = mayServe;
  }

  /** Throws if the input is of the wrong type, which is the program's mistake. Whatever is inside may be a stranger's. */
  check(input: unknown): void {
    if (isRaw(input)) {
      readBytes(input.publicKey, 'key.publicKey');
      const saysCurve = input.type !== undefined && (input.type !== 'ec' || input.curve !== undefined);
      if (saysCurve || this.#forms.types.length === 1) return;
    } else if (typeof input === 'string' || asBytes(input)) {
      if (this.#forms.isEncoded) return;
    } else if (typeof input === 'object' && input !== null && !isProgramsMistake(input)) return;
    // The usual reader refuses all of these, and knows what to advise.
    this.#forms.read(input, checked);
  }

  /** Gives undefined if the key is malformed, is not supported, or may not verify. */
  read(input: unknown): StrangersKey | undefined {
    if (isRaw(input)) return this.#readRaw(input);
    this.check(input);
    const isLasting = typeof input === 'string' ? input.length <= REMEMBERED_CHARACTERS : isKey(input);
    return isLasting ? this.#byInput.obtain(input, () => this.#readAny(input)) : this.#readAny(input);
  }

  /** Only the first of its kind goes through the usual reader. */
  #readRaw({ type, curve, publicKey }: Members): StrangersKey | undefined {
    const point = readBytes(publicKey, 'key.publicKey');
    const { rawKinds } = this.#forms;
    for (const kind of rawKinds) if (kind[0] === type && kind[1] === curve) return { material: kind[2], point };
    const copy = { type, curve, publicKey: point };
    this.check(copy);
    const key = this.#readAny(copy);
    // A key with a type may give any text for its curve, so only the curve's own name is kept.
    if (key?.point && (curve === undefined || curve === key.material.curve?.name))
      rawKinds.push([type, curve, key.material]);
    return key;
  }

  #readAny(input: unknown): StrangersKey | undefined {
    try {
      let point: Uint8Array | undefined;
      const key = asKey(input);
      const read = key
        ? materialOf(key.publicKey)
        : this.#forms.read(input, (fields, types) => {
            const type = typeOf(fields, types);
            if (!this.#mayServe(type)) throw invalidKey('the options rule out its type');
            point = type.encodePoint?.(fields);
            if (!point) return this.#check(fields, types);
            const { curve = type.curves[0] } = fields as KeyMaterial;
            return Object.assign(fields, { curve, bits: curve.parameters.bits });
          });
      const material = read.secret ? materialOf(keyFrom(read).publicKey) : read;
      requireUse(material, ['verify']);
      return { material, point: point ?? typeOf(material, this.#forms.types).encodePoint?.(material) };
    } catch (error) {
      if (error instanceof SplitpowError && !this.#work.isSpent && KEYS_FAULTS.includes(error.code)) return undefined;
      throw error;
    }
  }

  /** The check of a public DSA key takes a power, so a key that repeats must not pay for it again. */
  #check(fields: KeyFields, types: readonly KeyType[]): KeyMaterial {
    const check = (): KeyMaterial => this.#work.check(fields, types);
    const { type, x, algorithm, use, keyOps } = fields as KeyFields & { x?: bigint };
    const isPlainDsa = type === 'dsa' && (x ?? algorithm ?? use ?? keyOps) === undefined;
    const name = isPlainDsa ? publicName(fields) : undefined;
    return name ? this.#dsaKeys.obtain(name, check) : check();
  }
}

/** The codes of the errors that a key itself can cause. */
const KEYS_FAULTS = ['INVALID_KEY', 'UNSUPPORTED_KEY', 'ENCRYPTED_KEY', 'LIMIT_EXCEEDED', 'INVALID_ARGUMENT'];

/** Whether this is an object that has a `publicKey`, and says no more than its type and curve besides. */
function isRaw(input: unknown): input is Members {
  if (!isPlainObject(input) || input.publicKey === undefined) return false;
  for (const name in input) if (name !== 'publicKey' && name !== 'type' && name !== 'curve') return false;
  return true;
}

/** These objects are one step away from a key, and no stranger can send them. */
function isProgramsMistake(input: object): boolean {
  const { then, extractable } = input as Members;
  const isNoBytes = ArrayBuffer.isView(input) || isBuffer(input);
  return isNoBytes || typeof then === 'function' || (extractable === false && !isPlainObject(input));
}
