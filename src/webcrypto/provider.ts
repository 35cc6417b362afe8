/** A Crypto of splitpow's own, in front of the platform's, which it leaves as it is. */
import { type Hooks, type Method, standIn } from './hook.js';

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
      const next = (given: readonly unknown[]): unknown => Reflect.apply(current(), target, given);
      return Object.hasOwn(hooks, name) ? hooks[name](target as SubtleCrypto, args, next) : next(args);
    });
    Object.defineProperty(self, name, { value, enumerable: true, configurable: true, writable: true });
  }
  return self;
}
