/** The cost counter counts a program's operations, and estimates from such counts how long a power takes. */
import { BATCH_ITEMS, itemsTogether, SHUFFLE_LANES } from './batch.js';
import type { Problem, Timings } from './problem.js';
import { Flag, INSTRUCTION_WORDS, OP_MASK, Op, type Program } from './program.js';

/** The operations of one power. Each count is 0 if absent. */
export interface Counts {
  /** Products with an entry, including the distinct ones. */
  entryProducts?: number;
  distinctProducts?: number;
  /** Products of two registers. */
  products?: number;
  squarings?: number;
  /** Entries read, at a public position or by a scan. */
  lookups?: number;
  /** Entries that scans pass over, stored inverses included. */
  scannedEntries?: number;
  /** Registers that Pick and Place pass over. */
  scannedRegisters?: number;
}

export function countProgram(program: Program, freeInverse = false): Required<Counts> {
  const counts = {
    entryProducts: 0,
    distinctProducts: 0,
    products: 0,
    squarings: 0,
    lookups: 0,
    scannedEntries: 0,
    scannedRegisters: 0,
  };
  for (let i = 0; i < program.length; i++) {
    const word = program.code[INSTRUCTION_WORDS * i];
    const count = program.code[INSTRUCTION_WORDS * i + 3];
    const op = word & OP_MASK;
    if (op === Op.Square) counts.squarings += count;
    if (op === Op.Multiply) counts.products++;
    if (op === Op.Pick || op === Op.Place) counts.scannedRegisters += count;
    if (op >= Op.LoadEntry) counts.lookups++;
    if (op >= Op.LoadScan) counts.scannedEntries += word & Flag.Signed && !freeInverse ? 2 * count : count;
    if (op === Op.MultiplyEntry || op === Op.MultiplyScan) {
      counts.entryProducts++;
      if (word & Flag.Distinct) counts.distinctProducts++;
    }
  }
  return counts;
}

/** Estimates that do not depend on the group. `npm run bench:weights -- check` shows whether they are good enough. */
const OVERHEADS = {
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

/** Each exponent's share of the time that scanning one entry takes, when this many are scanned together. */
export function scanTime({ scannedEntry, sharedEntry, transposedEntry }: Timings, items: number): number {
  return items === 1 ? scannedEntry : (sharedEntry * Math.ceil(items / SHUFFLE_LANES) + transposedEntry) / items;
}

/** Estimates the time of a power from a table of this many bytes. The unit is the time of one product with an entry. */
export function costOf(counts: Counts, recodingSteps: number, tableBytes: number, problem: Problem): number {
  const { entryProducts = 0, distinctProducts = 0, products = 0, squarings = 0 } = counts;
  const { lookups = 0, scannedEntries = 0, scannedRegisters = 0 } = counts;
  const { timings } = problem;
  const misses = tableBytes > OVERHEADS.cachedBytes ? Math.log2(tableBytes / OVERHEADS.cachedBytes) : 0;
  const items = itemsTogether(Math.min(problem.batch, BATCH_ITEMS), lookups * problem.slotBytes, tableBytes);
  const registerWork = products * timings.product + squarings * timings.squaring;
  if (problem.variableTime) {
    const isResident = tableBytes <= problem.residentBytes;
    const fetch = misses * OVERHEADS.lookupMiss + (isResident ? 0 : OVERHEADS.lookupCopy);
    // A batch of public exponents needs its table in wasm memory.
    const saved =
      isResident && items > 1 ? distinctProducts * Math.max(timings.publicProduct - timings.batchProduct, 0) : 0;
    const rest = lookups * fetch + recodingSteps * OVERHEADS.publicStep - saved;
    return entryProducts + (registerWork + rest) / timings.publicProduct;
  }
  const rest =
    distinctProducts * (items > 1 ? timings.batchProduct : timings.distinctProduct) +
    scannedEntries * (scanTime(timings, items) + (misses * OVERHEADS.scanMiss * problem.entryBytes) / items) +
    scannedRegisters * timings.scannedRegister +
    recodingSteps * OVERHEADS.secretStep;
  return entryProducts - distinctProducts + (registerWork + rest) / timings.entryProduct;
}
