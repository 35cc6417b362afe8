/** A power with no stored table, by any of modPow's methods. */
import { Op, RESULT } from '../../methods/program.js';
import { type PowerMethod, type PowerMethodName, readPowerMethod } from '../../methods/variable-base/index.js';
import type { Integer } from '../../support/integer.js';
import type { Lesson } from '../lesson.js';
import type { Steps } from '../steps.js';
import { type Instruction, type Power, runVariableBase } from './run-program.js';

export interface PowerResult {
  power: bigint;
  /** The exponents of the small powers that are built first, at one operation each. */
  precomputed: bigint[];
  /** The exponents of the small powers that are then multiplied in, from the top: the digits that are not 0. */
  words: bigint[];
  /** These two leave out the precomputation. */
  squarings: number;
  multiplications: number;
  /** Everything, a squaring counted as a multiplication. */
  operations: number;
}

export const variableBase: Lesson<
  { base: Integer; exponent: Integer; modulus: Integer; method: PowerMethodName | PowerMethod },
  PowerResult
> = {
  title: 'Modular exponentiation',
  fields: ['base', 'exponent', 'modulus', 'method'],
  run(input, steps) {
    const given = {
      base: input.integer('base'),
      exponent: input.integer('exponent', 1n),
      modulus: input.integer('modulus', 2n),
      method: input.read('method', (value) => readPowerMethod(value ?? '', true)),
    };
    const n = given.modulus;
    const run = runVariableBase(given.method, given.base, given.exponent, n);
    const table = run.instructions.filter(({ to }) => to !== RESULT);
    const chain = run.instructions.filter(({ to }) => to === RESULT);

    steps.section = 'Precompute small powers x_i of the base';
    for (const { op, left, right, after } of table) {
      const other = op === Op.Square ? left : right;
      const why = `Multiplying powers adds their exponents: ${left.exponent} + ${other.exponent} = ${after.exponent}.`;
      const known = { [nameOf(left)]: left.value, [nameOf(other)]: other.value, n };
      steps.add(`${nameOf(after)} = ${nameOf(left)} · ${nameOf(other)} mod n`, known, after.value, why);
    }
    steps.section =
      given.exponent >> 32n ? 'Go down the exponent' : `Go down the exponent, ${given.exponent.toString(2)} in binary`;
    for (const instruction of chain) describeChain(steps, instruction, n);

    const words = chain.flatMap(({ op, left, right }) =>
      op === Op.Square ? [] : (op === Op.Copy ? left : right).exponent,
    );
    const operations = run.multiplications + run.squarings;
    const multiplications = words.length - 1;
    const precomputed = table.map(({ after }) => after.exponent);
    const squarings = operations - multiplications - table.length;
    return { given, result: { power: run.power.value, precomputed, words, squarings, multiplications, operations } };
  },
};

function nameOf({ exponent }: Power): string {
  return `x_${exponent}`;
}

function describeChain(steps: Steps, { op, b: times, left, right, after }: Instruction, n: bigint): void {
  const { exponent } = after;
  if (op === Op.Copy) {
    const why = `The top of the exponent reads ${exponent.toString(2)}, so start from the base to the power ${exponent}.`;
    steps.add(`C = ${nameOf(left)}`, { [nameOf(left)]: left.value, exponent }, after.value, why);
  } else if (op === Op.Multiply) {
    const why = `The next bits read ${right.exponent.toString(2)}, and this product adds that ${right.exponent} to the exponent.`;
    steps.add(
      `C′ = C · ${nameOf(right)} mod n`,
      { C: left.value, [nameOf(right)]: right.value, n, exponent },
      after.value,
      why,
    );
  } else {
    // One instruction squares several times, and a learner takes them one by one.
    const why = 'Squaring doubles the exponent, which makes room for one more bit.';
    for (let i = 1, C = left.value; i <= times; i++) {
      C = steps.add('C′ = C^2 mod n', { C, n, exponent: left.exponent << BigInt(i) }, (C * C) % n, why);
    }
  }
}
