import type { Layout } from '../methods/family.js';
import type { Method, MethodName } from '../methods/fixed-base/registry.js';
import { joinPowers } from '../methods/join.js';
import type { Choice, Plan } from '../methods/planner.js';
import { FIRST_INPUT, type Program, RESULT } from '../methods/program.js';
import type { KernelName } from '../support/kernel-name.js';
import type { Task } from '../support/task.js';
import { buildEntries } from './build-table.js';
import type { Entries } from './entries.js';
import type { Base, Group } from './group.js';
import type { Element, Natural } from './machine.js';
import { runProgram, scratchProgram, secretProgram } from './run.js';

/** What a caller has asked of a table. */
export interface TableSettings {
  /** The most bytes that it may occupy. */
  readonly budget: number;
  readonly variableTime: boolean;
  readonly method: Method | MethodName | undefined;
  readonly kernel: KernelName | undefined;
}

/**
 * The precomputed powers of one base, in any group, together with the method that reads them. Each method takes the
 * group that the table was built in, open in the current scope.
 */
export class Table {
  readonly plan: Plan;
  readonly #layout: Layout;
  readonly #entries: Entries;
  readonly #secretProgram: Program | undefined;

  private constructor({ key, plan, layout }: Choice, entries: Entries) {
    this.plan = plan;
    this.#layout = layout;
    this.#entries = entries;
    if (plan.constantTime) this.#secretProgram = secretProgram(key, (program) => layout.secretPower?.(program));
  }

  static *build<G extends Group>(choice: Choice, base: Base<G>): Task<Table> {
    return new Table(choice, yield* buildEntries(choice.layout, base));
  }

  /** base^k in constant time, which the table must have been planned for. */
  secretPower(group: Group, k: Natural): Element {
    return runProgram(group, this.#secretProgram as Program, { tables: [this.#entries], exponents: [k] });
  }

  /** base^k for a public, big-endian k. */
  publicPower(group: Group, k: Uint8Array): Element {
    return runProgram(group, this.#write(scratchProgram(0), k), { tables: [this.#entries] });
  }

  /** base^k times the other table's base^l, for public k and l. */
  publicProduct(group: Group, k: Uint8Array, other: Table, l: Uint8Array): Element {
    const first = this.#write(scratchProgram(0), k);
    const second = other.#write(scratchProgram(1), l);
    const joint = scratchProgram(2);
    if (joinPowers(joint, first, second)) return runProgram(group, joint, { tables: [this.#entries, other.#entries] });
    joint.multiply(RESULT, FIRST_INPUT, FIRST_INPUT + 1);
    const inputs = [
      runProgram(group, first, { tables: [this.#entries] }),
      runProgram(group, second, { tables: [other.#entries] }),
    ];
    return runProgram(group, joint, { inputs });
  }

  /** Frees the table at once. Only its sole holder may do this. */
  release(): void {
    this.#entries.release();
  }

  #write(program: Program, k: Uint8Array): Program {
    this.#layout.publicPower(program, k);
    return program;
  }
}
