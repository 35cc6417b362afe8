import type { KernelName } from '../support/kernel-name.js';

/** A batch is a list of exponents that go through one program together. A longer list is cut into batches of this many. */
export const BATCH_ITEMS = 256;
/** Fewer exponents than this gain nothing by a batch, and go through one at a time. */
export const FEWEST_IN_BATCH = 6;
/** The exponents that one pass over a row serves, in a batch. */
export const SHUFFLE_LANES = 16;

/** All that the methods and the planner know of a group and its exponents. */
export interface Problem {
  /** A name for caches: equal problems have equal keys, and no others do. */
  readonly key: string;
  readonly exponentBits: number;
  readonly variableTime: boolean;
  /** How many powers usually come at once. The timings already allow for it. */
  readonly batch: number;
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

/** What the steps of a power take, in nanoseconds. Only their ratios matter, and they never change a result. */
export interface Timings {
  /** Scanning for an entry, apart from the row's length, and multiplying by it. */
  readonly entryProduct: number;
  /** The same, with Flag.Distinct. */
  readonly distinctProduct: number;
  /** Fetching an entry from a public position, and multiplying by it. */
  readonly publicProduct: number;
  /** The same, with Flag.Distinct. */
  readonly publicDistinctProduct: number;
  /** A product of two registers. */
  readonly product: number;
  readonly squaring: number;
  /** One entry of a scanned row. */
  readonly scannedEntry: number;
  /** One register of a Pick or a Place. */
  readonly scannedRegister: number;
}

/**
 * The timings for each power, when `batch` of them come at once. `scale` is how many times longer the elements are than
 * those measured. The row holds five products and two scans, as they are named below, and then three figures for a batch:
 * a product with Flag.Distinct, passing over an entry for SHUFFLE_LANES exponents, and transposing an entry.
 */
export function timingsOf(row: readonly number[], batch: number, scale = 1): Timings {
  const [entryProduct, distinctProduct, publicProduct, product, squaring, , , batchProduct] = row.map(
    (time) => time * scale ** 2,
  );
  const [scannedEntry, scannedRegister, , sharedEntry, transposedEntry] = row.slice(5).map((time) => time * scale);
  const always = { entryProduct, publicProduct, product, squaring, scannedRegister };
  if (batch < FEWEST_IN_BATCH)
    return { ...always, distinctProduct, publicDistinctProduct: publicProduct, scannedEntry };
  const items = Math.min(batch, BATCH_ITEMS);
  return {
    ...always,
    distinctProduct: batchProduct,
    publicDistinctProduct: Math.min(batchProduct, publicProduct),
    scannedEntry: (sharedEntry * Math.ceil(items / SHUFFLE_LANES) + transposedEntry) / items,
  };
}
