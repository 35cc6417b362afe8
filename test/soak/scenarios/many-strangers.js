// Strangers choose the keys of verifyMany. However many or long those are, it must keep little, and take time in step with them.
import assert from 'node:assert/strict';
import { sign } from 'node:crypto';
import { verifyMany } from 'splitpow/sign';
import { inMiB, KiB, MiB, milliseconds, SCHEMES, sized } from '../support.js';

/** A generator is read ahead of the work, so each item costs a packed copy of its parts, and a place in a few lists. */
const MOST_PER_ITEM = 400;
/** This is room for the store's counts of uses, the generator's tables, and the keys that one call remembers. */
const MOST_BESIDES = 8 * MiB;

const privateKey = SCHEMES.secp256k1.newKey();
const signature = sign('sha256', Buffer.from('m'), privateKey);
const honest = [privateKey, 'm', signature];
const HONEST_EVERY = 1000;

function held() {
  // Buffers are freed in the background, and a second collection waits for the first one's.
  gc();
  gc();
  const { heapUsed, external } = process.memoryUsage();
  return heapUsed + external;
}

/** Verifies under the keys that `keyAt` makes, with an honest item now and then. Gives what is held at the list's end, and after. */
function verifyUnder(count, keyAt) {
  const before = held();
  let atEnd;
  function* items() {
    for (let i = 1; i <= count; i++) yield i % HONEST_EVERY ? [keyAt(i), 'm', signature] : honest;
    atEnd = held() - before;
  }
  const verdicts = verifyMany(items());
  assert.equal(verdicts.length, count);
  assert.ok(verdicts.every((verdict, i) => verdict === ((i + 1) % HONEST_EVERY === 0)));
  verdicts.length = 0;
  return { atEnd, after: held() - before };
}

/** Raw keys that all differ, and share one buffer. */
function rawKeys(length, prefix) {
  const publicKey = Buffer.alloc(length, 7).fill(prefix, 0, 1);
  return (i) => {
    publicKey.writeUInt32BE(i, 1);
    return { type: 'ec', curve: 'secp256k1', publicKey };
  };
}

/** The text is a copy, since one that `repeat` or `+` makes may share its memory with others. */
const textOf = (length, filling, i) => Buffer.alloc(length, filling).fill(`${i}\n`.padStart(8), 0, 8).latin1Slice();

// The first call makes the curve's wasm memory, which is no part of the figures.
verifyMany([honest]);

for (const [name, count, keyAt] of [
  ['compressed points, of which half are sound', sized({ full: 100_000, short: 6000 }), rawKeys(33, 2)],
  ['points that are off the curve', 100_000, rawKeys(65, 4)],
  ['malformed texts of 16 KiB', sized({ full: 10_000, short: 1500 }), (i) => textOf(16 * KiB, '?', i)],
  ['malformed texts of 1 MiB', 32, (i) => textOf(MiB, '?', i)],
]) {
  const { atEnd, after } = verifyUnder(count, keyAt);
  console.log(`${count} ${name}: ${inMiB(atEnd)} is held at the end of the list, and ${inMiB(after)} after the call`);
  assert.ok(atEnd < MOST_BESIDES + count * MOST_PER_ITEM, `${name}: the call holds too much`);
  assert.ok(after < MOST_BESIDES, `${name}: the call leaves too much`);
}

// The same number of bytes comes as a few long keys, and as many short ones. Work that is quadratic in either would show.
const [TOTAL, SHORT] = [sized({ full: 8 * MiB, short: MiB }), 32 * KiB];
for (const filling of ['A', ' ', '{"keys":[', '-----BEGIN PUBLIC KEY-----\n', 'ssh-ed25519 AAAA\n']) {
  const [long, short] = [MiB, SHORT].map((length) => {
    const items = Array.from({ length: TOTAL / length }, (_, i) => [textOf(length, filling, i), 'm', signature]);
    return milliseconds(() => assert.equal(verifyMany([...items, honest]).indexOf(true), items.length));
  });
  const times = `${long.toFixed(0)} ms in keys of 1 MiB, and ${short.toFixed(0)} ms in keys of 32 KiB`;
  console.log(`${inMiB(TOTAL)} of ${JSON.stringify(filling)} takes ${times}`);
  assert.ok(long < 4 * short + 100 && short < 4 * long + 100, 'the time is not in step with the input');
}
