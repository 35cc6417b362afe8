/** The C has formulas for two values of a, and a curve with any other must not build with either. */
import { expect, test } from 'vitest';
import { P256 } from '../../src/curves/p256.js';
import { SECP256K1 } from '../../src/curves/secp256k1.js';
import { curveModule } from '../../wasm/modules.js';

const formulasOf = (parameters) => curveModule(parameters, 'integer').sources.filter((path) => /formulas/.test(path));

test('a = -3 and a = 0 each get their own formulas', () => {
  expect(formulasOf(P256)).toEqual(['wasm/curves/weierstrass/a_minus_three/formulas.c']);
  expect(formulasOf(SECP256K1)).toEqual(['wasm/curves/weierstrass/a_zero/formulas.c']);
});

test.each([1n, 3n, -1n, P256.p - 3n, -3, undefined])('a = %s is refused', (a) => {
  expect(() => formulasOf({ ...P256, a })).toThrow(/formulas only for a = -3n and a = 0n/);
});
