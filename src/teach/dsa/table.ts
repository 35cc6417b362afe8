import { recode } from '../../methods/index.js';
import { Op } from '../../methods/program.js';
import { bitLength, type Integer } from '../../support/integer.js';
import { blaming } from '../input.js';
import type { Lesson } from '../lesson.js';
import { describePlainDigits } from '../methods/explanations.js';
import { runFixedBase, runVariableBase } from '../methods/run-program.js';
import { power } from '../numbers.js';
import { type DsaGroupInput, readGroup } from './group.js';
import { commit } from './signature.js';

const MAX_RADIX = 256;

/** The first half of a DSA signature, by the library's radix program. */
export const dsaTable: Lesson<
  DsaGroupInput & { k: Integer; radix: number },
  { r: bigint; entries: number; operations: number; operationsWithoutTable: number }
> = {
  title: 'DSA with a table',
  fields: ['p', 'q', 'g', 'k', 'radix'],
  run(input, steps) {
    const { p, q, g } = readGroup(input);
    const [k, R] = [input.below('k', 1n, q, 'q'), input.count('radix', 2, MAX_RADIX)];
    const method = { name: 'radix', radix: R } as const;
    const run = blaming('radix', () => runFixedBase(method, bitLength(q), k));

    steps.section = 'Build the table, once for all signatures';
    const G: bigint[] = [];
    for (let at = 0, i = 0; at < run.table.length; at += R - 1, i++) {
      const why = `Row ${i} stores G_${i} and its next powers, one for each value that digit ${i} of a nonce can take.`;
      G[i] = steps.add(`G_${i} = g^(R^i) mod p`, { g, R, i, p }, i ? power(G[i - 1], BigInt(R), p) : g, why);
    }
    steps.section = `Write the nonce in radix ${R}`;
    describePlainDigits(steps, k, R, recode(k, method, bitLength(q)).digits);

    steps.section = 'Multiply one entry from each row';
    let K = 1n;
    for (const { op, entry, after } of run.instructions) {
      if (!entry) continue;
      const row = Math.floor(entry.index / (R - 1));
      const stored = `The table already holds T, which is G_${row} to the power d_${row}`;
      const T = power(G[row], BigInt((entry.index % (R - 1)) + 1), p);
      const known = { T, exponent: after.exponent };
      if (op === Op.LoadEntry) K = steps.add('K = T', known, T, `${stored}, so it costs nothing.`);
      else
        K = steps.add(
          'K′ = K · T mod p',
          { K, ...known, p },
          (K * T) % p,
          `${stored}, so this digit costs one product and no squaring.`,
        );
    }
    const r = commit(input, steps, K, q);

    const plain = runVariableBase({ name: 'binary' }, 0n, k, 1n);
    const operations = {
      operations: run.multiplications,
      operationsWithoutTable: plain.multiplications + plain.squarings,
    };
    return { given: { p, q, g, k, radix: R }, result: { r, entries: run.table.length, ...operations } };
  },
};
