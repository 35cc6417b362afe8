// One table far larger than wasm memory, beside small ones. The peak is little more than the table, and dispose() returns it.
import assert from 'node:assert/strict';
import { fixedBase } from 'splitpow';
import { assertRight, inMiB, KiB, MiB, peakMemory, sized, tableOf } from '../support.js';

function build(options) {
  const table = fixedBase(options);
  return { table, use: () => assertRight(table, options) };
}

const older = [build(tableOf(64 * KiB)), build(tableOf(64 * KiB, { variableTime: false }))];
for (const { use } of [...older, ...older]) use();
const before = process.memoryUsage.rss();
const huge = build(tableOf(sized({ full: 1024 * MiB, short: 256 * MiB })));
const small = [...older, build(tableOf(64 * KiB))];
for (let i = 0; i < 100; i++) for (const { use } of [huge, ...small]) use();

const { bytes } = huge.table.plan;
const overhead = peakMemory() - before - bytes;
const held = process.memoryUsage.rss();
huge.table.dispose();
const returned = held - process.memoryUsage.rss();
for (const { use } of small) use();

console.log(`a table of ${inMiB(bytes)}: ${inMiB(overhead)} more at the peak; dispose() returns ${inMiB(returned)}`);
assert.ok(overhead < 64 * MiB);
assert.ok(returned > 0.95 * bytes);
