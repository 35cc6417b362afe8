/** Random toy numbers for exercises. They protect nothing, so Math.random will do. */

/** Draws a whole number from `least` to `most`, both included. */
export function between(least: number, most: number): number {
  return least + Math.floor(Math.random() * (most - least + 1));
}

export function pick<T>(items: readonly T[]): T {
  return items[between(0, items.length - 1)];
}
