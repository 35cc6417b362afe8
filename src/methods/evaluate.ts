/** Runs programs over any group written in JavaScript, for lessons and tests. Nothing here is constant time. */

import type { Layout } from './family.js';
import { FAMILIES } from './fixed-base/registry.js';
import { Flag, INSTRUCTION_WORDS, OP_MASK, Op, Program, RESULT, TABLE_SHIFT } from './program.js';

/** The operations of a group whose members are JavaScript values. */
export interface Operations<T> {
  readonly identity: T;
  multiply(a: T, b: T): T;
  invert(a: T): T;
}

/** An instruction that has just run. program.ts gives the meaning of its fields. */
export interface Executed<T> {
  readonly op: number;
  readonly flags: number;
  readonly to: number;
  readonly a: number;
  readonly b: number;
  readonly c: number;
  /** The entry that it read, if any. A scan under the digit 0 reads none. */
  readonly entry: { readonly index: number; readonly inverted: boolean; readonly value: T } | undefined;
  /** The next instruction changes this array, so an observer must copy what it keeps. */
  readonly registers: readonly T[];
}

/** What a program runs on. */
export interface Inputs<T> {
  /** The registers' first values. The program writes to this array. */
  readonly registers: T[];
  /** The tables that the program reads or fills. They hold no inverses, since the evaluator computes those. */
  readonly tables?: readonly T[][];
  /** One big-endian exponent for each of the program's recodings. */
  readonly exponents?: readonly Uint8Array[];
  readonly observe?: ((executed: Executed<T>) => void) | undefined;
}

/** Runs the program, and returns what it leaves in register RESULT. */
export function evaluate<T>(program: Program, group: Operations<T>, inputs: Inputs<T>): T {
  const { registers, tables = [], exponents = [], observe } = inputs;
  const digits = secretDigits(program, exponents);
  for (let at = 0; at < INSTRUCTION_WORDS * program.length; at += INSTRUCTION_WORDS) {
    const [word, to, a, b, c] = program.code.subarray(at, at + INSTRUCTION_WORDS);
    const op = word & OP_MASK;
    const flags = word & ((1 << TABLE_SHIFT) - 1) & ~OP_MASK;
    const table = tables[word >>> TABLE_SHIFT];
    let entry: Executed<T>['entry'];
    if (op >= Op.LoadEntry) {
      const digit = op >= Op.LoadScan ? digits[c] : flags & Flag.Signed ? -1 : 1;
      if (digit) {
        const index = a + Math.abs(digit) - 1;
        entry = { index, inverted: digit < 0, value: digit < 0 ? group.invert(table[index]) : table[index] };
      }
      const factor = entry ? entry.value : group.identity;
      registers[to] = op === Op.LoadEntry || op === Op.LoadScan ? factor : group.multiply(registers[to], factor);
    } else if (op === Op.Square) {
      registers[to] = registers[a];
      for (let i = 0; i < b; i++) registers[to] = group.multiply(registers[to], registers[to]);
    } else if (op === Op.Identity) registers[to] = group.identity;
    else if (op === Op.Copy) registers[to] = registers[a];
    else if (op === Op.Multiply) registers[to] = group.multiply(registers[a], registers[b]);
    else if (op === Op.Invert) registers[to] = group.invert(registers[a]);
    else if (op === Op.Pick) registers[to] = registers[a + digits[c]];
    else if (op === Op.Place) registers[a + digits[c]] = registers[to];
    else if (op === Op.Store) table[a] = registers[to];
    observe?.({ op, flags, to, a, b, c, entry, registers });
  }
  return registers[RESULT];
}

/** Runs a layout's programs for its table, and returns the entries. */
export function evaluateTable<T>(layout: Layout, group: Operations<T>, base: T): T[] {
  const program = new Program();
  const table: T[] = [];
  const inputs = { registers: [base], tables: [table] };
  const steps = layout.build(program);
  for (let done = false; !done; program.clear()) {
    done = Boolean(steps.next().done);
    evaluate(program, group, inputs);
  }
  return table;
}

/** The digits that a program's C recoders would write, computed by their reference recoders. */
export function secretDigits(program: Program, exponents: readonly Uint8Array[]): Int32Array {
  const digits = new Int32Array(program.digits);
  program.recodings.forEach(({ recoder, exponentBits, parameters, firstDigit }, i) => {
    for (const { recoders } of FAMILIES) {
      recoders?.[recoder]?.(digits.subarray(firstDigit), exponents[i], exponentBits, ...parameters);
    }
  });
  return digits;
}
