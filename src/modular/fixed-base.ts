/** Tables of the powers of one base, modulo any number. */

import { modularProblem } from '../kernel/ring-costs.js';
import { Table, type TableSettings } from '../kernel/table.js';
import { choose, type Plan } from '../methods/planner.js';
import { type Bytes, byteLength } from '../support/bytes.js';
import { bigintToBytes, type Operand } from '../support/integer.js';
import { type Task, taskPart } from '../support/task.js';
import { modularMachine } from './kernels.js';
import { type InRing, joinResidues, Modulus } from './modulus.js';

/** What a FixedBase holds. */
export interface BaseTable {
  readonly plan: Plan;
  readonly modulus: Modulus;
  /** The modulus in its shortest big-endian form. */
  readonly modulusBytes: Uint8Array;
  /** There is one for each ring of the modulus. */
  readonly tables: readonly Table[];
  readonly exponentBits: number;
  readonly variableTime: boolean;
  /** Whether the base has an inverse. */
  readonly invertible: boolean;
}

/**
 * Plans a table at once, and gives the task that builds it. The base and the modulus are public, and the base's bytes
 * must not change until the task has ended.
 */
export function buildBaseTable(
  base: Operand,
  value: bigint,
  exponentBits: number,
  settings: TableSettings,
): Task<BaseTable> {
  const { variableTime, budget, batch, method } = settings;
  const machine = modularMachine(settings.kernel);
  // A shorter exponent takes too few products to repay copying the rows in.
  const modulus = Modulus.shared(machine, value, exponentBits >= 128);

  // Each ring of the modulus has a table of its own, so an entry's size is the sum of theirs. Modulo 1 there is none.
  const { parts, entryBytes, invertible } = machine.scope(() => {
    const rings = modulus.open();
    return {
      parts: rings.length,
      entryBytes: rings.reduce((sum, ring) => sum + ring.entryBytes, 0) || undefined,
      invertible: rings.every((ring) => ring.invert(ring.load(base)) !== undefined),
    };
  });
  const problem = modularProblem({
    modulusBits: modulus.bits,
    exponentBits,
    variableTime,
    batch,
    kernel: machine.kernel,
    entryBytes,
    invertible,
  });
  const choice = choose(problem, budget, method);

  return (function* build(): Task<BaseTable> {
    const tables: Table[] = [];
    for (let part = 0; part < parts; part++) {
      tables.push(yield* taskPart(Table.build(choice, modulus.base(base, part)), part / parts, (part + 1) / parts));
    }
    const modulusBytes = bigintToBytes(value);
    return { plan: choice.plan, modulus, modulusBytes, tables, exponentBits, variableTime, invertible };
  })();
}

/** The table's power by a big-endian exponent that fits it. The rings must be on the table's own machine. */
export function powerFrom({ tables, exponentBits, variableTime }: BaseTable, k: Uint8Array): InRing {
  if (variableTime) return (ring, part) => tables[part].publicPower(ring, k);
  return (ring, part) => ring.secretPower(tables[part], ring.machine.natural(k, exponentBits));
}

/** The table's power by each of one or more such exponents, as big-endian bytes of the modulus's length. */
export function powersFrom(
  { modulus, tables, exponentBits, variableTime }: BaseTable,
  ks: readonly Uint8Array[],
): Bytes[] {
  const { machine } = modulus;
  return machine.scope(() => {
    const rings = modulus.open();
    const exponents = ks.map((k) => machine.natural(k, exponentBits));
    const powers = rings.map((ring, part) =>
      variableTime ? tables[part].publicPowers(ring, exponents) : ring.secretPowers(tables[part], exponents),
    );
    return ks.map((_, i) =>
      machine.scope(() =>
        machine.bytesOf(
          joinResidues(machine, rings, (_ring, part) => powers[part][i]),
          byteLength(modulus.bits),
        ),
      ),
    );
  });
}
