/** The sizes of batches, which the planner must price just as the kernel runs them. */

/** A batch is a list of exponents that go through one program together. A longer list is cut into batches of this many. */
export const BATCH_ITEMS = 256;
/** Transposing a row costs about as much as five plain scans, so fewer exponents than this go through one at a time. */
export const FEWEST_IN_BATCH = 6;
/** The exponents that one pass over a row serves, in a batch. */
export const SHUFFLE_LANES = 16;

/** A batch is cut into parts whose staged entries take this much: the least for a small table, and the most for a large one. */
const LEAST_STAGED_BYTES = 2 ** 20;
const MOST_STAGED_BYTES = 3 * 2 ** 20;

export function withFullLanes(items: number): number {
  return SHUFFLE_LANES * Math.ceil(items / SHUFFLE_LANES);
}

/**
 * How many of `count` exponents go through a program together, if each stages `itemBytes`. It is 1 if they go one at a time.
 * Each part transposes the whole table, so a large table repays parts that overflow the processor's cache.
 */
export function itemsTogether(count: number, itemBytes: number, tableBytes: number): number {
  if (count < FEWEST_IN_BATCH || SHUFFLE_LANES * itemBytes > MOST_STAGED_BYTES) return 1;
  const room = Math.min(Math.max(3 * tableBytes, LEAST_STAGED_BYTES), MOST_STAGED_BYTES);
  const passes = Math.max(Math.floor(room / itemBytes / SHUFFLE_LANES), 1);
  const most = Math.min(passes * SHUFFLE_LANES, BATCH_ITEMS);
  return Math.min(withFullLanes(count / Math.ceil(count / most)), count);
}
