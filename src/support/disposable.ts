import { SplitpowError } from './errors.js';
import { reclaimKilledCalls } from './killed-calls.js';

/** An object that can give its memory back early, by `dispose()` or by `using`. It is safe never to do so. */
export type Disposable = { dispose(): void } & { [Symbol.dispose]: () => void };

/** Adds Symbol.dispose, where the runtime has it, and freezes the object. */
export function disposable<T extends { dispose(): void }>(object: T): T & Disposable {
  if (Symbol.dispose) Object.defineProperty(object, Symbol.dispose, { value: object.dispose });
  return Object.freeze(object) as T & Disposable;
}

/** What a disposable object holds. It goes out of use before it is released, so nothing half wiped is ever used. */
export class Held<T> {
  readonly #what: string;
  readonly #release: (state: T) => void;
  #state: T | undefined;
  #disposed = false;

  /** If `release` is interrupted, the next `dispose` calls it again. */
  constructor(what: string, state: T, release: (state: T) => void) {
    this.#what = what;
    this.#state = state;
    this.#release = release;
  }

  get(): T {
    if (!this.#disposed) return this.#state as T;
    throw new SplitpowError('DISPOSED', `this ${this.#what} has been disposed; create a new one`);
  }

  dispose(): void {
    this.#disposed = true;
    reclaimKilledCalls();
    if (this.#state !== undefined) this.#release(this.#state);
    this.#state = undefined;
  }
}
