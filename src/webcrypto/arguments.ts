/**
 * Reads the arguments of WebCrypto's `sign` and `verify`. Platforms differ in how often they run an argument's getters,
 * and in what order. So this runs none, and a call that has one is left to the platform.
 */
import type { HashFunction } from '../hash/hashes.js';
import type { CurveKeyType } from '../keys/key-type.js';
import type { Scheme } from '../schemes/scheme.js';
import type { Bytes } from '../support/bytes.js';
import { attempt } from '../support/errors.js';

/** A WebCrypto algorithm that splitpow can take on. */
export interface SignatureAlgorithm {
  /** As a CryptoKey spells it. */
  readonly name: string;
  readonly type: CurveKeyType;
  readonly scheme: Scheme;
  /** If it has a member `hash`, these are the ones that splitpow has, by their WebCrypto names in lower case. */
  readonly hashes?: ReadonlyMap<string, HashFunction>;
}

/** All that an `algorithm` argument says about a signature. */
export interface Form {
  readonly algorithm: SignatureAlgorithm;
  readonly hash?: HashFunction;
}

/** Reads the argument `algorithm`. Gives undefined if splitpow does not take it on. */
export function readForm(identifier: unknown, algorithms: readonly SignatureAlgorithm[]): Form | undefined {
  const wanted = nameOf(identifier);
  const algorithm = algorithms.find(({ name }) => name.toLowerCase() === wanted);
  if (!algorithm?.hashes) return algorithm && { algorithm };
  const hash = algorithm.hashes.get(nameOf(plainMember(identifier, 'hash')) ?? '');
  return hash && { algorithm, hash };
}

function nameOf(identifier: unknown): string | undefined {
  const name = isObject(identifier) ? plainMember(identifier, 'name') : identifier;
  return typeof name === 'string' ? name.toLowerCase() : undefined;
}

/** Gives a member that the object holds itself, as data. A Proxy cannot be told apart, so its `get` has the last word. */
function plainMember(object: unknown, name: string): unknown {
  return attempt(() => {
    const isData = isObject(object) && 'value' in (Object.getOwnPropertyDescriptor(object, name) ?? {});
    return isData ? Reflect.get(object, name) : undefined;
  });
}

function isObject(value: unknown): value is object {
  return typeof value === 'object' && value !== null;
}

/** Gives a function that asks a built-in getter, where the runtime has it. Looking the getter up at each call is far slower. */
function builtIn<T>(prototype: object, name: PropertyKey): (value: unknown) => T {
  const get = Object.getOwnPropertyDescriptor(prototype, name)?.get ?? (() => undefined);
  return Function.prototype.call.bind(get);
}

const gettersOfView = (prototype: object) => ({
  buffer: builtIn<ArrayBuffer>(prototype, 'buffer'),
  offset: builtIn<number>(prototype, 'byteOffset'),
  length: builtIn<number>(prototype, 'byteLength'),
});

const TYPED_ARRAY_PROTOTYPE = /* @__PURE__ */ Object.getPrototypeOf(Uint8Array.prototype);
const TYPED_ARRAY = /* @__PURE__ */ gettersOfView(TYPED_ARRAY_PROTOTYPE);
const DATA_VIEW = /* @__PURE__ */ gettersOfView(DataView.prototype);
const typedArrayName = /* @__PURE__ */ builtIn<string | undefined>(TYPED_ARRAY_PROTOTYPE, Symbol.toStringTag);
const lengthOfBuffer = /* @__PURE__ */ builtIn<number>(ArrayBuffer.prototype, 'byteLength');
const isResizable = /* @__PURE__ */ builtIn<boolean | undefined>(ArrayBuffer.prototype, 'resizable');

/**
 * Gives a view of a BufferSource: an ArrayBuffer, or any view of one, from any realm. Like the platform, it asks the
 * built-in getters, and not properties that the value may have of its own. It gives undefined for any other value, and
 * for a buffer that is shared, detached or resizable, since some platforms refuse those.
 */
export function viewOf(source: unknown): Bytes | undefined {
  return attempt(() => {
    const view = ArrayBuffer.isView(source) && (typedArrayName(source) ? TYPED_ARRAY : DATA_VIEW);
    const buffer = view ? view.buffer(source) : (source as ArrayBuffer);
    // This getter throws for anything but an ArrayBuffer, and so for a SharedArrayBuffer.
    const length = lengthOfBuffer(buffer);
    if (isResizable(buffer)) return undefined;
    return view ? new Uint8Array(buffer, view.offset(source), view.length(source)) : new Uint8Array(buffer, 0, length);
  });
}
