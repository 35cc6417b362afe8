import type { KernelName } from '../support/kernel-name.js';
import type { Timings } from './weights.js';

/** All that the methods and the planner know of a group and its exponents. */
export interface Problem {
  /** A name for caches: equal problems have equal keys, and no others do. */
  readonly key: string;
  readonly exponentBits: number;
  readonly variableTime: boolean;
  /** The planner only copies this into its plans. */
  readonly kernel: KernelName;
  readonly entryBytes: number;
  /** Whether an entry's inverse costs nothing. If not, a signed table stores both. */
  readonly freeInverse: boolean;
  /** Whether the base may be inverted. */
  readonly invertible: boolean;
  /** Whether the caller makes every exponent odd, so that the forms with odd digits need no correction. */
  readonly oddExponent: boolean;
  /** The size of the largest table that can move into wasm memory. */
  readonly residentBytes: number;
  readonly timings: Timings;
}
