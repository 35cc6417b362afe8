/** A built table together with its method: the powers of one base, in any group. */
import { joinPowers } from '../methods/join.js';
import type { Layout } from '../methods/layout.js';
import { FIRST_INPUT, Program, RESULT } from '../methods/program.js';
import type { Task } from '../support/task.js';
import { buildTable, type TableSource } from './build.js';
import type { Element, Group } from './group.js';
import type { Natural } from './machine.js';
import { runProgram } from './run.js';
import { scratchProgram } from './scratch.js';
import type { Table } from './table.js';

/** Each function takes the group that the table was built in, open in the current scope. */
export class Powers {
  readonly #layout: Layout;
  readonly #table: Table;
  #secretProgram: Program | undefined;

  private constructor(layout: Layout, table: Table) {
    this.#layout = layout;
    this.#table = table;
  }

  static *build<G extends Group>(layout: Layout, source: TableSource<G>): Task<Powers> {
    return new Powers(layout, yield* buildTable(layout, source));
  }

  /** base^k in constant time, which the layout must have been planned for. */
  secretPower(group: Group, k: Natural): Element {
    if (!this.#secretProgram) {
      const program = new Program();
      this.#layout.secretPower?.(program);
      this.#secretProgram = program; // Only now, since any call can throw, if only for want of stack.
    }
    return runProgram(group, this.#secretProgram, { tables: [this.#table], exponents: [k] });
  }

  /** base^k for a public, big-endian k. */
  publicPower(group: Group, k: Uint8Array): Element {
    return runProgram(group, this.#write(scratchProgram(0), k), { tables: [this.#table] });
  }

  /** base^k times the other table's base^l, for public k and l. */
  publicProduct(group: Group, k: Uint8Array, other: Powers, l: Uint8Array): Element {
    const first = this.#write(scratchProgram(0), k);
    const second = other.#write(scratchProgram(1), l);
    const joint = scratchProgram(2);
    if (joinPowers(joint, first, second)) return runProgram(group, joint, { tables: [this.#table, other.#table] });
    joint.multiply(RESULT, FIRST_INPUT, FIRST_INPUT + 1);
    const inputs = [
      runProgram(group, first, { tables: [this.#table] }),
      runProgram(group, second, { tables: [other.#table] }),
    ];
    return runProgram(group, joint, { inputs });
  }

  /** Frees the table at once. Only its sole holder may do this. */
  release(): void {
    this.#table.release();
  }

  #write(program: Program, k: Uint8Array): Program {
    this.#layout.publicPower(program, k);
    return program;
  }
}
