/** Puts the hooks on the platform's own objects, and takes them off again. */
import { attempt } from '../support/attempt.js';
import { type Hook, type Hooks, type Method, standIn } from './hook.js';

/** All copies of the package share one, so its shape must not change. It leads to no key. */
interface Installation {
  /** Each caller's own undo. */
  readonly callers: Set<() => void>;
  readonly removals: (() => void)[];
}

const INSTALLATION = /* @__PURE__ */ Symbol.for('splitpow.webcrypto.installation');
const shared = globalThis as { [INSTALLATION]?: Installation };

export function installHooks(hooks: Hooks, toCryptoKey: Hook<unknown>): () => void {
  const installation = shared[INSTALLATION] ?? newInstallation(hooks, toCryptoKey);
  const undo = (): void => {
    if (!installation.callers.delete(undo) || installation.callers.size > 0) return;
    delete shared[INSTALLATION];
    for (const remove of installation.removals) remove();
  };
  Object.defineProperty(shared, INSTALLATION, { value: installation, configurable: true });
  installation.callers.add(undo);
  return undo;
}

/** Its methods only pass calls on while it has no caller: until it is complete, and after the last undo. */
function newInstallation(hooks: Hooks, toCryptoKey: Hook<unknown>): Installation {
  const { callers, removals }: Installation = { callers: new Set(), removals: [] };

  /** Replaces a method where the object finds it: on a prototype, or on itself if another library has put one there. */
  function wrap(object: object, name: string, hook: Hook<unknown>): void {
    let owner = object;
    while (!Object.hasOwn(owner, name)) owner = Object.getPrototypeOf(owner);
    const original: Method = Reflect.get(object, name);
    const method = standIn(original, (receiver, args) => {
      const next = (given: readonly unknown[]): unknown => Reflect.apply(original, receiver, given);
      return callers.size > 0 ? hook(receiver, args, next) : next(args);
    });
    Object.assign(owner, { [name]: method });
    // If another library has wrapped this method since, that library's must stay.
    removals.push(() => Reflect.get(owner, name) === method && Reflect.set(owner, name, original));
  }

  const subtle = (globalThis.crypto as Crypto | undefined)?.subtle;
  if (subtle) {
    for (const [name, hook] of Object.entries(hooks)) {
      // The platform knows what to say to a wrong `this`.
      wrap(subtle, name, (receiver, args, next) => (receiver === subtle ? hook(subtle, args, next) : next(args)));
    }
    const keyObject = sampleKeyObject();
    if (keyObject && 'toCryptoKey' in keyObject) wrap(keyObject, 'toCryptoKey', toCryptoKey);
  }
  return { callers, removals };
}

interface NodeProcess {
  getBuiltinModule?(name: 'node:crypto'): { createPublicKey(key: object): object } | undefined;
}

/** Node does not export the class of its asymmetric keys, so it is reached through one of them. */
function sampleKeyObject(): object | undefined {
  // Runtimes that imitate Node may have no such keys.
  return attempt(() =>
    (globalThis as { process?: NodeProcess }).process
      ?.getBuiltinModule?.('node:crypto')
      ?.createPublicKey({ format: 'jwk', key: { kty: 'OKP', crv: 'Ed25519', x: 'A'.repeat(43) } }),
  );
}
