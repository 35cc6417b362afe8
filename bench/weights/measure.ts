/** Finds the time of each step of a power from whole calls, on tables whose counts differ mostly in that step. */
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { type KernelName, kernel, type Method, type Plan, plan } from 'splitpow';
import { CURVE_NAMES } from '../support/curves.js';
import { median } from '../support/statistics.js';
import { type Choice, exponentBitsOf, type Size, type Timed, timeTables } from '../support/table-timer.js';

const SOURCE = new URL('../../src/', import.meta.url);
/** The first columns of a row of timings, as src/methods/problem.ts reads it. */
const STEPS = ['entry', 'distinct', 'public', 'product', 'squaring', 'scannedEntry', 'scannedRegister'] as const;
type Step = (typeof STEPS)[number];
type PerStep = Record<Step, number>;
/** The last columns, which are the steps of a batch. Each names the step of a single call that it stands in for. */
const BATCH_STEPS = { batchProduct: 'distinct', sharedEntry: 'scannedEntry', transposedEntry: 'scannedEntry' } as const;
/** The longest batch, and the exponents that one pass over a row serves. */
export const BATCH_ITEMS = 256;
const SHUFFLE_LANES = 16;

/** A scanned row of about this size lies in the second-level cache, as the tables that get picked do. */
const WIDE_ROW_BYTES = 2 ** 18;
const PASSES = 3;

function* groups(): Iterable<[name: string, size: Size]> {
  for (const name of new Set<KernelName>(['integer', kernel()])) {
    for (const modulusBits of [64, 256, 1024, 2048, 4096]) {
      yield [`${name} ${modulusBits}`, { modulusBits, exponentBits: 256, kernel: name }];
    }
    for (const curve of CURVE_NAMES) yield [`${name} ${curve}`, { curve, kernel: name }];
  }
}

/** What is timed in batches: products, and scans in the longest batch and in one that takes a single pass. */
type BatchContrast = 'batchProduct' | 'longScan' | 'shortScan';

/** For each step, a table that takes it often, and one that takes it less. */
function contrasts(size: Size): Record<Step | BatchContrast, [more: Choice, less: Choice]> {
  const comb = (teeth: number, blocks: number): Method => ({ name: 'comb', teeth, blocks, signed: false });
  const secret = (method: Method, batch = 1): Choice => ({ method, variableTime: false, batch });
  const open = (method: Method): Choice => ({ method, variableTime: true });
  const radix = (R: number, signed = false): Method => ({ name: 'radix', radix: R, signed });
  const buckets = (m1: number): Method => ({ name: 'regular-rns-split', m0: 67, m1 });
  const wideTeeth = Math.round(Math.log2(WIDE_ROW_BYTES / plan({ ...size, method: comb(1, 1) }).bytes));
  const [oneRow, binary] = [secret(comb(1, 1)), secret(comb(1, exponentBitsOf(size)))];
  const few = secret(radix(16));
  // A batch scans so fast that only a still wider row shows beside the products.
  const scans = (batch: number): [Choice, Choice] => [
    secret(comb(Math.min(wideTeeth + 2, 16), 1), batch),
    secret(comb(wideTeeth - 1, 1), batch),
  ];
  return {
    entry: [secret(radix(2)), few],
    distinct: [secret(radix(2, true)), few],
    public: [open(radix(4)), open(radix(32))],
    product: [open(buckets(64)), open(buckets(2))],
    squaring: [oneRow, binary],
    scannedEntry: [secret(comb(wideTeeth, 1)), few],
    scannedRegister: [secret(buckets(64)), secret(buckets(2))],
    // A shuffle reads 16 entries at once, so these two tables take about as long to scan.
    batchProduct: [secret(radix(16, true), BATCH_ITEMS), secret(radix(64, true), BATCH_ITEMS)],
    longScan: scans(BATCH_ITEMS),
    shortScan: scans(SHUFFLE_LANES),
  };
}

/** Shares a plan's counts among the steps, for the methods that `contrasts` uses. */
function stepsOf({ method, bytes, entries, multiplications, squarings, scannedBytes, constantTime }: Plan): PerStep {
  const steps = { entry: 0, distinct: 0, public: 0, product: 0, squaring: squarings, scannedRegister: 0 };
  if (method.name === 'regular-rns-split') {
    const rows = (entries - 1) / method.m0;
    // In variable time the first entry in each bucket costs no product.
    const filled = constantTime ? 0 : method.m1 * (1 - (1 - 1 / method.m1) ** (rows + 1)) - 1;
    steps[constantTime ? 'entry' : 'public'] = rows - filled;
    steps.product = multiplications - (rows - filled);
    steps.scannedRegister = constantTime ? (2 * rows + 1) * method.m1 : 0;
  } else if (method.name === 'radix' && method.signed) steps.distinct = multiplications;
  else steps[constantTime ? 'entry' : 'public'] = multiplications;
  return { ...steps, scannedEntry: (scannedBytes * entries) / bytes };
}

function weigh(size: Size, seconds: number): number[] {
  const pairs = contrasts(size);
  const choices = [...new Set(Object.values(pairs).flat())];
  const timed = timeTables(size, choices, seconds);
  const timesOf = (contrast: Step | BatchContrast): Timed[] =>
    pairs[contrast].map((choice) => timed[choices.indexOf(choice)]);
  const weights = Object.fromEntries(STEPS.map((step) => [step, 0])) as PerStep;
  // Each weight in turn takes up what the others leave unexplained in its pair, until they settle.
  for (let round = 0; round < 50; round++) {
    for (const step of STEPS) {
      const [more, less] = timesOf(step);
      const extra = (one: Step): number => stepsOf(more.plan)[one] - stepsOf(less.plan)[one];
      const explained = STEPS.reduce((sum, one) => sum + weights[one] * extra(one), 0);
      weights[step] += (1000 * (more.microseconds - less.microseconds) - explained) / extra(step);
    }
  }
  // Modulo a number the flag changes nothing, so a difference would be noise.
  if (!('curve' in size)) weights.distinct = weights.entry;
  // Noise can take the smallest weight below what is possible: a register is at least as large as an entry.
  weights.scannedRegister = Math.max(weights.scannedRegister, weights.scannedEntry);
  return [...STEPS.map((step) => weights[step]), ...weighBatch(size, weights, timesOf)];
}

/** The weights of BATCH_STEPS, given those of a single call. */
function weighBatch(size: Size, single: PerStep, timesOf: (contrast: BatchContrast) => Timed[]): number[] {
  const extraOf = (contrast: BatchContrast) => {
    const [more, less] = timesOf(contrast);
    return {
      time: 1000 * (more.microseconds - less.microseconds),
      products: more.plan.multiplications - less.plan.multiplications,
      squarings: more.plan.squarings - less.plan.squarings,
      entries: stepsOf(more.plan).scannedEntry - stepsOf(less.plan).scannedEntry,
    };
  };
  const { time, products } = extraOf('batchProduct');
  const product = time / products;
  // Modulo a number, twins speed up all products alike. Only ratios matter, so the products keep their single weights
  // there, and the scans count for that much more.
  const speedUp = 'curve' in size ? 1 : single.entry / product;
  /** The time that a whole batch spends on one entry: it transposes the entry, and then passes over it for each 16 items. */
  const entryTime = (contrast: BatchContrast, items: number): number => {
    const { time, products, squarings, entries } = extraOf(contrast);
    return (items * (speedUp * time - products * single.entry - squarings * single.squaring)) / entries;
  };
  const [long, short] = [entryTime('longScan', BATCH_ITEMS), entryTime('shortScan', SHUFFLE_LANES)];
  const shared = (long - short) / (BATCH_ITEMS / SHUFFLE_LANES - 1);
  return [speedUp * product, shared, short - shared];
}

/** The file that defines a curve, which has its row of timings. */
function fileOf(curve: string): URL {
  const files = readdirSync(new URL('curves', SOURCE)).map((file) => new URL(`curves/${file}`, SOURCE));
  return files.find((file) => readFileSync(file, 'utf8').includes(`  name: '${curve}',`)) as URL;
}

/**
 * Replaces a row in the source. With `onlyBatches`, the stored figures for single calls stay. They may come from another
 * processor, so each figure for a batch is stored in the ratio that was measured to its counterpart among them.
 */
function writeRow(name: string, size: Size, weights: readonly number[], onlyBatches: boolean): void {
  const [file, label] =
    'curve' in size ? [fileOf(size.curve), `  ${size.kernel}`] : [new URL('kernel/ring-costs.ts', SOURCE), `'${name}'`];
  const text = readFileSync(file, 'utf8');
  const pattern = new RegExp(`(?<=^  ${label}: )\\[.*\\]`, 'm');
  const found = pattern.exec(text);
  if (!found) throw new Error(`${file.pathname} has no row for ${name}`);
  const stored: number[] = JSON.parse(found[0]);
  const scaled = Object.values(BATCH_STEPS).map((counterpart, i) => {
    const at = STEPS.indexOf(counterpart);
    return stored[at] * (weights[STEPS.length + i] / weights[at]);
  });
  const row = formatRow(onlyBatches ? [...stored.slice(0, STEPS.length), ...scaled] : weights);
  if (onlyBatches) console.log(`${'  stored as'.padEnd(18)} ${row}`);
  writeFileSync(file, text.replace(pattern, row));
}

const formatRow = (weights: readonly number[]): string =>
  `[${weights.map((weight) => Number(weight.toPrecision(3))).join(', ')}]`;

export function measureWeights(only: RegExp, seconds: number, write: boolean, onlyBatches: boolean): void {
  console.log(`\nNanoseconds: ${[...STEPS, ...Object.keys(BATCH_STEPS)].join(', ')}`);
  for (const [name, size] of groups()) {
    if (!only.test(name)) continue;
    // A weight is a difference of times, so one slow spell can spoil it. A quick run only checks the results.
    const passes = Array.from({ length: seconds ? PASSES : 1 }, () => weigh(size, seconds));
    const weights = passes[0].map((_, i) => median(passes.map((pass) => pass[i])));
    console.log(`${name.padEnd(18)} ${formatRow(weights)}`);
    if (!write) continue;
    if (weights.every((weight) => weight > 0)) writeRow(name, size, weights, onlyBatches);
    else {
      console.error('  That row is not written, as a weight is not positive. The machine is too busy.');
      process.exitCode = 1;
    }
  }
}
