/**
 * A call can be killed without unwinding, as by a timeout of node:vm. No `finally` then runs, so its secrets stay in
 * memory. A call runs none of its caller's code while it holds such memory, so any that is held when a public call
 * begins belongs to a dead one.
 */

const reclaimers: (() => void)[] = [];

/** `reclaim` is run at the start of every public call, so it must be quick when there is nothing to do. */
export function onNextCalls(reclaim: () => void): void {
  reclaimers.push(reclaim);
}

export function reclaimKilledCalls(): void {
  for (const reclaim of reclaimers) reclaim();
}
