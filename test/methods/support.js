/** Programs run over the additive group of integers, where a power of the base 1 is its own exponent. */
import { expect } from 'vitest';
import { curveProblem } from '../../src/curves/parameters.js';
import { CURVE_PARAMETERS } from '../../src/entries/all-curves.js';
import { modularProblem } from '../../src/kernel/ring-costs.js';
import { evaluate, secretDigits } from '../../src/methods/evaluate.js';
import { FAMILIES } from '../../src/methods/fixed-base/registry.js';
import { frontierOf } from '../../src/methods/planner.js';
import { Flag, Op, Program } from '../../src/methods/program.js';
import { toBytes } from '../support/reference.js';

export const INTEGERS = { identity: 0n, multiply: (a, b) => a + b, invert: (a) => -a };

export const bytesOf = (k, bits) => toBytes(k, Math.max(Math.ceil(bits / 8), 1));

export const modular = (exponentBits, variableTime, rest = {}) =>
  modularProblem({ modulusBits: 2048, exponentBits, variableTime, kernel: 'fma', ...rest });

export const curve = (name, variableTime, batch) => curveProblem(CURVE_PARAMETERS[name], variableTime, 'fma', batch);

export const familyOf = ({ name }) => FAMILIES.find((family) => family.name === name);

export const isConstantTime = (method) => familyOf(method).recoders !== undefined;

const bothSigns = (method) => [false, true].map((signed) => ({ ...method, signed }));

/** The smallest, a middling and the largest of the small tables that the planner finds for a family. */
export function plannedMethods({ name }) {
  return [false, true].flatMap((freeInverse) => {
    const plans = frontierOf({ ...modular(16, true), freeInverse }, name).filter(
      ({ entries }, i) => !i || entries < 200,
    );
    return [0, plans.length >> 1, plans.length - 1].map((at) => plans[at].method);
  });
}

/** These parameters reach branches that the planner's choices may miss. */
const CORNER_CASES = [
  ...[2, 3, 4, 6, 7, 8, 10, 32, 89, 600].flatMap((radix) => bothSigns({ name: 'radix', radix })),
  ...[
    [1, 1],
    [1, 4],
    [2, 1],
    [3, 2],
    [4, 3],
    [5, 40],
    [7, 1],
  ].flatMap(([teeth, blocks]) => bothSigns({ name: 'comb', teeth, blocks })),
  ...[
    [2, 1],
    [2, 3],
    [3, 2],
    [4, 1],
    [5, 50],
  ].map(([width, passes]) => ({ name: 'naf', width, passes })),
  ...[
    [3, 2],
    [5, 3],
    [5, 4],
    [25, 4],
    [7, 6],
    [11, 8],
    [17, 16],
  ].flatMap(([m0, m1]) => ['rns-split', 'regular-rns-split'].map((name) => ({ name, m0, m1 }))),
  ...[
    [3, 2],
    [5, 4],
    [7, 2],
    [13, 3],
    [13, 12],
    [31, 5],
    [89, 8],
  ].map(([radix, bound]) => ({ name: 'prime-split', radix, bound })),
];

function distinct(methods) {
  return [...new Map(methods.map((method) => [JSON.stringify(method), method])).values()];
}

/** Small parameters for every family in the registry. */
export const SMALL_METHODS = distinct([...CORNER_CASES, ...FAMILIES.flatMap(plannedMethods)]);

export const upTo = (bits) => Array.from({ length: 2 ** bits }, (_, k) => BigInt(k));

export function edgeExponents(bits) {
  const ones = (1n << BigInt(bits)) - 1n;
  return [0n, 1n, ones, ones - 1n, ones / 3n, ones - ones / 3n, ones >> 1n, (ones >> 1n) + 1n];
}

export function publicProgram(layout, k, bits) {
  const program = new Program(true);
  layout.publicPower(program, bytesOf(k, bits));
  return program;
}

export function secretProgram(layout) {
  const program = new Program();
  layout.secretPower(program);
  return program;
}

/** Runs a program, and fails where the interpreter in C would go wrong though the evaluator would not. */
export function run(program, inputs, signedTable = false) {
  const digits = secretDigits(program, inputs.exponents ?? []);
  const given = inputs.registers.length;
  const observe = (executed) => {
    const { op, flags, to, b, c, registers } = executed;
    let sound = registers.length <= Math.max(program.registers, given) && registers[to] !== undefined;
    if (flags & Flag.Signed) sound &&= signedTable;
    if (op === Op.Square) sound &&= b >= 1;
    if (op === Op.Pick || op === Op.Place) sound &&= digits[c] >= 0 && digits[c] < b;
    if (op >= Op.LoadScan) sound &&= b >= 1 && digits[c] <= b && digits[c] >= (flags & Flag.Signed ? -b : 0);
    if (!sound) expect.fail(`unsound instruction: ${JSON.stringify({ op, flags, to, b, c, digit: digits[c] })}`);
    inputs.observe?.(executed);
  };
  return evaluate(program, INTEGERS, { ...inputs, observe });
}
