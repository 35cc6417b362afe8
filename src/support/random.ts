/**
 * Random bytes of two kinds. Those that a secret or a verdict rests on come straight from the system, and are checked.
 * Those that only hedge a value, which is safe without them, come from a pool.
 */
import { type Bytes, byteLength, equalBytes } from './bytes.js';
import { faultDetected, rethrowIfOutOfStack, SplitpowError } from './errors.js';
import { bitLength, bytesToBigint } from './integer.js';

/** One call to the system's source costs about as much as 4 KiB from it, so small requests share a call. */
const POOL_BYTES = 4096;
/** The most that getRandomValues gives at once. */
const CALL_BYTES = 65_536;

/** A good source fails the check on this many bytes with probability below 2^-240. */
const LEAST_CHECKED_BYTES = 32;

/** Starting a pool loads node:v8, for the check below, which would add milliseconds to a process that signs once. */
const DRAWS_BEFORE_POOL = 4;

let draws = 0;
let pool: Bytes | undefined;
let used = POOL_BYTES;

interface NodeProcess {
  getBuiltinModule?(name: 'v8'): { startupSnapshot?: { isBuildingSnapshot(): boolean } } | undefined;
  execArgv?: string[];
}

/** A pool saved in a Node start-up snapshot would give every process that starts from it the same bytes. */
function isBuildingSnapshot(): boolean {
  const node = (globalThis as { process?: NodeProcess }).process;
  if (!node?.getBuiltinModule) return node?.execArgv?.some((flag) => flag.startsWith('--build-snapshot')) ?? false;
  try {
    return Boolean(node.getBuiltinModule('v8')?.startupSnapshot?.isBuildingSnapshot());
  } catch (error) {
    rethrowIfOutOfStack(error);
    return false; // Runtimes that imitate Node throw 'not implemented', and make no such snapshots.
  }
}

function fillFromSystem(out: Bytes): void {
  try {
    for (let at = 0; at < out.length; at += CALL_BYTES) crypto.getRandomValues(out.subarray(at, at + CALL_BYTES));
  } catch (cause) {
    rethrowIfOutOfStack(cause);
    const message =
      'the random source, crypto.getRandomValues, is missing or blocked; workerd allows it only in a handler';
    throw new SplitpowError('UNSUPPORTED_RUNTIME', message, { cause });
  }
}

/** Fills out[start..] with bytes for a hedge. They are not checked. The pool keeps no copy of what it gave. */
export function fillHedge(out: Bytes, start = 0): void {
  const length = out.length - start;
  if (length > POOL_BYTES / 8 || (!pool && (++draws <= DRAWS_BEFORE_POOL || isBuildingSnapshot()))) {
    fillFromSystem(out.subarray(start));
    return;
  }
  pool ??= new Uint8Array(POOL_BYTES);
  if (used + length > POOL_BYTES) {
    fillFromSystem(pool);
    used = 0;
  }
  // The bytes are marked as used first, so that no exception can let them be given twice.
  const [bytes, first] = [pool, used];
  used += length;
  for (let i = 0; i < length; i++) {
    out[start + i] = bytes[first + i];
    bytes[first + i] = 0;
  }
}

/**
 * Gives secure random bytes, and throws if the source is stuck: if it gives one byte throughout, or the same bytes twice.
 * A source that is merely predictable cannot be told from a good one.
 */
export function randomBytes(length: number): Bytes {
  const [bytes, again] = [0, 1].map(() => new Uint8Array(Math.max(length, LEAST_CHECKED_BYTES)));
  try {
    fillFromSystem(bytes);
    fillFromSystem(again);
    if (!equalBytes(bytes, again) && !equalBytes(bytes, again.fill(bytes[0]))) return bytes.slice(0, length);
  } finally {
    bytes.fill(0);
    again.fill(0);
  }
  throw new SplitpowError('FAULT_DETECTED', 'the random source is stuck; check globalThis.crypto.getRandomValues');
}

/** Draws a secure random number with least <= it < limit. One that falls outside is drawn again, so it is uniform. */
export function randomBetween(least: bigint, limit: bigint): bigint {
  const count = limit - least;
  const bits = bitLength(count - 1n);
  return drawUntilFit('random number', () => {
    const bytes = randomBytes(byteLength(bits));
    try {
      const offset = BigInt.asUintN(bits, bytesToBigint(bytes));
      return offset < count ? least + offset : undefined;
    } finally {
      bytes.fill(0);
    }
  });
}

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
  return faultDetected(`no usable ${what} came of many tries`, 'the random source, the memory or the hardware');
}
