/** Calls of splitpow and splitpow/curves. */
import { checkPrimeSync } from 'node:crypto';
import { expect } from 'vitest';
import { referencePow, toBytes } from '../../support/reference.js';
import { load } from '../library.js';
import {
  BUDGETS,
  CURVES,
  call,
  equals,
  FLAG,
  KERNELS,
  METHOD_NAMES,
  METHODS,
  POWER_METHODS,
  progressCalls,
  vary,
} from './table.js';

const { fixedPoint } = await load('splitpow/curves');

const [base, k, modulus] = [3n, 1000n, 65537n];
const power = referencePow(base, k, modulus);
const POWER_OPTIONS = vary({}, { exponentBits: [10], variableTime: FLAG, kernel: KERNELS });

const powers = [
  ['', power],
  ['Bytes', toBytes(power, 3)],
].flatMap(([suffix, expected]) => [
  ...[...POWER_OPTIONS, ...vary({ variableTime: true }, { method: POWER_METHODS })].map((options) =>
    call(`modPow${suffix}`, [base, k, modulus, options], equals(expected)),
  ),
  ...POWER_OPTIONS.map((options) => call(`multiPow${suffix}`, [[[base, k]], modulus, options], equals(expected))),
]);

const planOptions = (problem) => [
  ...vary(problem, { variableTime: FLAG, kernel: KERNELS }),
  ...vary({ ...problem, variableTime: true }, { method: [...METHOD_NAMES, ...METHODS] }),
];
const tableOptions = (problem) => [...planOptions(problem), ...vary(problem, { budget: BUDGETS })];

function checkPlan(plan, { method = {}, variableTime, budget }) {
  expect(plan.method).toMatchObject(typeof method === 'string' ? { name: method } : method);
  expect(plan.constantTime).toBe(!variableTime);
  if (budget) expect(plan.bytes).toBeLessThanOrEqual(BUDGETS[0]);
}

const PROBLEM = { modulusBits: 2048, exponentBits: 256 };
const plans = [
  ...[...tableOptions(PROBLEM), ...vary({}, { curve: CURVES })].map((options) =>
    call('plan', [options], (plan) => checkPlan(plan, options)),
  ),
  ...[...planOptions({ ...PROBLEM, exponentBits: 32 }), ...vary({}, { curve: CURVES })].map((options) =>
    call('frontier', [options], ([plan]) => checkPlan(plan, options)),
  ),
];

const BASE = { base, modulus, exponentBits: 32 };
const baseTables = ['fixedBase', 'fixedBaseAsync'].flatMap((name) =>
  tableOptions(BASE).map((options) =>
    call(name, [options], (table) => {
      checkPlan(table.plan, options);
      expect([k, Number(k), toBytes(k, 2)].map((form) => table.pow(form))).toEqual([power, power, power]);
      expect(table.powBytes(k)).toEqual(toBytes(power, 3));
    }),
  ),
);

const SMALL = { curve: 'P-256', budget: BUDGETS[0] };
const generators = Object.fromEntries(CURVES.map((curve) => [curve, fixedPoint({ ...SMALL, curve })]));
const doubled = [generators['P-256'].multiply(2n), generators['P-256'].multiplyBytes(2n)];
const pointTables = ['fixedPoint', 'fixedPointAsync'].flatMap((name) =>
  [...tableOptions(SMALL), ...vary(SMALL, { curve: CURVES, point: doubled })].map((options) =>
    call(name, [options], (table) => {
      checkPlan(table.plan, options);
      const [generator, scalar] = [generators[options.curve], options.point ? 2n * k : k];
      for (const form of [k, Number(k), toBytes(k, 2)])
        expect(table.multiply(form)).toEqual(generator.multiply(scalar));
      expect(table.multiplyBytes(k)).toEqual(generator.multiplyBytes(scalar));
    }),
  ),
);

export const powerCalls = [
  ...powers,
  ...plans,
  ...baseTables,
  ...pointTables,
  ...progressCalls('fixedBaseAsync', (options) => [{ ...BASE, ...options }]),
  ...progressCalls('fixedPointAsync', (options) => [{ ...SMALL, ...options }]),
  ...progressCalls('generatePrime', (options) => [64, options]),
  ...KERNELS.map((kernel) => call('generatePrime', [64, { kernel }], (p) => expect(checkPrimeSync(p)).toBe(true))),
  ...METHODS.map((method) => call('recode', [k, method, 10], ({ name }) => expect(name).toBe(method.name))),
  call('isProbablePrime', [modulus], equals(true)),
  call('modInverse', [3n, 1000n], equals(667n)),
  call('kernel', [], (name) => expect(KERNELS).toContain(name)),
];
