// Products and sums of the most terms that a call takes need little memory beyond the caller's own list.
import assert from 'node:assert/strict';
import { multiPow } from 'splitpow';
import { curveParameters, multiMultiply, multiMultiplyBytes } from 'splitpow/curves';
import { referencePow } from '../../support/reference.js';
import { inMiB, MiB, peakMemory, sized } from '../support.js';

const MOST = 150 * MiB;
const PRIME = 2n ** 255n - 19n;
const curve = 'secp256k1';
const { generator } = curveParameters(curve);
const encoded = multiMultiplyBytes([[generator, 1n]], { curve });

// A quarter of the exponents are negative, and their lengths vary.
const exponent = (i) => (BigInt(Math.imul(i, 0x9e3779b9) >>> 0) - (1n << 30n)) << (Math.sin(i) > 0.8 ? 40n : 0n);
const terms = Array.from({ length: 2 ** 20 }, (_, i) => [null, exponent(i)]);
const total = terms.reduce((sum, [, k]) => sum + k, 0n);

const power = referencePow(3n, total, PRIME);
const multiple = multiMultiply([[generator, total]], { curve });
const product = (variableTime) => [3n, () => multiPow(terms, PRIME, { variableTime }), power];
const sum = (point, variableTime) => [point, () => multiMultiply(terms, { curve, variableTime }), multiple];
const CALLS = {
  'multiPow, variable time': product(true),
  'multiMultiply, variable time': sum(generator, true),
  ...sized({
    short: {},
    full: { 'multiPow, constant time': product(false), 'multiMultiply of bytes, constant time': sum(encoded, false) },
  }),
};

globalThis.gc();
const before = process.memoryUsage().rss;
for (const [name, [base, run, expected]] of Object.entries(CALLS)) {
  for (const term of terms) term[0] = base;
  assert.deepEqual(run(), expected);
  const peak = peakMemory() - before;
  console.log(`${name}: the peak so far is ${inMiB(peak)} beyond the list`);
  assert.ok(peak < MOST, `${name} takes too much memory`);
  globalThis.gc();
}
