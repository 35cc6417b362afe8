/** A curve that lies outside the C's proofs could still give right results on most inputs, so it must not build. */
import { expect, test } from 'vitest';
import { P256 } from '../../src/curves/p256.js';
import { SECP256K1 } from '../../src/curves/secp256k1.js';
import { curveFlags } from '../../wasm/curves/constants.js';
import { curveModule } from '../../wasm/modules.js';

test.each([
  ["brainpoolP256r1's", 0xa9fb57dba1eea9bc3e660a909d838d726e3bf623d52620282013481d1f6e5377n, /just below/],
  ['one with dense limbs', (0xffffn << 240n) + ((2n ** 240n / 3n) | 3n), /signed limbs/],
  ['one that is 1 modulo 4', P256.p - 2n, /3 modulo 4/],
])('a prime such as %s is refused', (_, p, message) => {
  expect(() => curveFlags({ ...P256, p }, 'integer')).toThrow(message);
});

test('a prime whose fold would overflow the columns of the fma kernel is refused', () => {
  expect(() => curveFlags({ ...P256, p: 2n ** 256n - 2n ** 35n - 1n }, 'fma')).toThrow(/small limbs to reduce by/);
});

const formulasOf = (parameters) => curveModule(parameters, 'integer').sources.filter((path) => /formulas/.test(path));

test('a = -3 and a = 0 each get their own formulas', () => {
  expect(formulasOf(P256)).toEqual(['wasm/curves/weierstrass/a_minus_three/formulas.c']);
  expect(formulasOf(SECP256K1)).toEqual(['wasm/curves/weierstrass/a_zero/formulas.c']);
});

test.each([1n, 3n, -1n, P256.p - 3n, -3, undefined])('a = %s is refused', (a) => {
  expect(() => formulasOf({ ...P256, a })).toThrow(/formulas only for a = -3n and a = 0n/);
});
