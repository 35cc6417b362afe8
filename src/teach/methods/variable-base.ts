/** A power with no stored table, by any of modPow's methods. */
import { Op, RESULT } from '../../methods/program.js';
import type { PowerMethod, PowerMethodName } from '../../methods/variable-base/registry.js';
import type { Integer } from '../../support/integer.js';
import { BY_ONE, LEADING_ONE } from '../input.js';
import type { Lesson, Steps } from '../lesson.js';
import { type Instruction, type Power, runVariableBase } from './run-program.js';

export type PowerResult = {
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
};

const ASKED = ' This is already the power that was asked for.';

export const variableBase: Lesson<
  { base: Integer; exponent: Integer; modulus: Integer; method: PowerMethodName | PowerMethod },
  PowerResult
> = {
  title: 'Modular exponentiation',
  fields: ['base', 'exponent', 'modulus', 'method'],
  run(input, steps) {
    const given = {
      base: input.natural('base'),
      exponent: input.atLeast('exponent', 1n, LEADING_ONE),
      modulus: input.atLeast('modulus', 2n, BY_ONE),
      method: input.powerMethod(),
    };
    const n = given.modulus;
    const run = runVariableBase(given.method, given.base, given.exponent, n);
    const table = run.instructions.filter(({ to }) => to !== RESULT);
    const chain = run.instructions.filter(({ to }) => to === RESULT);

    const reduces = given.base >= n || given.exponent === 1n;
    steps.define(reduces ? 'x' : 'x_1', 'the base', given.base);
    steps.define('e', 'the exponent', given.exponent);
    steps.define('n', 'the modulus', n);
    if (reduces || table.length) steps.define('x_i', 'the base to the power i, modulo n');
    if (chain.length > 1)
      steps.define('C_i', 'the running power after i operations; the last is the base to the power e');
    if (reduces) {
      steps.section = 'Reduce the base';
      const why = `Only the base's remainder matters modulo n.${given.exponent === 1n ? ASKED : ''}`;
      steps.add('x_1 = x mod n', { x: given.base, n }, given.base % n, why);
    }

    steps.section = 'Precompute small powers x_i of the base';
    for (const { op, left, right, after } of table) {
      const other = op === Op.Square ? left : right;
      const why = `Multiplying powers adds their exponents: ${left.exponent} + ${other.exponent} = ${after.exponent}.${after.exponent === given.exponent ? ASKED : ''}`;
      const known = { [nameOf(left)]: left.value, [nameOf(other)]: other.value, n };
      steps.add(`${nameOf(after)} = ${nameOf(left)} · ${nameOf(other)} mod n`, known, after.value, why);
    }
    steps.section =
      given.exponent >> 32n ? 'Go down the exponent' : `Go down the exponent, ${given.exponent.toString(2)} in binary`;
    describeChain(steps, chain, n);
    if (chain.length === 1 && table.length && table[table.length - 1].after.exponent !== given.exponent) {
      const why =
        'The whole exponent is one digit, so its power is in the table, and the later entries were not needed.';
      steps.restate('power', 'the base to the power e', { name: nameOf(run.power), value: run.power.value }, why);
    }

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

/**
 * Adds a step for each squaring and product. The first instruction only copies a small power, so it gets no step, and
 * the first step names that power.
 */
function describeChain(steps: Steps, [{ after: top }, ...chain]: Instruction[], n: bigint): void {
  let [name, C, count] = [nameOf(top), top.value, 0];
  const advance = (operation: string, known: Record<string, bigint>, answer: bigint, why: string): void => {
    const start = count ? '' : `The top of the exponent reads ${top.exponent.toString(2)}, so start from ${name}. `;
    C = steps.add(`C_${++count} = ${name}${operation} mod n`, { [name]: C, ...known, n }, answer, start + why);
    name = `C_${count}`;
  };
  for (const { op, b: times, left, right, after } of chain) {
    if (op === Op.Multiply) {
      const why = `The next bits read ${right.exponent.toString(2)}, and this product adds ${right.exponent} to the exponent.`;
      advance(` · ${nameOf(right)}`, { [nameOf(right)]: right.value, exponent: after.exponent }, after.value, why);
      continue;
    }
    // One instruction squares several times, and a learner takes them one by one.
    for (let i = 1; i <= times; i++) {
      const why = 'Squaring doubles the exponent, which makes room for one more bit.';
      advance('^2', { exponent: left.exponent << BigInt(i) }, (C * C) % n, why);
    }
  }
}
