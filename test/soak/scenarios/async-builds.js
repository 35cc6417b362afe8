// Builds that interleave with each other and with powers, of which every other one is cancelled half way.
// Memory must stay bounded.
import assert from 'node:assert/strict';
import { fixedBase, fixedBaseAsync } from 'splitpow';
import { assertRight, inMiB, KiB, MiB, peakMemory, sized, tableOf } from '../support.js';

const AT_ONCE = 8;
const TABLE_BYTES = 16 * MiB;
const waves = sized({ full: 12, short: 2 });

const olderOptions = tableOf(64 * KiB, { variableTime: false });
const older = fixedBase(olderOptions);
let turns = 0;
let lastToRun;

async function build(index) {
  const options = tableOf(TABLE_BYTES);
  const controller = new AbortController();
  const reason = new Error('cancelled');
  const isCancelled = index % 2 === 1;
  let done = 0;
  function onProgress(fraction) {
    assert.ok(fraction >= done && !controller.signal.aborted);
    done = fraction;
    if (lastToRun !== index) turns++;
    lastToRun = index;
    assertRight(older, olderOptions);
    if (isCancelled && fraction >= 0.5) controller.abort(reason);
  }

  const building = fixedBaseAsync({ ...options, onProgress, signal: controller.signal });
  if (isCancelled) await assert.rejects(building, (error) => error === reason);
  else assertRight(await building, options);
  assert.equal(done === 1, !isCancelled);
}

for (let wave = 0; wave < waves; wave++) await Promise.all(Array.from({ length: AT_ONCE }, (_, i) => build(i)));

const builds = waves * AT_ONCE;
console.log(`${builds} builds of ${inMiB(TABLE_BYTES)}, ${AT_ONCE} at once, half of them cancelled`);
console.log(`${turns} changes of turn, and a peak of ${inMiB(peakMemory())}`);
assert.ok(turns > 3 * builds, 'the builds did not interleave');
assert.ok(peakMemory() < 512 * MiB);
