import { SplitpowError } from './errors.js';

/** A draw that succeeds at least half of the time fails this often in a row with probability 2^-128 at most. */
const TRIES = 128;

/** Repeats a draw until it gives a result. Only a fault makes it keep failing, and that must not hang the caller. */
export function drawUntilFit<T>(what: string, draw: (failures: number) => T | undefined): T {
  for (let failures = 0; failures < TRIES; failures++) {
    const result = draw(failures);
    if (result !== undefined) return result;
  }
  throw keepsFailing(what);
}

export function keepsFailing(what: string): SplitpowError {
  const message = `no usable ${what} came of many tries; suspect the random source, the memory or the hardware`;
  return new SplitpowError('FAULT_DETECTED', message);
}
