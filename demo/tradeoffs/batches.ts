/** The choice of how many powers come at once, and the words for what it changes. */
import { type Plan, plan } from 'splitpow';
import type { Choices } from '../ui/controls.js';
import { figure, formatBytes, plural } from '../ui/format.js';
import { describeMethod } from './model.js';
import type { Problem } from './problems.js';

/** The library runs a handful of items one at a time, and cuts a long list into batches of 256. */
const BATCHES = [1, 8, 16, 32, 64, 128, 256];

export const BATCH_CHOICES: Choices = BATCHES.map((batch) => [
  String(batch),
  batch === 1 ? 'One at a time' : `Batches of ${batch}`,
]);

/** An address that names none of the choices means single calls. */
export function findBatch(name: string | undefined): number {
  return BATCHES.find((batch) => String(batch) === name) ?? 1;
}

/** Compares the best table for a batch with the best for single calls. The budget must hold a table. */
export function explainBatch(
  options: Problem & { variableTime: boolean; budget: number },
  batch: number,
  unit: string,
): string {
  const [single, many] = [plan(options), plan({ ...options, batch })];
  const [singleName, name] = [single, many].map(({ method }) => describeMethod(method));
  const sentences = [
    `The broad grey line is the best table for single calls. Here that is ${singleName}, at a cost of ${plural(single.cost, unit)}.`,
  ];
  if (options.variableTime) sentences.push('Variable time reads no whole rows, so a batch has none to share.');
  if (name === singleName) {
    const cost =
      figure(many.cost) === figure(single.cost) ? 'at the same cost' : `at ${figure(many.cost)} for each power`;
    sentences.push(`A batch of ${batch} takes the same table, ${cost}.`);
  } else {
    const alone = plan({ ...options, method: many.method });
    sentences.push(
      hasWiderRows(many, single)
        ? `In a batch, one reading of a row serves up to 16 powers, so wider rows pay: ${name} reads ${formatBytes(many.scannedBytes)} instead of ${formatBytes(single.scannedBytes)}, but needs only ${plural(many.multiplications, unit)} instead of ${figure(single.multiplications)}.`
        : `A batch is better served by ${name}.`,
      `That table costs ${figure(many.cost)} for each power in a batch of ${batch}, and ${figure(alone.cost)} in a single call.`,
    );
  }
  // A cost below the count of additions would otherwise look like a mistake.
  if ('curve' in options && many.cost < Math.min(many.multiplications, single.cost)) {
    sentences.push('On this curve, an addition is itself cheaper in a batch.');
  }
  return sentences.join(' ');
}

/** Each look-up reads one row and feeds one product. So a power that reads more, for fewer products, has wider rows. */
function hasWiderRows(table: Plan, other: Plan): boolean {
  return table.scannedBytes > other.scannedBytes && table.multiplications < other.multiplications;
}
