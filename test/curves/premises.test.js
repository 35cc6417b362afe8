/** A curve whose prime lies outside the C's proofs could still give right results on most inputs, so it must not build. */
import { expect, test } from 'vitest';
import { P256 } from '../../src/curves/p256.js';
import { curveFlags } from '../../wasm/curves/constants.js';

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
