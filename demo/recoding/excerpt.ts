/** A position, or undefined for a run of positions that is left out. */
export type Slot = number | undefined;

/**
 * Picks positions out of `count`: all of the `foci`, and as many of their neighbours as fit in `limit` slots. Each gap
 * takes a slot too, so the limit is sure to be met only if it is more than twice the number of foci.
 */
export function excerpt(count: number, foci: readonly number[], limit: number): Slot[] {
  if (count <= limit) return Array.from({ length: count }, (_, at) => at);
  const centres = foci.length ? foci.map((focus) => Math.min(focus, count - 1)) : [0];
  const kept = new Set(centres);
  for (let reach = 1; reach < limit; reach++) {
    for (const at of centres.flatMap((centre) => [centre - reach, centre + reach])) {
      if (at >= 0 && at < count && slots([...kept, at], count).length <= limit) kept.add(at);
    }
  }
  return slots([...kept], count);
}

/** A gap of one position takes as much room as the position, which is shown instead. */
function slots(positions: readonly number[], count: number): Slot[] {
  const sorted = [...new Set(positions), count].sort((a, b) => a - b);
  const withGaps = sorted.flatMap((at, index) => {
    const skipped = at - (sorted[index - 1] ?? -1) - 1;
    return skipped ? [skipped === 1 ? at - 1 : undefined, at] : [at];
  });
  return withGaps.slice(0, -1);
}

/** A number, with its middle left out if it has more than `figures` characters. */
export function abridge(value: bigint | number, figures = 12): string {
  const text = String(value).replace('-', '−');
  return text.length > figures ? `${text.slice(0, (figures >> 1) - 1)}…${text.slice(2 - (figures >> 1))}` : text;
}
