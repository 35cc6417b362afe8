import type { KernelName } from '../support/kernel-name.js';

/** All that the methods and the planner know of a group and its exponents. */
export interface Problem {
  /** A name for caches: equal problems have equal keys, and no others do. */
  readonly key: string;
  readonly exponentBits: number;
  readonly variableTime: boolean;
  /** How many powers usually come at once. */
  readonly batch: number;
  /** The planner only copies this into its plans. */
  readonly kernel: KernelName;
  readonly entryBytes: number;
  /** What an entry takes once it has been fetched for a look-up. */
  readonly slotBytes: number;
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

/** What the steps of a power take, in nanoseconds. Only their ratios matter, and they never change a result. */
export interface Timings {
  /** Scanning for an entry, apart from the row's length, and multiplying by it. */
  readonly entryProduct: number;
  /** The same, with Flag.Distinct. */
  readonly distinctProduct: number;
  /** Fetching an entry from a public position, and multiplying by it. */
  readonly publicProduct: number;
  /** A product of two registers. */
  readonly product: number;
  readonly squaring: number;
  /** One entry of a scanned row. */
  readonly scannedEntry: number;
  /** One register of a Pick or a Place. */
  readonly scannedRegister: number;
  /** A product with Flag.Distinct, in a batch. */
  readonly batchProduct: number;
  /** One entry of a row, in a pass that serves SHUFFLE_LANES exponents. */
  readonly sharedEntry: number;
  /** One entry of a row that is transposed for such passes. */
  readonly transposedEntry: number;
}

/** Timings from a row of figures in the order above. `scale` is how many times longer the elements are than those measured. */
export function timingsOf(row: readonly number[], scale = 1): Timings {
  const [entryProduct, distinctProduct, publicProduct, product, squaring, , , batchProduct] = row.map(
    (time) => time * scale ** 2,
  );
  const [scannedEntry, scannedRegister, , sharedEntry, transposedEntry] = row.slice(5).map((time) => time * scale);
  return {
    entryProduct,
    distinctProduct,
    publicProduct,
    product,
    squaring,
    scannedEntry,
    scannedRegister,
    batchProduct,
    sharedEntry,
    transposedEntry,
  };
}
