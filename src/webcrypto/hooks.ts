/**
 * A hook stands in front of one of the platform's methods. There are two ways to put the same hooks in place: a provider,
 * which leaves the platform as it is, and an installation, which changes the global `crypto.subtle`.
 */

import { refuseSurplus } from '../api/input/arguments.js';

/** It gets the arguments as they were given, however few or wrong. `next` passes them, or others, to the platform's method. */
export type Hook = (subtle: SubtleCrypto, args: readonly unknown[], next: Next) => unknown;

export type Next = (args?: readonly unknown[]) => unknown;

/** Each is listed under the name of its method of SubtleCrypto. */
export type Hooks = Readonly<Record<string, Hook>>;

type Method = (this: unknown, ...args: unknown[]) => unknown;

/** Makes a method that has the name and the length of the original. */
function standIn(original: Method, call: (receiver: unknown, args: unknown[]) => unknown): Method {
  const { method } = {
    method(this: unknown, ...args: unknown[]) {
      return call(this, args);
    },
  };
  return Object.defineProperties(method, { name: { value: original.name }, length: { value: original.length } });
}

/** Makes a Crypto of splitpow's own, in front of the platform's. */
export function makeProvider(hooks: Hooks): Crypto {
  // It is read once, so that a program may put the provider in its place.
  const platform = globalThis.crypto as Crypto | undefined;
  // A page that is not a secure context has no `subtle`.
  const subtle = platform?.subtle && facade(platform.subtle, hooks);
  return Object.defineProperty(facade(platform ?? {}, {}), 'subtle', { value: subtle, enumerable: true }) as Crypto;
}

/** Makes an object of the target's class, which forwards each member to it, whatever members this platform has. */
function facade(target: object, hooks: Hooks): object {
  const self = Object.create(Object.getPrototypeOf(target));
  for (const name in target) {
    const current = (): Method => Reflect.get(target, name);
    // Node's Crypto has the class CryptoKey among its members.
    if (typeof current() !== 'function' || name === 'CryptoKey') {
      Object.defineProperty(self, name, { get: current, enumerable: true, configurable: true });
      continue;
    }
    const value = standIn(current(), (receiver, args) => {
      // The platform knows what to say to a wrong `this`.
      if (receiver !== self && receiver !== target) return Reflect.apply(current(), receiver, args);
      const next: Next = (passed = args) => Reflect.apply(current(), target, passed);
      return Object.hasOwn(hooks, name) ? hooks[name](target as SubtleCrypto, args, next) : next();
    });
    Object.defineProperty(self, name, { value, enumerable: true, configurable: true, writable: true });
  }
  return self;
}

/** All copies of the package share one, so its shape must not change. It leads to no key. */
interface Installation {
  /** Each caller's own undo. */
  readonly callers: Set<() => void>;
  readonly removals: (() => void)[];
}

const INSTALLATION = /* @__PURE__ */ Symbol.for('splitpow.webcrypto.installation');
const shared = globalThis as { [INSTALLATION]?: Installation };

/** Makes `install`, which puts the hooks on the platform's own object, and gives a function that takes them off again. */
export function installFor(hooks: Hooks): () => () => void {
  return function install(...surplus: unknown[]) {
    refuseSurplus(surplus, 'install');
    const installation = shared[INSTALLATION] ?? newInstallation(hooks);
    const undo = (): void => {
      if (!installation.callers.delete(undo) || installation.callers.size > 0) return;
      delete shared[INSTALLATION];
      for (const remove of installation.removals) remove();
    };
    Object.defineProperty(shared, INSTALLATION, { value: installation, configurable: true });
    installation.callers.add(undo);
    return undo;
  };
}

/** Its methods only pass calls on while it has no caller: until it is complete, and after the last undo. */
function newInstallation(hooks: Hooks): Installation {
  const { callers, removals }: Installation = { callers: new Set(), removals: [] };
  const subtle = (globalThis.crypto as Crypto | undefined)?.subtle;
  if (!subtle) return { callers, removals };

  for (const [name, hook] of Object.entries(hooks)) {
    // A method is replaced where it is found: on a prototype, or on the object if another library has put one there.
    let owner: object = subtle;
    while (!Object.hasOwn(owner, name)) owner = Object.getPrototypeOf(owner);
    const original: Method = Reflect.get(subtle, name);
    const method = standIn(original, (receiver, args) => {
      const next: Next = (passed = args) => Reflect.apply(original, receiver, passed);
      // The platform knows what to say to a wrong `this`.
      return callers.size > 0 && receiver === subtle ? hook(subtle, args, next) : next();
    });
    Object.assign(owner, { [name]: method });
    // If another library has wrapped this method since, that library's must stay.
    removals.push(() => Reflect.get(owner, name) === method && Reflect.set(owner, name, original));
  }
  return { callers, removals };
}
