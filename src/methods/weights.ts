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
}

/** Timings from a row of figures in the order above. `scale` is how many times longer the elements are than those measured. */
export function timingsOf(row: readonly number[], scale = 1): Timings {
  const [entryProduct, distinctProduct, publicProduct, product, squaring] = row.map((time) => time * scale ** 2);
  const [scannedEntry, scannedRegister] = row.slice(-2).map((time) => time * scale);
  return { entryProduct, distinctProduct, publicProduct, product, squaring, scannedEntry, scannedRegister };
}

/** Estimates that do not depend on the group. `npm run bench:weights -- check` shows whether they are good enough. */
export const OVERHEADS = {
  /** One step of a recoder's inner loop, in C and in TypeScript. */
  secretStep: 2.5,
  publicStep: 6,
  /** Tables up to this size stay in the processor's caches. */
  cachedBytes: 2 ** 20,
  /** What each doubling of the table beyond that adds to a look-up, and to each byte of a scan. */
  lookupMiss: 20,
  scanMiss: 0.025,
  /** Copying an entry in from JavaScript, for a table too large to move into wasm memory. */
  lookupCopy: 200,
} as const;
