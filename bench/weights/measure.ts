/** Finds the time of each step of a power from whole calls, on tables whose counts differ mostly in that step. */
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { type KernelName, kernel, type Method, type Plan, plan } from 'splitpow';
import { CURVE_NAMES } from '../support/curves.js';
import { median } from '../support/statistics.js';
import { type Choice, exponentBitsOf, type Size, timeTables } from '../support/table-timer.js';

const SOURCE = new URL('../../src/', import.meta.url);
/** The columns of a row of timings, as src/methods/problem.ts reads it. */
const STEPS = ['entry', 'distinct', 'public', 'product', 'squaring', 'scannedEntry', 'scannedRegister'] as const;
type Step = (typeof STEPS)[number];
type PerStep = Record<Step, number>;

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

/** For each step, a table that takes it often, and one that takes it less. */
function contrasts(size: Size): Record<Step, [more: Choice, less: Choice]> {
  const comb = (teeth: number, blocks: number): Method => ({ name: 'comb', teeth, blocks, signed: false });
  const secret = (method: Method): Choice => ({ method, variableTime: false });
  const open = (method: Method): Choice => ({ method, variableTime: true });
  const radix = (R: number, signed = false): Method => ({ name: 'radix', radix: R, signed });
  const buckets = (m1: number): Method => ({ name: 'regular-rns-split', m0: 67, m1 });
  const wideTeeth = Math.round(Math.log2(WIDE_ROW_BYTES / plan({ ...size, method: comb(1, 1) }).bytes));
  const [oneRow, binary] = [secret(comb(1, 1)), secret(comb(1, exponentBitsOf(size)))];
  const few = secret(radix(16));
  return {
    entry: [secret(radix(2)), few],
    distinct: [secret(radix(2, true)), few],
    public: [open(radix(4)), open(radix(32))],
    product: [open(buckets(64)), open(buckets(2))],
    squaring: [oneRow, binary],
    scannedEntry: [secret(comb(wideTeeth, 1)), few],
    scannedRegister: [secret(buckets(64)), secret(buckets(2))],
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
  const weights = Object.fromEntries(STEPS.map((step) => [step, 0])) as PerStep;
  // Each weight in turn takes up what the others leave unexplained in its pair, until they settle.
  for (let round = 0; round < 50; round++) {
    for (const step of STEPS) {
      const [more, less] = pairs[step].map((choice) => timed[choices.indexOf(choice)]);
      const extra = (one: Step): number => stepsOf(more.plan)[one] - stepsOf(less.plan)[one];
      const explained = STEPS.reduce((sum, one) => sum + weights[one] * extra(one), 0);
      weights[step] += (1000 * (more.microseconds - less.microseconds) - explained) / extra(step);
    }
  }
  // Modulo a number the flag changes nothing, so a difference would be noise.
  if (!('curve' in size)) weights.distinct = weights.entry;
  // Noise can take the smallest weight below what is possible: a register is at least as large as an entry.
  weights.scannedRegister = Math.max(weights.scannedRegister, weights.scannedEntry);
  return STEPS.map((step) => Number(weights[step].toPrecision(3)));
}

/** The file that defines a curve, which has its row of timings. */
function fileOf(curve: string): URL {
  const files = readdirSync(new URL('curves', SOURCE)).map((file) => new URL(`curves/${file}`, SOURCE));
  return files.find((file) => readFileSync(file, 'utf8').includes(`  name: '${curve}',`)) as URL;
}

export function measureWeights(only: RegExp, seconds: number, write: boolean): void {
  console.log(`\nNanoseconds: ${STEPS.join(', ')}`);
  for (const [name, size] of groups()) {
    if (!only.test(name)) continue;
    // A weight is a difference of times, so one slow spell can spoil it.
    const passes = Array.from({ length: PASSES }, () => weigh(size, seconds));
    const weights = STEPS.map((_, i) => median(passes.map((pass) => pass[i])));
    const row = `[${weights.join(', ')}]`;
    console.log(`${name.padEnd(14)} ${row}`);
    if (!write) continue;
    if (!weights.every((weight) => weight > 0)) throw new Error('a weight is not positive: the machine is too busy');
    const [file, label] =
      'curve' in size
        ? [fileOf(size.curve), `  ${size.kernel}`]
        : [new URL('kernel/ring-costs.ts', SOURCE), `'${name}'`];
    writeFileSync(file, readFileSync(file, 'utf8').replace(new RegExp(`^(  ${label}: )\\[.*\\]`, 'm'), `$1${row}`));
  }
}
