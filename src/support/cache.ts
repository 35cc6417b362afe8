/** A map that drops the least recently used values once their weights add up to more than its capacity. */
export class BoundedCache<K, V> {
  readonly #entries = new Map<K, { readonly value: V; readonly weight: number }>();
  readonly #capacity: number;
  readonly #weigh: ((value: V) => number) | undefined;

  /** Without `weigh`, each value weighs 1. */
  constructor(capacity: number, weigh?: (value: V) => number) {
    this.#capacity = capacity;
    this.#weigh = weigh;
  }

  /** The value for this key, made if it is not there. Nothing is kept if `make` throws. */
  obtain(key: K, make: () => V): V {
    const known = this.#entries.get(key);
    if (known) {
      this.#entries.delete(key);
      this.#entries.set(key, known);
      return known.value;
    }
    const value = make();
    const weight = this.#weigh?.(value) ?? 1;
    if (weight > this.#capacity) return value;
    // The total is summed afresh, since an exception could put a running total out of step for good.
    let total = weight;
    if (this.#weigh) for (const entry of this.#entries.values()) total += entry.weight;
    else total += this.#entries.size;
    // To find the oldest key, an engine steps over all that were deleted before it. So a large cache drops several at once.
    const most = total > this.#capacity ? this.#capacity - (this.#capacity >> 6) : total;
    for (const [oldKey, old] of total > most ? this.#entries : []) {
      if (total <= most) break;
      this.#entries.delete(oldKey);
      total -= old.weight;
    }
    this.#entries.set(key, { value, weight });
    return value;
  }

  has(key: K): boolean {
    return this.#entries.has(key);
  }
}
