/** Runs the library's own programs over bigint, and keeps what each instruction did. */

import { modularProblem } from '../../kernel/ring-costs.js';
import { countProgram } from '../../methods/cost.js';
import { type Executed, evaluate, evaluateTable, type Operations } from '../../methods/evaluate.js';
import { familyOf, type Method } from '../../methods/fixed-base/registry.js';
import { choose } from '../../methods/planner.js';
import { FIRST_INPUT, Program } from '../../methods/program.js';
import { type PowerMethod, writePublicPower } from '../../methods/variable-base/registry.js';
import { bigintToBytes } from '../../support/integer.js';
import { MAX_REGISTERS } from '../../support/limits.js';
import { inputError } from '../input.js';
import { inverse } from '../numbers.js';

/** A power of the base: its exponent, and its value modulo the modulus. */
export interface Power {
  readonly exponent: bigint;
  readonly value: bigint;
}

export interface Instruction extends Omit<Executed<Power>, 'registers'> {
  /** Register `to` before and after, and the registers that `a` and `b` would name, as they were before. */
  readonly before: Power;
  readonly after: Power;
  readonly left: Power;
  readonly right: Power;
}

export interface Run {
  readonly instructions: Instruction[];
  readonly power: Power;
  readonly multiplications: number;
  readonly squarings: number;
}

const MAX_ENTRIES = 1 << 16;

/** The group of the base's powers. Under the modulus 1 every value is 0, so only the exponents are followed. */
function powersModulo(modulus: bigint): Operations<Power> {
  return {
    identity: { exponent: 0n, value: 1n % modulus },
    multiply: (a, b) => ({ exponent: a.exponent + b.exponent, value: (a.value * b.value) % modulus }),
    invert: (a) => ({ exponent: -a.exponent, value: inverse(a.value, modulus) }),
  };
}

export function runVariableBase(method: PowerMethod, base: bigint, exponent: bigint, modulus: bigint): Run {
  const program = new Program(true);
  writePublicPower(program, [bigintToBytes(exponent)], method);
  const registers: Power[] = [];
  registers[FIRST_INPUT] = { exponent: 1n, value: base % modulus };
  return run(program, powersModulo(modulus), registers, []);
}

/**
 * Builds the table, then runs the variable-time program, which reads just the entries that the digits name. Only the
 * exponents are followed: a value for every entry would cost far more than the few that a lesson shows.
 * A table that is too large is blamed on a parameter, whose field in the lesson's input starts with `prefix`.
 */
export function runFixedBase(
  method: Method,
  exponentBits: number,
  exponent: bigint,
  prefix: string,
): Run & { table: Power[]; signed: boolean } {
  const problem = modularProblem({
    modulusBits: 64,
    exponentBits,
    variableTime: true,
    kernel: 'integer',
    entryBytes: 1,
  });
  const { entries, registers = 0 } = familyOf(method).shape(method, problem);
  // A method's first parameter is the one that its table grows fastest with. A splitting's second sets its buckets.
  const [, [forTable], forBuckets] = Object.entries(method);
  if (registers > MAX_REGISTERS) {
    const [name, value] = forBuckets;
    const why = `it sets the number of buckets, and there is room for ${MAX_REGISTERS - 1}`;
    throw inputError(prefix + name, 'LIMIT_EXCEEDED', `must be at most ${value - registers + MAX_REGISTERS}: ${why}`);
  }
  if (entries > MAX_ENTRIES) {
    const size = `a table of ${entries} entries, and a worked example may have ${MAX_ENTRIES}`;
    throw inputError(prefix + forTable, 'LIMIT_EXCEEDED', `gives ${size}: use a smaller value`);
  }
  const { layout } = choose(problem, Infinity, method);
  const group = powersModulo(1n);
  const table = evaluateTable(layout, group, { exponent: 1n, value: 0n });
  const program = new Program(true);
  layout.publicPower(program, bigintToBytes(exponent));
  return { ...run(program, group, [], table), table, signed: layout.signed };
}

function run(program: Program, group: Operations<Power>, registers: Power[], table: Power[]): Run {
  const instructions: Instruction[] = [];
  const earlier = [...registers];
  const observe = ({ registers: now, ...executed }: Executed<Power>): void => {
    const { to, a, b } = executed;
    instructions.push({ ...executed, before: earlier[to], after: now[to], left: earlier[a], right: earlier[b] });
    earlier[to] = now[to];
  };
  const power = evaluate(program, group, { registers, tables: [table], observe });
  const { entryProducts, products, squarings } = countProgram(program);
  return { instructions, power, multiplications: entryProducts + products, squarings };
}
