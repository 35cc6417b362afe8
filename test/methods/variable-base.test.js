import { describe, expect, test, vi } from 'vitest';
import { readPowerMethod } from '../../src/api/input/methods.js';
import { modPow } from '../../src/entries/index.js';
import { modularTimings } from '../../src/kernel/ring-costs.js';
import * as running from '../../src/kernel/run.js';
import { countProgram } from '../../src/methods/cost.js';
import { Program } from '../../src/methods/program.js';
import { MAX_TERMS } from '../../src/methods/variable-base/chain.js';
import { writeSecretPower } from '../../src/methods/variable-base/fixed-window.js';
import { POWER_FAMILIES, writePublicPower } from '../../src/methods/variable-base/registry.js';
import { MAX_REGISTERS } from '../../src/support/limits.js';
import { expectError } from '../support/errors.js';
import { seeded } from '../support/reference.js';
import { bytesOf, edgeExponents, run } from './support.js';

const WINDOWED = ['m-ary', 'adaptive-m-ary', 'sliding-window', 'tree-code', 'fixed-window'];

const publicly = (method) => (program, exponents) => writePublicPower(program, exponents, method);
const secretly = (width) => (program, _, lengths) =>
  writeSecretPower(program, lengths, modularTimings(2048, 'fma'), { width });

const PLANNED = [
  ...['binary', 'lempel-ziv', ...WINDOWED].map((name) => [name, publicly({ name })]),
  ['constant time', secretly()],
];
const WITH_WIDTHS = [1, 2, 3, 5, 10].flatMap((width) => [
  ...WINDOWED.map((name) => [`${name} of ${width}`, publicly({ name, width })]),
  [`constant time of ${width}`, secretly(width)],
]);

/** Checks a product of [exponent, bits] terms, whose bases lie far enough apart to tell. Returns its program. */
function expectProduct(write, terms) {
  const exponents = terms.map(([k, bits]) => (bits ? bytesOf(k, bits) : new Uint8Array(0)));
  const bases = terms.map((_, i) => 3n << BigInt(600 * i));
  const lengths = terms.map(([, bits]) => bits);
  const program = new Program();
  write(program, exponents, lengths);
  const registers = [undefined, ...bases];
  expect(run(program, { registers, exponents })).toBe(terms.reduce((sum, [k], i) => sum + k * bases[i], 0n));
  expect(registers.slice(1, 1 + bases.length)).toEqual(bases);
  expect(program.registers).toBeLessThanOrEqual(MAX_REGISTERS);
  return program;
}

function operations(write, k, bits) {
  const { products, squarings } = countProgram(expectProduct(write, [[k, bits]]));
  return { products, squarings, total: products + squarings };
}

test.each([...PLANNED, ...WITH_WIDTHS])('%s is right for short, edge and random exponents', (name, write) => {
  const bits = name.endsWith('10') ? 3 : 7;
  for (let k = 0n; k < 2 ** bits; k++) expectProduct(write, [[k, bits]]);
  expectProduct(write, [[0n, 0]]);
  for (const k of [...edgeExponents(131), seeded(name).bits(131)]) expectProduct(write, [[k, 131]]);
});

describe.each(PLANNED)('%s', (name, write) => {
  const random = seeded(name);

  test('multiplies terms of different lengths, and none', () => {
    const terms = [256, 0, 1, 77, 512].map((bits) => [random.bits(bits), bits]);
    for (let count = 0; count <= terms.length; count++) expectProduct(write, terms.slice(0, count));
  });

  test('stays within the registers for the most terms and the longest exponent', () => {
    const lengths = Array(MAX_TERMS).fill(8192);
    const program = new Program();
    const exponents = lengths.map((bits) => random.bytes(bits / 8));
    write(program, exponents, lengths);
    expect(program.registers).toBeLessThanOrEqual(MAX_REGISTERS);
    // Each term would need this many squarings alone.
    expect(countProgram(program).squarings).toBeLessThan(8192 + MAX_REGISTERS);
    const bits = name === 'lempel-ziv' || name === 'constant time' ? 65_536 : 4096;
    expectProduct(write, [[random.bits(bits), bits]]);
  });
});

test("the thesis's counts for the exponent 250", () => {
  const methods = [{ name: 'binary' }, { name: 'm-ary', width: 2 }, { name: 'm-ary', width: 3 }];
  methods.push({ name: 'adaptive-m-ary', width: 3 });
  expect(methods.map((method) => operations(publicly(method), 250n, 8).total)).toEqual([12, 11, 14, 12]);
});

test('a sparse exponent builds no table', () => {
  expect(operations(publicly(), 65_537n, 64)).toMatchObject({ squarings: 16, products: 1 });
});

test.each([
  ['sliding-window', 177],
  ['tree-code', 177],
  ['lempel-ziv', 205],
])('%s takes about %i products for 1024 bits', (name, expected) => {
  const random = seeded(name);
  let sum = 0;
  for (let i = 0; i < 20; i++) sum += operations(publicly({ name }), random.bits(1024), 1024).products;
  expect(sum / 20 / expected).toBeCloseTo(1, 1);
});

test('reads a name, or a name and a width', () => {
  for (const method of ['tree-code', { name: 'tree-code' }, { name: 'tree-code', width: undefined }]) {
    expect(readPowerMethod(method, POWER_FAMILIES)).toStrictEqual({ name: 'tree-code' });
  }
  const whole = { name: 'fixed-window', width: 4 };
  expect(readPowerMethod(whole, POWER_FAMILIES)).toStrictEqual(whole);
});

test('the default is fixed windows in constant time, and sliding windows in variable time', () => {
  const programs = [];
  const run = vi.spyOn(running, 'runProgram').mockImplementation((ring, program) => {
    programs.push(countProgram(program));
    return ring.element();
  });
  const k = seeded('default method').odd(256);
  for (const method of [undefined, 'fixed-window']) modPow(3n, k, 101n, { method });
  for (const method of [undefined, 'sliding-window', 'm-ary']) modPow(3n, k, 101n, { method, variableTime: true });
  run.mockRestore();
  const [secret, fixed, unnamed, sliding, mAry] = programs.slice(-5);
  expect([secret, unnamed]).toEqual([fixed, sliding]);
  expect(unnamed).not.toEqual(mAry);
});

test.each([
  ['comb', true, 'INVALID_OPTION', /one of 'binary'/],
  ['toString', true, 'INVALID_OPTION', /one of/],
  [null, true, 'INVALID_OPTION', /one of/],
  [{ width: 3 }, true, 'INVALID_OPTION', /one of/],
  ['sliding-window', false, 'INVALID_OPTION', /variableTime: true/],
  [{ name: 'binary', width: 2 }, true, 'INVALID_OPTION', /no option 'width'/],
  [{ name: 'm-ary', width: 0 }, true, 'INVALID_OPTION', /at least 1/],
  [{ name: 'm-ary', width: 11 }, true, 'LIMIT_EXCEEDED', /^method.width must be at most 10/],
])('refuses the method %j', (method, variableTime, code, pattern) => {
  expectError(() => modPow(3n, 5n, 7n, { method, variableTime }), code, pattern);
});
