// Tables that are never disposed of, in one synchronous loop, where no finalizer could run.
// Memory must stay bounded, and the first table must still be right.
import assert from 'node:assert/strict';
import { fixedBase } from 'splitpow';
import { assertRight, inMiB, KiB, MiB, peakMemory, sized, tableOf } from '../support.js';

const CEILING = 512 * MiB;
const count = sized({ full: 20_000, short: 2500 });

const options = tableOf(256 * KiB, { variableTime: false });
const first = fixedBase(options);
assert.ok(count * first.plan.bytes > CEILING, 'these tables would fit even if none were freed');
for (let i = 1; i < count; i++) {
  const table = fixedBase({ ...options, base: options.base + BigInt(i) });
  // A second use moves a table into wasm memory, so the ring there is lapped many times.
  if (i % 4 === 0) assert.equal(table.pow(1) + table.pow(0), options.base + BigInt(i) + 1n);
  if (i % 500 === 0) assertRight(first, options);
}
assertRight(first, options);

console.log(`${count} tables of ${Math.round(first.plan.bytes / KiB)} KiB: a peak of ${inMiB(peakMemory())}`);
assert.ok(peakMemory() < CEILING);
