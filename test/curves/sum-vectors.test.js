import { describe, expect, test } from 'vitest';
import { curveParameters, fixedPoint, multiMultiplyBytes } from '../../src/entries/curves.js';
import { expectError } from '../support/errors.js';
import { kernels } from '../support/kernels.js';
import { bytesToHex, describeVectors, hexToBytes } from '../support/vectors.js';

const SETTINGS = kernels.flatMap((kernel) => [false, true].map((variableTime) => ({ kernel, variableTime })));
const casesOf = (groups) => groups.flatMap(({ cases, ...shared }) => cases.map((one) => ({ ...shared, ...one })));

describeVectors('ecdh.json', ({ derive }) => {
  test.each(SETTINGS)('public keys and shared secrets, with %j', (settings) => {
    for (const { curve, d, qx, qy, peerX, peerY, z } of casesOf(derive)) {
      const times = (point, compressed) =>
        bytesToHex(multiMultiplyBytes([[point, hexToBytes(d)]], { curve, compressed, ...settings }));
      expect(times(curveParameters(curve).generator, false)).toBe(`04${qx}${qy}`);
      expect(times({ x: hexToBytes(peerX), y: hexToBytes(peerY) }, true).slice(2)).toBe(z);
    }
  });
});

describeVectors('secp256k1-points.json', (vectors) => {
  describe.each(SETTINGS)('%j', (settings) => {
    const options = { curve: 'secp256k1', ...settings };
    const table = fixedPoint({ ...options, budget: '16 KiB' });
    const generators = [table, curveParameters('secp256k1').generator];
    const read = (value) => (typeof value === 'string' ? hexToBytes(value) : value);
    const sumOf = (terms, compressed) =>
      bytesToHex(
        multiMultiplyBytes(
          terms.map((term) => term.map(read)),
          { ...options, compressed },
        ),
      );
    /** The vectors give a result in either form, and null for infinity. */
    const expectSum = (result, ...terms) => expect(sumOf(terms, result?.length === 66)).toBe(result ?? '00');

    test('decoding and encoding', () => {
      for (const { p, valid } of casesOf(vectors.decode)) {
        if (valid) expectSum(p, [p, 1]);
        else
          expectError(() => sumOf([[p, 1]]), /^(04.{128}|0[23].{64})$/.test(p) ? 'OUT_OF_RANGE' : 'INVALID_ARGUMENT');
      }
      for (const { p, result } of casesOf(vectors.encode)) expectSum(result, [p, 1]);
    });

    test('sums and multiples', () => {
      for (const { p, q, result } of casesOf(vectors.add)) expectSum(result, [p, 1], [q, 1]);
      for (const { p, k, result } of casesOf(vectors.multiply)) expectSum(result, [p, k]);
      for (const { k, result } of casesOf(vectors.base)) {
        for (const generator of generators) expectSum(result, [generator, k]);
        expect(bytesToHex(table.multiplyBytes(read(k), { compressed: result.length === 66 }))).toBe(result);
      }
    });

    test.each([0, 1])('tweaks, by generator %i', (which) => {
      for (const { p, k, result } of casesOf(vectors.addBase)) expectSum(result, [p, 1], [generators[which], k]);
      for (const { x, k, result, parity } of casesOf(vectors.xOnlyTweak)) {
        expectSum(result && `0${2 + parity}${result}`, [`02${x}`, 1], [generators[which], k]);
      }
    });
  });
});
