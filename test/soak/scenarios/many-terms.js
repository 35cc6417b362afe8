// Products and sums take time in proportion to their terms, up to the limit, and keep nothing afterwards.
import assert from 'node:assert/strict';
import { multiPow } from 'splitpow';
import { curveParameters, multiMultiply } from 'splitpow/curves';
import { referencePow } from '../../support/reference.js';
import { inMiB, MiB, milliseconds, sized } from '../support.js';

const LIMIT = 2 ** 20;
const GROWTH = 8;
const MOST_KEPT = 16 * MiB;

const PRIME = 2n ** 255n - 19n;
const curve = 'secp256k1';
const { generator } = curveParameters(curve);

const product = (variableTime) => ({
  base: 3n,
  run: (terms) => multiPow(terms, PRIME, { variableTime }),
  expected: (total) => referencePow(3n, total, PRIME),
});
const sum = (variableTime) => ({
  base: generator,
  run: (terms) => multiMultiply(terms, { curve, variableTime }),
  expected: (total) => multiMultiply([[generator, total]], { curve }),
});
const CALLS = {
  'multiPow, variable time': { ...product(true), most: sized({ full: LIMIT, short: LIMIT / 8 }) },
  'multiPow, constant time': { ...product(false), most: sized({ full: LIMIT, short: LIMIT / 16 }) },
  'multiMultiply, variable time': { ...sum(true), most: sized({ full: LIMIT, short: LIMIT / 8 }) },
  'multiMultiply, constant time': { ...sum(false), most: sized({ full: LIMIT / 8, short: LIMIT / 128 }) },
};

function timePerTerm({ base, run, expected }, count) {
  // A quarter of the exponents are negative, and their lengths vary, so that batches seldom share a program.
  const exponent = (i) => (BigInt(Math.imul(i, 0x9e3779b9) >>> 0) - (1n << 30n)) << (Math.sin(i) > 0.8 ? 40n : 0n);
  const terms = Array.from({ length: count }, (_, i) => [base, exponent(i)]);
  let result;
  const time = milliseconds(() => {
    result = run(terms);
  });
  assert.deepEqual(result, expected(terms.reduce((total, [, k]) => total + k, 0n)));
  return (1000 * time) / count;
}

function keptMemory() {
  for (let i = 0; i < 2; i++) globalThis.gc();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}

for (const call of Object.values(CALLS)) timePerTerm(call, 256);
const before = keptMemory();
for (const [name, call] of Object.entries(CALLS)) {
  const [few, many] = [call.most / GROWTH, call.most].map((count) => timePerTerm(call, count));
  console.log(`${name}: ${few.toFixed(1)} us a term, and ${many.toFixed(1)} at ${GROWTH} times as many, ${call.most}`);
  assert.ok(many < 2.5 * few, `${name} is not linear`);
  globalThis.gc();
}
const kept = keptMemory() - before;
console.log(`${inMiB(kept)} kept`);
assert.ok(kept < MOST_KEPT);
