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
import type { Element, List, Natural } from './machine.js';
import { runBatch, runInPlace, runProgram, scratchProgram, secretProgram, suitsBatch } from './run.js';

/** What a caller has asked of a table. */
export interface TableSettings {
  /** The most bytes that it may occupy. */
  readonly budget: number;
  /** How many powers usually come at once. */
  readonly batch: number;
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
  readonly #key: string;
  readonly #layout: Layout;
  readonly #entries: Entries;
  /** The one program that serves every exponent. A table for public exponents may have none. */
  readonly #program: Program | undefined;
  /** The program that multiplies another table's power by this one's, with that table's key. */
  #joint: { readonly key: string; readonly program: Program } | undefined;
  /** Whether a program for one exponent leaves out its digits of 0. */
  #skipsZeros: boolean | undefined;

  private constructor({ key, plan, layout }: Choice, entries: Entries) {
    this.plan = plan;
    this.#key = key;
    this.#layout = layout;
    this.#entries = entries;
    const program = secretProgram(key, (blank) => layout.secretPower?.(blank), !plan.constantTime);
    this.#program = plan.constantTime || servesPublicExponents(program, plan) ? program : undefined;
  }

  static *build<G extends Group>(choice: Choice, base: Base<G>): Task<Table> {
    return new Table(choice, yield* buildEntries(choice.layout, base));
  }

  /** base^k for each k, in constant time, which the table must have been planned for. */
  secretPowers(group: Group, ks: readonly Natural[]): List<Element> {
    return this.#byProgram(group, this.#program as Program, ks);
  }

  /** base^k for each of one or more public k, which must fit the table. */
  publicPowers(group: Group, ks: readonly Natural[]): List<Element> {
    const program = this.#programIfResident(group);
    const exponentAt = (i: number): Uint8Array => group.machine.bytesOf(ks[i]);
    if (program && suitsBatch(group, program, ks.length)) {
      // Short or sparse exponents, such as votes, are quicker by programs of their own, unless the method has no digit of 0.
      this.#skipsZeros ??= this.#write(scratchProgram(), Uint8Array.of(1)).lookups < program.lookups - 1;
      if (!this.#skipsZeros || areDense(ks.map((_, i) => exponentAt(i)))) return this.#byProgram(group, program, ks);
    }
    return group.collect(ks.length, (i) => this.publicPower(group, exponentAt(i)));
  }

  /** The same for exponents that are as good as random, like a verifier's. Even one of those is quickest by the shared program. */
  uniformPowers(group: Group, ks: readonly Natural[]): List<Element> {
    const program = this.#programIfResident(group);
    return program ? this.#byProgram(group, program, ks) : this.publicPowers(group, ks);
  }

  /** base^k for a public, big-endian k. */
  publicPower(group: Group, k: Uint8Array): Element {
    return runProgram(group, this.#write(scratchProgram(0), k), { tables: [this.#entries] });
  }

  /** base^k times the other table's base^l, for each public k and the l in the same place. */
  publicProducts(group: Group, ks: readonly Natural[], other: Table, ls: readonly Natural[]): List<Element> {
    const { machine } = group;
    const count = ks.length;
    const own = this.#programIfResident(group);
    const theirs = own && other.#programIfResident(group);
    if (!own || !theirs) {
      return group.collect(count, (i) =>
        this.#publicProduct(group, machine.bytesOf(ks[i]), other, machine.bytesOf(ls[i])),
      );
    }
    if (!suitsBatch(group, own, count) || !suitsBatch(group, theirs, count)) {
      const [joint, tables] = [other.#programAfter(this), [this.#entries, other.#entries]];
      return group.collect(count, (i) => runProgram(group, joint, { tables, exponents: [ks[i], ls[i]] }));
    }
    const powers = group.elements(2 * count);
    const products = powers.slice(0, count);
    runBatch(group, own, this.#entries, ks, products);
    runBatch(group, theirs, other.#entries, ls, powers.slice(count));
    const join = scratchProgram();
    for (let i = 0; i < count; i++) join.multiply(i, i, count + i);
    runInPlace(group, join, powers);
    return products as readonly Element[] as List<Element>;
  }

  /** Writes a program for just these exponents, in which the two tables share their squarings if they can. */
  #publicProduct(group: Group, k: Uint8Array, other: Table, l: Uint8Array): Element {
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

  #byProgram(group: Group, program: Program, ks: readonly Natural[]): List<Element> {
    if (!suitsBatch(group, program, ks.length)) {
      return group.collect(ks.length, (i) =>
        runProgram(group, program, { tables: [this.#entries], exponents: [ks[i]] }),
      );
    }
    const results = group.elements(ks.length);
    runBatch(group, program, this.#entries, ks, results);
    return results;
  }

  /** Digits that stay in wasm do not tell which entries to copy in, so a table that lies outside would be streamed whole. */
  #programIfResident({ machine }: Group): Program | undefined {
    return this.#program && machine.resident.locate(this.#entries, 0) ? this.#program : undefined;
  }

  #programAfter(first: Table): Program {
    if (this.#joint?.key === first.#key) return this.#joint.program;
    const write = (program: Program): void => {
      first.#layout.secretPower?.(program);
      program.copy(FIRST_INPUT, RESULT);
      program.table = 1;
      this.#layout.secretPower?.(program);
      program.multiply(RESULT, RESULT, FIRST_INPUT);
    };
    this.#joint = { key: first.#key, program: secretProgram(`${first.#key} times ${this.#key}`, write, true) };
    return this.#joint.program;
  }

  #write(program: Program, k: Uint8Array): Program {
    this.#layout.publicPower(program, k);
    return program;
  }
}

/**
 * A method's program for secrets can serve public exponents too, with look-ups that do not scan. Then they recode in C, and can
 * share a batch. But that program skips no digit of 0, and shares no squaring with another table's, so it serves only where
 * those are a small part of the work.
 */
function servesPublicExponents({ length, lookups, registers }: Program, { multiplications, squarings }: Plan): boolean {
  return length > 0 && registers === 1 && lookups - 1 + squarings <= 1.1 * multiplications;
}

/** Whether at most a tenth of the exponents' bytes are 0. They must be of one length. */
function areDense(exponents: readonly Uint8Array[]): boolean {
  let zeros = 0;
  for (const k of exponents) for (let i = 0; i < k.length; i++) if (k[i] === 0) zeros++;
  return zeros <= 0.1 * exponents.length * exponents[0].length;
}
