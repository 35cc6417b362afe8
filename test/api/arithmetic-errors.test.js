/** An error from the arithmetic names the argument or option at fault, and the place of a list's item. */
import { expect, test } from 'vitest';
import { curveParameters, fixedPoint, multiMultiply } from '../../src/entries/curves.js';
import {
  fixedBase,
  generatePrime,
  modInverse,
  modPow,
  modulo,
  multiPow,
  plan,
  recode,
} from '../../src/entries/index.js';

const curve = 'P-256';
const { generator } = curveParameters(curve);
const offCurve = { x: 1n, y: 1n };
const ofBase = { base: 3n, modulus: 10n, exponentBits: 8 };
const powers = fixedBase(ofBase);
const multiples = fixedPoint({ curve, budget: 4096 });
const disposed = fixedBase(ofBase);
disposed.dispose();
const residues = modulo(10n);

const powerOf = (term, options) => () => multiPow([[3n, 1n], term], 10n, options);
const sumOf = (term) => () => multiMultiply([[generator, 1n], term], { curve });

async function expectFault(call, code, field, index) {
  const error = await Promise.resolve()
    .then(call)
    .then(
      () => expect.fail('the call was not refused'),
      (thrown) => thrown,
    );
  expect([error.code, error.field, error.index]).toEqual([code, field, index]);
}

test.each([
  ['base', 'NO_INVERSE', () => modPow(2n, -1n, 10n)],
  ['exponent', 'OUT_OF_RANGE', () => modPow(2n, 4n, 10n, { exponentBits: 2 })],
  ['modulus', 'OUT_OF_RANGE', () => modPow(2n, 4n, 0n)],
  ['method', 'INVALID_OPTION', () => modPow(2n, 4n, 10n, { method: 'binary' })],
  ['method.width', 'LIMIT_EXCEEDED', () => modPow(2n, 4n, 10n, { method: { name: 'fixed-window', width: 11 } })],
  ['value', 'NO_INVERSE', () => modInverse(2n, 10n)],
  ['budget', 'BUDGET_TOO_SMALL', () => fixedBase({ ...ofBase, budget: 1 })],
  ['method', 'INVALID_OPTION', () => fixedBase({ ...ofBase, method: 'naf' })],
  ['method', 'NO_INVERSE', () => fixedBase({ ...ofBase, base: 2n, method: 'prime-split' })],
  ['exponent', 'OUT_OF_RANGE', () => powers.pow(-1n)],
  ['a', 'NO_INVERSE', () => residues.invert(2n)],
  ['base', 'NO_INVERSE', () => residues.pow(2n, -1n)],
  ['a', 'OUT_OF_RANGE', () => residues.divideExact(3n, 2n)],
  ['divisor', 'OUT_OF_RANGE', () => residues.divideExact(3n, 0n)],
  ['values', 'INVALID_ARGUMENT', () => residues.product(3n)],
  ['values', 'LIMIT_EXCEEDED', () => residues.product(Array(2 ** 20 + 1))],
  ['bits', 'OUT_OF_RANGE', () => generatePrime(1)],
  ['k', 'OUT_OF_RANGE', () => recode(4n, { name: 'radix', radix: 2 }, 2)],
  ['method', 'INVALID_OPTION', () => recode(1n, 'radix', 2)],
  ['curve', 'INVALID_OPTION', () => plan({})],
  ['point', 'OUT_OF_RANGE', () => fixedPoint({ curve, point: offCurve })],
  ['point', 'INVALID_OPTION', () => fixedPoint({ curve, point: new Uint8Array(3) })],
  ['point', 'INVALID_OPTION', () => fixedPoint({ curve, point: 3 })],
  ['k', 'OUT_OF_RANGE', () => multiples.multiply(-1n)],
  ['terms', 'INVALID_ARGUMENT', () => multiPow(3n, 10n)],
  ['terms', 'LIMIT_EXCEEDED', () => multiMultiply(Array(2 ** 20 + 1), { curve })],
])('%#: %s, %s', (field, code, call) => expectFault(call, code, field, undefined));

test.each([
  ['terms', 'INVALID_ARGUMENT', powerOf([3n])],
  ['terms', 'INVALID_ARGUMENT', powerOf(['3', 1n])],
  ['terms', 'OUT_OF_RANGE', powerOf([3n, 4n], { exponentBits: 2 })],
  ['terms', 'OUT_OF_RANGE', powerOf([powers, 256n])],
  ['terms', 'NO_INVERSE', powerOf([2n, -1n])],
  ['terms', 'DISPOSED', powerOf([disposed, 1n])],
  ['terms', 'OUT_OF_RANGE', sumOf([offCurve, 1n])],
  ['terms', 'OUT_OF_RANGE', sumOf([{ x: Uint8Array.of(1), y: 1n }, 1n])],
  ['terms', 'OUT_OF_RANGE', sumOf([generator, 1n << 256n])],
  ['values', 'INVALID_ARGUMENT', () => residues.product([1n, '3'])],
  ['values', 'LIMIT_EXCEEDED', () => residues.product([1n, 1n << (1n << 23n)])],
])('%#: the second of the %s, %s', (field, code, call) => expectFault(call, code, field, 1));
