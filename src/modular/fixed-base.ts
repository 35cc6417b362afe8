import { modularMachine, readKernel } from '../kernel/builds.js';
import type { Powers } from '../kernel/powers.js';
import { type ModularMachine, Ring, type SavedRing } from '../kernel/ring.js';
import { choose, type KernelName, type Method, type MethodName, modularProblem, type Plan } from '../methods/index.js';
import { type Budget, readBudget } from '../support/budget.js';
import type { Bytes } from '../support/bytes.js';
import { type Disposable, disposable, Held } from '../support/disposable.js';
import { SplitpowError } from '../support/errors.js';
import { type Integer, type Operand, readOperand } from '../support/integer.js';
import { type Options, readFlag, readOptions } from '../support/options.js';
import { refuseSurplus } from '../support/surplus.js';
import { PROGRESS_OPTIONS, type ProgressOptions, runTask, runTaskAsync, type Task, taskPart } from '../support/task.js';
import { readExponent, readExponentBits } from './exponent.js';
import { asBigint, asBytes, elementOf, joinResidues, type Output, publicRings, readModulus } from './modulus.js';
import { buildPowers } from './ring-powers.js';

export interface FixedBaseOptions {
  /** Public, like the modulus. */
  base: Integer;
  modulus: Integer;
  /** The table takes exponents from 0 to 2^exponentBits - 1. */
  exponentBits: number;
  /** The most that the table may occupy; 1 MiB by default. */
  budget?: Budget | undefined;
  /** Declares the exponents public. */
  variableTime?: boolean | undefined;
  /** A whole method, or a name to have its parameters planned. By default the fastest that fits. */
  method?: Method | MethodName | undefined;
  kernel?: KernelName | undefined;
}

export type FixedBase = Disposable & {
  readonly plan: Plan;
  /** base^k mod modulus. */
  pow(k: Integer): bigint;
  /** The same as big-endian bytes of the modulus's length. */
  powBytes(k: Integer): Bytes;
};

const OPTIONS = ['base', 'modulus', 'exponentBits', 'budget', 'variableTime', 'method', 'kernel'];

/** Precomputes the fastest table for one base that fits the budget. */
export function fixedBase(options: FixedBaseOptions): FixedBase;
export function fixedBase(options: FixedBaseOptions, ...surplus: unknown[]): FixedBase {
  refuseSurplus(surplus, 'fixedBase', 'signal');
  return runTask(prepare(readOptions(options, OPTIONS, 'fixedBase')));
}

/** fixedBase in short steps, which keeps a page responsive, and can report progress and be cancelled. */
export async function fixedBaseAsync(options: FixedBaseOptions & ProgressOptions): Promise<FixedBase>;
export async function fixedBaseAsync(
  options: FixedBaseOptions & ProgressOptions,
  ...surplus: unknown[]
): Promise<FixedBase> {
  refuseSurplus(surplus, 'fixedBaseAsync', 'signal');
  const given = readOptions(options, [...OPTIONS, ...PROGRESS_OPTIONS], 'fixedBaseAsync');
  return runTaskAsync(prepare(given), given);
}

/** One ring of the modulus, and the base's table in it. */
interface Part {
  readonly ring: SavedRing;
  readonly powers: Powers;
}

/** Reads and copies every input at once, as the caller may change them while the table is being built. */
function prepare(options: Options): Task<FixedBase> {
  const given = readOperand(options.base, 'base');
  const base = { negative: given.negative, bytes: new Uint8Array(given.bytes) };
  const modulus = readModulus(options.modulus);
  const exponentBits = readExponentBits(options.exponentBits);
  const variableTime = readFlag(options.variableTime, 'variableTime');
  const budget = readBudget(options.budget);
  const kernel = readKernel(options.kernel);
  const machine = modularMachine(kernel);
  const modulusBits = modulus.bits;
  const rings = publicRings(machine, modulus);
  const problem = modularProblem({ modulusBits, exponentBits, variableTime, kernel, ...survey(machine, rings, base) });
  const { plan, layout } = choose(problem, budget, options.method);

  return (function* build(): Task<FixedBase> {
    const parts: Part[] = [];
    for (const [i, ring] of rings.entries()) {
      const task = buildPowers(machine, ring, base, layout);
      parts.push({ ring, powers: yield* taskPart(task, i / rings.length, (i + 1) / rings.length) });
    }
    return handle(machine, new Held('table', parts, release), plan, modulusBits, exponentBits);
  })();
}

/** What the planner must know of the rings. An entry has a part in each; modulo 1 there are none, and no table. */
function survey(
  machine: ModularMachine,
  saved: readonly SavedRing[],
  base: Operand,
): { entryBytes: number | undefined; invertible: boolean } {
  return machine.scope(() => {
    const rings = saved.map((ring) => Ring.restore(machine, ring));
    return {
      entryBytes: rings.reduce((sum, ring) => sum + ring.entryBytes, 0) || undefined,
      invertible: rings.every((ring) => ring.invert(elementOf(ring, base)) !== undefined),
    };
  });
}

function release(parts: readonly Part[]): void {
  for (const { powers } of parts) powers.release();
}

function handle(
  machine: ModularMachine,
  held: Held<Part[]>,
  plan: Plan,
  modulusBits: number,
  exponentBits: number,
): FixedBase {
  function power<T>(k: Integer, output: Output<T>): T {
    const parts = held.get();
    const { negative, bytes } = readExponent(k, exponentBits);
    if (negative) throw new SplitpowError('OUT_OF_RANGE', 'a table takes no negative exponent; use modPow for that');
    return machine.scope(() => {
      const secret = plan.constantTime && machine.natural(bytes, exponentBits);
      const rings = parts.map(({ ring }) => Ring.restore(machine, ring));
      const residues = parts.map(({ powers }, i) =>
        secret ? powers.secretPower(rings[i], secret) : powers.publicPower(rings[i], bytes),
      );
      return output(machine, joinResidues(machine, rings, residues), modulusBits);
    });
  }
  return disposable({
    plan,
    pow(k: Integer, ...surplus: unknown[]) {
      refuseSurplus(surplus, 'pow');
      return power(k, asBigint);
    },
    powBytes(k: Integer, ...surplus: unknown[]) {
      refuseSurplus(surplus, 'powBytes');
      return power(k, asBytes);
    },
    dispose: () => held.dispose(),
  });
}
