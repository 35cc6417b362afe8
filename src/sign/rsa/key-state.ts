import type { RsaMaterial } from '../../keys/material.js';
import type { KernelName } from '../../methods/problem.js';

/** What is worked out once for a key on a kernel. It goes when the key does, and can always be made again. */
export class KeyStates<T> {
  readonly #states = new WeakMap<RsaMaterial, Partial<Record<KernelName, T>>>();
  readonly #unwiped: T[] = [];

  obtain(key: RsaMaterial, kernel: KernelName, make: () => T): T {
    const states = this.#states.get(key) ?? {};
    if (!states[kernel]) {
      states[kernel] = make();
      this.#states.set(key, states);
    }
    return states[kernel];
  }

  /** Forgets the key's states, and then wipes them. If that is interrupted, the next call finishes it. */
  discard(key: RsaMaterial, wipe: (state: T) => void): void {
    const states = Object.values(this.#states.get(key) ?? {});
    this.#states.delete(key);
    this.#unwiped.push(...states);
    for (const state of this.#unwiped) wipe(state);
    this.#unwiped.length = 0;
  }
}
